//! A response with the part that each token plays, as far as the languages' files tell.

use std::ops::Deref;
use std::sync::LazyLock;

use api::Language;
use serde::Deserialize;

use super::phrases::Phrases;
use super::tokens::{Kind, Tokens};
use crate::mtm::languages::{SUPPORTED, listed, word_list};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Yes,
    No,
    /// Negates the value that follows.
    Not,
    /// Says that a value in its clause no longer holds.
    Old,
    From,
    To,
    Or,
    And,
    /// Begins a clause.
    Turn,
    /// Makes a sentence of a bare answer.
    Verb,
    /// Adds nothing, so that a negation reaches across it. A long one hides the cues inside it.
    Light,
    /// A common noun that is often capitalised, and so is no name.
    Label,
    /// Likewise, but it says something.
    Heading,
    Abbreviation,
    /// Comes before an hour.
    At,
    /// Comes after one.
    Hour,
    Past,
    Before,
    Half,
    Quarter,
    ThreeQuarters,
    Morning,
    Afternoon,
    Noon,
    /// Marks a number as a month, or as a day of one.
    Month,
    Day,
}

#[derive(Clone, Copy)]
enum Sense {
    Cue(Cue),
    Month(u8),
    Weekday(u8),
}

#[derive(Clone, Copy, Default)]
pub struct Tag {
    cues: u32,
    pub month: Option<u8>,
    /// From 0 for Monday.
    pub weekday: Option<u8>,
    /// The token after its phrase.
    pub end: usize,
}

static SENSES: LazyLock<Phrases<(Language, Sense)>> = LazyLock::new(|| {
    let mut senses = Phrases::default();
    for (&language, wording) in SUPPORTED.iter() {
        let cues = wording.cues.iter().map(|(&cue, phrases)| (Sense::Cue(cue), phrases));
        let months = (1..).map(Sense::Month).zip(&wording.months);
        for (sense, phrases) in cues.chain(months).chain((0..).map(Sense::Weekday).zip(&wording.weekdays)) {
            listed(phrases).for_each(|phrase| senses.add(phrase, (language, sense)).expect("the tests read it"));
        }
    }
    senses
});

pub struct Text<'a> {
    tokens: &'a Tokens<'a>,
    tags: Vec<Tag>,
    /// The language that its Latin words are read in, since `a` or `son` mean other things in another.
    pub latin: Language,
}

impl<'a> Deref for Text<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        self.tokens
    }
}

impl<'a> Text<'a> {
    pub fn new(tokens: &'a Tokens<'a>, latin: Language) -> Self {
        let mut tags = Vec::with_capacity(tokens.len());
        while let at = tags.len()
            && at < tokens.len()
        {
            let applies = |(length, (language, sense)): &(usize, &(Language, Sense))| {
                let is_local = matches!(sense, Sense::Cue(cue) if !matches!(cue, Cue::Yes | Cue::No | Cue::Label));
                !is_local || *length > 1 || *language == latin || word_list(*language).is_none()
            };
            let mut tag = Tag { end: at + 1, ..Tag::default() };
            for (length, (_, sense)) in SENSES.at(tokens, at).filter(applies) {
                match *sense {
                    _ if at + length < tag.end => break,
                    Sense::Cue(cue) => tag.cues |= 1 << cue as u32,
                    Sense::Month(month) => tag.month = Some(month),
                    Sense::Weekday(day) => tag.weekday = Some(day),
                }
                tag.end = at + length;
            }
            tags.resize(tag.end, tag);
        }
        Self { tokens, tags, latin }
    }

    pub fn tag(&self, at: usize) -> Tag {
        self.tags.get(at).copied().unwrap_or(Tag { end: at.saturating_add(1), ..Tag::default() })
    }

    pub fn is(&self, at: usize, cue: Cue) -> bool {
        self.tag(at).cues & 1 << cue as u32 != 0
    }

    pub fn is_any(&self, at: usize, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.is(at, cue))
    }

    /// The token after the phrase, if that cue is there.
    pub fn after(&self, at: usize, cue: Cue) -> Option<usize> {
        self.is(at, cue).then(|| self.tag(at).end)
    }

    /// Whether any language's file has this word.
    pub fn is_common(&self, at: usize) -> bool {
        SENSES.at(self, at).any(|(length, _)| length == 1)
    }

    pub fn ends_sentence(&self, at: usize) -> bool {
        let is_closing = |at| ["\"", "'", "”", "»", "」", "』", ")", "》"].contains(&self.text(at));
        let before = at.wrapping_sub(1);
        let is_shortened = || {
            self.kind(before) == Some(Kind::Meridiem)
                || (self.kind(before) == Some(Kind::Word) && self.text(before).len() == 1)
                || self.is(before, Cue::Abbreviation)
                || (self.text(before).len() <= 4 && self.tag(before).month.or(self.tag(before).weekday).is_some())
        };
        let runs_on = || match self.kind(at + 1) {
            Some(Kind::Word) => self.all[at].span.end == self.all[at + 1].span.start && !self.is_capitalised(at + 1),
            Some(Kind::Digits) => self.text(before) == "no" && at > 1,
            _ => false,
        };
        match self.text(at) {
            "\n" => ![":", ","].contains(&self.text(before)),
            "." if is_shortened() => self.is_capitalised(at + 1) && self.is(at + 1, Cue::Light),
            "." | "!" | "?" | "。" if is_closing(at + 1) => self.is_capitalised(at + 2) || self.text(at) == "。",
            // An ellipsis.
            "." if self.text(at + 1) == "." || self.text(before) == "." => self.is_capitalised(at + 1),
            "." => !runs_on(),
            "!" | "?" | "。" => true,
            _ => false,
        }
    }

    pub fn ends_clause(&self, at: usize) -> bool {
        [",", ";", "(", ")", "—"].contains(&self.text(at)) || self.is(at, Cue::Turn) || self.ends_sentence(at)
    }

    /// The token that ends each sentence, or the text.
    pub fn sentence_ends(&self) -> Vec<usize> {
        let (mut ends, mut is_open) = (Vec::new(), false);
        for at in 0..=self.len() {
            if self.is_unit(at) {
                is_open = true;
            } else if is_open && (at == self.len() || self.ends_sentence(at)) {
                ends.push(at);
                is_open = false;
            }
        }
        ends
    }
}
