//! Closing an idea queues its runs in the same transaction, so none can start before the close.

use std::collections::HashMap;

use api::Labels;
use api::forecasts::{IdeaPage, Outcome, Proposal};
use api::log::Event;
use sqlx::AnyConnection;

use super::entries::is_closed;
use super::reading::directing;
use crate::blobs::hash;
use crate::db::reserve_ids;
use crate::log::{self, Subject};
use crate::queue::{Allowance, Priority, Share, Work};
use crate::{Action, Engine, Result, Viewer};

/// What a close needs, fetched before its transaction.
#[derive(Default)]
pub(super) struct Closing {
    essence: Option<String>,
    work: Vec<Work>,
    allowance: Option<Allowance>,
}

impl Closing {
    pub async fn close(mut self, transaction: &mut AnyConnection, viewer: &Viewer, subject: &Subject) -> Result<()> {
        let earlier = sqlx::query(
            "SELECT j.id FROM jobs j JOIN task_versions v ON v.id = j.version_id
             WHERE (j.file = $1 OR j.essence = $2) AND v.task_id = $3
             AND (j.status <> 'cancelled' OR j.attempts > 0) LIMIT 1",
        );
        let file = self.work.first().map(|work| work.file.clone());
        let graded_before =
            earlier.bind(file).bind(self.essence).bind(subject.task).fetch_optional(&mut *transaction).await?.is_some();
        log::append(transaction, viewer, subject, Event::Close { graded_before }).await?;
        // So that it shares no job that began before.
        self.work.iter_mut().for_each(|work| work.key = hash(format!("{:?} {}", subject.idea, work.key).as_bytes()));
        if let Some(allowance) = self.allowance.filter(|_| !self.work.is_empty()) {
            allowance.check(transaction, &Vec::from_iter(&self.work), 0).await?;
        }
        let mut share = Share::new(viewer.user().map_or(0, |user| user.id), Priority::Submission);
        for (work, id) in self.work.iter().zip(reserve_ids(transaction, "runs", self.work.len()).await?..) {
            let job = share.enqueue(transaction, work, id).await?;
            let insert = sqlx::query("INSERT INTO trials (job_id, idea_id) VALUES ($1, $2)");
            insert.bind(job).bind(subject.idea).execute(&mut *transaction).await?;
        }
        Ok(())
    }
}

/// Records the outcome, if all the idea's runs have ended.
pub(crate) async fn conclude(transaction: &mut AnyConnection, subject: &Subject) -> Result<()> {
    let runs = "SELECT j.status, j.score, j.failure FROM trials t JOIN jobs j ON j.id = t.job_id WHERE t.idea_id = $1 ORDER BY j.seed";
    let runs: Vec<(String, Option<f64>, Option<String>)> =
        sqlx::query_as(runs).bind(subject.idea).fetch_all(&mut *transaction).await?;
    if runs.iter().all(|(status, ..)| status == "scored" || status == "failed") {
        let note = runs.iter().find_map(|(.., failure)| Some(format!("A run failed: {}.", failure.as_ref()?)));
        let scores = Vec::from_iter(runs.iter().filter_map(|run| run.1));
        let value = stats::describe::mean(scores.iter().copied()).filter(|_| note.is_none());
        log::append(transaction, &Viewer::Operator, subject, Event::Outcome(Outcome { value, scores, note })).await?;
    }
    Ok(())
}

impl Engine {
    pub(super) async fn closing(&self, viewer: &Viewer, proposal: &Proposal) -> Result<Closing> {
        let Some(trial) = &proposal.trial else { return Ok(Closing::default()) };
        let (work, labels) = self.work_of(trial).await?;
        let sealed = (labels == Labels::Sealed).then(|| (trial.version, proposal.task.clone().unwrap_or_default()));
        Ok(Closing {
            essence: Some(trial.essence.clone()),
            work,
            allowance: self.allowance(viewer, HashMap::from_iter(sealed)).await?,
        })
    }

    /// On a closed idea it only queues again the runs that the platform gave up.
    pub async fn close_idea(&self, viewer: &Viewer, id: i64) -> Result<IdeaPage> {
        viewer.require(Action::Participate)?;
        let (study, subject) = self.locate(viewer, id).await?;
        let loaded = self.loaded(&study).await?;
        viewer.require(directing(viewer, &study, loaded.idea(id)?))?;
        let closing = self.closing(viewer, &loaded.idea(id)?.proposal).await?;
        let mut transaction = self.begin_entry(viewer, 0).await?;
        if is_closed(&mut transaction, &subject).await? {
            let again = "UPDATE jobs SET status = 'queued', attempts = 0, lease_until = 0
                         WHERE status = 'error' AND id IN (SELECT job_id FROM trials WHERE idea_id = $1)";
            sqlx::query(again).bind(id).execute(&mut *transaction).await?;
        } else {
            closing.close(&mut transaction, viewer, &subject).await?;
        }
        transaction.commit().await?;
        self.changes.send_replace(());
        self.idea(viewer, id, None).await
    }
}
