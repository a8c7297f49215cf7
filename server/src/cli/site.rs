//! The site that a command works on: a data folder or a server, behind the same calls.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use api::ml2b::{Board, BoardQuery, ImportOptions, Imported};
use api::{CreatedUser, Destination, Link, NewUser, Run, RuntimeRecipe, Submission};
use engine::uploads::File;
use engine::{Engine, Report, Viewer};
use reqwest::Method;
use reqwest::multipart::{Form, Part};

use super::remote::{Remote, call};
use super::{Globals, files};

pub enum Site {
    Local(Engine, Viewer),
    Remote(Remote),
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

    pub async fn board(&self, query: &BoardQuery) -> Result<Board> {
        match self {
            Self::Local(engine, viewer) => Ok(Board::clone(&*engine.board(viewer, query).await?)),
            Self::Remote(remote) => call(remote.request(Method::GET, "/ml2b/board").query(query)).await,
        }
    }
}
