//! The leaderboard, and its breakdown by language role.

use super::{Family, LanguageRole, Measure, Mismatch, Scores, Triplet};
use crate::{Estimate, Labels, Language, Origin, Provenance};

/// In place of a scorer's name: whichever this site last scored each system with.
pub const OUR_SCORER: &str = "ours";

wire! {
    #[derive(Default, Eq, Hash)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct View {
        /// The first suite by default.
        pub suite: Option<String>,
        /// A scorer's name, or `ours`. By default imported rows keep their labels.
        pub scorer: Option<String>,
        pub family: Option<Family>,
        /// For the breakdown: JS by default, or LC while JS is unknown.
        pub metric: Option<Measure>,
        /// For the breakdown: all systems of the first ranking by default.
        pub system: Option<String>,
    }

    pub struct BankSummary {
        pub suite: String,
        pub version: i64,
        pub labels: Labels,
        /// Whether these are the paper's items.
        pub is_papers: bool,
        pub items: usize,
        pub prompts: usize,
        /// Prompts whose meaning only a judge can score.
        pub judged_prompts: usize,
        pub languages: Vec<Language>,
    }

    pub struct Leaderboard {
        #[serde(flatten)]
        pub bank: BankSummary,
        pub scorers: Vec<String>,
        /// Grouped by scorer. Each group is a ranking of its own, by JS.
        pub rows: Vec<Entry>,
        /// Submissions that the judge is working on.
        pub judging: usize,
    }

    pub struct Entry {
        pub rank: Option<u32>,
        pub within_noise_of: Option<String>,
        pub system: String,
        pub owner: Option<String>,
        pub provenance: Option<Provenance>,
        pub origin: Origin,
        pub scorer: String,
        pub submission: Option<i64>,
        #[serde(flatten)]
        pub scores: Scores,
        /// JS in families A, B and C.
        pub families: [Estimate; 3],
        /// The share of prompts with a response. The rest count as failed.
        pub coverage: f64,
        pub unjudged: usize,
        /// Responses that repeat a long gold answer word for word.
        pub verbatim_gold: usize,
        /// More of them than chance explains.
        pub copies_gold: bool,
        pub attempts: usize,
    }

    pub struct Breakdown {
        /// Those that are pooled.
        pub systems: Vec<String>,
        pub scorer: Option<String>,
        pub metric: Measure,
        pub finding: Option<String>,
        pub triplets: Vec<Triplet>,
        /// One for each triplet.
        pub pooled: Vec<Estimate>,
        /// The top of the ranking.
        pub by_system: Vec<TripletRow>,
        pub roles: Vec<RoleEffect>,
        pub classes: Vec<ClassScores>,
        pub full_less_response_only: Estimate,
        pub families: Vec<FamilyProfile>,
    }

    pub struct TripletRow {
        pub system: String,
        pub cells: Vec<Estimate>,
    }

    pub struct RoleEffect {
        pub role: LanguageRole,
        /// The highest marginal less the lowest.
        pub range: Estimate,
        /// The first is the one that deltas are taken from: English, where the bank has it.
        pub levels: Vec<Marginal>,
    }

    pub struct Marginal {
        pub language: Language,
        pub mean: Estimate,
        pub delta: Estimate,
    }

    pub struct ClassScores {
        pub class: Mismatch,
        pub scores: Scores,
    }

    pub struct FamilyProfile {
        pub family: Family,
        pub scores: Scores,
        /// The shares of prompts that fail only SC, only LC, only CC, and several or have no response.
        pub failures: Option<[Estimate; 4]>,
    }

    /// The figures of MTM-Bench's paper.
    pub struct Published {
        pub citation: String,
        pub finding: Option<String>,
        pub rows: Vec<Entry>,
        pub roles: Vec<RoleEffect>,
        pub classes: Vec<ClassScores>,
        pub full_less_response_only: Estimate,
        pub families: Vec<FamilyProfile>,
    }
}
