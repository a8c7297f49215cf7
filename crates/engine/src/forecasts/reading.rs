//! Reads a study's entries, each once, and shows its ideas and its board.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use api::Failure;
use api::forecasts::{Idea, IdeaList, IdeaPage, IdeaQuery, Stage, Standings, StudyView};
use api::log::{Event, Statement};
use tokio::sync::Mutex;
use tracks::forecasts::authors::Files;
use tracks::forecasts::{Ideas, Sigmas};

use super::studies::StudyRow;
use crate::queue::Record;
use crate::views::Views;
use crate::{Action, Engine, Error, Result, Viewer, blocking};

const PAGE_IDEAS: usize = 50;

/// By study.
#[derive(Default)]
pub struct Cache(Mutex<HashMap<i64, Arc<Mutex<Arc<Loaded>>>>>);

#[derive(Default)]
pub(super) struct Loaded {
    pub ideas: Ideas,
    next_entry: i64,
    imported: Option<String>,
    /// They outlast new forecasts, which count only once their ideas close.
    figures: Arc<(OnceLock<Sigmas>, Views<StudyView, Standings>)>,
}

impl Loaded {
    fn sigmas(&self) -> &Sigmas {
        self.figures.0.get_or_init(|| self.ideas.sigmas())
    }

    pub fn idea(&self, id: i64) -> Result<&Idea> {
        self.ideas.all.get(&id).map(|idea| &**idea).ok_or_else(|| Error::not_found(format!("idea {id} in this study")))
    }
}

/// Its closing and its outcome are for whoever added it, and for the study's owner.
pub(super) fn directing(viewer: &Viewer, study: &StudyRow, idea: &Idea) -> Action<'static> {
    let has_added = idea.added.as_ref().is_some_and(|added| viewer.account_name() == Some(added.by.as_deref()));
    Action::Direct { owns: study.is_owned_by(viewer) || (has_added && study.names(viewer)) }
}

impl Engine {
    pub(super) async fn loaded(&self, study: &StudyRow) -> Result<Arc<Loaded>> {
        let slot = self.studies.0.lock().await.entry(study.id).or_default().clone();
        let mut loaded = slot.lock().await;
        if let Some(key) = study.imported.as_ref().filter(|_| loaded.imported != study.imported) {
            let json = self.blobs.get(key).await?;
            let (ideas, _) = blocking(move || serde_json::from_slice(&json).map(Files::study)).await??;
            *loaded = Arc::new(Loaded { ideas, imported: Some(key.clone()), ..Loaded::default() });
        }
        let newer =
            sqlx::query_as("SELECT id, statement FROM log_entries WHERE study_id = $1 AND id >= $2 ORDER BY id");
        let newer: Vec<(i64, String)> = newer.bind(study.id).bind(loaded.next_entry).fetch_all(&self.db).await?;
        if let Some(&(last, _)) = newer.last() {
            let before = loaded.clone();
            let extend = move || {
                let (mut ideas, mut figures) = (before.ideas.clone(), Some(before.figures.clone()));
                for (entry, json) in newer {
                    let statement: Statement = serde_json::from_str(&json)?;
                    figures.take_if(|_| !matches!(statement.event, Event::Forecast { .. } | Event::Run { .. }));
                    ideas.apply(entry, statement);
                }
                Ok::<_, Error>(Loaded {
                    ideas,
                    next_entry: last + 1,
                    imported: None,
                    figures: figures.unwrap_or_default(),
                })
            };
            *loaded = Arc::new(blocking(extend).await??);
        }
        Ok(loaded.clone())
    }

    pub async fn study_board(&self, viewer: &Viewer, view: &StudyView) -> Result<Arc<Standings>> {
        let study = self.study_row(viewer, view.suite.as_deref()).await?;
        let loaded = self.loaded(&study).await?;
        let (own, key) = (loaded.clone(), StudyView { suite: None, system: None, ..view.clone() });
        let board = loaded.figures.1.get(key, move |view| own.ideas.standings(&study.name, view)).await?;
        let (Some(name), view) = (view.system.clone(), view.clone()) else { return Ok(board) };
        let missing = Error::not_found(format!("forecaster {name:?} in this view"));
        blocking(move || loaded.ideas.with_scatter_of(&board, &view, &name)).await?.map(Arc::new).ok_or(missing)
    }

    pub async fn ideas(&self, viewer: &Viewer, query: &IdeaQuery) -> Result<IdeaList> {
        let study = self.study_row(viewer, query.suite.as_deref()).await?;
        let (loaded, account) = (self.loaded(&study).await?, viewer.account_name());
        let all = loaded.ideas.all.values().rev().map(|idea| &**idea);
        let mut ideas = Vec::from_iter(all.filter(|idea| query.stage.is_none_or(|only| only == idea.stage)));
        if let Some(account) = account.filter(|_| query.by_expectation == Some(true)) {
            loaded.sigmas().sort_by_expectation(&mut ideas, account);
        }
        let page = query.page.unwrap_or(1).max(1);
        let show = |idea: &&Idea| {
            let mut shown = loaded.sigmas().show(idea, account);
            shown.proposal.diff = None;
            shown
        };
        Ok(IdeaList {
            study: self.describe_study(viewer, &study).await?,
            total: ideas.len(),
            page,
            pages: ideas.len().div_ceil(PAGE_IDEAS),
            ideas: ideas.iter().skip((page - 1).saturating_mul(PAGE_IDEAS)).take(PAGE_IDEAS).map(show).collect(),
        })
    }

    /// Only an imported idea needs its study named.
    pub async fn idea(&self, viewer: &Viewer, id: i64, study: Option<&str>) -> Result<IdeaPage> {
        let study = match study {
            Some(_) => self.study_row(viewer, study).await?,
            None => self.locate(viewer, id).await?.0,
        };
        // Before the entries, so that runs that end meanwhile are not taken for lost ones.
        let waiting = "SELECT COUNT(*) FROM trials t JOIN jobs j ON j.id = t.job_id WHERE t.idea_id = $1 AND j.status IN ('queued', 'running')";
        let waiting: i64 = sqlx::query_scalar(waiting).bind(id).fetch_one(&self.db).await?;
        let loaded = self.loaded(&study).await?;
        let idea = loaded.idea(id)?;
        let (code, parent_code) = match &idea.proposal.trial {
            Some(trial) => (self.code(Some(&trial.code)).await?, self.code(trial.parent_code.as_ref()).await?),
            None => (None, None),
        };
        let may_close = study.imported.is_none() && viewer.may(directing(viewer, &study, idea));
        Ok(IdeaPage {
            study: self.describe_study(viewer, &study).await?,
            may_close,
            failure: if may_close { self.failure_of(id).await? } else { None },
            waiting: if idea.stage == Stage::Closed { waiting as usize } else { 0 },
            idea: loaded.sigmas().show(idea, viewer.account_name()),
            code,
            parent_code,
        })
    }

    /// Unless hidden data had reached the sandbox, which could then have put it in the message.
    async fn failure_of(&self, idea: i64) -> Result<Option<Failure>> {
        let record =
            "SELECT j.record FROM trials t JOIN jobs j ON j.id = t.job_id WHERE t.idea_id = $1 AND j.status = 'failed'";
        let record: Option<String> = sqlx::query_scalar(record).bind(idea).fetch_optional(&self.db).await?;
        let record: Option<Record> = record.map(|json| serde_json::from_str(&json)).transpose()?;
        Ok(record.filter(|record| record.sealed_from.is_none()).and_then(|record| record.failure))
    }

    pub(super) async fn code(&self, key: Option<&String>) -> Result<Option<String>> {
        let Some(key) = key else { return Ok(None) };
        Ok(Some(String::from_utf8_lossy(&self.blobs.get(key).await?).into()))
    }
}
