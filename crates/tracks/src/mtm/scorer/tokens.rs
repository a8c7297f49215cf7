//! Cuts a response into words, Han characters, numbers and marks, each folded for matching.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// In Latin letters.
    Word,
    Han,
    /// A word in any other script, or one kana.
    Exotic,
    /// With any `.`, `,`, `:` or `/` between them.
    Digits,
    /// a.m. or p.m., however it is written. Its text is `am` or `pm`.
    Meridiem,
    /// Of a web page or a mailbox.
    Address,
    Mark,
    LineBreak,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Its bytes in the source.
    pub span: Range<usize>,
    folded: Range<usize>,
}

pub struct Tokens<'a> {
    pub source: &'a str,
    pub all: Vec<Token>,
    folded: String,
}

/// What follows the last think block. One that is never closed leaves nothing.
pub fn without_thinking(response: &str) -> &str {
    let mut answer = response;
    for (start, _) in response.match_indices('<') {
        let tag = &response.as_bytes()[start..];
        let opens = |name: &&str| tag.get(..name.len()).is_some_and(|tag| tag.eq_ignore_ascii_case(name.as_bytes()));
        if let Some(name) = ["</think>", "</thinking>", "<think>", "<thinking>"].into_iter().find(opens) {
            answer = if name.starts_with("</") { &response[start + name.len()..] } else { "" };
        }
    }
    answer.trim()
}

fn is_han(letter: char) -> bool {
    matches!(letter, '\u{4e00}'..='\u{9fff}' | '\u{3400}'..='\u{4dbf}' | '〇' | '\u{20000}'..='\u{323af}')
}

/// NFKC, one character at a time, so that spans still point into the source.
fn compatible(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() || is_han(letter) => letter,
        '’' | '‘' => '\'',
        '–' | '‑' | '−' => '-',
        'º' | 'ª' => '°',
        _ => {
            let mut parts = std::iter::once(letter).nfkc();
            parts.next().filter(|_| parts.next().is_none()).unwrap_or(letter)
        }
    }
}

fn kind_of(letter: char) -> Option<Kind> {
    Some(match letter {
        'a'..='z' | 'A'..='Z' => Kind::Word,
        '0'..='9' => Kind::Digits,
        '\n' => Kind::LineBreak,
        // Emphasis, and what has no width.
        '*' | '_' | '`' | '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}' | '\u{ad}' => return None,
        _ if is_han(letter) => Kind::Han,
        _ if letter.is_whitespace() => return None,
        _ if letter.is_ascii() || !letter.is_alphabetic() => Kind::Mark,
        '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' | '\u{fb00}'..='\u{fb06}' => Kind::Word,
        _ => Kind::Exotic,
    })
}

/// The length of `a.m.`, `p. m.` and the like at the start of `text`.
fn dotted_meridiem(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(['a', 'p', 'A', 'P'])?.strip_prefix('.')?;
    let rest = rest.strip_prefix([' ', '\u{a0}', '\u{202f}']).unwrap_or(rest).strip_prefix(['m', 'M'])?;
    (!rest.starts_with(|next| kind_of(next) == Some(Kind::Word))).then(|| text.len() - rest.len())
}

/// The length of a web or mail address at the start of `text`.
fn address(text: &str) -> Option<usize> {
    let length = text
        .bytes()
        .take(500)
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"@.:/_-?=&%#+".contains(byte))
        .count();
    let run = text[..length].trim_end_matches(['.', ':', '?']);
    let is_address = run.contains('.') && (run.contains('@') || run.contains("://") || run.starts_with("www."));
    is_address.then_some(run.len())
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut tokens =
            Self { source, all: Vec::with_capacity(source.len() / 3), folded: String::with_capacity(source.len()) };
        let (mut start, has_address) = (0, source.contains('@') || source.contains("://") || source.contains("www."));
        while let Some(first) = source[start..].chars().next() {
            start += match kind_of(compatible(first)) {
                Some(kind) => tokens.take(kind, start, has_address),
                None => first.len_utf8(),
            };
        }
        tokens
    }

    /// Adds the token that begins at `start`, and returns its length.
    fn take(&mut self, mut kind: Kind, start: usize, has_address: bool) -> usize {
        let (rest, from) = (&self.source[start..], self.folded.len());
        let goes_on = |&(at, letter): &(usize, char)| match (kind, compatible(letter)) {
            _ if at == 0 => true,
            (Kind::Word, letter) => kind_of(letter) == Some(kind) || is_combining_mark(letter),
            (Kind::Exotic, letter) => kind_of(letter) == Some(kind) && !('\u{3040}'..='\u{30ff}').contains(&letter),
            (Kind::Digits, '.' | ',' | ':' | '/') if letter != '，' => {
                rest[at + letter.len_utf8()..].starts_with(|next| compatible(next).is_ascii_digit())
            }
            (Kind::Digits, letter) => letter.is_ascii_digit(),
            _ => false,
        };
        let mut length = rest.char_indices().take_while(goes_on).last().map_or(0, |(at, last)| at + last.len_utf8());
        for letter in rest[..length].chars().map(compatible) {
            match kind {
                Kind::Han => self.folded.push(lexicon::simplify(letter).unwrap_or(letter)),
                Kind::Word | Kind::Exotic => lexicon::fold_into(&mut self.folded, letter),
                _ => self.folded.push(letter),
            }
        }
        if kind == Kind::Word {
            let after_digits = self.all.last().is_some_and(|last| last.kind == Kind::Digits);
            if let Some(dotted) = dotted_meridiem(rest) {
                (kind, length) = (Kind::Meridiem, dotted);
                self.folded.push('m');
            } else if &self.folded[from..] == "pm" || (&self.folded[from..] == "am" && after_digits) {
                kind = Kind::Meridiem;
            } else if let Some(whole) = has_address.then(|| address(rest)).flatten() {
                (kind, length) = (Kind::Address, whole);
            }
        }
        self.all.push(Token { kind, span: start..start + length, folded: from..self.folded.len() });
        length
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Folded. Empty past the end, so that rules can look ahead freely.
    pub fn text(&self, at: usize) -> &str {
        self.all.get(at).map_or("", |token| &self.folded[token.folded.clone()])
    }

    pub fn kind(&self, at: usize) -> Option<Kind> {
        self.all.get(at).map(|token| token.kind)
    }

    pub fn written(&self, tokens: Range<usize>) -> &'a str {
        &self.source[self.all[tokens.start].span.start..self.all[tokens.end - 1].span.end]
    }

    /// A letter or a digit, as against a mark.
    pub fn is_unit(&self, at: usize) -> bool {
        self.kind(at).is_some_and(|kind| !matches!(kind, Kind::Mark | Kind::LineBreak))
    }

    pub fn is_capitalised(&self, at: usize) -> bool {
        self.kind(at) == Some(Kind::Word) && self.written(at..at + 1).starts_with(char::is_uppercase)
    }

    pub fn units(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).filter(|&at| self.is_unit(at)).map(|at| self.text(at))
    }
}
