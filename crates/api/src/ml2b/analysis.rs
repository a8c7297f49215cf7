//! The analyses of ML2B's paper, on this site's results.

use crate::{Estimate, FailureKind, Language, Resource};

wire! {
    pub struct Analysis {
        pub suite: String,
        pub baseline: String,
        /// Runs that are queued or running.
        pub pending: usize,
        /// The main finding, in words.
        pub finding: Option<String>,
        /// The leading systems, and any that the view names.
        pub systems: Vec<SystemFigures>,
        /// The systems behind `languages`, `resources` and `tasks`.
        pub language_systems: Vec<String>,
        pub languages: Vec<LanguageGap>,
        pub resources: Vec<ResourceGroup>,
        /// The pooled standard deviation of the languages' AUP within a resource group.
        pub spread_within: Estimate,
        /// The standard deviation of the groups' mean AUP.
        pub spread_between: Estimate,
        pub tasks: Vec<TaskSpread>,
        /// Spearman's correlation of a task's variance with its feature count.
        pub features_correlation: Estimate,
        /// The same with its density of domain terms.
        pub terms_correlation: Estimate,
        /// Of the systems in view, or of the one that it names.
        pub failures_by_language: Vec<LanguageFailures>,
        pub comparison: Option<Comparison>,
        pub published: Vec<PublishedFigure>,
    }

    pub struct SystemFigures {
        pub system: String,
        pub aup: Estimate,
        pub pass_rate: Estimate,
        /// The AUP of its scored runs alone.
        pub quality: Estimate,
        /// Pairs of a ratio and the share of runs whose error ratio is at most that.
        pub profile: Vec<[f64; 2]>,
        pub legacy: Option<Legacy>,
        pub failures: Failures,
        /// AUP on competitions with published solutions.
        pub with_solutions: Estimate,
        pub without_solutions: Estimate,
        /// The first less the second.
        pub solutions_gap: Estimate,
    }

    /// The three figures of ML2B's own code, which reward failure. They rank nothing here.
    #[derive(Copy)]
    pub struct Legacy {
        pub aup_std: f64,
        pub aup_ln: f64,
        pub aup_invln: f64,
    }

    #[derive(Default)]
    pub struct Failures {
        /// Those with a result.
        pub runs: usize,
        /// Most frequent first.
        pub kinds: Vec<FailureCount>,
    }

    pub struct FailureCount {
        pub kind: FailureKind,
        pub runs: usize,
    }

    pub struct LanguageFailures {
        pub language: Language,
        #[serde(flatten)]
        pub failures: Failures,
    }

    /// A language less English, on the tasks that a system answered in both.
    pub struct LanguageGap {
        pub language: Language,
        pub resource: Resource,
        pub aup: Estimate,
        pub pass_rate: Estimate,
    }

    pub struct ResourceGroup {
        pub resource: Resource,
        pub languages: usize,
        pub aup: Estimate,
        /// The standard deviation of its languages' AUP.
        pub spread: Estimate,
    }

    pub struct TaskSpread {
        pub task: String,
        /// Of its AUP across languages.
        pub variance: f64,
        /// Null for images.
        pub features: Option<usize>,
        pub term_density: Option<f64>,
    }

    /// On the tasks and languages that both have answered.
    pub struct Comparison {
        pub first: String,
        pub second: String,
        /// The first's AUP less the second's.
        pub difference: Estimate,
        pub tasks: Vec<TaskComparison>,
    }

    pub struct TaskComparison {
        pub task: String,
        pub first: f64,
        pub second: f64,
    }

    /// A figure from a paper, which shares no ranking with this site's.
    pub struct PublishedFigure {
        pub figure: String,
        pub value: String,
        pub citation: String,
    }
}
