//! Each command's name and options.

use std::net::SocketAddr;
use std::path::PathBuf;

use api::Labels;
use api::mtm::{Family, Measure};
use api::{Language, Role};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use stats::Metric;
use strum::VariantNames;

use super::forecasts::{Forecast, StudyFilters};
use super::run::Run;
use super::translation::{Agreement, Campaign};
use super::verify::Verify;

#[derive(Subcommand)]
pub enum Command {
    /// Run the site and grade its queue
    Serve(Serve),
    /// Grade the queue of a data folder, beside its server
    Worker,
    /// Manage Python runtimes
    #[command(subcommand)]
    Runtime(Runtime),
    /// Manage accounts
    #[command(subcommand)]
    User(User),
    /// Add tasks, items or results to a suite, or bring them up to date; it keeps the settings that you leave out
    Import(Import),
    /// Submit a solution, a predictions file, a zip or folder of them, or a file of MTM responses
    Submit(Submit),
    /// Have a model or a container agent work through a suite, and submit what it writes
    Run(Box<Run>),
    /// Check a solution against the contract, or any script for leaks, without running it
    Check(Check),
    /// Grade one file on this machine, and store nothing
    Grade(Grade),
    /// Score a predictions file against the true values
    Score(Score),
    /// List a suite's baselines, add one, or choose the default
    Baseline(Baseline),
    /// Say whether tasks' competitions have published solutions
    Mark(Mark),
    /// Print an MTM suite's prompts
    Prompts(Prompts),
    /// Have the judge score an MTM suite's imported outputs, and repeat the calls that failed
    Rescore {
        #[arg(long)]
        suite: String,
    },
    /// Log an idea, a forecast or an outcome
    #[command(subcommand)]
    Forecast(Forecast),
    /// Have a suite's translations validated
    #[command(subcommand)]
    Campaign(Campaign),
    /// Compute Gwet's AC1, Fleiss' kappa and Krippendorff's alpha for a file of ratings
    Agreement(Agreement),
    /// Check a receipt, or audit the site's whole log
    Verify(Verify),
    /// Print a leaderboard, or its analysis
    Report(Report),
    /// Check that this machine can grade
    Doctor,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Track {
    Ml2b,
    Mtm,
    Forecasts,
}

#[derive(Args)]
pub struct Serve {
    #[arg(long, default_value = "127.0.0.1:3000")]
    pub listen: SocketAddr,
    /// Do not add the starter suite
    #[arg(long)]
    pub no_starter: bool,
    /// The address that visitors use, if a proxy is in front; with https, cookies are marked Secure
    #[arg(long, env = "SEALBENCH_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<reqwest::Url>,
}

#[derive(Subcommand)]
pub enum Runtime {
    /// Add a runtime of your own, which workers install on first use
    Add {
        name: String,
        /// A pip requirements file
        #[arg(long, value_name = "FILE", required_unless_present = "image")]
        requirements: Option<PathBuf>,
        /// A Docker image with python3 and pandas
        #[arg(long, conflicts_with = "requirements")]
        image: Option<String>,
    },
    /// List the runtimes that tasks can use
    List,
}

#[derive(Subcommand)]
pub enum User {
    /// Create an account, with an API token and a link that sets its password
    Add {
        name: String,
        #[arg(long, default_value = "member", value_parser = one_of::<Role>(&["host", "member"]))]
        role: Role,
    },
    /// Make a link that admits one new member
    Invite,
    /// Make a link that sets a user's password
    Reset { name: String },
    /// Let a member audit MTM responses in these languages; with none, end that
    Annotate {
        name: String,
        #[arg(value_name = "LANGUAGE", value_delimiter = ',')]
        languages: Vec<Language>,
    },
}

#[derive(Args)]
pub struct Import {
    pub track: Track,
    /// A folder, a zip, a CSV or YAML file for mtm, or a JSON Lines file for forecasts; or the https address of one
    #[arg(required = true, value_name = "PATH")]
    pub sources: Vec<String>,
    #[arg(long)]
    pub suite: String,
    /// For mtm: whether the gold answers may be shown [default: public for the paper's items, otherwise sealed]
    #[arg(long, value_parser = one_of::<Labels>(&["public", "sealed"]))]
    pub labels: Option<Labels>,
    #[command(flatten)]
    pub ml2b: TaskSettings,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For ml2b")]
pub struct TaskSettings {
    /// Runs that count for each task and language, fixed once the suite exists [default: 3]
    #[arg(long)]
    pub repeats: Option<u8>,
    /// [default: 3600]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<u64>,
    /// [default: 16384]
    #[arg(long, value_name = "MIB")]
    pub memory_limit: Option<u64>,
    /// Cross-validate with this many folds, each in a fresh sandbox [default: 1, a hold-out]
    #[arg(long, value_name = "K")]
    pub folds: Option<u8>,
    /// `default`, `full` or one of your own [default: full for ML2B's own competitions]
    #[arg(long, value_name = "NAME")]
    pub runtime: Option<String>,
    /// Give each run a GPU
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub gpu: Option<bool>,
    /// Hosts that runs may reach, separated by commas [default: none]
    #[arg(long, value_name = "HOSTS")]
    pub network: Option<String>,
    /// Show the tasks only to the members named on each one's page
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub private: Option<bool>,
}

#[derive(Args)]
pub struct Submit {
    pub file: PathBuf,
    #[arg(long)]
    pub suite: String,
    /// The name on the board; created on first use
    #[arg(long)]
    pub system: String,
    /// A task or `all`, for files whose path names none
    #[arg(long)]
    pub task: Option<String>,
    /// A language or `all`, for files whose path names none [default: en]
    #[arg(long)]
    pub language: Option<String>,
    /// Wait for the result
    #[arg(long)]
    pub wait: bool,
}

#[derive(Args)]
pub struct Grade {
    pub file: PathBuf,
    #[arg(long)]
    pub suite: String,
    #[arg(long)]
    pub task: Option<String>,
}

#[derive(Args)]
pub struct Check {
    pub file: PathBuf,
    /// With --task, checks against that task's arguments and runtime
    #[arg(long)]
    pub suite: Option<String>,
    #[arg(long, requires = "suite")]
    pub task: Option<String>,
}

#[derive(Args)]
pub struct Baseline {
    /// A host-run system or a listed baseline; with --scores, a name for them
    pub name: Option<String>,
    #[arg(long)]
    pub suite: String,
    /// A CSV file with the columns task and score
    #[arg(long, value_name = "FILE", requires = "name")]
    pub scores: Option<PathBuf>,
    /// Queue AutoGluon on every table task, in a runtime of its own
    #[arg(long, conflicts_with = "name")]
    pub autogluon: bool,
    /// Make it the one that the board uses
    #[arg(long)]
    pub default: bool,
}

#[derive(Args)]
pub struct Mark {
    #[arg(required = true, value_name = "TASK", value_delimiter = ',')]
    pub tasks: Vec<String>,
    #[arg(long)]
    pub suite: String,
    #[arg(long, value_parser = ["yes", "no", "unknown"])]
    pub published_solutions: String,
}

#[derive(Args)]
pub struct Score {
    /// A CSV file whose first column is the id
    pub truth: PathBuf,
    /// A CSV file with that id column
    pub predictions: PathBuf,
    #[arg(long, value_parser = one_of::<Metric>(Metric::VARIANTS))]
    pub metric: Metric,
    /// The column of TRUTH that holds the weights, for wmae
    #[arg(long, value_name = "COLUMN", required_if_eq("metric", "wmae"))]
    pub weights: Option<String>,
    /// For fbeta_score_micro [default: 1]
    #[arg(long)]
    pub beta: Option<f64>,
}

#[derive(Args)]
pub struct Report {
    pub track: Track,
    /// [default: the first suite]
    #[arg(long)]
    pub suite: Option<String>,
    /// Print the analyses of the track's paper in place of the board
    #[arg(long)]
    pub analysis: bool,
    /// Print the paper's figures, for mtm or forecasts
    #[arg(long, conflicts_with_all = ["analysis", "audit"])]
    pub published: bool,
    /// Analyse this system alone
    #[arg(long, value_name = "NAME", requires = "analysis")]
    pub system: Option<String>,
    #[command(flatten)]
    pub ml2b: Ml2bView,
    #[command(flatten)]
    pub mtm: MtmView,
    #[command(flatten)]
    pub forecasts: StudyFilters,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For ml2b")]
pub struct Ml2bView {
    /// Only this language
    #[arg(long)]
    pub language: Option<Language>,
    /// Only tasks with such labels
    #[arg(long, value_parser = one_of::<Labels>(&["public", "sealed"]))]
    pub labels: Option<Labels>,
    /// [default: the suite's default]
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,
    /// Count runs with a leak, embedded data or a score too good to be true as failed
    #[arg(long)]
    pub clean: bool,
    /// Count only English and validated translations
    #[arg(long)]
    pub validated: bool,
    /// Set this system beside the other
    #[arg(long, value_name = "NAME", requires = "analysis")]
    pub versus: Option<String>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For mtm")]
pub struct MtmView {
    /// A scorer's name, or `ours` [default: imported rows keep their labels]
    #[arg(long, value_name = "NAME")]
    pub scorer: Option<String>,
    #[arg(long, ignore_case = true, value_parser = one_of::<Family>(&["A", "B", "C"]))]
    pub family: Option<Family>,
    #[arg(long, requires = "analysis", ignore_case = true, value_parser = one_of::<Measure>(&["js", "sc", "lc", "cc", "ctr"]))]
    pub metric: Option<Measure>,
    /// Print the agreement with people, and the scores before and after audit
    #[arg(long, conflicts_with = "analysis")]
    pub audit: bool,
}

#[derive(Args)]
pub struct Prompts {
    #[arg(long)]
    pub suite: String,
    /// As CSV, in place of JSON Lines
    #[arg(long)]
    pub csv: bool,
    /// As the requests of an OpenAI batch, for this model
    #[arg(long, value_name = "MODEL", conflicts_with = "csv")]
    pub batch: Option<String>,
}

pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
