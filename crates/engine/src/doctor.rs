//! Proves that this machine can grade, by trying each back end.

use std::path::PathBuf;

use api::Limits;
use sandbox::{Gpu, Kind, Needs, Program, Python, Recipe, Sandboxes, Settings};
use serde::Serialize;

use crate::ml2b::probe;
use crate::{Config, Engine, Error, Report, Result, blocking};

#[derive(Serialize)]
pub struct Diagnosis {
    /// Whether storage and the back end in use work.
    pub ok: bool,
    pub checks: Vec<Check>,
    /// The back end in use.
    pub sandbox: Option<String>,
    pub gpus: Vec<String>,
    /// The default runtime's interpreter on this machine.
    pub python: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Check {
    pub name: String,
    pub ok: bool,
    pub detail: String,
}

fn check(name: impl ToString, outcome: Result<String>) -> Check {
    Check { name: name.to_string(), ok: outcome.is_ok(), detail: outcome.unwrap_or_else(|error| error.to_string()) }
}

pub async fn examine(config: &Config, report: &Report) -> Diagnosis {
    let database = if config.database_url.is_some() { "PostgreSQL" } else { "SQLite" };
    let storage =
        Engine::open(config.clone()).await.map(|_| format!("{database}, and files in {}", config.data.display()));
    let (cache, reporter) = (config.sandbox.cache.clone(), report.clone());
    let installed =
        blocking(move || Python::install(&cache, &Recipe::default(), &reporter).map_err(Error::unavailable))
            .await
            .flatten();
    let python = installed.as_ref().ok().map(Python::executable);
    let checks = vec![
        check("storage", storage),
        check("python", installed.map(|python| python.executable().display().to_string())),
    ];
    let mut diagnosis = Diagnosis { ok: false, checks, sandbox: None, gpus: Vec::new(), python };
    for kind in config.sandbox.backend.map_or(vec![Kind::Bubblewrap, Kind::Docker], |chosen| vec![chosen]) {
        let connected =
            Sandboxes::connect(Settings { backend: Some(kind), ..config.sandbox.clone() }, &config.data).await;
        let in_use = diagnosis.sandbox.is_none();
        let outcome = match connected {
            Ok(sandboxes) if !in_use && sandboxes.lacks_base().await => Err(Error::Unavailable(format!(
                "not tried, as that would pull {}; add --sandbox docker to try it",
                config.sandbox.docker_base
            ))),
            Ok(sandboxes) => {
                let outcome = try_sandbox(&sandboxes, None, report).await;
                if in_use {
                    (diagnosis.ok, diagnosis.sandbox) =
                        (diagnosis.checks[0].ok && outcome.is_ok(), Some(kind.to_string()));
                    diagnosis.gpus = sandboxes.gpus.iter().map(|gpu| gpu.name.clone()).collect();
                    // Without CUDA, a solution would quietly train on the CPU.
                    if let Some(lease) = sandboxes.lease_gpu() {
                        let tried = try_sandbox(&sandboxes, Some(&lease.gpu), report).await;
                        diagnosis.checks.push(check(
                            "gpu",
                            tried.map(|_| format!("CUDA starts in the sandbox, on {}", lease.gpu.name)),
                        ));
                    }
                }
                sandboxes.close().await.map_err(Error::unavailable).and(outcome)
            }
            Err(error) => Err(Error::unavailable(error)),
        };
        diagnosis.checks.push(check(kind, outcome));
    }
    diagnosis
}

async fn try_sandbox(sandboxes: &Sandboxes, gpu: Option<&Gpu>, report: &Report) -> Result<String> {
    let environment = sandboxes.environment(&Recipe::default(), report).await.map_err(Error::unavailable)?;
    report(&format!("Running a probe in {}", sandboxes.kind));
    let needs = Needs { limits: Limits { seconds: 30, ..Limits::default() }, gpu, ..Needs::default() };
    probe(sandboxes.take(&environment, Program::Grade, &needs).await.map_err(Error::unavailable)?).await?;
    Ok(format!(
        "a probe ran on Python {}: not root, no capabilities, no network, a read-only runtime",
        environment.contents.runtime.python
    ))
}
