//! What the site's append-only log holds.

use strum::{Display, IntoStaticStr};

use crate::Status;
use crate::forecasts::{NewForecast, Outcome, Proposal};

wire! {
    /// The log's tree holds only a hash of its JSON, which is shown to those who may see what it records.
    pub struct Statement {
        /// Keeps the hash from giving away the rest.
        pub salt: String,
        /// By the site's clock, which the log does not prove.
        pub time: i64,
        /// An account. Null for the site itself, and for whoever holds its data folder.
        pub by: Option<String>,
        pub by_host: bool,
        pub study: Option<String>,
        /// The index of the idea's own entry.
        pub idea: Option<i64>,
        pub event: Event,
    }

    #[derive(Display, IntoStaticStr)]
    #[strum(serialize_all = "snake_case")]
    pub enum Event {
        Study { scale: Option<f64> },
        Idea(Box<Proposal>),
        /// `after_own_run` if its account had had code run on the idea's task since the idea was added.
        Forecast { forecast: NewForecast, after_own_run: bool },
        /// `graded_before` if the site already had a run of the idea's code.
        Close { graded_before: bool },
        Outcome(Outcome),
        /// One task's part of an ML2B submission.
        Submitted { system: String, suite: String, task: String, version: i64, runs: Vec<RunOfJob> },
        /// `file` is the BLAKE3 hash of what was graded.
        Run {
            job: i64,
            suite: String,
            task: String,
            version: i64,
            file: String,
            seed: i64,
            status: Status,
            score: Option<f64>,
        },
        /// How many MTM responses pass SC, LC, CC and all three.
        Responses { submission: i64, suite: String, system: String, scorer: String, passed: [usize; 4] },
    }

    /// The job whose result a run takes.
    pub struct RunOfJob {
        pub run: i64,
        pub job: i64,
        pub language: String,
        pub repeat: i64,
    }

    pub struct Entry {
        pub index: i64,
        /// The bytes that the tree hashes: the kind, any idea, and the SHA-256 of the statement.
        pub leaf: String,
        /// JSON of a `Statement`. Null if it is sealed from you.
        pub statement: Option<String>,
    }

    pub struct Head {
        /// The site's verifier key, in the signed-note format.
        pub key: String,
        pub size: i64,
        /// In the tlog-checkpoint format.
        pub checkpoint: String,
    }

    #[derive(Copy, Default)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct Range {
        /// The first index.
        pub from: Option<i64>,
        /// One past the last. A reply may stop earlier; ask again from there.
        pub to: Option<i64>,
    }
}

impl Statement {
    /// In a sentence.
    pub fn describe(&self) -> String {
        let (by, idea) = (self.by.as_deref().unwrap_or("The host"), self.idea.unwrap_or_default());
        match &self.event {
            Event::Study { .. } => format!("{by} began the study {}.", self.study.as_deref().unwrap_or_default()),
            Event::Idea(proposal) => format!("{by} added idea {idea}: {}", proposal.title()),
            Event::Forecast { forecast: NewForecast { value, model, .. }, .. } => {
                let model = model.as_ref().map(|model| format!(", with the model {model}")).unwrap_or_default();
                format!("{by} forecast {value} for idea {idea}{model}.")
            }
            Event::Submitted { system, suite, task, runs, .. } => {
                format!("{system} was submitted to {suite}/{task}, for {} run(s).", runs.len())
            }
            Event::Close { .. } => format!("{by} closed idea {idea}."),
            Event::Outcome(Outcome { value: None, .. }) => format!("Idea {idea} ended with no score."),
            Event::Outcome(Outcome { value: Some(value), scores, .. }) if scores.is_empty() => {
                format!("{by} reported {value} as the outcome of idea {idea}.")
            }
            Event::Outcome(Outcome { value: Some(value), .. }) => format!("The grader scored idea {idea} at {value}."),
            Event::Run { suite, task, score: Some(score), .. } => format!("A run on {suite}/{task} scored {score}."),
            Event::Run { suite, task, .. } => format!("A run on {suite}/{task} failed."),
            Event::Responses { suite, system, scorer, passed: [.., joint], .. } => {
                format!("{joint} responses of {system} to {suite} pass every check of {scorer}.")
            }
        }
    }
}
