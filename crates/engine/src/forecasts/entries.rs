//! Forecasts and self-reported outcomes. An idea's stage is read under the log's lock, so none can be late.

use api::forecasts::{IdeaPage, NewForecast, NewOutcome, Outcome, Stamp};
use api::log::Event;
use sqlx::{Any, AnyConnection, Transaction};
use tracks::forecasts::checks;

use super::reading::directing;
use super::studies::StudyRow;
use crate::db::{name_key, reserve_ids, user_named};
use crate::log::{self, Subject};
use crate::systems::RESERVED_PREFIX;
use crate::{Action, Engine, Error, Result, Viewer};

/// Each is in every receipt of its idea.
const MAX_OUTCOMES: usize = 20;

fn no_idea(id: i64) -> Error {
    Error::not_found(format!("idea {id} that you may see"))
}

pub(crate) async fn subject_of(connection: &mut AnyConnection, idea: i64) -> Result<Subject> {
    let found: Option<(i64, String, i64, Option<i64>)> = sqlx::query_as(
        "SELECT s.id, s.name, s.private + COALESCE(t.private, 0), t.id FROM log_entries e JOIN studies s ON s.id = e.study_id
         LEFT JOIN tasks t ON t.id = e.task_id WHERE e.id = $1 AND e.kind = 'idea'",
    )
    .bind(idea)
    .fetch_optional(connection)
    .await?;
    let (id, name, private, task) = found.ok_or_else(|| no_idea(idea))?;
    Ok(Subject { study: Some((id, name)), idea: Some(idea), task, private: private > 0 })
}

pub(super) async fn is_closed(connection: &mut AnyConnection, subject: &Subject) -> Result<bool> {
    let close = sqlx::query("SELECT id FROM log_entries WHERE idea_id = $1 AND kind = 'close'").bind(subject.idea);
    Ok(close.fetch_optional(connection).await?.is_some())
}

impl Engine {
    /// Takes the locks that any entry of a study may need, and counts it against the viewer's quota.
    pub(super) async fn begin_entry(&self, viewer: &Viewer, bytes: usize) -> Result<Transaction<'static, Any>> {
        let allowance = self.allowance(viewer, Default::default()).await?;
        let mut transaction = self.db.begin().await?;
        // A close adds jobs, which take their ids from there.
        reserve_ids(&mut transaction, "runs", 0).await?;
        if let Some(allowance) = allowance {
            allowance.charge_entry(&mut transaction, bytes).await?;
        }
        log::lock(&mut transaction).await?;
        Ok(transaction)
    }

    pub(super) async fn locate(&self, viewer: &Viewer, idea: i64) -> Result<(StudyRow, Subject)> {
        let subject = subject_of(&mut *self.db.acquire().await?, idea).await?;
        let name = subject.study.as_ref().map_or("", |(_, name)| name);
        Ok((self.find_study(viewer, name).await?.ok_or_else(|| no_idea(idea))?, subject))
    }

    /// A revision is a new entry.
    pub async fn forecast(&self, viewer: &Viewer, idea: i64, mut forecast: NewForecast) -> Result<Stamp> {
        viewer.require(Action::Participate)?;
        checks::forecast(&mut forecast).map_err(Error::Invalid)?;
        if forecast.model.as_ref().is_some_and(|model| name_key(model).starts_with(RESERVED_PREFIX)) {
            return Err(Error::invalid(format!(
                "names that start with {RESERVED_PREFIX:?} are kept for the site's own forecasters"
            )));
        }
        if let Some(model) = &forecast.model
            && user_named(&mut *self.db.acquire().await?, model).await.is_ok()
        {
            return Err(Error::invalid(format!("{model} is an account, and only it forecasts under that name")));
        }
        self.seal_forecast(viewer, idea, forecast).await
    }

    pub(super) async fn seal_forecast(&self, viewer: &Viewer, idea: i64, forecast: NewForecast) -> Result<Stamp> {
        let (study, subject) = self.locate(viewer, idea).await?;
        let loaded = self.loaded(&study).await?;
        if let (Some(model), Some(user)) =
            (&forecast.model, viewer.user().filter(|_| !viewer.may(Action::ExceedQuotas)))
        {
            loaded.ideas.admit_model(&user.name, model).map_err(Error::OverQuota)?;
        }
        // That code may have been all but the idea's.
        let own_run = sqlx::query(
            "SELECT j.id FROM jobs j JOIN task_versions v ON v.id = j.version_id
             WHERE j.payer = $1 AND j.created_at >= $2 AND v.task_id = $3 LIMIT 1",
        );
        let since = loaded.idea(idea)?.added.as_ref().map(|added| added.time);
        let own_run = own_run.bind(viewer.user().map(|user| user.id)).bind(since).bind(subject.task);
        let after_own_run = own_run.fetch_optional(&self.db).await?.is_some();
        let mut transaction = self.begin_entry(viewer, forecast.reasoning.as_ref().map_or(0, String::len)).await?;
        if is_closed(&mut transaction, &subject).await? {
            return Err(Error::Conflict(format!("idea {idea} has closed, so this forecast is too late")));
        }
        let (entry, statement) =
            log::append(&mut transaction, viewer, &subject, Event::Forecast { forecast, after_own_run }).await?;
        transaction.commit().await?;
        Ok(Stamp { entry, time: statement.time, by: statement.by, by_host: statement.by_host })
    }

    /// Closes the idea if it is open. A later outcome supersedes an earlier one, which stays in view.
    pub async fn record_outcome(&self, viewer: &Viewer, id: i64, mut outcome: NewOutcome) -> Result<IdeaPage> {
        viewer.require(Action::Participate)?;
        checks::outcome(&mut outcome).map_err(Error::Invalid)?;
        let (study, subject) = self.locate(viewer, id).await?;
        let (loaded, outcome) =
            (self.loaded(&study).await?, Outcome { value: outcome.value, scores: Vec::new(), note: outcome.note });
        let idea = loaded.idea(id)?;
        viewer.require(directing(viewer, &study, idea))?;
        if idea.proposal.trial.is_some() {
            return Err(Error::Conflict(format!(
                "idea {id} is code, so the grader records its outcome; close it to have it run"
            )));
        } else if idea.outcomes.len() >= MAX_OUTCOMES {
            return Err(Error::Conflict(format!(
                "an idea may have {MAX_OUTCOMES} outcomes; record only the final value"
            )));
        } else if idea.outcomes.last().is_none_or(|last| last.outcome != outcome) {
            let mut transaction = self.begin_entry(viewer, outcome.note.as_ref().map_or(0, String::len)).await?;
            if !is_closed(&mut transaction, &subject).await? {
                log::append(&mut transaction, viewer, &subject, Event::Close { graded_before: false }).await?;
            }
            log::append(&mut transaction, viewer, &subject, Event::Outcome(outcome)).await?;
            transaction.commit().await?;
        }
        self.idea(viewer, id, None).await
    }
}
