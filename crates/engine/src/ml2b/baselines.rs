//! What a suite's ratios are taken against: the reference, a host's system, AutoGluon, or imported scores.

use api::Origin;
use api::ml2b::{Baseline, BaselineSource, NewBaseline};
use api::{FindingKind, Outcome};
use tracks::ml2b::baselines::read_scores;
use tracks::ml2b::cells;
use tracks::ml2b::solutions::Reference;

use super::board::counted_task;
use super::catalog::{StoredTask, SuiteRow};
use crate::db::{name_key, revise_suite};
use crate::{Action, Engine, Error, Result, Viewer, systems};

impl Engine {
    /// The default one first. Imported ones have their scores on `tasks`.
    pub(super) async fn stored_baselines(
        &self,
        suite: &SuiteRow,
        tasks: &[StoredTask],
    ) -> Result<Vec<cells::Baseline>> {
        let added = sqlx::query_as("SELECT name, origin FROM baselines WHERE suite_id = $1 ORDER BY name");
        let added: Vec<(String, String)> = added.bind(suite.id).fetch_all(&self.db).await?;
        let scores: Vec<(i64, String, f64)> = sqlx::query_as(
            "SELECT b.version_id, b.name, b.score FROM baseline_scores b JOIN task_versions v ON v.id = b.version_id
             JOIN tasks t ON t.id = v.task_id WHERE t.suite_id = $1",
        )
        .bind(suite.id)
        .fetch_all(&self.db)
        .await?;
        let mut all = Vec::new();
        for (name, origin) in [(Reference::BASELINE.name().into(), Origin::Graded.to_string())].into_iter().chain(added)
        {
            let score = |task: &StoredTask| {
                scores.iter().find(|row| row.0 == task.version_id && row.1 == name).map(|row| row.2)
            };
            all.push(cells::Baseline { scores: tasks.iter().map(score).collect(), origin: origin.parse()?, name });
        }
        all.sort_by_key(|baseline| suite.baseline.as_ref() != Some(&baseline.name));
        Ok(all)
    }

    /// Queues each of the suite's reference baselines wherever it has not run.
    pub(crate) async fn queue_baselines(&self, suite: &str) -> Result<()> {
        let listed = self.stored_baselines(&self.suite_row(suite).await?, &[]).await?;
        for reference in [Reference::BASELINE, Reference::Autogluon] {
            if listed.iter().any(|baseline| baseline.name == reference.name()) {
                self.submit_reference(suite, reference).await?;
            }
        }
        Ok(())
    }

    /// Safe to repeat. Scores under a name that is already there replace its earlier ones. Lists all the suite's.
    pub async fn add_baseline(&self, viewer: &Viewer, suite: &str, new: NewBaseline) -> Result<Vec<Baseline>> {
        viewer.require(Action::Administer)?;
        let row = self.suite_row(suite).await?;
        let (tasks, listed) = (self.stored_tasks(viewer, &row).await?, self.stored_baselines(&row, &[]).await?);
        let listed = |name: &str| listed.iter().find(|baseline| name_key(&baseline.name) == name_key(name));
        let (name, origin, scores) = match new.source {
            BaselineSource::Autogluon => (Reference::Autogluon.name().into(), Origin::Graded, None),
            BaselineSource::Named(name) => match listed(&name) {
                Some(baseline) => (baseline.name.clone(), baseline.origin, None),
                None => (self.host_run_system(&row, &name).await?, Origin::Graded, None),
            },
            BaselineSource::Scores { name, csv } => {
                let is_system =
                    systems::check(&mut *self.db.acquire().await?, systems::Submitter::Viewer(viewer), &name)
                        .await?
                        .is_some();
                if is_system {
                    return Err(Error::Conflict(format!("{name} is a system; give the scores another name")));
                }
                let counted: Vec<_> = tasks.iter().map(|task| counted_task(task, None)).collect();
                let scores = read_scores(csv.as_bytes(), &counted).map_err(Error::Invalid)?;
                (
                    listed(&name).map_or(name.trim().into(), |baseline| baseline.name.clone()),
                    Origin::Imported,
                    Some(scores),
                )
            }
        };
        let mut transaction = self.db.begin().await?;
        revise_suite(&mut transaction, row.id).await?;
        if name != Reference::BASELINE.name() {
            let insert = sqlx::query(
                "INSERT INTO baselines (suite_id, name, origin) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            );
            insert.bind(row.id).bind(&name).bind(origin.to_string()).execute(&mut *transaction).await?;
        }
        for task in tasks.iter().filter(|_| scores.is_some()) {
            let delete = sqlx::query("DELETE FROM baseline_scores WHERE version_id = $1 AND name = $2");
            delete.bind(task.version_id).bind(&name).execute(&mut *transaction).await?;
        }
        for (task, score) in scores.unwrap_or_default() {
            let insert = sqlx::query("INSERT INTO baseline_scores (version_id, name, score) VALUES ($1, $2, $3)");
            insert.bind(tasks[task].version_id).bind(&name).bind(score).execute(&mut *transaction).await?;
        }
        if new.make_default {
            sqlx::query("UPDATE suites SET baseline = $1 WHERE id = $2")
                .bind(&name)
                .bind(row.id)
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await?;
        self.queue_baselines(suite).await?;
        self.baselines(viewer, suite).await
    }

    /// A member's system will not do, since its owner could then move everyone's figures.
    async fn host_run_system(&self, suite: &SuiteRow, name: &str) -> Result<String> {
        let found = sqlx::query_scalar(
            "SELECT s.name FROM systems s WHERE s.name_key = $1 AND s.host_run = 1
             AND EXISTS (SELECT 1 FROM submissions WHERE system_id = s.id AND suite_id = $2)",
        );
        let found = found.bind(name_key(name)).bind(suite.id).fetch_optional(&self.db).await?;
        found.ok_or_else(|| {
            Error::invalid(format!(
                "{name:?} is neither a baseline of {} nor a system that the host has submitted to it",
                suite.name
            ))
        })
    }

    pub(crate) async fn flag_if_too_good(&self, version: i64, outcome: &mut Outcome) -> Result<()> {
        let Some(score) = outcome.score else { return Ok(()) };
        let reference: Option<Option<f64>> = sqlx::query_scalar(
            "SELECT r.score FROM systems s JOIN run_states r ON r.system_id = s.id WHERE s.name_key = $1
             AND r.version_id = $2 AND r.repeat = 1 AND r.status IN ('scored', 'failed') ORDER BY r.id DESC LIMIT 1",
        )
        .bind(Reference::BASELINE.name())
        .bind(version)
        .fetch_optional(&self.db)
        .await?;
        let Some(reference) = reference.flatten() else { return Ok(()) };
        let is_too_good = self.spec(version).await?.counted().is_too_good(score, reference);
        outcome.flags.extend(is_too_good.then_some(FindingKind::TooGood));
        Ok(())
    }
}
