//! The form of the lexicon's keys and values, which the build script shares.

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    English,
    Spanish,
    French,
    /// Only the commonest words of Portuguese, Italian and German.
    Other,
}

impl List {
    /// The bit that says that the language has this word, written with accents or without.
    pub fn spelled(self, accented: bool) -> u64 {
        1 << (3 * self as u64 + u64::from(accented))
    }

    pub fn borrowed(self) -> u64 {
        4 << (3 * self as u64)
    }
}

/// Appends a letter in lower case and without its accent. Ñ is a letter of its own.
pub fn fold_into(folded: &mut String, letter: char) {
    match letter {
        _ if letter.is_ascii() => folded.push(letter.to_ascii_lowercase()),
        'ñ' | 'Ñ' => folded.push('ñ'),
        'œ' | 'Œ' => folded.push_str("oe"),
        _ => decompose_canonical(letter, |part| {
            folded.extend(part.to_lowercase().filter(|&part| !is_combining_mark(part)))
        }),
    }
}

pub fn fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    word.chars().for_each(|letter| fold_into(&mut folded, letter));
    folded
}
