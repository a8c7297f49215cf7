//! An idea, from its proposal to its outcome.

use strum::{Display, EnumString, VariantArray};

const TITLE_CHARS: usize = 120;

wire! {
    #[derive(Copy, Default, Eq, Display, EnumString)]
    #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
    pub enum Better {
        #[default]
        Higher,
        Lower,
    }

    /// Where outcomes come from. They are never pooled.
    #[derive(Copy, Eq, Hash, Display, EnumString, VariantArray)]
    #[strum(serialize_all = "snake_case")]
    pub enum Source {
        Graded,
        SelfReported,
        Imported,
    }

    #[derive(Copy, Eq, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum Stage {
        Open,
        Closed,
        Resolved,
    }

    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct NewIdea {
        /// It is created, as a private one, if it is new. Your account's name by default.
        #[serde(alias = "suite")]
        pub study: Option<String>,
        pub description: String,
        /// With `better` and `current`, needed unless a task or a parent gives them.
        pub metric: Option<String>,
        pub better: Option<Better>,
        pub current: Option<f64>,
        /// For code, a task of this site as `SUITE/TASK`; otherwise any label.
        pub task: Option<String>,
        /// A solution, which is graded once the idea closes. With no current value, it is a starting point.
        pub code: Option<String>,
        /// The idea that it builds on.
        pub parent: Option<i64>,
        /// Or the solution that it builds on.
        pub parent_code: Option<String>,
        /// Unified. Applied to a parent's code, it stands for `code`.
        pub diff: Option<String>,
        /// A model or a person. You by default.
        pub writer: Option<String>,
        /// The closed idea of which this is a second implementation.
        pub same_as: Option<i64>,
        /// Runs whose mean is the outcome: 1, or as many as its parent had.
        pub seeds: Option<u8>,
        /// Your own forecast.
        pub predict: Option<f64>,
        pub reasoning: Option<String>,
        /// Take no more forecasts.
        #[serde(default)]
        pub close: bool,
    }

    #[derive(Default)]
    pub struct Proposal {
        pub description: String,
        pub metric: String,
        pub better: Better,
        /// Null for a starting point, which is run but not forecast.
        pub current: Option<f64>,
        pub task: Option<String>,
        pub parent: Option<i64>,
        pub same_as: Option<i64>,
        pub diff: Option<String>,
        pub writer: String,
        pub trial: Option<Trial>,
    }

    /// What this site runs. Files are named by their BLAKE3 hashes.
    pub struct Trial {
        /// The id of the task's version.
        pub version: i64,
        pub code: String,
        /// The hash of that code without comments and spacing.
        pub essence: String,
        pub parent_code: Option<String>,
        /// False if the current value is the writer's word.
        pub current_is_graded: bool,
        pub seeds: u8,
    }

    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct NewForecast {
        /// The metric's new value.
        pub value: f64,
        pub reasoning: Option<String>,
        /// If it is a model's forecast, and not your own.
        pub model: Option<String>,
        pub reasoning_level: Option<String>,
        pub context: Option<String>,
    }

    /// An entry of the log.
    pub struct Stamp {
        pub entry: i64,
        pub time: i64,
        pub by: Option<String>,
        pub by_host: bool,
    }

    pub struct Forecast {
        /// Null if it is imported, and so was not sealed here.
        pub sealed: Option<Stamp>,
        /// The model, or else the account.
        pub forecaster: String,
        /// By the idea's writer or the account that added it, who could have run it elsewhere.
        pub by_writer: bool,
        /// Its account had had code run on the task since the idea was added, perhaps much like the idea's.
        pub after_own_run: bool,
        pub forecast: NewForecast,
    }

    #[serde(deny_unknown_fields)]
    pub struct NewOutcome {
        /// Null if the work was abandoned or failed; then give a note.
        pub value: Option<f64>,
        pub note: Option<String>,
    }

    pub struct Outcome {
        pub value: Option<f64>,
        /// One for each seed, if it was graded here.
        pub scores: Vec<f64>,
        pub note: Option<String>,
    }

    pub struct Recorded {
        pub sealed: Option<Stamp>,
        pub outcome: Outcome,
    }

    pub struct Idea {
        pub id: i64,
        pub source: Source,
        pub stage: Stage,
        #[serde(flatten)]
        pub proposal: Proposal,
        pub added: Option<Stamp>,
        /// Oldest first. While it is open, only your own.
        pub forecasts: Vec<Forecast>,
        pub hidden_forecasts: usize,
        pub closed: Option<Stamp>,
        /// The last supersedes the others.
        pub outcomes: Vec<Recorded>,
        /// Why no figure counts it.
        pub excluded: Option<String>,
        /// The spread of real changes on its task, once that is known.
        pub sigma: Option<f64>,
    }

    pub struct IdeaPage {
        pub study: super::Study,
        #[serde(flatten)]
        pub idea: Idea,
        /// Also record its outcome.
        pub may_close: bool,
        /// Its runs that are queued or running.
        pub waiting: usize,
        /// Why a run failed, for whoever may close it.
        pub failure: Option<crate::Failure>,
        pub code: Option<String>,
        pub parent_code: Option<String>,
    }

    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct IdeaQuery {
        /// The study.
        #[serde(alias = "study")]
        pub suite: Option<String>,
        pub stage: Option<Stage>,
        /// Largest gain first, by your latest forecasts. Otherwise newest first.
        pub by_expectation: Option<bool>,
        /// From 1.
        pub page: Option<usize>,
    }

    pub struct IdeaList {
        pub study: super::Study,
        pub total: usize,
        pub page: usize,
        pub pages: usize,
        /// Without their diffs.
        pub ideas: Vec<Idea>,
    }
}

impl Source {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn title(self) -> &'static str {
        ["graded here", "self-reported", "imported"][self as usize]
    }
}

impl Proposal {
    /// The description's first line.
    pub fn title(&self) -> String {
        let line = self.description.lines().next().unwrap_or_default();
        format!("{line:.TITLE_CHARS$}{}", if line.chars().count() > TITLE_CHARS { "…" } else { "" })
    }

    /// From the current value to that one. Positive is better.
    pub fn gain(&self, value: f64) -> Option<f64> {
        Some(if self.better == Better::Higher { value - self.current? } else { self.current? - value })
    }
}

impl Idea {
    pub fn value(&self) -> Option<f64> {
        self.outcomes.last()?.outcome.value
    }

    pub fn in_sigmas(&self, value: f64) -> Option<f64> {
        Some(self.proposal.gain(value)? / self.sigma?)
    }

    /// The latest that an account made in person, which only that account sees of an open idea.
    pub fn own_forecast(&self, account: Option<&str>) -> Option<&Forecast> {
        self.forecasts.iter().rfind(|own| own.forecast.model.is_none() && own.is_by(account))
    }
}

impl Forecast {
    pub fn is_by(&self, account: Option<&str>) -> bool {
        self.sealed.as_ref().is_some_and(|stamp| stamp.by.as_deref() == account)
    }
}
