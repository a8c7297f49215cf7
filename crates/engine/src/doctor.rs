//! Proves that this machine can grade, by trying.

use std::path::PathBuf;

use api::Limits;
use sandbox::{Program, Python};
use serde::Serialize;

use crate::ml2b::probe;
use crate::worker::{backend, install_python, unavailable};
use crate::{Config, Engine, Report, Result};

#[derive(Serialize)]
pub struct Diagnosis {
    pub ok: bool,
    pub checks: Vec<Check>,
    /// The runtime's interpreter.
    pub python: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Check {
    pub name: &'static str,
    pub ok: bool,
    pub detail: String,
}

fn check(name: &'static str, outcome: Result<String>) -> Check {
    Check { name, ok: outcome.is_ok(), detail: outcome.unwrap_or_else(|error| error.to_string()) }
}

pub async fn examine(config: &Config, report: &Report) -> Diagnosis {
    let database = if config.database_url.is_some() { "PostgreSQL" } else { "SQLite" };
    let storage =
        Engine::open(config.clone()).await.map(|_| format!("{database}, and files in {}", config.data.display()));
    let installed = install_python(config, report).await;
    let python = installed.as_ref().ok().cloned();
    let runtime = installed.map(|python| format!("{} on Python {}", Python::id(), python.describe().python));
    let mut checks = vec![check("storage", storage), check("runtime", runtime)];
    if let Some(python) = &python {
        report("Running a probe in the sandbox");
        checks.push(check("sandbox", try_sandbox(config, python.clone()).await));
    }
    Diagnosis { ok: checks.iter().all(|check| check.ok), checks, python: python.map(|python| python.executable()) }
}

async fn try_sandbox(config: &Config, python: Python) -> Result<String> {
    let limits = Limits { seconds: 30, ..Limits::default() };
    probe(backend(config, python)?.open(Program::Grade, limits).await.map_err(unavailable)?).await?;
    Ok("bubblewrap ran a probe: not root, no network, a read-only runtime".into())
}
