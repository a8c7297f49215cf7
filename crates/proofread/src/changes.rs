//! What differs between two texts.

use api::translation::Piece;
use diffy::{DiffOptions, Line};

/// A diff takes time with the square of this.
const MAX_WORDS: usize = 5_000;

/// Word by word. Each piece keeps the spaces and line breaks after its words.
pub fn diff(before: &str, after: &str) -> Vec<Piece> {
    let words = |text: &str| {
        let words = text.split_inclusive(char::is_whitespace).filter(|word| !word.trim().is_empty());
        Vec::from_iter(words.map(|word| (word.trim().to_owned(), if word.ends_with('\n') { '\n' } else { ' ' })))
    };
    let [old, new] = [before, after].map(words);
    let [left, right] = [&old, &new].map(|words| String::from_iter(words.iter().map(|(word, _)| format!("{word}\n"))));
    if left == right {
        return vec![Piece::Same(after.into())];
    } else if old.len().max(new.len()) > MAX_WORDS {
        return vec![Piece::Removed(before.into()), Piece::Added(after.into())];
    }
    let (mut old, mut new, mut pieces) = (old.into_iter(), new.into_iter(), Vec::new());
    for line in DiffOptions::new()
        .set_context_len(MAX_WORDS)
        .create_patch(&left, &right)
        .hunks()
        .iter()
        .flat_map(|hunk| hunk.lines())
    {
        let (piece, word): (fn(String) -> Piece, _) = match line {
            Line::Context(_) => (Piece::Same, old.next().and(new.next())),
            Line::Delete(_) => (Piece::Removed, old.next()),
            Line::Insert(_) => (Piece::Added, new.next()),
        };
        match (pieces.last_mut(), piece(word.map(|(word, space)| format!("{word}{space}")).unwrap_or_default())) {
            (Some(Piece::Same(last)), Piece::Same(word))
            | (Some(Piece::Removed(last)), Piece::Removed(word))
            | (Some(Piece::Added(last)), Piece::Added(word)) => *last += &word,
            (_, piece) => pieces.push(piece),
        }
    }
    pieces
}
