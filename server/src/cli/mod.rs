//! The command line's names and options.

mod commands;
mod files;
mod output;
mod remote;
mod serve;
mod site;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use api::ml2b::Labels;
use api::{Language, Role};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use engine::{Config, Engine, SandboxKind, SandboxSettings};
use stats::Metric;
use strum::VariantNames;
use tokio::sync::OnceCell;

use output::Output;

/// Examines LLMs and ML agents, with labels sealed from submitted code.
#[derive(Parser)]
#[command(name = "sealbench", version)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    pub globals: Globals,
}

#[derive(Args)]
#[command(next_help_heading = "For every command")]
pub struct Globals {
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// The data folder; given here, it overrules SEALBENCH_URL [env: SEALBENCH_DATA] [default: sealbench-data]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// A PostgreSQL address, in place of SQLite in the data folder
    #[arg(long, global = true, env = "SEALBENCH_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// A server to work against, in place of the data folder
    #[arg(long, global = true, env = "SEALBENCH_URL")]
    url: Option<String>,
    /// An API token
    #[arg(long, global = true, env = "SEALBENCH_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    grading: Grading,
    /// Opened by the first command that needs it, and closed at the end.
    #[arg(skip)]
    engine: OnceCell<Engine>,
}

#[derive(Args)]
#[command(next_help_heading = "For grading on this machine")]
struct Grading {
    /// [default: bubblewrap where it works, otherwise docker]
    #[arg(long, global = true, env = "SEALBENCH_SANDBOX", value_parser = one_of::<SandboxKind>(SandboxKind::VARIANTS))]
    sandbox: Option<SandboxKind>,
    /// Runs graded at once; 0 leaves grading to `sealbench worker` [default: one a core, up to 4]
    #[arg(long, global = true, env = "SEALBENCH_WORKERS", value_name = "N")]
    workers: Option<u8>,
    /// The image that Docker's runtimes are built on [default: python:3.12-slim]
    #[arg(long, global = true, env = "SEALBENCH_DOCKER_BASE", value_name = "IMAGE")]
    docker_base: Option<String>,
    /// Docker's OCI runtime, such as runsc for gVisor
    #[arg(long, global = true, env = "SEALBENCH_OCI_RUNTIME", value_name = "NAME")]
    oci_runtime: Option<String>,
    /// A folder of model weights, which every run can read at /weights
    #[arg(long, global = true, env = "SEALBENCH_MODEL_WEIGHTS", value_name = "DIR")]
    model_weights: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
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
    /// Add tasks to a suite, or bring them up to date; they keep the settings that you leave out
    Import(Import),
    /// Submit a solution, a predictions file, or a zip or folder of them
    Submit(Submit),
    /// Grade one file on this machine, and store nothing
    Grade(Grade),
    /// Score a predictions file against the true values
    Score(Score),
    /// Print a leaderboard
    Report(Report),
    /// Check that this machine can grade
    Doctor,
}

#[derive(Clone, Copy, ValueEnum)]
enum Track {
    Ml2b,
}

#[derive(Args)]
struct Serve {
    #[arg(long, default_value = "127.0.0.1:3000")]
    listen: SocketAddr,
    /// Do not add the starter suite
    #[arg(long)]
    no_starter: bool,
    /// The address that visitors use, if a proxy is in front; with https, cookies are marked Secure
    #[arg(long, env = "SEALBENCH_PUBLIC_URL", value_name = "URL")]
    public_url: Option<reqwest::Url>,
}

#[derive(Subcommand)]
enum Runtime {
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
enum User {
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
}

#[derive(Args)]
struct Import {
    track: Track,
    /// A folder, a zip, or the https address of a zip
    #[arg(required = true, value_name = "PATH")]
    sources: Vec<String>,
    #[arg(long)]
    suite: String,
    /// Runs that count for each task and language, fixed once the suite exists [default: 3]
    #[arg(long)]
    repeats: Option<u8>,
    /// [default: 3600]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<u64>,
    /// [default: 16384]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<u64>,
    /// `default`, `full` or one of your own
    #[arg(long, value_name = "NAME")]
    runtime: Option<String>,
    /// Give each run a GPU
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    gpu: Option<bool>,
    /// Hosts that runs may reach, separated by commas [default: none]
    #[arg(long, value_name = "HOSTS")]
    network: Option<String>,
    /// Show the tasks only to the members named on each one's page
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    private: Option<bool>,
}

#[derive(Args)]
struct Submit {
    file: PathBuf,
    #[arg(long)]
    suite: String,
    /// The name on the board; created on first use
    #[arg(long)]
    system: String,
    /// A task or `all`, for files whose path names none
    #[arg(long)]
    task: Option<String>,
    /// A language or `all`, for files whose path names none [default: en]
    #[arg(long)]
    language: Option<String>,
    /// Wait for the result
    #[arg(long)]
    wait: bool,
}

#[derive(Args)]
struct Grade {
    file: PathBuf,
    #[arg(long)]
    suite: String,
    #[arg(long)]
    task: Option<String>,
}

#[derive(Args)]
struct Score {
    /// A CSV file whose first column is the id
    truth: PathBuf,
    /// A CSV file with that id column
    predictions: PathBuf,
    #[arg(long, value_parser = one_of::<Metric>(Metric::VARIANTS))]
    metric: Metric,
    /// The column of TRUTH that holds the weights, for wmae
    #[arg(long, value_name = "COLUMN", required_if_eq("metric", "wmae"))]
    weights: Option<String>,
}

#[derive(Args)]
struct Report {
    track: Track,
    /// [default: the first suite]
    #[arg(long)]
    suite: Option<String>,
    /// Only this language
    #[arg(long)]
    language: Option<Language>,
    /// Only tasks with such labels
    #[arg(long, value_parser = one_of::<Labels>(&["public", "sealed"]))]
    labels: Option<Labels>,
}

fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

impl Globals {
    fn server(&self) -> Option<&String> {
        self.url.as_ref().filter(|url| !url.is_empty() && self.data.is_none())
    }

    fn config(&self) -> Config {
        let from_environment = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let config = Config::new(
            self.data.clone().or_else(|| from_environment("SEALBENCH_DATA")).unwrap_or("sealbench-data".into()),
        );
        let Grading { sandbox, workers, docker_base, oci_runtime, model_weights } = &self.grading;
        let sandbox = SandboxSettings {
            backend: *sandbox,
            cache: from_environment("SEALBENCH_CACHE").unwrap_or(config.sandbox.cache),
            workers: workers.map_or(config.sandbox.workers, usize::from),
            docker_base: docker_base.clone().unwrap_or(config.sandbox.docker_base),
            oci_runtime: oci_runtime.clone(),
            weights: model_weights.clone(),
            gpus: None,
        };
        Config { data: config.data, database_url: self.database_url.clone(), sandbox }
    }

    async fn engine(&self) -> engine::Result<Engine> {
        self.engine.get_or_try_init(|| Engine::open(self.config())).await.cloned()
    }
}

impl Arguments {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let (globals, output) = (&self.globals, &Output::new(self.globals.json));
        let outcome = match self.command {
            Command::Serve(options) => serve::serve(options, globals, output).await,
            Command::Worker => serve::worker(globals, output).await,
            Command::Runtime(command) => commands::runtime(command, globals, output).await,
            Command::User(command) => commands::user(command, globals, output).await,
            Command::Import(options) => commands::import(options, globals, output).await,
            Command::Submit(options) => commands::submit(options, globals, output).await,
            Command::Grade(options) => commands::grade(options, globals, output).await,
            Command::Score(options) => commands::score(&options, output),
            Command::Report(options) => commands::report(options, globals, output).await,
            Command::Doctor => return commands::doctor(globals, output).await,
        };
        if let Some(engine) = globals.engine.get() {
            engine.close().await.unwrap_or_else(|error| tracing::error!("cannot remove the sandboxes: {error}"));
        }
        outcome.map(|()| ExitCode::SUCCESS)
    }
}
