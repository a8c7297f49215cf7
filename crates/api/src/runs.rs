use strum::{Display, EnumString};

use crate::{Finding, FindingKind, Language, Runtime};

pub const MAX_UPLOAD_BYTES: usize = 256 << 20;

wire! {
    #[derive(Copy, Eq, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum Status {
        Queued,
        Running,
        Scored,
        /// The submission's fault, and a result.
        Failed,
        /// The site's fault, after retries. It never counts on a board.
        Error,
        Cancelled,
    }

    /// What can be done to a run, or to all the runs of a submission.
    #[derive(Copy, Eq, Display)]
    #[strum(serialize_all = "snake_case")]
    pub enum Control {
        Cancel,
        /// For the host.
        Rerun,
        /// Lets everyone see the code and logs of the whole submission.
        Publish,
        Unpublish,
    }

    #[derive(Copy, Eq, PartialOrd, Ord, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum FailureKind {
        NoFile,
        Syntax,
        MissingFunction,
        Signature,
        GlobalState,
        Import,
        Runtime,
        /// The trained model rejects the validation side's columns, shapes or categories.
        PreprocessingInconsistency,
        BlockedNetwork,
        InvalidPrediction,
        Timeout,
        Memory,
        Processes,
        Disk,
        Log,
        Platform,
    }

    pub struct Failure {
        pub kind: FailureKind,
        pub message: String,
        /// The line of the submitted file.
        pub line: Option<u32>,
        /// What the grader had called.
        pub phase: Option<Phase>,
    }

    #[derive(Copy, Eq, Display)]
    #[strum(serialize_all = "snake_case")]
    pub enum Phase {
        Import,
        Train,
        PrepareVal,
        Predict,
        TrainAndPredict,
    }

    /// Whether a row's answer depends on the other rows that are predicted with it.
    #[derive(Copy, Eq)]
    pub enum Probe {
        Independent,
        /// Its answers vary by chance, and no more than that with the other rows.
        Random,
        Dependent,
        /// It could not be run on a subset.
        Inconclusive,
    }

    #[derive(Copy, Eq, Display)]
    #[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
    pub enum Mode {
        MonoPredict,
        ModularPredict,
        PredictionsFile,
    }

    /// How far grading has come, and what came of it.
    pub struct Outcome {
        pub status: Status,
        pub score: Option<f64>,
        pub metric: String,
        pub failure: Option<Failure>,
        /// Each fold's score, where there are several.
        pub fold_scores: Vec<f64>,
        /// Of the checks on its code; only their kinds for those who may not read it.
        pub findings: Vec<Finding>,
        /// What casts doubt on the score.
        pub flags: Vec<FindingKind>,
        /// Null where the probe does not apply.
        pub probe: Option<Probe>,
        /// The end of the output; null for those who may not read it.
        pub log: Option<String>,
        pub mode: Option<Mode>,
        pub seconds: Option<f64>,
        pub runtime: Option<Runtime>,
        pub sandbox: Option<String>,
        pub gpu: Option<String>,
        /// Connections that the proxy refused.
        pub refusals: Vec<String>,
    }

    /// One graded attempt at one task, in one language.
    pub struct Run {
        pub id: i64,
        pub submission: i64,
        pub suite: String,
        pub system: String,
        pub task: String,
        pub task_version: i64,
        pub language: Language,
        /// Counted from 1; also the random seed.
        pub repeat: i64,
        /// Unix seconds.
        pub submitted_at: i64,
        /// 1 is next.
        pub queue_position: Option<i64>,
        /// Why it waits, if not just for its turn.
        pub held_up: Option<String>,
        pub published: bool,
        /// What the caller may do to it now.
        pub controls: Vec<Control>,
        /// Other languages in which this system has submitted the very same file.
        pub same_code_in: Vec<Language>,
        /// Whether an earlier run had already asked for identical work.
        pub reused: bool,
        /// Whether it has a transcript that the caller may read.
        pub has_transcript: bool,
        /// The one that its system read. Null for a reference that reads none.
        pub statement_revision: Option<i64>,
        pub statement_changed: bool,
        #[serde(flatten)]
        pub outcome: Outcome,
    }

    pub struct RunSummary {
        pub id: i64,
        pub submission: i64,
        pub system: String,
        pub task: String,
        pub task_version: i64,
        pub language: Language,
        pub repeat: i64,
        pub status: Status,
        pub score: Option<f64>,
        pub metric: String,
        pub failure: Option<FailureKind>,
        /// Whether the checks found a leak or embedded data.
        pub flagged: bool,
        /// Whether the system has submitted the very same file in another language.
        pub same_code: bool,
        /// Whether its statement has changed since its system read it.
        pub statement_changed: bool,
        /// Unix seconds.
        pub submitted_at: i64,
    }

    pub struct Submission {
        pub id: i64,
        pub suite: String,
        pub system: String,
        /// Files that were neither code nor predictions.
        pub ignored: Vec<String>,
        /// Repeats that the suite counts and this submission lacks. They count as failed.
        pub missing_repeats: usize,
        /// What the caller may do to it now.
        pub controls: Vec<Control>,
        pub runs: Vec<RunSummary>,
    }

    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct RunQuery {
        pub suite: Option<String>,
        pub system: Option<String>,
        pub task: Option<String>,
        pub language: Option<Language>,
        /// Only runs that are queued or running.
        pub waiting: Option<bool>,
        /// Only runs with a smaller id.
        pub before: Option<i64>,
    }

    /// Newest first.
    pub struct RunPage {
        pub runs: Vec<RunSummary>,
        /// The `before` of the next page.
        pub next: Option<i64>,
    }

    /// Where an upload goes. Paths inside a folder or zip take precedence over `task` and `language`.
    #[derive(Default)]
    pub struct Destination {
        pub suite: String,
        /// Created on first use, and then yours.
        pub system: String,
        /// A task, or `all`.
        pub task: Option<String>,
        /// A language, or `all`. English by default.
        pub language: Option<String>,
    }
}

impl Status {
    pub fn is_final(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }
}

impl Failure {
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None, phase: None }
    }
}

impl FailureKind {
    /// What it is called as a finding, if it breaks the contract.
    pub fn finding(self) -> Option<FindingKind> {
        match self {
            Self::Syntax => Some(FindingKind::Syntax),
            Self::MissingFunction => Some(FindingKind::MissingFunction),
            Self::Signature => Some(FindingKind::Signature),
            Self::Import => Some(FindingKind::Import),
            _ => None,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::NoFile => "No code",
            Self::GlobalState => "Global state",
            Self::PreprocessingInconsistency => "Inconsistent preprocessing",
            Self::BlockedNetwork => "Blocked network",
            Self::Syntax => "Syntax error",
            Self::MissingFunction => "Missing function",
            Self::Signature => "Wrong signature",
            Self::Import => "Missing import",
            Self::Runtime => "Runtime error",
            Self::InvalidPrediction => "Invalid predictions",
            Self::Timeout => "Time limit",
            Self::Memory => "Memory limit",
            Self::Processes => "Process limit",
            Self::Disk => "Disk limit",
            Self::Log => "Log limit",
            Self::Platform => "Platform fault",
        }
    }
}

impl Submission {
    /// Where to watch it.
    pub fn page(&self) -> String {
        match self.runs.as_slice() {
            [only] => format!("/runs/{}", only.id),
            _ => format!("/submissions/{}", self.id),
        }
    }

    pub fn is_final(&self) -> bool {
        self.runs.iter().all(|run| run.status.is_final())
    }
}

/// What tools and operating systems leave in a folder.
pub fn is_litter(path: &str) -> bool {
    let is_hidden = |part: &str| part.starts_with('.') && !matches!(part, "." | "..");
    path.split('/')
        .any(|part| matches!(part, "__MACOSX" | "__pycache__" | "__init__.py" | "Thumbs.db") || is_hidden(part))
}
