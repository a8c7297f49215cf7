//! A file's text, its lines and its syntax tree.

use api::{Finding, FindingKind};
use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::{Mod, ModModule, PythonVersion};
use ruff_python_parser::{Mode, ParseOptions, lexer};
use ruff_text_size::{Ranged, TextSize};

/// Brackets, indents and chained operators together. CPython itself stops at 200 brackets and 100 indents.
const MAX_NESTING: usize = 1000;

/// Python reads UTF-8, unless one of the first two lines declares another coding.
pub fn unreadable(code: &[u8]) -> Option<Finding> {
    let lines = || code.split(|&byte| byte == b'\n');
    let declares = lines().take(2).any(|line| line.starts_with(b"#") && line.windows(6).any(|word| word == b"coding"));
    if code.len() > crate::MAX_BYTES {
        return Some(Finding::new(
            FindingKind::Syntax,
            None,
            format!("a solution may have {} MiB", crate::MAX_BYTES >> 20),
        ));
    }
    let line = lines().position(|line| str::from_utf8(line).is_err()).filter(|_| !declares)?;
    Some(Finding::new(FindingKind::Syntax, Some(line as u32 + 1), "this is not UTF-8 text; save the file as UTF-8"))
}

pub struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        Self { text, line_ends: ends.map(|(at, _)| at).collect() }
    }

    pub fn line(&self, at: TextSize) -> u32 {
        self.line_ends.partition_point(|&end| end < at.to_usize()) as u32 + 1
    }

    pub fn text(&self, node: &impl Ranged) -> &'a str {
        &self.text[node.range()]
    }

    pub fn finding(&self, kind: FindingKind, at: TextSize, message: impl Into<String>) -> Finding {
        Finding::new(kind, Some(self.line(at)), message)
    }

    pub fn parse(&self, python: Option<&str>) -> Result<ModModule, Finding> {
        if self.nests_too_deeply() {
            let message = format!("brackets, blocks and operators nest more than {MAX_NESTING} deep");
            return Err(Finding::new(FindingKind::Syntax, None, message));
        }
        let minor = python.and_then(|version| version.split('.').nth(1)?.parse().ok());
        let version = minor.map_or(PythonVersion::latest(), |minor| PythonVersion { major: 3, minor });
        let options = ParseOptions::from(Mode::Module).with_target_version(version);
        let parsed = ruff_python_parser::parse_unchecked(self.text, options);
        let errors = parsed.errors().iter().map(|error| (error.location.start(), error.error.to_string()));
        let too_new = parsed.unsupported_syntax_errors().iter().map(|error| (error.start(), error.to_string()));
        match (errors.chain(too_new).next(), parsed.into_syntax()) {
            (Some((at, _)), _) if self.text[at.to_usize()..].starts_with("```") => {
                Err(self.finding(FindingKind::Syntax, at, "this is a Markdown fence; keep only the code inside it"))
            }
            (Some((at, message)), _) => Err(self.finding(FindingKind::Syntax, at, message)),
            (None, Mod::Module(module)) => Ok(module),
            (None, Mod::Expression(_)) => unreachable!("parsed as a module"),
        }
    }

    pub fn essence(&self) -> Option<String> {
        let parsed = (!self.nests_too_deeply()).then(|| ruff_python_parser::parse_module(self.text).ok())??;
        let word = |token: &Token| match token.kind() {
            TokenKind::Comment | TokenKind::NonLogicalNewline => None,
            kind @ (TokenKind::Newline | TokenKind::Indent | TokenKind::Dedent) => Some(format!("{kind:?}\n")),
            _ => Some(self.text(token).replace("\r\n", "\n") + "\0"),
        };
        Some(parsed.tokens().iter().filter_map(word).collect())
    }

    /// Counted on tokens, since even dropping a very deep tree would overflow the stack.
    fn nests_too_deeply(&self) -> bool {
        let mut tokens = lexer::lex(self.text, Mode::Module);
        let (mut indents, mut lambdas, mut depth, mut opened_at) = (0, 0, 0, Vec::new());
        while indents + lambdas + depth <= MAX_NESTING {
            match tokens.next_token() {
                TokenKind::EndOfFile => return false,
                TokenKind::Indent => indents += 1,
                TokenKind::Dedent => indents = indents.saturating_sub(1),
                TokenKind::Lambda => lambdas += 1,
                TokenKind::Newline => (lambdas, depth) = (0, 0),
                TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                    depth += 1;
                    opened_at.push(depth);
                }
                TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => depth = opened_at.pop().unwrap_or(depth),
                TokenKind::Comma | TokenKind::Semi => depth = opened_at.last().copied().unwrap_or(0),
                token if token.is_operator() || token.is_non_soft_keyword() => depth += 1,
                _ => {}
            }
        }
        true
    }
}
