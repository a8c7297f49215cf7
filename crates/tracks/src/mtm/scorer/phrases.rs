//! Finds phrases among tokens. A word that ends in `*` is a stem, and `*` alone is any word.

use foldhash::HashMap;

use super::tokens::Tokens;

/// One Han character, or the shortest stem.
const KEY_BYTES: usize = 3;

struct Part {
    text: String,
    is_stem: bool,
}

/// By their first bytes, and longest first.
pub struct Phrases<T>(HashMap<[u8; KEY_BYTES], Vec<(Vec<Part>, T)>>);

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

fn key(word: &str) -> [u8; KEY_BYTES] {
    std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0))
}

impl<T> Phrases<T> {
    pub fn add(&mut self, phrase: &str, value: T) -> Result<(), String> {
        let mut parts = Vec::new();
        for word in phrase.split_whitespace() {
            let tokens = Tokens::new(word);
            let part =
                |at| Part { text: tokens.text(at).into(), is_stem: at + 1 == tokens.len() && word.ends_with('*') };
            parts.extend((0..tokens.len()).map(part));
            parts.extend((word == "*").then(|| Part { text: String::new(), is_stem: true }));
        }
        let first = parts.first().filter(|first| !first.is_stem || first.text.len() >= KEY_BYTES);
        let first = first
            .ok_or_else(|| format!("the phrase {phrase:?} must start with a word, or a stem of {KEY_BYTES} letters"))?;
        let alike = self.0.entry(key(&first.text)).or_default();
        alike.insert(alike.partition_point(|(other, _)| other.len() >= parts.len()), (parts, value));
        Ok(())
    }

    /// The length and value of each phrase that starts at that token, longest first.
    pub fn at(&self, tokens: &Tokens, at: usize) -> impl Iterator<Item = (usize, &T)> {
        let fits = move |(part, at): (&Part, usize)| match part.is_stem {
            true => tokens.is_unit(at) && tokens.text(at).starts_with(&part.text),
            false => tokens.text(at) == part.text,
        };
        let alike = self.0.get(&key(tokens.text(at))).into_iter().flatten();
        alike.filter(move |(parts, _)| parts.iter().zip(at..).all(fits)).map(|(parts, value)| (parts.len(), value))
    }
}
