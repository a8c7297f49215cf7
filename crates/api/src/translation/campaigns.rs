//! Campaigns, their figures, and the history of a text.

use strum::{Display, EnumString};

use super::{BackTranslation, Field, Rating};
use crate::{Estimate, Language, Remark};

wire! {
    #[derive(Copy, Default, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum TextTrack {
        #[default]
        Ml2b,
        Mtm,
    }

    pub struct Term {
        pub language: Language,
        pub source: String,
        /// Alternatives are separated by `|`.
        pub target: String,
    }

    pub struct CampaignRules {
        pub languages: Vec<Language>,
        /// The independent ones that a text needs.
        pub ratings: u8,
        /// The mean must be above it.
        pub min_bleu: f64,
        pub min_ac1: f64,
        pub attention_checks: bool,
        pub glossary: Vec<Term>,
    }

    /// What is left out stays as it is. A new campaign takes every language of its suite, two ratings and ML2B's gates.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct CampaignSettings {
        #[serde(default)]
        pub track: TextTrack,
        pub suite: String,
        pub languages: Option<Vec<Language>>,
        pub ratings: Option<u8>,
        pub min_bleu: Option<f64>,
        pub min_ac1: Option<f64>,
        pub attention_checks: Option<bool>,
        /// CSV with the columns language, source and target.
        pub glossary: Option<String>,
    }

    pub struct Campaign {
        pub id: i64,
        pub track: TextTrack,
        pub suite: String,
        pub rules: CampaignRules,
        /// Yours.
        pub posts: Vec<Post>,
    }

    #[derive(Copy)]
    pub struct Post {
        pub language: Language,
        /// They also decide disputed texts.
        #[serde(default)]
        pub adjudicates: bool,
    }

    /// Coefficients are null where undefined. Intervals are 95%.
    #[derive(Copy, Default)]
    pub struct Reliability {
        pub ac1: Option<f64>,
        pub ac1_interval: Option<[f64; 2]>,
        pub kappa: Option<f64>,
        pub kappa_interval: Option<[f64; 2]>,
        pub alpha: Option<f64>,
        pub alpha_interval: Option<[f64; 2]>,
        pub percent_agreement: Option<f64>,
        /// Those with a rating.
        pub items: usize,
    }

    #[derive(Copy, Eq, Display)]
    pub enum TextState {
        #[strum(to_string = "no translation")]
        Missing,
        #[strum(to_string = "being rated")]
        Rating,
        #[strum(to_string = "disputed")]
        Disputed,
        #[strum(to_string = "approved")]
        Approved,
    }

    #[derive(Copy, Eq, Display)]
    pub enum Assurance {
        #[strum(to_string = "in progress")]
        InProgress,
        /// All texts are approved, but a gate fails.
        #[strum(to_string = "below the gates")]
        BelowGates,
        /// All texts are approved, but a gate is not measured.
        #[strum(to_string = "reviewed")]
        Reviewed,
        #[strum(to_string = "validated")]
        Validated,
    }

    pub struct Progress {
        pub language: Language,
        pub status: Assurance,
        pub texts: Vec<TextSummary>,
        /// With those who are invited.
        pub annotators: usize,
        /// Means over the texts that have a back-translation.
        pub bleu: Estimate,
        pub chrf: Estimate,
        pub same_meaning: Reliability,
        pub natural: Reliability,
        /// Null if it is not measured.
        pub passes_bleu: Option<bool>,
        pub passes_ac1: Option<bool>,
    }

    pub struct TextSummary {
        pub name: String,
        pub state: TextState,
        /// 0 if there is no translation.
        pub revision: i64,
        pub origin: String,
        pub ratings: usize,
        pub needed: usize,
        /// The mean, once its ratings are in. Only the host is told.
        pub score: Option<f64>,
        pub bleu: Option<f64>,
        /// Systems do unusually badly on it, so it is rated first. Only the host is told.
        pub suspect: bool,
    }

    pub struct Contribution {
        pub name: String,
        #[serde(flatten)]
        pub post: Post,
        pub ratings: usize,
        pub checks: usize,
        pub checks_passed: usize,
        /// Private tasks that do not name them, and so cannot be rated by them.
        pub hidden_tasks: usize,
    }

    pub struct Dashboard {
        #[serde(flatten)]
        pub campaign: Campaign,
        pub finding: String,
        pub languages: Vec<Progress>,
        /// For the host.
        pub annotators: Option<Vec<Contribution>>,
        /// The model that the host has set up, for the host.
        pub translator: Option<String>,
    }

    pub struct Revision {
        pub revision: i64,
        pub origin: String,
        /// The annotator who wrote it.
        pub author: Option<String>,
        pub accepted_by: Option<String>,
        pub time: i64,
        pub texts: Vec<String>,
    }

    pub struct GivenRating {
        pub rater: String,
        pub revision: i64,
        #[serde(flatten)]
        pub rating: Rating,
    }

    pub struct TextPage {
        pub language: Language,
        pub summary: TextSummary,
        pub fields: Vec<Field>,
        pub back: Option<BackTranslation>,
        /// Oldest first.
        pub history: Vec<Revision>,
        /// For those who adjudicate, and only once the text's ratings are in.
        pub ratings: Vec<GivenRating>,
        /// Changes when a rating of this revision does.
        pub turn: i64,
        pub may_decide: bool,
        /// You have begun to rate it, so others' ratings are kept from you.
        pub awaits_yours: bool,
        pub kept_by: Option<String>,
    }

    /// With neither `accept` nor `texts`, it approves the text as it is.
    #[serde(deny_unknown_fields)]
    pub struct Decision {
        pub text: String,
        /// Those of the text as you have seen it.
        pub revision: i64,
        pub turn: i64,
        /// The rater whose correction becomes the next revision.
        pub accept: Option<String>,
        /// Or your own text for every field.
        pub texts: Option<Vec<String>>,
    }

    #[serde(deny_unknown_fields)]
    pub struct TextFile {
        /// A column `item`, `comp-id` or `competition`, and one for each field.
        pub csv: String,
        /// Who or what made them.
        pub origin: String,
        /// Whether they are back-translations.
        #[serde(default)]
        pub back: bool,
    }

    #[derive(Default)]
    pub struct Translated {
        pub translations: usize,
        pub back_translations: usize,
        pub unchanged: usize,
        pub skipped: Vec<Remark>,
    }

    pub struct SuiteName {
        pub suite: String,
    }
}

impl TextTrack {
    pub fn title(self) -> &'static str {
        if self == Self::Ml2b { "ML2B" } else { "MTM-Bench" }
    }
}

impl Campaign {
    pub fn post(&self, language: Language) -> Option<&Post> {
        self.posts.iter().find(|post| post.language == language)
    }

    /// Whether you were invited to adjudicate that language.
    pub fn appoints(&self, language: Language) -> bool {
        self.post(language).is_some_and(|post| post.adjudicates)
    }

    /// The names of its exports of texts.
    pub fn text_files(&self) -> impl Iterator<Item = String> {
        let english = (self.track == TextTrack::Ml2b).then_some(&Language::En);
        english.into_iter().chain(&self.rules.languages).map(|language| language.file_name())
    }
}

impl Progress {
    pub fn count(&self, state: TextState) -> usize {
        self.texts.iter().filter(|text| text.state == state).count()
    }
}

impl Translated {
    pub fn describe(&self) -> String {
        let Self { translations, back_translations, unchanged, skipped } = self;
        let some: String =
            skipped.iter().take(10).map(|skip| format!("\nskipped: {}: {}", skip.subject, skip.message)).collect();
        format!(
            "{translations} new translation(s) and {back_translations} back-translation(s); {unchanged} unchanged, {} skipped.{some}",
            skipped.len()
        )
    }
}
