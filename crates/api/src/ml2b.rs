//! The ML2B track: tasks, imports and the board.

use strum::{Display, EnumString};

use crate::{Language, Limits};

wire! {
    pub struct Suite {
        pub name: String,
        /// Runs a cell.
        pub repeats: i64,
        pub languages: Vec<Language>,
        pub tasks: Vec<TaskSummary>,
    }

    /// Whether anyone could rebuild a task's answers from a download, or only this site has them.
    #[derive(Copy, Eq, Hash, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum Labels {
        Public,
        Sealed,
    }

    pub struct TaskSummary {
        pub name: String,
        pub title: String,
        pub domain: String,
        pub version: i64,
        pub metric: String,
        pub metric_title: String,
        pub higher_is_better: bool,
        pub labels: Labels,
        pub private: bool,
        pub train_rows: usize,
        pub validation_rows: usize,
        pub languages: Vec<Language>,
    }

    pub struct Task {
        pub suite: String,
        #[serde(flatten)]
        pub summary: TaskSummary,
        pub statement: Statement,
        pub targets: Vec<String>,
        pub columns: Vec<DataColumn>,
        /// Set where a predictions file may be submitted: the column that joins it.
        pub id_column: Option<String>,
        /// Whether members may download the validation features.
        pub offers_features: bool,
        pub credit: String,
        #[serde(flatten)]
        pub conditions: Conditions,
        /// For the host.
        pub access: Option<Access>,
        pub packages: Vec<String>,
        /// A working solution to start from.
        pub template: String,
    }

    /// What a task's runs are given.
    pub struct Conditions {
        pub limits: Limits,
        pub runtime: String,
        /// Whether that runtime is an image, which only Docker can run.
        pub docker: bool,
        pub gpu: bool,
        /// The hosts that a run may reach.
        pub network: Vec<String>,
    }

    /// Who may see a task, with its data and results.
    pub struct Access {
        pub private: bool,
        /// The names of those who may see it while it is private, besides the host.
        pub members: Vec<String>,
    }

    pub struct Regraded {
        /// New runs on the current version.
        pub runs: usize,
    }

    pub struct DataColumn {
        pub name: String,
        /// As pandas names it.
        pub dtype: String,
    }

    #[derive(Copy, Eq, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum StatementOrigin {
        ModelWritten,
        Imported,
    }

    pub struct Statement {
        pub language: Language,
        pub title: String,
        pub domain: String,
        /// Markdown.
        pub description: String,
        /// Markdown.
        pub data_card: String,
        pub origin: StatementOrigin,
        /// Whether annotators have validated it on this site.
        pub validated: bool,
    }

    /// A task that is already there keeps whatever is left out.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct ImportOptions {
        pub suite: String,
        /// Runs a cell; 3 by default, and fixed once the suite exists.
        pub repeats: Option<u8>,
        /// Seconds a run; 3600 by default.
        pub time_limit: Option<u64>,
        /// MiB a run; 16384 by default.
        pub memory_limit: Option<u64>,
        pub runtime: Option<String>,
        pub gpu: Option<bool>,
        /// Hosts that runs may reach, separated by commas, or `none`.
        pub network: Option<String>,
        pub private: Option<bool>,
    }

    #[derive(Default)]
    pub struct Imported {
        pub suite: String,
        /// Tasks imported: new, updated and unchanged together.
        pub tasks: usize,
        pub new: usize,
        /// Tasks that got a new version.
        pub updated: usize,
        pub unchanged: usize,
        pub statements: usize,
        pub skipped: Vec<Remark>,
        pub notes: Vec<Remark>,
    }

    pub struct Remark {
        pub subject: String,
        pub message: String,
    }

    /// Whether the site vouches for what a system is, or that is its submitter's word.
    #[derive(Copy, Eq, Hash, Display)]
    #[strum(serialize_all = "kebab-case")]
    pub enum Provenance {
        #[serde(rename = "host-run")]
        HostRun,
        #[serde(rename = "self-reported")]
        SelfReported,
    }

    #[derive(Copy, Eq, Display)]
    #[strum(serialize_all = "snake_case")]
    pub enum Origin {
        Graded,
    }

    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct BoardQuery {
        /// The first suite by default.
        pub suite: Option<String>,
        pub language: Option<Language>,
        pub labels: Option<Labels>,
        /// Narrows the task by language heatmap to one system.
        pub system: Option<String>,
    }

    pub struct Board {
        pub suite: String,
        /// The main finding, in words.
        pub finding: Option<String>,
        /// The system that ratios are taken against.
        pub baseline: String,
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

impl Default for Conditions {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            runtime: crate::DEFAULT_RUNTIME.into(),
            docker: false,
            gpu: false,
            network: Vec::new(),
        }
    }
}

impl Imported {
    pub fn add(&mut self, other: Self) {
        self.tasks += other.tasks;
        self.new += other.new;
        self.updated += other.updated;
        self.unchanged += other.unchanged;
        self.statements += other.statements;
        self.skipped.extend(other.skipped);
        self.notes.extend(other.notes);
    }
}
