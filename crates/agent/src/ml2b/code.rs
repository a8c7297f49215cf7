//! Finds the code in a model's reply.

use api::FindingKind;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// What follows a reasoning model's thoughts.
pub(crate) fn without_thoughts(reply: &str) -> &str {
    reply.rsplit("</think>").next().unwrap_or(reply)
}

/// Its fenced Python, in order. A block that was cut off runs to the end.
pub(super) fn blocks(reply: &str) -> Vec<String> {
    let (mut blocks, mut is_open) = (Vec::<String>::new(), false);
    for event in Parser::new(without_thoughts(reply)) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                is_open = info.is_empty() || info.to_lowercase().starts_with("py");
                blocks.extend(is_open.then(String::new));
            }
            Event::Text(text) if is_open => blocks.last_mut().into_iter().for_each(|block| *block += &text),
            Event::End(TagEnd::CodeBlock) => is_open = false,
            _ => {}
        }
    }
    blocks
}

fn has(code: &str, kind: FindingKind) -> bool {
    pycheck::check(code.as_bytes(), Some(&Default::default())).iter().any(|finding| finding.kind == kind)
}

pub(super) fn is_whole(code: &str) -> bool {
    !has(code, FindingKind::Syntax) && !has(code, FindingKind::MissingFunction)
}

/// The last block that is a whole solution, or the blocks together if only they are, or else the longest.
/// Code is never repaired. `finish` adds whatever the prompt leaves to the harness.
pub fn extract_code(reply: &str, finish: impl Fn(&str) -> String) -> String {
    let mut blocks = blocks(reply);
    let bare = without_thoughts(reply);
    if blocks.is_empty() && bare.lines().any(|line| line.starts_with("def ")) {
        blocks.push(bare.trim_start().into());
    }
    let candidates = blocks.iter().rev().cloned().chain([blocks.join("\n")]);
    let longest = || finish(blocks.iter().max_by_key(|block| block.len()).map_or("", |block| block));
    candidates.map(|code| finish(&code)).find(|code| is_whole(code)).unwrap_or_else(longest)
}
