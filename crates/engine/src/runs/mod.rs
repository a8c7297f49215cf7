//! Runs and submissions, as each viewer may see them.

mod control;
mod record;

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use api::{Failure, Finding, Language, Outcome, Run, RunPage, RunQuery, RunSummary, Status, Submission, Transcript};
use bytes::Bytes;
use sqlx::AssertSqlSafe;
use stats::Metric;
use tokio::time::{Instant, timeout};

pub(crate) use record::{NewRun, NewSubmission};

use crate::db::{id_list, language, name_key, storable};
use crate::queue::{Kind, Record, from_bits};
use crate::systems::{self, System};
use crate::{Action, Engine, Error, Result, Viewer};

const PAGE: usize = 100;
pub(crate) const LOG_TAIL_BYTES: u64 = 64 << 10;
const POLL: Duration = Duration::from_millis(250);
const MAX_WAIT: Duration = Duration::from_secs(60);

const SELECT_RUNS: &str = "
    SELECT r.id, r.submission_id, r.language, r.repeat, r.job_id, r.system_id, r.status, r.score, r.doubt,
           (SELECT MAX(revision) FROM statements WHERE task_id = t.id AND language = r.language) AS current_revision,
           r.revision, r.version_id, r.transcript, sub.created_at, sub.published,
           s.name AS system, su.id AS suite_id, su.name AS suite, su.repeats, t.name AS task, v.version, v.metric,
           CASE WHEN r.cancelled = 0 THEN j.record END AS record, j.kind, j.file, j.needs, j.rerun, j.live_log,
           (SELECT COUNT(*) FROM runs o
           WHERE o.job_id = r.job_id AND o.system_id = r.system_id AND o.language <> r.language) AS twins
    FROM run_states r JOIN jobs j ON j.id = r.job_id JOIN systems s ON s.id = r.system_id
    JOIN submissions sub ON sub.id = r.submission_id
    JOIN task_versions v ON v.id = r.version_id JOIN tasks t ON t.id = v.task_id JOIN suites su ON su.id = t.suite_id";

#[derive(Clone, Copy)]
pub enum Target {
    Run(i64),
    Submission(i64),
}

impl Target {
    fn condition(self) -> String {
        match self {
            Self::Run(id) => format!("r.id = {id}"),
            Self::Submission(id) => format!("r.submission_id = {id}"),
        }
    }

    fn missing(self) -> Error {
        match self {
            Self::Run(id) => Error::not_found(format!("run {id}")),
            Self::Submission(id) => Error::not_found(format!("submission {id}")),
        }
    }
}

#[derive(sqlx::FromRow)]
struct RunRow {
    id: i64,
    submission_id: i64,
    language: String,
    repeat: i64,
    job_id: i64,
    system_id: i64,
    status: String,
    score: Option<f64>,
    doubt: i64,
    version_id: i64,
    transcript: Option<String>,
    created_at: i64,
    published: i64,
    system: String,
    suite_id: i64,
    suite: String,
    repeats: i64,
    task: String,
    version: i64,
    metric: String,
    record: Option<String>,
    kind: String,
    file: String,
    needs: i64,
    rerun: i64,
    live_log: Option<String>,
    twins: i64,
    revision: Option<i64>,
    current_revision: Option<i64>,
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
            flagged: self.doubt > 0 && self.record.is_some(),
            task_version: self.version,
            same_code: self.twins > 0,
            statement_changed: self.revision.is_some() && self.revision < self.current_revision,
            submitted_at: self.created_at,
            system: self.system,
            task: self.task,
            metric: self.metric,
        })
    }
}

/// The runs of one submission that a target names and the viewer may see: at least one.
struct Found {
    rows: Vec<RunRow>,
    system: System,
}

impl Found {
    fn inspect(&self) -> Action<'_> {
        Action::Inspect { system: &self.system, published: self.rows[0].published == 1 }
    }

    /// The first run's record, less what `viewer` may not see.
    fn record_for(&self, viewer: &Viewer) -> Result<Record> {
        let mut record = self.rows[0].record()?;
        let sealed_from = record.sealed_from.filter(|_| !viewer.may(Action::ReadSealedOutput));
        // A solution could spell out hidden features by how long it sleeps.
        record.seconds = record.seconds.filter(|_| sealed_from.is_none());
        if !viewer.may(self.inspect()) {
            (record.log, record.refusals) = (None, Vec::new());
            record.failure = record
                .failure
                .map(|failure| Failure::new(failure.kind, "the details are for the run's owner and the host"));
            let kinds: BTreeSet<_> = record.findings.iter().map(|finding| finding.kind).collect();
            record.findings = kinds.into_iter().map(|kind| Finding::new(kind, None, "")).collect();
        } else if let Some(end) = sealed_from {
            (record.log_bytes, record.refusals) = (end, Vec::new());
            let message = "this task has secret data, so only the host sees messages from after it arrived. \
                To see the error, try the file with `sealbench grade`";
            record.failure = record.failure.map(|failure| Failure { message: message.into(), ..failure });
        }
        Ok(record)
    }
}

impl Record {
    pub(crate) fn outcome(self, status: Status, score: Option<f64>, metric: Metric, log: Option<String>) -> Outcome {
        let flags: BTreeSet<_> =
            self.findings.iter().map(|finding| finding.kind).filter(|kind| kind.flags_run()).collect();
        let Self { failure, fold_scores, findings, probe, mode, seconds, runtime, sandbox, gpu, refusals, .. } = self;
        Outcome {
            status,
            score,
            metric: metric.to_string(),
            failure,
            fold_scores,
            findings,
            flags: flags.into_iter().collect(),
            probe,
            log,
            mode,
            seconds,
            runtime,
            sandbox,
            gpu,
            refusals,
        }
    }
}

impl Engine {
    async fn select_runs(&self, viewer: &Viewer) -> Result<String> {
        Ok(format!("{SELECT_RUNS} WHERE t.id NOT IN {}", id_list(self.hidden_tasks(viewer).await?)))
    }

    async fn find(&self, viewer: &Viewer, target: Target) -> Result<Found> {
        let sql = format!("{} AND {} ORDER BY r.id", self.select_runs(viewer).await?, target.condition());
        let rows: Vec<RunRow> = sqlx::query_as(AssertSqlSafe(sql)).fetch_all(&self.db).await?;
        let name = &rows.first().ok_or_else(|| target.missing())?.system;
        let system = systems::find(&mut *self.db.acquire().await?, name).await?.ok_or_else(|| target.missing())?;
        Ok(Found { rows, system })
    }

    /// Waits up to `wait` for the run to end.
    pub async fn run(&self, viewer: &Viewer, id: i64, wait: Duration) -> Result<Run> {
        self.wait_for(Target::Run(id), wait).await?;
        let mut found = self.find(viewer, Target::Run(id)).await?;
        let (record, controls, may_inspect) =
            (found.record_for(viewer)?, found.controls(viewer), viewer.may(found.inspect()));
        let row = found.rows.remove(0);
        let (status, own_language) = (row.status.parse()?, language(&row.language)?);
        let log = match &record.log {
            Some(log) => {
                let tail = self
                    .blobs
                    .get_range(log, record.log_bytes.saturating_sub(LOG_TAIL_BYTES)..record.log_bytes)
                    .await?;
                Some(String::from_utf8_lossy(&tail).into_owned())
            }
            None => may_inspect.then(|| row.live_log.unwrap_or_default()),
        };
        let twins = sqlx::query_scalar("SELECT DISTINCT language FROM runs WHERE job_id = $1 AND system_id = $2");
        let twins: Vec<String> = twins.bind(row.job_id).bind(row.system_id).fetch_all(&self.db).await?;
        let is_twin = |other: &Language| *other != own_language && twins.iter().any(|code| code == other.code());
        let (queue_position, held_up) = match status {
            Status::Queued => {
                (Some(self.queue_position(row.job_id).await?), self.queue().await?.holds_up(from_bits(row.needs)))
            }
            _ => (None, None),
        };
        let mut outcome = record.outcome(status, row.score, row.metric.parse()?, log);
        self.flag_if_too_good(row.version_id, &mut outcome).await?;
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
            queue_position,
            held_up: held_up.map(str::to_owned),
            published: row.published == 1,
            controls,
            same_code_in: Language::ALL.iter().copied().filter(is_twin).collect(),
            reused: row.job_id != id,
            has_transcript: may_inspect && row.transcript.is_some(),
            statement_revision: row.revision,
            statement_changed: row.revision.is_some() && row.revision < row.current_revision,
            outcome,
        })
    }

    /// The whole log, as far as the viewer may read it.
    pub async fn run_log(&self, viewer: &Viewer, id: i64) -> Result<Bytes> {
        let found = self.find(viewer, Target::Run(id)).await?;
        viewer.require(found.inspect())?;
        match found.record_for(viewer)? {
            Record { log: Some(log), log_bytes, .. } => self.blobs.get_range(&log, 0..log_bytes).await,
            _ => Ok(found.rows[0].live_log.clone().unwrap_or_default().into()),
        }
    }

    /// The submitted file, with a name for it.
    pub async fn run_file(&self, viewer: &Viewer, id: i64) -> Result<(&'static str, Bytes)> {
        let found = self.find(viewer, Target::Run(id)).await?;
        viewer.require(found.inspect())?;
        let name = if found.rows[0].kind.parse::<Kind>()? == Kind::Code { "solution.py" } else { "predictions.csv" };
        Ok((name, self.blobs.get(&found.rows[0].file).await?))
    }

    pub async fn run_transcript(&self, viewer: &Viewer, id: i64) -> Result<Transcript> {
        let found = self.find(viewer, Target::Run(id)).await?;
        viewer.require(found.inspect())?;
        let blob =
            found.rows[0].transcript.as_ref().ok_or_else(|| Error::not_found(format!("transcript of run {id}")))?;
        Ok(serde_json::from_slice(&self.blobs.get(blob).await?)?)
    }

    /// The submitted file, if it is code and the viewer may see it.
    pub async fn run_code(&self, viewer: &Viewer, id: i64) -> Result<Option<String>> {
        let found = self.find(viewer, Target::Run(id)).await?;
        if found.rows[0].kind.parse::<Kind>()? != Kind::Code || !viewer.may(found.inspect()) {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&self.blobs.get(&found.rows[0].file).await?).into_owned()))
    }

    pub async fn runs(&self, viewer: &Viewer, query: &RunQuery) -> Result<RunPage> {
        let filters = [
            ("su.name", query.suite.as_deref().map(storable)),
            ("s.name_key", query.system.as_deref().map(name_key)),
            ("t.name", query.task.as_deref().map(storable)),
            ("r.language", query.language.map(|language| language.code().into())),
        ];
        let (columns, values): (Vec<_>, Vec<_>) =
            filters.into_iter().filter_map(|(column, value)| Some((column, value?))).unzip();
        let mut conditions: String =
            columns.iter().zip(2..).map(|(column, place)| format!(" AND {column} = ${place}")).collect();
        if query.waiting == Some(true) {
            conditions += " AND r.cancelled = 0 AND j.status IN ('queued', 'running')";
        }
        let sql = format!(
            "{} AND r.id < $1{conditions} ORDER BY r.id DESC LIMIT {}",
            self.select_runs(viewer).await?,
            PAGE + 1
        );
        let select = sqlx::query_as(AssertSqlSafe(sql)).bind(query.before.unwrap_or(i64::MAX));
        let rows: Vec<RunRow> =
            values.into_iter().fold(select, |select, value| select.bind(value)).fetch_all(&self.db).await?;
        let next = (rows.len() > PAGE).then(|| rows[PAGE - 1].id);
        Ok(RunPage { runs: rows.into_iter().take(PAGE).map(RunRow::summary).collect::<Result<_>>()?, next })
    }

    /// Waits up to `wait` for all its runs to end.
    pub async fn submission(&self, viewer: &Viewer, id: i64, wait: Duration) -> Result<Submission> {
        self.wait_for(Target::Submission(id), wait).await?;
        let found = self.find(viewer, Target::Submission(id)).await?;
        let ignored: String =
            sqlx::query_scalar("SELECT ignored FROM submissions WHERE id = $1").bind(id).fetch_one(&self.db).await?;
        let (first, cells) =
            (&found.rows[0], found.rows.iter().map(|row| (&row.task, &row.language)).collect::<HashSet<_>>().len());
        Ok(Submission {
            id,
            suite: first.suite.clone(),
            system: first.system.clone(),
            ignored: if viewer.may(Action::Manage(&found.system)) {
                serde_json::from_str(&ignored)?
            } else {
                Vec::new()
            },
            missing_repeats: cells * first.repeats as usize - found.rows.len(),
            controls: found.controls(viewer),
            runs: found.rows.into_iter().map(RunRow::summary).collect::<Result<_>>()?,
        })
    }

    async fn wait_for(&self, target: Target, wait: Duration) -> Result<()> {
        let deadline = Instant::now() + wait.min(MAX_WAIT);
        let mut changes = self.changes.subscribe();
        while Instant::now() < deadline {
            let sql = format!(
                "SELECT r.id FROM run_states r WHERE {} AND r.status IN ('queued', 'running') LIMIT 1",
                target.condition()
            );
            if sqlx::query(AssertSqlSafe(sql)).fetch_optional(&self.db).await?.is_none() {
                break;
            }
            timeout(POLL, changes.changed()).await.ok();
        }
        Ok(())
    }
}
