//! A text's state follows from its ratings, so that a new revision voids approvals by being new.

use std::collections::BTreeSet;

use api::Language;
use api::translation::{CampaignRules, Field, Revision, TextState, Work};

use super::back::Back;

pub struct Text {
    pub name: String,
    pub title: String,
    /// The fields in English.
    pub source: Vec<String>,
    /// Changes with the source.
    pub stamp: i64,
    /// Oldest first. Empty if it has no translation.
    pub history: Vec<Revision>,
    /// Of any revision, on this source.
    pub ratings: Vec<Rated>,
    /// Who approved this revision over objections, and when, on the clock of `Rated::turn`.
    pub kept: Option<(String, i64)>,
    /// Of this revision.
    pub back: Option<Back>,
    /// Of earlier ones.
    pub stale_backs: Vec<Back>,
}

pub struct Rated {
    pub rater: String,
    pub revision: i64,
    /// Of a copy with a planted error.
    pub is_check: bool,
    /// Rises with every save.
    pub turn: i64,
    pub saved_at: i64,
    pub work: Work,
}

/// Those of one campaign in one language.
pub struct Texts {
    pub language: Language,
    pub rules: CampaignRules,
    pub fields: &'static [&'static str],
    /// By name.
    pub all: Vec<Text>,
    /// All who rate it or have done so.
    pub annotators: BTreeSet<String>,
    pub invited: usize,
}

impl Text {
    pub fn new(name: String, title: String, source: Vec<String>, stamp: i64, history: Vec<Revision>) -> Self {
        Self {
            name,
            title,
            source,
            stamp,
            history,
            ratings: Vec::new(),
            kept: None,
            back: None,
            stale_backs: Vec::new(),
        }
    }

    pub fn revision(&self) -> i64 {
        self.history.last().map_or(0, |last| last.revision)
    }

    pub fn author(&self) -> Option<&String> {
        self.history.last()?.author.as_ref()
    }

    /// Those that were handed in, on any revision, without attention checks.
    pub fn given(&self) -> impl Iterator<Item = &Rated> {
        self.ratings.iter().filter(|own| own.work.is_final && !own.is_check)
    }

    pub fn turn(&self) -> i64 {
        self.current().map(|own| own.turn).max().unwrap_or(0)
    }

    /// What the rater has begun and not handed in, on any revision.
    pub fn draft_by(&self, rater: &str) -> Option<&Rated> {
        self.ratings.iter().find(|own| own.rater == rater && !own.work.is_final && !own.is_check)
    }

    pub fn current(&self) -> impl Iterator<Item = &Rated> {
        self.given().filter(|own| own.revision == self.revision())
    }
}

impl Texts {
    pub fn named(&self, name: &str) -> Option<&Text> {
        self.all.iter().find(|text| text.name.to_lowercase() == name.trim().to_lowercase())
    }

    pub fn fields(&self, text: &Text, translation: &[String]) -> Vec<Field> {
        let field = |((name, source), own): ((&&str, &String), &String)| Field {
            name: (*name).into(),
            source: source.clone(),
            text: own.clone(),
        };
        self.fields.iter().zip(&text.source).zip(translation).map(field).collect()
    }

    /// No more than there are annotators to give them, and its author gives none.
    pub fn needed(&self, text: &Text) -> usize {
        let able = (self.annotators.len() + self.invited).max(1)
            - usize::from(text.author().is_some_and(|own| self.annotators.contains(own)));
        able.min(self.rules.ratings.into())
    }

    pub fn state(&self, text: &Text) -> TextState {
        let Some(last) = text.history.last() else { return TextState::Missing };
        let is_unheard =
            |own: &Rated| own.work.rating.objects() && text.kept.as_ref().is_none_or(|(_, turn)| own.turn > *turn);
        let is_self_approved = text.current().count() == 0 && last.accepted_by == last.author && text.kept.is_none();
        match () {
            _ if text.current().count() < self.needed(text) => TextState::Rating,
            _ if text.current().any(is_unheard) || is_self_approved => TextState::Disputed,
            _ => TextState::Approved,
        }
    }

    /// Whether its ratings are in, so that an adjudicator may read them.
    pub fn is_rated(&self, text: &Text) -> bool {
        matches!(self.state(text), TextState::Disputed | TextState::Approved)
    }
}
