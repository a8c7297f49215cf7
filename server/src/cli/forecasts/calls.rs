//! The track's calls, on a data folder or a server.

use std::time::Duration;

use anyhow::{Result, ensure};
use api::forecasts::{
    Idea, IdeaList, IdeaPage, IdeaQuery, NewForecast, NewIdea, NewOutcome, Stage, Stamp, Standings, Study, StudyImport,
    StudySettings, StudyView,
};
use engine::uploads::File;
use engine::{Report, Scope};
use reqwest::Method;
use reqwest::multipart::{Form, Part};
use tokio_util::sync::CancellationToken;

use crate::cli::remote::{call, send};
use crate::cli::site::Site;

impl Site {
    pub async fn import_forecasts(&self, suite: String, files: Vec<File>) -> Result<StudyImport> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.import_forecasts(viewer, &suite, files).await?),
            Self::Remote(remote) => {
                let add = |form: Form, file: File| form.part("file", Part::stream(file.bytes).file_name(file.path));
                let form = files.into_iter().fold(Form::new().text("suite", suite), add);
                call(remote.request(Method::POST, "/forecasts/imports").multipart(form)).await
            }
        }
    }

    pub async fn study_names(&self) -> Result<Vec<String>> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.study_names(viewer).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, "/forecasts/studies")).await,
        }
    }

    pub async fn set_study(&self, settings: &StudySettings) -> Result<Study> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.set_study(viewer, settings).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, "/forecasts/studies").json(settings)).await,
        }
    }

    pub async fn add_idea(&self, idea: NewIdea) -> Result<IdeaPage> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.add_idea(viewer, idea).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, "/forecasts/ideas").json(&idea)).await,
        }
    }

    pub async fn idea(&self, id: i64) -> Result<IdeaPage> {
        self.idea_in(None, id).await
    }

    pub async fn idea_in(&self, study: Option<&str>, id: i64) -> Result<IdeaPage> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.idea(viewer, id, study).await?),
            Self::Remote(remote) => {
                call(remote.request(Method::GET, &format!("/forecasts/ideas/{id}")).query(&[("suite", study)])).await
            }
        }
    }

    /// From all pages.
    pub async fn ideas(&self, mut query: IdeaQuery) -> Result<Vec<Idea>> {
        let mut all = Vec::new();
        loop {
            let IdeaList { page, pages, ideas, .. } = match self {
                Self::Local(engine, viewer) => engine.ideas(viewer, &query).await?,
                Self::Remote(remote) => call(remote.request(Method::GET, "/forecasts/ideas").query(&query)).await?,
            };
            all.extend(ideas);
            if page >= pages {
                return Ok(all);
            }
            query.page = Some(page + 1);
        }
    }

    pub async fn forecast(&self, idea: i64, forecast: NewForecast) -> Result<Stamp> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.forecast(viewer, idea, forecast).await?),
            Self::Remote(remote) => {
                call(remote.request(Method::POST, &format!("/forecasts/ideas/{idea}/forecasts")).json(&forecast)).await
            }
        }
    }

    pub async fn close_idea(&self, idea: i64) -> Result<IdeaPage> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.close_idea(viewer, idea).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, &format!("/forecasts/ideas/{idea}/close"))).await,
        }
    }

    pub async fn record_outcome(&self, idea: i64, outcome: NewOutcome) -> Result<IdeaPage> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.record_outcome(viewer, idea, outcome).await?),
            Self::Remote(remote) => {
                call(remote.request(Method::POST, &format!("/forecasts/ideas/{idea}/outcome")).json(&outcome)).await
            }
        }
    }

    /// Returns once their runs have ended. On a data folder this process is the one to grade them.
    pub async fn graded(&self, mut ideas: Vec<IdeaPage>, report: &Report) -> Result<Vec<IdeaPage>> {
        let waiting = Vec::from_iter(ideas.iter().filter(|page| page.waiting > 0).map(|page| page.idea.id));
        let (stop, total) = (CancellationToken::new(), ideas.len());
        let grading = async {
            match self {
                Self::Local(engine, _) if !waiting.is_empty() => {
                    Ok(engine.work_on(&Scope::Ideas(waiting), report, &stop).await?)
                }
                _ => anyhow::Ok(()),
            }
        };
        let following = async {
            let _stop_after = stop.drop_guard_ref();
            for (done, page) in ideas.iter_mut().enumerate() {
                while page.waiting > 0 {
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    *page = self.idea(page.idea.id).await?;
                    report(
                        &self
                            .problem()
                            .await?
                            .map_or(format!("Graded {done} of {total}"), |problem| format!("Waiting: {problem}")),
                    );
                }
                let is_lost = page.idea.stage == Stage::Closed && page.code.is_some();
                ensure!(!is_lost, "the site failed to grade idea {}; close it again to retry", page.idea.id);
            }
            Ok(())
        };
        tokio::try_join!(grading, async { Ok(following.await) })?.1?;
        // Each outcome has moved the sigma of the others.
        for page in &mut ideas {
            *page = self.idea(page.idea.id).await?;
        }
        Ok(ideas)
    }

    pub async fn study_board(&self, view: &StudyView) -> Result<Standings> {
        match self {
            Self::Local(engine, viewer) => Ok(Standings::clone(&*engine.study_board(viewer, view).await?)),
            Self::Remote(remote) => call(remote.request(Method::GET, "/forecasts/board").query(view)).await,
        }
    }

    pub async fn receipt(&self, entry: i64) -> Result<String> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.receipt(viewer, entry).await?),
            Self::Remote(remote) => {
                Ok(send(remote.request(Method::GET, &format!("/log/receipts/{entry}"))).await?.text().await?)
            }
        }
    }
}
