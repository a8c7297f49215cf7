//! Runs and submissions, as each viewer may see them.

use std::time::Duration;

use api::{Failure, Language, Outcome, Run, RunPage, RunQuery, RunSummary, Status, Submission};
use bytes::Bytes;
use sqlx::AssertSqlSafe;
use stats::Metric;
use tokio::time::{Instant, timeout};

use crate::db::{language, name_key, storable};
use crate::queue::{Kind, Record};
use crate::systems::{self, System};
use crate::{Action, Engine, Error, Result, Viewer};

const PAGE: usize = 100;
pub(crate) const LOG_TAIL_BYTES: u64 = 64 << 10;
const POLL: Duration = Duration::from_millis(250);
const MAX_WAIT: Duration = Duration::from_secs(60);

const SELECT_RUNS: &str = "
    SELECT r.id, r.submission_id, r.language, r.repeat, r.job_id, r.system_id, sub.created_at, s.name AS system,
           su.name AS suite, t.name AS task, v.version, v.metric, j.status, j.score, j.record, j.kind, j.file, j.live_log,
           (SELECT COUNT(*) FROM runs o WHERE o.job_id = r.job_id AND o.system_id = r.system_id AND o.language <> r.language) AS twins
    FROM runs r JOIN jobs j ON j.id = r.job_id JOIN systems s ON s.id = r.system_id JOIN submissions sub ON sub.id = r.submission_id
    JOIN task_versions v ON v.id = r.version_id JOIN tasks t ON t.id = v.task_id JOIN suites su ON su.id = t.suite_id";

#[derive(sqlx::FromRow)]
struct RunRow {
    id: i64,
    submission_id: i64,
    language: String,
    repeat: i64,
    job_id: i64,
    system_id: i64,
    created_at: i64,
    system: String,
    suite: String,
    task: String,
    version: i64,
    metric: String,
    status: String,
    score: Option<f64>,
    record: Option<String>,
    kind: String,
    file: String,
    live_log: Option<String>,
    twins: i64,
}

impl RunRow {
    fn record(&self) -> Result<Record> {
        Ok(self.record.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    fn summary(self) -> Result<RunSummary> {
        Ok(RunSummary {
            id: self.id,
            submission: self.submission_id,
            language: language(&self.language)?,
            repeat: self.repeat,
            status: self.status.parse()?,
            score: self.score,
            failure: self.record()?.failure.map(|failure| failure.kind),
            same_code: self.twins > 0,
            submitted_at: self.created_at,
            system: self.system,
            task: self.task,
            metric: self.metric,
        })
    }
}

impl Record {
    /// Cuts away what `viewer` may not see.
    fn redact(&mut self, viewer: &Viewer, system: &System) {
        let owner = viewer.may(Action::Inspect(system));
        let sealed_from = self.sealed_from.filter(|_| !viewer.may(Action::ReadSealedOutput));
        self.log_bytes = sealed_from.unwrap_or(self.log_bytes);
        self.log = self.log.take().filter(|_| owner);
        let Some(failure) = &mut self.failure else { return };
        if !owner {
            *failure = Failure::new(failure.kind, "the details are for the run's owner and the host");
        } else if sealed_from.is_some() {
            failure.message =
                "this task's validation features are secret, so only the host sees messages from after they arrived"
                    .into();
        }
    }

    pub(crate) fn outcome(self, status: Status, score: Option<f64>, metric: Metric, log: Option<String>) -> Outcome {
        let findings = self.failure.iter().filter(|failure| failure.kind.breaks_contract()).cloned().collect();
        let Self { failure, mode, seconds, runtime, .. } = self;
        Outcome { status, score, metric: metric.to_string(), failure, findings, log, mode, seconds, runtime }
    }
}

impl Engine {
    async fn run_row(&self, id: i64) -> Result<(RunRow, System)> {
        let row: Option<RunRow> = sqlx::query_as(AssertSqlSafe(format!("{SELECT_RUNS} WHERE r.id = $1")))
            .bind(id)
            .fetch_optional(&self.db)
            .await?;
        let missing = || Error::not_found(format!("run {id}"));
        let row = row.ok_or_else(missing)?;
        let system = systems::find(&mut *self.db.acquire().await?, &row.system).await?.ok_or_else(missing)?;
        Ok((row, system))
    }

    /// Waits up to `wait` for the run to end.
    pub async fn run(&self, viewer: &Viewer, id: i64, wait: Duration) -> Result<Run> {
        self.wait_for("r.id", id, wait).await?;
        let (row, system) = self.run_row(id).await?;
        let (status, own_language) = (row.status.parse()?, language(&row.language)?);
        let mut record = row.record()?;
        record.redact(viewer, &system);
        let log = match &record.log {
            Some(log) => {
                let tail = self
                    .blobs
                    .get_range(log, record.log_bytes.saturating_sub(LOG_TAIL_BYTES)..record.log_bytes)
                    .await?;
                Some(String::from_utf8_lossy(&tail).into_owned())
            }
            None => viewer.may(Action::Inspect(&system)).then(|| row.live_log.unwrap_or_default()),
        };
        let twins: Vec<String> =
            sqlx::query_scalar("SELECT DISTINCT language FROM runs WHERE job_id = $1 AND system_id = $2")
                .bind(row.job_id)
                .bind(row.system_id)
                .fetch_all(&self.db)
                .await?;
        let is_twin = |other: &Language| *other != own_language && twins.iter().any(|code| code == other.code());
        Ok(Run {
            id,
            submission: row.submission_id,
            suite: row.suite,
            system: row.system,
            task: row.task,
            task_version: row.version,
            language: own_language,
            repeat: row.repeat,
            submitted_at: row.created_at,
            queue_position: if status == Status::Queued {
                Some(self.queue_position(row.job_id).await?.max(1))
            } else {
                None
            },
            same_code_in: Language::ALL.iter().copied().filter(is_twin).collect(),
            reused: row.job_id != id,
            outcome: record.outcome(status, row.score, row.metric.parse()?, log),
        })
    }

    /// The whole log, as far as the viewer may read it.
    pub async fn run_log(&self, viewer: &Viewer, id: i64) -> Result<Bytes> {
        let (row, system) = self.run_row(id).await?;
        viewer.require(Action::Inspect(&system))?;
        let mut record = row.record()?;
        record.redact(viewer, &system);
        match record.log {
            Some(log) => self.blobs.get_range(&log, 0..record.log_bytes).await,
            None => Ok(row.live_log.unwrap_or_default().into()),
        }
    }

    /// The submitted file, with a name for it.
    pub async fn run_file(&self, viewer: &Viewer, id: i64) -> Result<(&'static str, Bytes)> {
        let (row, system) = self.run_row(id).await?;
        viewer.require(Action::Inspect(&system))?;
        let name = if row.kind.parse::<Kind>()? == Kind::Code { "solution.py" } else { "predictions.csv" };
        Ok((name, self.blobs.get(&row.file).await?))
    }

    /// The submitted file, if it is code and the viewer may see it.
    pub async fn run_code(&self, viewer: &Viewer, id: i64) -> Result<Option<String>> {
        let (row, system) = self.run_row(id).await?;
        if row.kind.parse::<Kind>()? != Kind::Code || !viewer.may(Action::Inspect(&system)) {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&self.blobs.get(&row.file).await?).into_owned()))
    }

    pub async fn runs(&self, query: &RunQuery) -> Result<RunPage> {
        let filters = [
            ("su.name", query.suite.as_deref().map(storable)),
            ("s.name_key", query.system.as_deref().map(name_key)),
            ("t.name", query.task.as_deref().map(storable)),
            ("r.language", query.language.map(|language| language.code().into())),
        ];
        let (columns, values): (Vec<_>, Vec<_>) =
            filters.into_iter().filter_map(|(column, value)| Some((column, value?))).unzip();
        let conditions: String =
            columns.iter().zip(2..).map(|(column, place)| format!(" AND {column} = ${place}")).collect();
        let sql = format!("{SELECT_RUNS} WHERE r.id < $1{conditions} ORDER BY r.id DESC LIMIT {}", PAGE + 1);
        let select = sqlx::query_as(AssertSqlSafe(sql)).bind(query.before.unwrap_or(i64::MAX));
        let rows: Vec<RunRow> =
            values.into_iter().fold(select, |select, value| select.bind(value)).fetch_all(&self.db).await?;
        let next = (rows.len() > PAGE).then(|| rows[PAGE - 1].id);
        Ok(RunPage { runs: rows.into_iter().take(PAGE).map(RunRow::summary).collect::<Result<_>>()?, next })
    }

    /// Waits up to `wait` for all its runs to end.
    pub async fn submission(&self, viewer: &Viewer, id: i64, wait: Duration) -> Result<Submission> {
        self.wait_for("r.submission_id", id, wait).await?;
        let sql = format!("{SELECT_RUNS} WHERE r.submission_id = $1 ORDER BY r.id");
        let rows: Vec<RunRow> = sqlx::query_as(AssertSqlSafe(sql)).bind(id).fetch_all(&self.db).await?;
        let first = rows.first().ok_or_else(|| Error::not_found(format!("submission {id}")))?;
        let ignored: String =
            sqlx::query_scalar("SELECT ignored FROM submissions WHERE id = $1").bind(id).fetch_one(&self.db).await?;
        let system = systems::find(&mut *self.db.acquire().await?, &first.system).await?;
        let owner = system.is_some_and(|system| viewer.may(Action::Inspect(&system)));
        Ok(Submission {
            id,
            suite: first.suite.clone(),
            system: first.system.clone(),
            ignored: if owner { serde_json::from_str(&ignored)? } else { Vec::new() },
            runs: rows.into_iter().map(RunRow::summary).collect::<Result<_>>()?,
        })
    }

    async fn wait_for(&self, column: &'static str, id: i64, wait: Duration) -> Result<()> {
        let deadline = Instant::now() + wait.min(MAX_WAIT);
        let mut changes = self.changes.subscribe();
        while Instant::now() < deadline {
            let sql = format!(
                "SELECT r.id FROM runs r JOIN jobs j ON j.id = r.job_id WHERE {column} = $1 AND j.status IN ('queued', 'running') LIMIT 1"
            );
            if sqlx::query(AssertSqlSafe(sql)).bind(id).fetch_optional(&self.db).await?.is_none() {
                break;
            }
            timeout(POLL, changes.changed()).await.ok();
        }
        Ok(())
    }
}
