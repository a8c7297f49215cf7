//! The options of the track's commands.

use std::path::PathBuf;

use agent::forecasts::Context;
use api::forecasts::{Better, Source};
use clap::{Args, Subcommand, ValueEnum};
use strum::VariantNames;

use crate::cli::options::one_of;

/// JSON would turn any other into no number at all.
fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value: &f64| value.is_finite()).ok_or("it must be a finite number, such as 0.91")
}

fn seeds() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(1..=i64::from(tracks::forecasts::checks::MAX_SEEDS))
}

#[derive(Subcommand)]
pub enum Forecast {
    /// Log an idea, with your forecast if you have one
    #[command(allow_negative_numbers = true)]
    Add(Box<Add>),
    /// Forecast an open idea, or revise your forecast
    #[command(allow_negative_numbers = true)]
    Predict {
        idea: i64,
        /// The metric's new value
        #[arg(value_parser = finite)]
        value: f64,
        #[arg(long, value_name = "TEXT")]
        reasoning: Option<String>,
        /// If the forecast is a model's
        #[arg(long)]
        model: Option<String>,
        #[arg(long, value_name = "LEVEL")]
        reasoning_level: Option<String>,
        /// What the forecaster saw
        #[arg(long)]
        context: Option<String>,
    },
    /// Take no more forecasts, and have an idea's code graded
    Close {
        #[arg(value_name = "IDEA", required_unless_present = "all")]
        ideas: Vec<i64>,
        /// Every open idea of this study
        #[arg(long, value_name = "STUDY", conflicts_with = "ideas")]
        all: Option<String>,
        /// Wait for the outcomes
        #[arg(long)]
        wait: bool,
    },
    /// Record what came of work done elsewhere, or correct that; it closes the idea
    #[command(allow_negative_numbers = true)]
    Outcome {
        idea: i64,
        /// Leave it out, with a note, if the work failed or was abandoned
        #[arg(required_unless_present = "note", value_parser = finite)]
        value: Option<f64>,
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// List a study's ideas, those that you expect most of first
    List {
        /// [default: your own, or else the first]
        #[arg(long, visible_alias = "suite")]
        study: Option<String>,
        #[arg(long)]
        open: bool,
    },
    /// Print an idea with its forecasts and outcomes
    Show {
        idea: i64,
        /// Needed for an imported idea
        #[arg(long, visible_alias = "suite")]
        study: Option<String>,
    },
    /// Begin a study, or change who may see it
    Study {
        name: String,
        /// Let everyone read it, and every member forecast
        #[arg(long, conflicts_with = "private")]
        public: bool,
        /// [default, for a new study]
        #[arg(long)]
        private: bool,
        /// One sigma in the metric's units, declared before any idea
        #[arg(long, value_parser = finite)]
        scale: Option<f64>,
        /// Those who may see it and add ideas, separated by commas
        #[arg(long, value_name = "NAMES", value_delimiter = ',')]
        members: Option<Vec<String>>,
    },
    /// Print the receipt of a log entry
    Receipt { entry: i64 },
}

#[derive(Args)]
pub struct Add {
    pub description: String,
    /// It is created, as a private one, if it is new [default: your account's name]
    #[arg(long, visible_alias = "suite")]
    pub study: Option<String>,
    #[arg(long)]
    pub metric: Option<String>,
    #[arg(long, ignore_case = true, value_parser = one_of::<Better>(&["higher", "lower"]))]
    pub better: Option<Better>,
    /// The metric's value without the idea
    #[arg(long, value_name = "VALUE", value_parser = finite)]
    pub current: Option<f64>,
    /// Your forecast of its new value
    #[arg(long, value_name = "VALUE", value_parser = finite)]
    pub predict: Option<f64>,
    #[arg(long, value_name = "TEXT", requires = "predict")]
    pub reasoning: Option<String>,
    /// For code, a task of this site as SUITE/TASK; otherwise any label
    #[arg(long)]
    pub task: Option<String>,
    /// A solution to grade when the idea closes; with no current value or parent, a starting point that is graded now
    #[arg(long, value_name = "FILE")]
    pub code: Option<PathBuf>,
    /// The idea that it builds on, which gives the task, the metric and the current value
    #[arg(long, value_name = "IDEA")]
    pub parent: Option<i64>,
    /// Or the solution that it builds on
    #[arg(long, value_name = "FILE")]
    pub parent_code: Option<PathBuf>,
    /// A unified diff; applied to a parent's code, it stands for --code
    #[arg(long, value_name = "FILE")]
    pub diff: Option<PathBuf>,
    /// [default: you]
    #[arg(long, value_name = "NAME")]
    pub writer: Option<String>,
    /// The closed idea of which this is a second implementation
    #[arg(long, value_name = "IDEA")]
    pub same_as: Option<i64>,
    /// Runs whose mean is the outcome [default: 1, or the parent's]
    #[arg(long, value_name = "N", value_parser = seeds())]
    pub seeds: Option<u8>,
    /// Take no more forecasts
    #[arg(long)]
    pub close: bool,
    /// Wait for the outcome of code that is graded now
    #[arg(long)]
    pub wait: bool,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For forecasts")]
pub struct StudyFilters {
    /// [default: whichever most ideas have]
    #[arg(long, value_parser = one_of::<Source>(&["graded", "self_reported", "imported"]))]
    pub outcomes: Option<Source>,
    #[arg(long)]
    pub task: Option<String>,
    /// Count only forecasts at this reasoning level
    #[arg(long, value_name = "LEVEL")]
    pub reasoning: Option<String>,
    /// Count only forecasts with this context
    #[arg(long)]
    pub context: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Direction {
    Improve,
    Worsen,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For forecasts, where the suite is a study")]
pub struct Forecasting {
    /// Sent as reasoning_effort, and recorded with each forecast
    #[arg(long, value_name = "LEVEL")]
    pub reasoning: Option<String>,
    /// What a forecaster sees [default: idea_and_diff]
    #[arg(long, value_parser = one_of::<Context>(Context::VARIANTS), conflicts_with_all = ["propose", "reimplement"])]
    pub context: Option<Context>,
    /// In place of forecasting, write this many ideas on each parent, and leave them open
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=50))]
    pub propose: Option<u8>,
    /// 1 builds on each task's starting point, 2 on the model's graded ideas of level 1, and so on [default: 1]
    #[arg(long, requires = "propose", value_parser = clap::value_parser!(u8).range(1..))]
    pub level: Option<u8>,
    /// [default: half each, in random order]
    #[arg(long, requires = "propose")]
    pub direction: Option<Direction>,
    /// The starting point, for a task that has none in the study [default: the task's template]
    #[arg(long, value_name = "FILE", requires = "propose")]
    pub start: Option<PathBuf>,
    /// Runs for each idea [default: 1, or the parent's]
    #[arg(long, value_name = "N", requires = "propose", value_parser = seeds())]
    pub seeds: Option<u8>,
    /// In place of forecasting, implement other writers' closed ideas a second time
    #[arg(long, conflicts_with = "propose")]
    pub reimplement: bool,
}
