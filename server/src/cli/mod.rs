//! The command line: what all commands share, and which function runs each.

mod commands;
mod files;
mod forecasts;
mod helpers;
mod mtm;
mod options;
mod output;
mod remote;
mod run;
mod serve;
mod site;
mod suites;
mod translation;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use clap::{Args, Parser};
use engine::{Config, Engine, SandboxKind, SandboxSettings};
use strum::VariantNames;
use tokio::sync::OnceCell;

use options::{Command, Track, one_of};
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
    #[command(flatten)]
    helpers: helpers::Helpers,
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
        Config { data: config.data, database_url: self.database_url.clone(), sandbox, judge: None, translator: None }
    }

    /// Where `run` keeps what a model has written.
    fn drafts(&self) -> PathBuf {
        if self.server().is_some() { self.config().sandbox.cache } else { self.config().data }.join("drafts")
    }

    async fn engine(&self) -> engine::Result<Engine> {
        let open = async || Engine::open(self.helpers.join(self.config())?).await;
        self.engine.get_or_try_init(open).await.cloned()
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
            Command::Import(options) if options.track == Track::Forecasts => {
                forecasts::import(options, globals, output).await
            }
            Command::Import(options) if options.track == Track::Mtm => mtm::import(options, globals, output).await,
            Command::Import(options) => suites::import(options, globals, output).await,
            Command::Submit(options) => commands::submit(options, globals, output).await,
            Command::Grade(options) => commands::grade(options, globals, output).await,
            Command::Score(options) => commands::score(&options, output),
            Command::Check(options) => commands::check(options, globals, output).await,
            Command::Forecast(command) => forecasts::forecast(command, globals, output).await,
            Command::Campaign(command) => translation::campaign(command, globals, output).await,
            Command::Agreement(options) => translation::agreement(&options, output),
            Command::Verify(options) => verify::verify(options, globals, output).await,
            Command::Run(options) if options.track == Track::Forecasts => {
                forecasts::run(*options, globals, output).await
            }
            Command::Run(options) if options.forecasting != Default::default() => {
                bail!("--reasoning, --context, --propose and --reimplement are for forecasts")
            }
            Command::Run(options) if options.track == Track::Mtm => mtm::run(*options, globals, output).await,
            Command::Run(options) => run::run(*options, globals, output).await,
            Command::Baseline(options) => suites::baseline(options, globals, output).await,
            Command::Mark(options) => suites::mark(options, globals, output).await,
            Command::Prompts(options) => mtm::prompts(options, globals, output).await,
            Command::Rescore { suite } => mtm::rescore(&suite, globals, output).await,
            Command::Report(options) if options.track == Track::Forecasts => {
                forecasts::report(options, globals, output).await
            }
            Command::Report(options) if options.forecasts != Default::default() => {
                bail!("--outcomes, --task, --reasoning and --context are for forecasts")
            }
            Command::Report(options) if options.track == Track::Mtm => mtm::report(options, globals, output).await,
            Command::Report(options) => suites::report(options, globals, output).await,
            Command::Doctor => return commands::doctor(globals, output).await,
        };
        if let Some(engine) = globals.engine.get() {
            engine.close().await.unwrap_or_else(|error| tracing::error!("cannot remove the sandboxes: {error}"));
        }
        outcome.map(|()| ExitCode::SUCCESS)
    }
}
