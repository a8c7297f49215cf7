//! The use cases that pages, the JSON API and the command line all call.

mod access;
mod accounts;
mod bench;
mod blobs;
mod db;
pub mod doctor;
mod error;
mod forecasts;
mod log;
pub mod ml2b;
mod mtm;
mod queue;
mod runs;
mod runtimes;
mod systems;
mod translation;
pub mod uploads;
mod views;
mod worker;

use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use tokio::sync::{OnceCell, watch};

pub use access::{Action, Viewer};
pub use accounts::{Credential, SESSION_SECONDS};
pub use error::{Error, Result};
pub use queue::Scope;
pub use runs::Target;
pub use sandbox::{AgentRun, Agents, Kind as SandboxKind, Report, Settings as SandboxSettings};

#[derive(Clone)]
pub struct Config {
    /// Holds all state, but for a PostgreSQL database.
    pub data: PathBuf,
    /// A `postgres://` address; SQLite in the data folder by default.
    pub database_url: Option<String>,
    pub sandbox: SandboxSettings,
    /// Scores the meaning of MTM responses where rules cannot.
    pub judge: Option<Arc<agent::mtm::Judge>>,
    /// Translates and back-translates the texts of campaigns.
    pub translator: Option<Arc<agent::translation::Translator>>,
}

impl Config {
    pub fn new(data: PathBuf) -> Self {
        let cache = dirs::cache_dir().map_or_else(|| data.join("cache"), |cache| cache.join("sealbench"));
        Self { data, database_url: None, sandbox: SandboxSettings::new(cache), judge: None, translator: None }
    }
}

#[derive(Clone)]
pub struct Engine(Arc<State>);

#[doc(hidden)]
pub struct State {
    config: Config,
    db: db::Pool,
    blobs: blobs::Blobs,
    passwords: accounts::Passwords,
    sandboxes: OnceCell<sandbox::Sandboxes>,
    boards: ml2b::BoardCache,
    mtm: mtm::Cache,
    studies: forecasts::Cache,
    signer: OnceCell<ledger::Signer>,
    translation: translation::State,
    /// Signalled when work is queued or ends here. Changes by other processes are polled for.
    changes: watch::Sender<()>,
    /// Names this process in the list of workers.
    worker_id: String,
    /// Set-up's part of the site's status.
    setup: watch::Sender<api::SiteStatus>,
}

impl std::ops::Deref for Engine {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl Engine {
    pub async fn open(config: Config) -> Result<Self> {
        // Labels live here, so no other user of the machine may look in.
        let blobs = config.data.join("blobs");
        let created = std::fs::DirBuilder::new().recursive(true).mode(0o700).create(&blobs);
        created.with_context(|| format!("cannot create the data folder {}", config.data.display()))?;
        Ok(Self(Arc::new(State {
            db: db::open(&config).await?,
            blobs: blobs::Blobs::in_folder(&blobs)?,
            passwords: accounts::Passwords::default(),
            sandboxes: OnceCell::new(),
            boards: ml2b::BoardCache::default(),
            mtm: mtm::Cache::default(),
            studies: forecasts::Cache::default(),
            signer: OnceCell::new(),
            translation: translation::State::default(),
            changes: watch::Sender::default(),
            worker_id: hex::encode(rand::random::<[u8; 4]>()),
            setup: watch::Sender::default(),
            config,
        })))
    }

    /// Removes this process's sandboxes. Call it before the process ends.
    pub async fn close(&self) -> Result<()> {
        if let Some(sandboxes) = self.sandboxes.get() {
            sandboxes.close().await?;
        }
        Ok(())
    }

    /// Fails if the database does not answer.
    pub async fn ping(&self) -> Result<()> {
        sqlx::query("SELECT 1").execute(&self.db).await?;
        Ok(())
    }
}

/// The suite that every site starts with, in each track.
pub const STARTER: &str = "starter";

/// For work whose progress nobody watches.
pub fn silent() -> Report {
    Arc::new(|_| {})
}

fn check_suite_name(name: &str) -> Result<()> {
    match tracks::ml2b::is_slug(name) && name != STARTER {
        true => Ok(()),
        false => Err(Error::invalid(format!(
            "a suite or study needs a name of letters, digits, '-', '_' and '.', other than {STARTER}"
        ))),
    }
}

/// Runs CPU-bound or blocking work off the async threads.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    Ok(tokio::task::spawn_blocking(work).await.context("a blocking task failed")?)
}
