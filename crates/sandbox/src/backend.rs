//! What bubblewrap and Docker each provide.

use std::path::{Path, PathBuf};

use anyhow::Result;
use api::{Failure, Limits};
use async_trait::async_trait;

use crate::{Ended, Gpu, Recipe, Report, Sandbox};

pub(crate) const EGRESS_SOCKET: &str = "/run/egress.sock";
pub(crate) const WEIGHTS: &str = "/weights";

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Bubblewrap,
    Docker,
}

/// The host's choices.
#[derive(Clone, Debug)]
pub struct Settings {
    /// By default bubblewrap where it works, and otherwise Docker.
    pub backend: Option<Kind>,
    /// Holds runtimes and scratch space, shared between data folders.
    pub cache: PathBuf,
    /// Runs at once, among which the cores are shared out.
    pub workers: usize,
    /// An image with Python 3.11 to 3.14, on which Docker's runtimes are built.
    pub docker_base: String,
    /// Such as gVisor's `runsc`.
    pub oci_runtime: Option<String>,
    /// A folder of model weights that every run may read.
    pub weights: Option<PathBuf>,
    /// By default, all the NVIDIA cards that are found.
    pub gpus: Option<Vec<Gpu>>,
}

impl Settings {
    pub fn new(cache: PathBuf) -> Self {
        let docker_base = "python:3.12-slim".into();
        Self {
            backend: None,
            cache,
            workers: cores().min(4),
            docker_base,
            oci_runtime: None,
            weights: None,
            gpus: None,
        }
    }

    pub(crate) fn threads(&self) -> usize {
        (cores() / self.workers.max(1)).max(1)
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[derive(Clone, Copy, Debug)]
pub enum Program {
    Grade,
    Prepare,
}

/// One sandbox to start. Of its limits, time and memory can still change when it is armed.
pub(crate) struct Launch<'a> {
    pub program: Program,
    pub limits: Limits,
    pub gpu: Option<&'a Gpu>,
    pub egress: Option<&'a Path>,
    pub settings: &'a Settings,
}

impl Launch<'_> {
    pub fn arguments(&self) -> [&'static str; 2] {
        match self.program {
            Program::Grade => ["-suB", "/sealbench/grade.py"],
            Program::Prepare => ["-suB", "/sealbench/prepare.py"],
        }
    }

    pub fn environment(&self) -> Vec<(&'static str, String)> {
        let mut fixed = vec![("HOME", "/tmp"), ("USER", "sandbox"), ("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0")];
        if self.settings.weights.is_some() {
            fixed.extend([("HF_HUB_CACHE", WEIGHTS), ("TORCH_HOME", WEIGHTS)]);
        }
        if self.egress.is_none() {
            // Otherwise the library retries for minutes before it looks in its cache.
            fixed.push(("HF_HUB_OFFLINE", "1"));
        }
        if self.gpu.is_none() {
            // CUDA images ask for every card by default.
            fixed.push(("NVIDIA_VISIBLE_DEVICES", "void"));
        }
        let threads = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT"]
            .map(|name| (name, self.settings.threads().to_string()));
        fixed.into_iter().map(|(name, value)| (name, value.into())).chain(threads).collect()
    }

    /// Pairs of a path outside and its place inside, all read-only.
    pub fn shared(&self) -> impl Iterator<Item = (&Path, &'static str)> {
        [(self.egress, EGRESS_SOCKET), (self.settings.weights.as_deref(), WEIGHTS)]
            .into_iter()
            .filter_map(|(source, place)| Some((source?, place)))
    }

    /// The kernel's stop lies above the limit, so that the watchdog sees the limit passed and can name it.
    pub fn most_processes(&self) -> u64 {
        self.limits.processes * 2
    }
}

#[async_trait]
pub(crate) trait Backend: Send + Sync {
    async fn install(&self, recipe: &Recipe, report: &Report) -> Result<Box<dyn Launcher>>;

    /// Whether installing would first pull an image from a registry.
    async fn lacks_base(&self) -> bool {
        false
    }

    /// Removes what is left of the sandboxes of each owner that `is_gone`.
    async fn sweep(&self, is_gone: &(dyn for<'a> Fn(&'a str) -> bool + Sync)) -> Result<()>;
}

/// An installed runtime.
#[async_trait]
pub(crate) trait Launcher: Send + Sync {
    /// Changes whenever the runtime is installed anew.
    fn fingerprint(&self) -> String;

    async fn start(&self, launch: &Launch<'_>) -> Result<Sandbox>;
}

/// The outside of one sandbox.
#[async_trait]
pub(crate) trait Control: Send + Sync {
    /// Called once the program is ready.
    async fn arm(&self, limits: Limits) -> Result<()>;

    /// Returns when a limit is passed, and otherwise never.
    async fn watch(&self, limits: Limits) -> Failure;

    /// Kills every process, without waiting.
    fn kill(&self);

    /// Takes a last look at `limits`, and destroys the sandbox.
    async fn finish(&self, limits: Option<Limits>, ending: Ending) -> Result<Ended>;
}

/// How an exchange came to its end.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Answered,
    Failed,
    /// The program closed its channel, and gets a moment to exit by itself.
    Closed,
}
