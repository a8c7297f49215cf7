//! Gets one solution, from whatever the options name.

use std::collections::HashMap;
use std::sync::Arc;

use agent::ml2b::{Solution, react, single_shot};
use agent::{Client, Fault, Usage};
use anyhow::Result;
use api::ml2b::Task;
use bytes::Bytes;
use engine::ml2b::Workspace;
use engine::{Config, Engine, Report};

use tempfile::TempDir;
use tokio::sync::Mutex;

use super::Run;
use super::container::Container;
use super::options::Loop;
use crate::cli::Globals;
use crate::cli::site::Site;

pub enum Solver {
    Single(Client),
    React {
        client: Client,
        /// On a data folder of its own, which holds only the training files.
        engine: (Engine, TempDir),
        workspaces: Mutex<HashMap<String, Arc<Workspace>>>,
    },
    Container(Box<Container>),
}

impl Solver {
    pub async fn new(options: &Run, globals: &Globals, report: &Report) -> Result<Self> {
        if let Some(folder) = &options.container.container {
            return Ok(Self::Container(Box::new(
                Container::prepare(folder, options, globals.config().sandbox, report).await?,
            )));
        }
        let model = &options.model;
        let client = model.connect(None)?;
        if model.agent == Loop::Single {
            return Ok(Self::Single(client));
        }
        let folder = TempDir::new()?;
        let engine =
            Engine::open(Config { data: folder.path().into(), database_url: None, ..globals.config() }).await?;
        Ok(Self::React { client, engine: (engine, folder), workspaces: Mutex::default() })
    }

    pub async fn solve(
        &self,
        site: &Site,
        options: &Run,
        task: &Task,
        repeat: usize,
        report: &Report,
    ) -> Result<Solution, Fault> {
        let gap = |error: anyhow::Error| Fault::Gap(format!("{error:#}"));
        match self {
            Self::Single(client) => single_shot(client, options.prompt(), task).await,
            Self::React { client, engine: (engine, _), workspaces } => {
                let mut known = workspaces.lock().await;
                if !known.contains_key(&task.summary.name) {
                    let files = training_files(site, task).await.map_err(gap)?;
                    let workspace = engine.workspace(task, files, options.model.step_time_limit, report).await;
                    known.insert(
                        task.summary.name.clone(),
                        Arc::new(workspace.map_err(|error| Fault::Fatal(error.to_string()))?),
                    );
                }
                let workspace = known[&task.summary.name].clone();
                drop(known);
                react(client, options.prompt(), task, &*workspace, options.model.steps).await
            }
            Self::Container(container) => container
                .solve(options, task, &training_files(site, task).await.map_err(gap)?, repeat)
                .await
                .map_err(gap),
        }
    }

    /// Removes what it has running, and gives the tokens that it spent.
    pub async fn close(self) -> Result<Option<Usage>> {
        match self {
            Self::Single(client) => Ok(Some(client.usage().await)),
            Self::React { client, engine, .. } => Ok(engine.0.close().await.and(Ok(Some(client.usage().await)))?),
            Self::Container(container) => container.agents.close().await.map(|()| None),
        }
    }
}

async fn training_files(site: &Site, task: &Task) -> Result<Vec<Bytes>> {
    futures::future::try_join_all(task.train_files.iter().map(|name| site.task_file(task, name))).await
}
