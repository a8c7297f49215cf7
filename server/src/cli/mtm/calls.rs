//! The track's calls, on a data folder or a server.

use std::time::Duration;

use anyhow::Result;
use api::mtm::{
    Annotator, AuditSummary, BankImport, BankOptions, BankSummary, Breakdown, Leaderboard, Prompt, Rescored,
    ScoredFile, View,
};
use bytes::Bytes;
use engine::uploads::File;
use engine::{Report, STARTER};
use reqwest::Method;
use reqwest::multipart::{Form, Part};

use crate::cli::remote::call;
use crate::cli::site::Site;

impl Site {
    /// So that the starter bank can be tried before any server has run.
    pub async fn with_bank(self, suite: Option<&str>) -> Result<Self> {
        if let (Self::Local(engine, _), Some(STARTER)) = (&self, suite) {
            engine.install_mtm_starter().await?;
        }
        Ok(self)
    }

    pub async fn mtm_suites(&self) -> Result<Vec<String>> {
        match self {
            Self::Local(engine, _) => Ok(engine.mtm_suite_names().await?),
            Self::Remote(remote) => {
                let banks: Vec<BankSummary> = call(remote.request(Method::GET, "/mtm/suites")).await?;
                Ok(banks.into_iter().map(|bank| bank.suite).collect())
            }
        }
    }

    pub async fn import_mtm(&self, options: BankOptions, files: Vec<File>, report: &Report) -> Result<BankImport> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.import_mtm(viewer, &options, files, report).await?),
            Self::Remote(remote) => {
                let form = Form::new()
                    .text("suite", options.suite)
                    .text("labels", options.labels.map(|labels| labels.to_string()).unwrap_or_default());
                let form = files
                    .into_iter()
                    .fold(form, |form, file| form.part("file", Part::stream(file.bytes).file_name(file.path)));
                call(remote.request(Method::POST, "/mtm/imports").multipart(form)).await
            }
        }
    }

    pub async fn prompts(&self, suite: &str) -> Result<Vec<Prompt>> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.mtm_prompts(viewer, suite).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, &format!("/mtm/suites/{suite}/prompts"))).await,
        }
    }

    pub async fn submit_responses(
        &self,
        suite: &str,
        system: &str,
        file: Bytes,
        with_items: bool,
    ) -> Result<ScoredFile> {
        match self {
            Self::Local(engine, viewer) => Ok(engine
                .mtm_submission(viewer, engine.mtm_submit(viewer, suite, system, file).await?, with_items)
                .await?),
            Self::Remote(remote) => {
                let form = Form::new().text("suite", suite.to_owned()).text("system", system.to_owned());
                let form = form.part("file", Part::stream(file).file_name("responses"));
                call(remote.request(Method::POST, "/mtm/submissions").query(&[("items", with_items)]).multipart(form))
                    .await
            }
        }
    }

    /// Returns once the judge has been through it. On a data folder this process is the one to ask it.
    pub async fn judged(&self, mut file: ScoredFile, report: &Report) -> Result<ScoredFile> {
        let with_items = file.items.is_some();
        while let Some(id) = file.id.filter(|_| !file.status.is_final()) {
            self.give_the_judge_time(Some(id), report).await?;
            file = match self {
                Self::Local(engine, viewer) => engine.mtm_submission(viewer, id, with_items).await?,
                Self::Remote(remote) => {
                    call(remote.request(Method::GET, &format!("/mtm/submissions/{id}?items={with_items}"))).await?
                }
            };
        }
        Ok(file)
    }

    pub async fn give_the_judge_time(&self, only: Option<i64>, report: &Report) -> Result<()> {
        report("Waiting for the judge");
        if let Self::Local(engine, _) = self {
            engine.mtm_judge_waiting(only, report).await?;
        }
        tokio::time::sleep(Duration::from_millis(500)).await;
        Ok(())
    }

    pub async fn rescore(&self, suite: &str) -> Result<Rescored> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.mtm_rescore(viewer, suite).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, &format!("/mtm/suites/{suite}/rescore"))).await,
        }
    }

    pub async fn leaderboard(&self, view: &View) -> Result<Leaderboard> {
        match self {
            Self::Local(engine, _) => Ok(Leaderboard::clone(&*engine.mtm_board(view).await?)),
            Self::Remote(remote) => call(remote.request(Method::GET, "/mtm/board").query(view)).await,
        }
    }

    pub async fn breakdown(&self, view: &View) -> Result<Breakdown> {
        match self {
            Self::Local(engine, viewer) => Ok(Breakdown::clone(&*engine.mtm_breakdown(viewer, view).await?)),
            Self::Remote(remote) => call(remote.request(Method::GET, "/mtm/breakdown").query(view)).await,
        }
    }

    pub async fn audit(&self, suite: &str) -> Result<AuditSummary> {
        match self {
            Self::Local(engine, _) => Ok(engine.mtm_audit(Some(suite)).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, &format!("/mtm/suites/{suite}/audit"))).await,
        }
    }

    pub async fn appoint(&self, annotator: Annotator) -> Result<Vec<Annotator>> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.appoint(viewer, &annotator).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, "/annotators").json(&annotator)).await,
        }
    }
}
