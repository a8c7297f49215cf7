//! The site that a command works on: a data folder or a server, behind the same calls.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use api::ml2b::{Analysis, Baseline, Board, BoardQuery, ImportOptions, Imported, Marking, NewBaseline, Suite, Task};
use api::{CreatedUser, Destination, Language, Link, NewUser, Run, RunPage, RunQuery, RuntimeRecipe, Submission};
use bytes::Bytes;
use engine::STARTER;
use engine::uploads::File;
use engine::{Engine, Report, Viewer};
use futures::TryStreamExt;
use reqwest::Method;
use reqwest::multipart::{Form, Part};

use super::output::Output;
use super::remote::{Remote, call, send};
use super::{Globals, files};

pub enum Site {
    Local(Engine, Viewer),
    Remote(Remote),
}

/// So that the starter tasks can be tried before any server has run.
pub async fn provide_starter(engine: &Engine, suite: &str, output: &Output) -> Result<()> {
    if suite == STARTER {
        engine.install_starter(&output.report).await?;
    }
    Ok(())
}

impl Site {
    /// For a command that only reads, and so should not create a data folder.
    pub async fn open_existing(globals: &Globals) -> Result<Self> {
        let config = globals.config();
        ensure!(
            globals.server().is_some() || config.database_url.is_some() || config.data.exists(),
            "there is no data folder {}",
            config.data.display()
        );
        Self::open(globals).await
    }

    pub async fn open(globals: &Globals) -> Result<Self> {
        Ok(match globals.server() {
            Some(url) => Self::Remote(Remote::new(url, globals.token.clone())?),
            None => Self::Local(globals.engine().await?, Viewer::Operator),
        })
    }

    /// For work on one ML2B suite.
    pub async fn open_for(suite: &str, globals: &Globals, output: &Output) -> Result<Self> {
        let site = Self::open_as_member(globals).await?;
        if let Self::Local(engine, _) = &site {
            provide_starter(engine, suite, output).await?;
        }
        Ok(site)
    }

    /// On a data folder, a token names the account to act as.
    pub async fn open_as_member(globals: &Globals) -> Result<Self> {
        let mut site = Self::open(globals).await?;
        if let (Self::Local(engine, viewer), Some(token)) = (&mut site, &globals.token) {
            *viewer = engine.token_holder(token).await?;
        }
        Ok(site)
    }

    /// A data folder does not know the address that it is served at.
    pub fn address(&self, path: &str) -> String {
        match self {
            Self::Local(..) => format!("{path} (after the site's address)"),
            Self::Remote(remote) => format!("{}{path}", remote.url),
        }
    }

    pub async fn add_user(&self, user: NewUser) -> Result<CreatedUser> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.add_user(viewer, user).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, "/users").json(&user)).await,
        }
    }

    pub async fn invite(&self) -> Result<Link> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.invite(viewer).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, "/invitations")).await,
        }
    }

    pub async fn reset_link(&self, name: &str) -> Result<Link> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.reset_link(viewer, name).await?),
            Self::Remote(remote) => {
                call(remote.request(Method::POST, "/reset-links").json(&api::UserName { name: name.into() })).await
            }
        }
    }

    pub async fn import(&self, source: &Path, options: &ImportOptions, report: &Report) -> Result<Imported> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.import_ml2b(viewer, source, options, report).await?),
            Self::Remote(remote) => {
                report("Packing the folder");
                let packed = source.is_dir().then(|| files::zip_folder(source)).transpose()?;
                let zip = tokio::fs::File::open(packed.as_ref().map_or(source, |packed| packed.path())).await?;
                report("Importing on the server");
                call(
                    remote
                        .request(Method::POST, "/ml2b/imports")
                        .query(options)
                        .header("content-type", "application/zip")
                        .body(zip),
                )
                .await
            }
        }
    }

    pub async fn submit(&self, to: Destination, files: Vec<File>) -> Result<Submission> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.submit(viewer, &to, engine.upload_of(files).await?).await?),
            Self::Remote(remote) => {
                let form = Form::new().text("suite", to.suite).text("system", to.system);
                let form =
                    form.text("task", to.task.unwrap_or_default()).text("language", to.language.unwrap_or_default());
                let form = files
                    .into_iter()
                    .fold(form, |form, file| form.part("file", Part::stream(file.bytes).file_name(file.path)));
                call(remote.request(Method::POST, "/ml2b/submissions").multipart(form)).await
            }
        }
    }

    pub async fn submission(&self, id: i64, wait_seconds: u64) -> Result<Submission> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.submission(viewer, id, Duration::from_secs(wait_seconds)).await?),
            Self::Remote(remote) => {
                call(remote.request(Method::GET, &format!("/submissions/{id}?wait={wait_seconds}"))).await
            }
        }
    }

    pub async fn run(&self, id: i64) -> Result<Run> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.run(viewer, id, Duration::ZERO).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, &format!("/runs/{id}"))).await,
        }
    }

    /// Why nothing is being graded, if that is so.
    pub async fn problem(&self) -> Result<Option<String>> {
        let status = match self {
            Self::Local(engine, _) => engine.status().await?,
            Self::Remote(remote) => call(remote.request(Method::GET, "/status")).await?,
        };
        Ok(status.problem.or(status.stalled.filter(|_| status.activity.is_none())))
    }

    /// Adds `recipe`, if given, and lists them all.
    pub async fn runtimes(&self, recipe: Option<RuntimeRecipe>) -> Result<Vec<String>> {
        match (self, recipe) {
            (Self::Local(engine, _), None) => Ok(engine.runtime_names().await?),
            (Self::Local(engine, viewer), Some(recipe)) => {
                Ok(engine.add_runtime(viewer, recipe).await.and(engine.runtime_names().await)?)
            }
            (Self::Remote(remote), None) => call(remote.request(Method::GET, "/runtimes")).await,
            (Self::Remote(remote), Some(recipe)) => call(remote.request(Method::POST, "/runtimes").json(&recipe)).await,
        }
    }

    pub async fn suite(&self, suite: &str) -> Result<Suite> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.suite(viewer, suite).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, &format!("/ml2b/suites/{suite}"))).await,
        }
    }

    pub async fn task(&self, suite: &str, task: &str, language: Option<Language>) -> Result<Task> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.task(viewer, suite, task, language).await?),
            Self::Remote(remote) => {
                call(
                    remote
                        .request(Method::GET, &format!("/ml2b/suites/{suite}/tasks/{task}"))
                        .query(&[("language", language)]),
                )
                .await
            }
        }
    }

    pub async fn task_file(&self, Task { suite, summary, .. }: &Task, name: &str) -> Result<Bytes> {
        match self {
            Self::Local(engine, viewer) => {
                let chunks: Vec<Bytes> =
                    engine.task_file(viewer, suite, &summary.name, name).await?.try_collect().await?;
                Ok(chunks.concat().into())
            }
            Self::Remote(remote) => {
                let path = format!("/ml2b/suites/{suite}/tasks/{}/{name}", summary.name);
                Ok(send(remote.request(Method::GET, &path)).await?.bytes().await?)
            }
        }
    }

    pub async fn mark(&self, suite: &str, task: &str, marking: &Marking) -> Result<()> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.mark_task(viewer, suite, task, marking).await?),
            Self::Remote(remote) => {
                send(remote.request(Method::PUT, &format!("/ml2b/suites/{suite}/tasks/{task}/marking")).json(marking))
                    .await
                    .map(drop)
            }
        }
    }

    /// Adds `new`, if given, and lists them all.
    pub async fn baselines(&self, suite: &str, new: Option<NewBaseline>) -> Result<Vec<Baseline>> {
        let path = format!("/ml2b/suites/{suite}/baselines");
        match (self, new) {
            (Self::Local(engine, viewer), None) => Ok(engine.baselines(viewer, suite).await?),
            (Self::Local(engine, viewer), Some(new)) => Ok(engine.add_baseline(viewer, suite, new).await?),
            (Self::Remote(remote), None) => call(remote.request(Method::GET, &path)).await,
            (Self::Remote(remote), Some(new)) => call(remote.request(Method::POST, &path).json(&new)).await,
        }
    }

    /// Fails unless the caller may submit as that system.
    pub async fn check_system(&self, name: &str) -> Result<()> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.check_system(viewer, name).await?),
            Self::Remote(remote) => {
                send(remote.request(Method::GET, "/systems/usable").query(&[("name", name)])).await.map(drop)
            }
        }
    }

    pub async fn runs(&self, query: &RunQuery) -> Result<RunPage> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.runs(viewer, query).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, "/runs").query(query)).await,
        }
    }

    pub async fn analysis(&self, query: &BoardQuery) -> Result<Analysis> {
        match self {
            Self::Local(engine, viewer) => Ok(Analysis::clone(&*engine.analysis(viewer, query).await?)),
            Self::Remote(remote) => call(remote.request(Method::GET, "/ml2b/analysis").query(query)).await,
        }
    }

    pub async fn board(&self, query: &BoardQuery) -> Result<Board> {
        match self {
            Self::Local(engine, viewer) => Ok(Board::clone(&*engine.board(viewer, query).await?)),
            Self::Remote(remote) => call(remote.request(Method::GET, "/ml2b/board").query(query)).await,
        }
    }
}
