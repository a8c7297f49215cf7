//! Proves that this machine can grade, by trying.

use api::Limits;
use sandbox::{Bubblewrap, Program};
use serde::Serialize;

use crate::ml2b::probe;
use crate::worker::{backend, install_python, unavailable};
use crate::{Config, Engine, Report, Result};

#[derive(Serialize)]
pub struct Check {
    pub name: &'static str,
    pub ok: bool,
    pub detail: String,
}

fn check(name: &'static str, outcome: Result<String>) -> Check {
    Check { name, ok: outcome.is_ok(), detail: outcome.unwrap_or_else(|error| error.to_string()) }
}

pub async fn examine(config: &Config, report: &Report) -> Vec<Check> {
    let database = if config.database_url.is_some() { "PostgreSQL" } else { "SQLite" };
    let storage =
        Engine::open(config.clone()).await.map(|_| format!("{database}, and files in {}", config.data.display()));
    let mut checks = vec![check("storage", storage)];
    match install_python(config, report).await {
        Ok(python) => {
            let runtime = python.describe();
            checks.push(check(
                "runtime",
                Ok(format!("{} on Python {}, at {}", runtime.id, runtime.python, python.executable().display())),
            ));
            report("Running a probe in the sandbox");
            checks.push(check("sandbox", async { try_sandbox(&backend(config, python)?).await }.await));
        }
        Err(error) => checks.push(check("runtime", Err(error))),
    }
    checks
}

async fn try_sandbox(backend: &Bubblewrap) -> Result<String> {
    let limits = Limits { seconds: 30, ..Limits::default() };
    probe(backend.open(Program::Grade, limits).await.map_err(unavailable)?).await?;
    Ok("bubblewrap ran a probe: not root, no network, a read-only runtime".into())
}
