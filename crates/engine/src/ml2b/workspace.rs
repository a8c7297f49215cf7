//! Where an agent tries out code: a fresh sandbox each time, with a task's training side and nothing else.

use std::sync::Arc;

use api::ml2b::{Conditions, Task};
use api::{Limits, RuntimeSource};
use bytes::Bytes;
use sandbox::{Environment, Recipe};
use serde_json::json;

use super::exchange::{Message, Stop, close_sandbox};
use super::frames::{Frame, Loading};
use super::spec::Side;
use crate::bench::Bench;
use crate::{Engine, Error, Report, Result};

const OUTPUT_BYTES: usize = 4000;

pub struct Workspace {
    engine: Engine,
    environment: Arc<Environment>,
    conditions: Conditions,
    frame: Frame,
    report: Report,
}

impl Engine {
    /// The task may be another site's. `files` are its training files, in its order; a step may take `seconds`.
    pub async fn workspace(&self, task: &Task, files: Vec<Bytes>, seconds: u64, report: &Report) -> Result<Workspace> {
        let recipe = match self.recipe(&task.conditions.runtime).await {
            Err(Error::NotFound(_)) => Recipe {
                name: task.conditions.runtime.clone(),
                source: RuntimeSource::Requirements(pins(&task.packages)),
            },
            recipe => recipe?,
        };
        let environment = self.sandboxes().await?.environment(&recipe, report).await.map_err(Error::unavailable)?;
        let mut side = Side::default();
        for (name, file) in task.train_files.iter().zip(files) {
            side.0.push((name.clone(), self.blobs.put(file).await?));
        }
        let loading = Loading { loader: &task.loader, side: &side, targets: &task.targets, rows: None };
        let limits = Limits { seconds: seconds.min(task.conditions.limits.seconds), ..task.conditions.limits };
        Ok(Workspace {
            frame: self.frame(&environment, loading).await?,
            // With the network, a public task's answers would be a download away.
            conditions: Conditions { limits, network: Vec::new(), ..task.conditions.clone() },
            engine: self.clone(),
            environment,
            report: report.clone(),
        })
    }
}

/// Only plain `name==version`, so that another site cannot pass options or addresses to pip.
fn pins(packages: &[String]) -> String {
    let is_pin = |line: &&String| line.split("==").all(|part| tracks::ml2b::is_slug(&part.replace('+', ".")));
    packages.iter().filter(is_pin).fold("--only-binary :all:\n".to_owned(), |text, line| text + line + "\n")
}

impl agent::ml2b::Environment for Workspace {
    /// Runs `code` as a script in which `data` is defined, and gives the end of what it printed.
    async fn run(&self, code: &str) -> anyhow::Result<String> {
        let Self { engine, environment, conditions, frame, report } = self;
        let lease = engine.sandboxes().await?.lease_gpu().filter(|_| conditions.gpu);
        let bench = Bench::new(lease.as_ref().map(|lease| &lease.gpu), report.clone());
        let mut sandbox = engine.open_sandbox(environment, conditions, &bench).await?;
        let exchange = async {
            sandbox.send(json!({"message": "explore", "seed": 1}), code.as_bytes()).await?;
            engine.send_frame(&mut sandbox, frame).await?;
            match sandbox.receive(1 << 10).await? {
                (Message::Failed { failure }, _) => Err(Stop::Failed(failure)),
                _ => Ok(()),
            }
        };
        let answer = exchange.await;
        let failure = close_sandbox(sandbox, answer, code.as_bytes(), &mut Vec::new()).await?.err();
        let verdict =
            failure.map_or(String::new(), |failure| format!("\n{}: {:.500}", failure.kind.title(), failure.message));
        Ok(bench.log_tail(OUTPUT_BYTES) + &verdict)
    }
}
