//! Which languages have a word, and which a Han character. No I/O.

mod entry;

use std::sync::LazyLock;

pub use entry::{List, fold, fold_into};

include!(concat!(env!("OUT_DIR"), "/han.rs"));

static WORDS: LazyLock<fst::Map<&[u8]>> = LazyLock::new(|| {
    fst::Map::new(&include_bytes!(concat!(env!("OUT_DIR"), "/words.fst"))[..]).expect("the build script wrote it")
});

const SPANISH_PRONOUNS: [&str; 11] = ["los", "las", "les", "nos", "lo", "la", "le", "me", "te", "se", "os"];
const PREFIXES: [&str; 10] = ["inter", "multi", "trans", "micro", "anti", "super", "semi", "intra", "extra", "neuro"];

/// What the lists say of one word.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    written: &'a str,
    folded: &'a str,
    bits: u64,
}

impl<'a> Word<'a> {
    pub fn new(written: &'a str, folded: &'a str) -> Self {
        Self { written, folded, bits: WORDS.get(folded).unwrap_or(0) }
    }

    pub fn is_in(&self, list: List) -> bool {
        let accented =
            !self.written.is_ascii() && self.written.chars().any(|letter| !letter.is_ascii() && !"ñÑ".contains(letter));
        let is_derived = || {
            list == List::Spanish
                && ((self.bits == 0 && is_derived_spanish(self.folded)) || is_prefixed_spanish(self.folded))
        };
        (self.bits & list.spelled(accented) != 0 || is_derived()) && self.fits_alphabet(list)
    }

    /// The language uses it, though it has words of its own.
    pub fn is_borrowed_by(&self, list: List) -> bool {
        self.bits & list.borrowed() != 0
    }

    pub fn fits_alphabet(&self, list: List) -> bool {
        let beyond_ascii = match list {
            List::English => "éèïàç",
            List::Spanish => "áéíóúüñ\u{301}\u{303}\u{308}",
            List::French => "àâçéèêëîïôùûüœ\u{300}\u{301}\u{302}\u{308}\u{327}",
            List::Other => return true,
        };
        self.written.is_ascii()
            || self
                .written
                .chars()
                .flat_map(char::to_lowercase)
                .all(|letter| letter.is_ascii() || beyond_ascii.contains(letter))
    }

    /// Unlisted, and spelled as no Spanish word is.
    pub fn looks_portuguese(&self) -> bool {
        let has_mark = ["ss", "lh", "inh"].iter().any(|letters| self.folded.contains(letters));
        self.bits == 0 && (has_mark || ["vel", "ou", "eu", "iu"].iter().any(|ending| self.folded.ends_with(ending)))
    }

    /// As `horário`, which without its accent is Spanish.
    pub fn has_portuguese_accent(&self) -> bool {
        let singular = self.written.trim_end_matches('s');
        ["ário", "ária", "ório", "ória", "ério", "ício", "ícia"].iter().any(|ending| singular.ends_with(ending))
    }

    /// Whether it could be one of that language's words, cut short.
    pub fn begins_a_word_in(&self, list: List) -> bool {
        use fst::{Automaton, IntoStreamer, Streamer};
        let mut longer = WORDS.search(fst::automaton::Str::new(self.folded).starts_with()).into_stream();
        std::iter::from_fn(|| longer.next().map(|(_, bits)| bits)).any(|bits| bits & list.spelled(false) != 0)
    }
}

fn is_listed(spanish: &str) -> bool {
    WORDS.get(spanish).is_some_and(|bits| bits & List::Spanish.spelled(true) != 0)
}

/// As `intercultural`, which would otherwise be English alone.
fn is_prefixed_spanish(word: &str) -> bool {
    word.ends_with("al") && PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)).any(is_listed)
}

/// The list leaves out adverbs in -mente, and verbs with pronouns attached.
fn is_derived_spanish(word: &str) -> bool {
    let stems = |word| SPANISH_PRONOUNS.iter().filter_map(move |pronoun| str::strip_suffix(word, pronoun));
    word.strip_suffix("mente").is_some_and(is_listed)
        || stems(word).flat_map(|stem| stems(stem).chain([stem])).any(|stem| stem.len() > 2 && is_listed(stem))
}

/// The Simplified form of a character that only Traditional Chinese has.
pub fn simplify(han: char) -> Option<char> {
    SIMPLIFIED.binary_search_by_key(&han, |pair| pair.0).ok().map(|place| SIMPLIFIED[place].1)
}

/// Neither Simplified nor Traditional Chinese has this form.
pub fn is_japanese_only(han: char) -> bool {
    JAPANESE.binary_search(&han).is_ok()
}
