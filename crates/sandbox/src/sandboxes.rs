//! A machine's sandboxes: its back end, runtimes and GPUs, and spares that are started before they are needed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use api::{Limits, Runtime};
use serde_json::json;
use tokio::sync::OnceCell;

use crate::backend::{Backend, Launch, Launcher};
use crate::docker::Docker;
use crate::egress::Egress;
use crate::owner::{Owner, random_name};
use crate::recipe::short_hash;
use crate::{Allowed, Ending, Gpu, GpuLease, Kind, Program, Recipe, Report, Sandbox, Settings, gpu};

pub struct Sandboxes {
    pub kind: Kind,
    pub gpus: Vec<Gpu>,
    settings: Settings,
    backend: Box<dyn Backend>,
    owner: Owner,
    environments: Mutex<HashMap<String, Arc<OnceCell<Arc<Environment>>>>>,
    /// Oldest first, each with the id of its runtime.
    spares: Mutex<Vec<(String, Sandbox)>>,
}

/// A runtime that is ready to use.
pub struct Environment {
    pub contents: Contents,
    launcher: Box<dyn Launcher>,
}

/// What a runtime says that it holds.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Contents {
    pub runtime: Runtime,
    /// The names that can be imported.
    pub modules: Vec<String>,
}

/// What one run is given.
#[derive(Default)]
pub struct Needs<'a> {
    pub limits: Limits,
    pub gpu: Option<&'a Gpu>,
    pub hosts: Vec<Allowed>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(target_os = "linux")]
use crate::bubblewrap::connect as bubblewrap;

#[cfg(not(target_os = "linux"))]
async fn bubblewrap(_: &Settings, _: &Path, _: &Owner) -> Result<Box<dyn Backend>> {
    anyhow::bail!("bubblewrap needs Linux")
}

impl Sandboxes {
    /// No sandbox will see the `data` folder, nor the cache.
    pub async fn connect(mut settings: Settings, data: &Path) -> Result<Self> {
        settings.cache = std::path::absolute(settings.cache)?;
        let owner = Owner::new(&settings.cache)?;
        if let Some(weights) = &mut settings.weights {
            *weights = weights.canonicalize().with_context(|| format!("the weights folder {}", weights.display()))?;
            let overlaps = |private: PathBuf| private.starts_with(&weights) || weights.starts_with(private);
            ensure!(
                ![data, &settings.cache].iter().flat_map(|path| path.canonicalize()).any(overlaps),
                "the weights folder must lie apart from the data folder and the cache"
            );
        }
        let docker = async || {
            Docker::connect(&settings, &owner).await.map(|docker| (Kind::Docker, Box::new(docker) as Box<dyn Backend>))
        };
        let (kind, backend) = match settings.backend {
            Some(Kind::Docker) => docker().await?,
            chosen => match bubblewrap(&settings, data, &owner).await {
                Ok(backend) => (Kind::Bubblewrap, backend),
                Err(error) if chosen.is_some() => return Err(error),
                Err(first) => {
                    docker().await.map_err(|second| anyhow!("{first:#}. Docker would also do, but {second:#}"))?
                }
            },
        };
        let gpus = settings.gpus.clone().unwrap_or_else(gpu::find);
        Ok(Self { kind, gpus, settings, backend, owner, environments: Mutex::default(), spares: Mutex::default() })
    }

    /// A private folder that is swept away if this process is killed.
    pub fn scratch(&self) -> PathBuf {
        self.owner.scratch()
    }

    /// Whether installing a runtime would first pull an image from a registry.
    pub async fn lacks_base(&self) -> bool {
        self.backend.lacks_base().await
    }

    pub fn lease_gpu(&self) -> Option<GpuLease> {
        self.gpus.iter().find_map(|gpu| gpu.try_lease(&self.settings.cache))
    }

    /// Installs the runtime on first use.
    pub async fn environment(&self, recipe: &Recipe, report: &Report) -> Result<Arc<Environment>> {
        let slot = lock(&self.environments).entry(recipe.id()).or_default().clone();
        let install = || async {
            let launcher = self.backend.install(recipe, report).await?;
            anyhow::Ok(Arc::new(Environment { contents: self.describe(recipe, &*launcher).await?, launcher }))
        };
        slot.get_or_try_init(install)
            .await
            .cloned()
            .with_context(|| format!("cannot install the runtime {}", recipe.name))
    }

    /// Asks the runtime itself what it holds, once.
    async fn describe(&self, recipe: &Recipe, launcher: &dyn Launcher) -> Result<Contents> {
        let file = self.settings.cache.join(format!("{}-{}.json", recipe.id(), short_hash(&launcher.fingerprint())));
        if let Some(runtime) = std::fs::read(&file).ok().and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(runtime);
        }
        let needs = Needs::default();
        let mut sandbox = self.start(launcher, Program::Prepare, &needs).await?.begin(needs.limits).await?;
        sandbox.send(json!({"message": "describe", "id": recipe.id()}), &[]).await?;
        let (runtime, _) = sandbox.receive(0).await?;
        sandbox.end(Ending::Answered).await?;
        std::fs::write(file, serde_json::to_vec(&runtime)?)?;
        Ok(runtime)
    }

    async fn start(&self, launcher: &dyn Launcher, program: Program, needs: &Needs<'_>) -> Result<Sandbox> {
        let egress = (!needs.hosts.is_empty())
            .then(|| Egress::open(self.scratch().join(random_name()), needs.hosts.clone()))
            .transpose()?;
        let socket = egress.as_ref().map(|egress| egress.socket.as_path());
        let launch = Launch { program, limits: needs.limits, gpu: needs.gpu, egress: socket, settings: &self.settings };
        Ok(launcher.start(&launch).await?.with_egress(egress))
    }

    /// A sandbox that has served no one, ready for work and with its clock running.
    pub async fn take(&self, environment: &Environment, program: Program, needs: &Needs<'_>) -> Result<Sandbox> {
        let Needs { limits, gpu, hosts } = needs;
        let usual = *limits == Limits { seconds: limits.seconds, memory_mib: limits.memory_mib, ..Limits::default() };
        if matches!(program, Program::Grade) && usual && gpu.is_none() && hosts.is_empty() {
            let spare = {
                let mut spares = lock(&self.spares);
                spares
                    .iter()
                    .position(|(id, _)| *id == environment.contents.runtime.id)
                    .map(|place| spares.remove(place).1)
            };
            // A spare that was killed while it waited is no fault of this run.
            if let Some(spare) = spare.filter(Sandbox::is_alive) {
                return spare.begin(*limits).await;
            }
        }
        self.start(&*environment.launcher, program, needs).await?.begin(*limits).await
    }

    /// Starts a spare, unless every worker has one of this runtime. The oldest makes room.
    pub async fn add_spare(&self, environment: &Environment) -> Result<()> {
        let id = &environment.contents.runtime.id;
        if lock(&self.spares).iter().filter(|(other, _)| other == id).count() < self.settings.workers {
            let spare = self.start(&*environment.launcher, Program::Grade, &Needs::default()).await?;
            let mut spares = lock(&self.spares);
            spares.push((id.clone(), spare));
            if spares.len() > self.settings.workers {
                spares.remove(0);
            }
        }
        Ok(())
    }

    /// Removes the sandboxes of processes that were killed.
    pub async fn sweep(&self) -> Result<()> {
        self.backend.sweep(&|owner| self.owner.is_gone(owner)).await
    }

    /// Removes all that this process has left. Call it before the process ends.
    pub async fn close(&self) -> Result<()> {
        lock(&self.spares).clear();
        self.backend.sweep(&|owner| owner == self.owner.name).await
    }
}
