//! The leaderboard.

use crate::{Labels, Language, Origin, Provenance};

wire! {
    /// What ratios can be taken against.
    pub struct Baseline {
        pub name: String,
        /// Graded for a system, imported for a file of scores.
        pub origin: Origin,
        /// Those on which it has a score.
        pub tasks: usize,
        pub is_default: bool,
    }

    pub struct NewBaseline {
        pub source: BaselineSource,
        /// Whether the board uses it unless a reader picks another.
        pub make_default: bool,
    }

    pub enum BaselineSource {
        /// A host-run system, or a baseline that is already listed.
        Named(String),
        /// Queues AutoGluon on every table task, in a runtime of its own.
        Autogluon,
        /// A CSV file with the columns `task` and `score`.
        Scores { name: String, csv: String },
    }

    #[derive(Default, Eq, Hash)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct BoardQuery {
        /// The first suite by default.
        pub suite: Option<String>,
        pub language: Option<Language>,
        pub labels: Option<Labels>,
        /// Narrows the task by language heatmap, and the analysis of languages, to one system.
        pub system: Option<String>,
        /// The system that the analysis sets beside `system`.
        pub versus: Option<String>,
        /// The suite's default one unless named.
        pub baseline: Option<String>,
        /// Counts flagged runs as failed.
        pub clean: Option<bool>,
        /// Only validated statements, and only the runs that read them as they are now.
        pub validated: Option<bool>,
    }

    pub struct Board {
        pub suite: String,
        /// The main finding, in words.
        pub finding: Option<String>,
        /// What ratios are taken against.
        pub baseline: String,
        pub baselines: Vec<Baseline>,
        pub repeats: i64,
        /// Those in this view.
        pub languages: Vec<Language>,
        pub suite_languages: Vec<Language>,
        pub tasks: usize,
        /// Of those, the tasks with sealed labels.
        pub sealed_tasks: usize,
        /// The n of AUP and beat rate.
        pub tasks_with_baseline: usize,
        /// Runs that are queued or running.
        pub pending: usize,
        pub rows: Vec<Row>,
        pub system_by_language: Heatmap,
        pub task_by_language: Heatmap,
    }

    pub struct Row {
        pub rank: Option<u32>,
        pub system: String,
        pub owner: Option<String>,
        pub provenance: Provenance,
        pub origin: Origin,
        pub aup: Option<f64>,
        pub aup_interval: Option<[f64; 2]>,
        pub beat_rate: Option<f64>,
        pub beat_rate_interval: Option<[f64; 2]>,
        pub pass_rate: Option<f64>,
        pub pass_rate_interval: Option<[f64; 2]>,
        /// The share of its runs with a result in which the checks found a leak.
        pub leak_rate: Option<f64>,
        pub leak_rate_interval: Option<[f64; 2]>,
        /// Runs with a leak, embedded data or a score too good to be true.
        pub flagged_runs: usize,
        /// The share of this view's runs that have a result.
        pub coverage: f64,
        /// Task and language pairs with a result.
        pub cells: usize,
        /// Submissions to those pairs, counting superseded ones.
        pub attempts: usize,
        /// Pairs whose file is the same as in another language.
        pub same_code_cells: usize,
        /// The system ranked just above, if the paired interval of their difference includes zero.
        pub within_noise_of: Option<String>,
    }

    /// AUP, with a column for each of the board's languages.
    #[derive(Default)]
    pub struct Heatmap {
        pub rows: Vec<HeatmapRow>,
    }

    pub struct HeatmapRow {
        pub name: String,
        /// Null where nothing has been graded.
        pub cells: Vec<Option<HeatmapCell>>,
    }

    pub struct HeatmapCell {
        pub aup: f64,
        pub interval: Option<[f64; 2]>,
        /// Tasks in a system's cell; systems in a task's.
        pub n: usize,
        /// A statement behind it is not validated.
        pub unvalidated: bool,
        /// A statement has changed since a run behind it read it.
        pub changed: bool,
    }

    /// A system's counted result on one task in one language.
    pub struct Standing {
        pub rank: Option<u32>,
        pub system: String,
        /// The mean over the scored repeats.
        pub score: Option<f64>,
        pub aup: Option<f64>,
        pub scored: usize,
        pub repeats: usize,
        pub attempts: usize,
    }
}
