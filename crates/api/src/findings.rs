//! What the checks of a solution find.

use strum::Display;

wire! {
    #[derive(Copy, Eq, PartialOrd, Ord, Display)]
    #[strum(serialize_all = "snake_case")]
    pub enum FindingKind {
        Syntax,
        MissingFunction,
        Signature,
        Import,
        GlobalState,
        /// It runs here, but ML2B's own grader would drop it.
        TopLevelCode,
        PreprocessingLeak,
        OverlapLeak,
        NoIndependentTest,
        /// Seen by the probe: a row's answer changed with the other rows.
        RowDependence,
        EmbeddedData,
        /// Only ever a flag, as it depends on the baseline.
        TooGood,
        /// The leak analysis gave up before the end of the file.
        Unchecked,
    }

    pub struct Finding {
        pub kind: FindingKind,
        pub line: Option<u32>,
        pub message: String,
        /// For a leak, how the evaluation rows reach the fit.
        pub path: Vec<Step>,
    }

    pub struct Step {
        pub line: u32,
        pub note: String,
    }

    /// What a task expects of a solution.
    #[derive(Default)]
    pub struct Contract {
        /// The keys of the dict that holds each side's data; empty where a side is one DataFrame.
        pub train_keys: Vec<String>,
        pub validation_keys: Vec<String>,
        /// The column whose equal values mark rows that belong together.
        pub group_column: Option<String>,
        /// What the runtime can import beyond the standard library; null if that is not known yet.
        pub modules: Option<Vec<String>>,
        /// The runtime's version, such as 3.12.1.
        pub python: Option<String>,
    }

    pub struct Checked {
        pub findings: Vec<Finding>,
    }

    pub struct CheckedFile {
        pub path: String,
        /// Empty if there are no findings to show on it.
        pub source: String,
        pub findings: Vec<Finding>,
    }
}

impl Finding {
    pub fn new(kind: FindingKind, line: Option<u32>, message: impl Into<String>) -> Self {
        Self { kind, line, message: message.into(), path: Vec::new() }
    }
}

impl FindingKind {
    /// Whether the run is all but sure to fail.
    pub fn breaks_contract(self) -> bool {
        matches!(self, Self::Syntax | Self::MissingFunction | Self::Signature | Self::Import)
    }

    pub fn is_leak(self) -> bool {
        matches!(self, Self::PreprocessingLeak | Self::OverlapLeak | Self::NoIndependentTest | Self::RowDependence)
    }

    /// Whether it casts doubt on the score.
    pub fn flags_run(self) -> bool {
        self.is_leak() || matches!(self, Self::EmbeddedData | Self::TooGood | Self::Unchecked)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Syntax => "Syntax error",
            Self::MissingFunction => "Missing function",
            Self::Signature => "Wrong signature",
            Self::Import => "Missing import",
            Self::GlobalState => "Global state",
            Self::TopLevelCode => "Top-level code",
            Self::PreprocessingLeak => "Preprocessing leak",
            Self::OverlapLeak => "Overlap leak",
            Self::NoIndependentTest => "No independent test",
            Self::RowDependence => "Depends on other rows",
            Self::EmbeddedData => "Embedded data",
            Self::TooGood => "Too good to be true",
            Self::Unchecked => "Not fully checked",
        }
    }
}
