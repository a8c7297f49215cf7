//! What an annotator is given, and gives back.

use strum::{Display, EnumString, VariantArray};

use super::Term;

wire! {
    pub struct Field {
        pub name: String,
        pub source: String,
        pub text: String,
    }

    pub struct BackTranslation {
        pub origin: String,
        pub bleu: f64,
        pub chrf: f64,
        /// From the source to it, word by word.
        pub diff: Vec<Piece>,
    }

    pub enum Piece {
        Same(String),
        Removed(String),
        Added(String),
    }

    pub struct Assignment {
        /// Names this text, as it is now, for this annotator.
        pub ticket: String,
        pub title: String,
        pub origin: String,
        pub fields: Vec<Field>,
        /// Of its task's data.
        pub columns: Vec<String>,
        pub back: Option<BackTranslation>,
        pub draft: Option<Work>,
    }

    /// The next few texts.
    pub struct Batch {
        pub assignments: Vec<Assignment>,
        pub glossary: Vec<Term>,
        pub done: usize,
        /// These included.
        pub waiting: usize,
    }

    /// After MQM.
    #[derive(Copy, Default, Display, EnumString, VariantArray)]
    pub enum Category {
        #[default]
        Mistranslation,
        Addition,
        Untranslated,
        Terminology,
        Grammar,
        Spelling,
        Style,
        /// Its span is in the source.
        Omission,
    }

    pub struct ErrorSpan {
        /// The place of its field.
        pub field: usize,
        /// In Unicode code points, from 0. It splits no letter from its marks.
        pub start: usize,
        /// One past the last.
        pub end: usize,
        pub text: String,
        pub category: Category,
        pub major: bool,
    }

    pub struct Dismissal {
        /// The check's message.
        pub check: String,
        pub reason: String,
    }

    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct Rating {
        pub same_meaning: Option<bool>,
        pub natural: Option<bool>,
        /// From 0 to 100.
        pub score: Option<u8>,
        pub spans: Vec<ErrorSpan>,
        /// A text for every field.
        pub correction: Option<Vec<String>>,
        pub comment: String,
        pub dismissed: Vec<Dismissal>,
    }

    #[derive(Default)]
    pub struct Work {
        pub rating: Rating,
        /// False for a draft.
        pub is_final: bool,
        /// Any number that rises with each change, such as the time. An older save never replaces a newer one.
        pub updated: i64,
    }
}

impl Category {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl Rating {
    /// Whether it keeps a text from being approved without adjudication.
    pub fn objects(&self) -> bool {
        [self.same_meaning, self.natural].contains(&Some(false))
            || self.correction.is_some()
            || self.spans.iter().any(|span| span.major)
    }
}
