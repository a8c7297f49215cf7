//! LC and CTR: which units of a response are foreign.

use api::Language;
use foldhash::HashSet;
use lexicon::{List, Word};

use super::text::{Cue, Text};
use super::tokens::{Kind, Tokens};
use crate::mtm::languages::word_list;

const LISTS: [List; 4] = [List::English, List::Spanish, List::French, List::Other];
const SYMBOLS: [&str; 16] =
    ["km", "cm", "mm", "kg", "mg", "ml", "kb", "mb", "gb", "kw", "kwh", "hz", "min", "vs", "ph", "ppm"];
/// A response this long that stops without a mark was cut off, perhaps inside a word.
const CUT_OFF_AFTER_TOKENS: usize = 20;
/// A line of fewer suspects may be a name in a list.
const SUSPECTS_A_LINE: usize = 5;

/// What an item's own texts tell about words, for responses in one language.
#[derive(Default)]
pub struct Glossary {
    /// The same in every language.
    pub names: HashSet<String>,
    /// The item uses them in this language.
    pub own: HashSet<String>,
    /// The item has them in another language only, so they have a translation.
    pub translated: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Neutral,
    Native,
    Foreign,
    /// Foreign only beside a foreign word, or where such words outnumber the native ones.
    Suspect,
}

/// The tokens, with what the word lists say of each Latin word.
pub struct Words<'a>(Vec<Option<Word<'a>>>);

impl<'a> Words<'a> {
    pub fn of(tokens: &'a Tokens) -> Self {
        let word =
            |at| (tokens.kind(at) == Some(Kind::Word)).then(|| Word::new(tokens.written(at..at + 1), tokens.text(at)));
        Self((0..tokens.len()).map(word).collect())
    }

    /// The Latin-script language that has most of them; in a tie, the expected one, or else English.
    pub fn main_language(&self, expected: Language) -> Language {
        let count = |language: &Language| {
            word_list(*language).map(|list| self.0.iter().flatten().filter(|word| word.is_in(list)).count())
        };
        [Language::Fr, Language::Es, Language::En, expected].into_iter().max_by_key(count).unwrap_or_default()
    }
}

pub fn units(text: &Text, words: &Words, language: Language, glossary: &Glossary) -> Vec<Unit> {
    let list = word_list(language);
    let unit = |at: usize| match (text.all[at].kind, &words.0[at]) {
        (_, Some(word)) => latin_word(text, words, at, word, list, glossary),
        (Kind::Han | Kind::Exotic, _) if glossary.names.contains(text.text(at)) => Unit::Neutral,
        (Kind::Han, _) if list.is_none() && !text.written(at..at + 1).starts_with(lexicon::is_japanese_only) => {
            Unit::Native
        }
        (Kind::Exotic, _)
            if text.text(at).len() == 2 && text.text(at).starts_with(|letter| ('α'..='ω').contains(&letter)) =>
        {
            Unit::Neutral
        }
        (Kind::Han | Kind::Exotic, _) => Unit::Foreign,
        (Kind::Meridiem, _) if list.is_none() => Unit::Foreign,
        _ => Unit::Neutral,
    };
    let mut units: Vec<Unit> = (0..text.len()).map(unit).collect();
    let count = |units: &[Unit], kind| units.iter().filter(|unit| **unit == kind).count();
    let prevails = |units: &[Unit], least| count(units, Unit::Suspect) >= (count(units, Unit::Native) + 1).max(least);
    let (everywhere, mut start) = (prevails(&units, 1), 0);
    for line in text.all.split_inclusive(|token| token.kind == Kind::LineBreak) {
        let in_line = everywhere || prevails(&units[start..start + line.len()], SUSPECTS_A_LINE);
        for at in start..start + line.len() {
            let is_beside_foreign =
                || [at.wrapping_sub(1), at + 1].iter().any(|&next| units.get(next) == Some(&Unit::Foreign));
            if units[at] == Unit::Suspect {
                units[at] = if in_line || is_beside_foreign() { Unit::Foreign } else { Unit::Neutral };
            }
        }
        start += line.len();
    }
    units
}

fn latin_word(text: &Text, words: &Words, at: usize, word: &Word, list: Option<List>, glossary: &Glossary) -> Unit {
    let (folded, written) = (text.text(at), text.written(at..at + 1));
    let is_native = list.is_some_and(|list| word.is_in(list));
    let is_listed = |word: &Word| LISTS.iter().any(|&list| word.is_in(list));
    let has_inner_capital = || written.contains(char::is_lowercase) && written.chars().skip(1).any(char::is_uppercase);
    let is_unlisted_name = |at| text.is_capitalised(at) && words.0[at].as_ref().is_some_and(|word| !is_listed(word));
    let is_between_names = || folded.len() <= 3 && at > 1 && text.is_capitalised(at - 1) && text.is_capitalised(at + 1);
    let is_cut_off = |list| at + 1 == text.len() && at > CUT_OFF_AFTER_TOKENS && word.begins_a_word_in(list);
    let follows_number = text.kind(at.wrapping_sub(1)) == Some(Kind::Digits);
    let is_symbol =
        SYMBOLS.contains(&folded) || (follows_number && written.len() <= 3 && written.is_ascii() && !is_listed(word));
    // In `Hall 2`, even if the item has a name with that word in it.
    let is_label =
        text.is(at, Cue::Label) && text.kind(at + 1) == Some(Kind::Digits) && !text.is_capitalised(at.wrapping_sub(1));
    let is_acronym = || !written.contains(char::is_lowercase) && !text.is_any(at, &[Cue::Yes, Cue::No, Cue::Label]);
    let opens_a_name = || text.is_capitalised(at + 1) && folded.len() <= 3;
    match list {
        _ if folded.chars().count() == 1 || is_symbol || (glossary.names.contains(folded) && !is_label) => {
            Unit::Neutral
        }
        Some(List::Spanish) if word.has_portuguese_accent() && !text.is_capitalised(at) => Unit::Foreign,
        _ if is_native || (glossary.own.contains(folded) && !glossary.names.contains(folded)) => Unit::Native,
        _ if has_inner_capital() => Unit::Neutral,
        _ if glossary.translated.contains(folded) || text.tag(at).weekday.is_some() => Unit::Foreign,
        Some(list) if word.is_borrowed_by(list) => Unit::Native,
        _ if text.is_capitalised(at) => match () {
            _ if is_unlisted_name(at) || is_unlisted_name(at + 1) || is_unlisted_name(at.wrapping_sub(1)) => {
                Unit::Neutral
            }
            _ if (text.is_common(at) || word.is_in(List::Other)) && !is_acronym() && !opens_a_name() => Unit::Foreign,
            _ => Unit::Suspect,
        },
        None => Unit::Foreign,
        Some(list) if is_cut_off(list) => Unit::Neutral,
        Some(_) if is_between_names() => Unit::Suspect,
        Some(List::Spanish) if word.looks_portuguese() => Unit::Foreign,
        // The French list has too many words that the other two merely lack.
        Some(list)
            if !word.fits_alphabet(list)
                || [List::English, List::Spanish, List::Other].iter().any(|&list| word.is_in(list)) =>
        {
            Unit::Foreign
        }
        Some(_) => Unit::Suspect,
    }
}
