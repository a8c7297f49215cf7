//! The queue is the `jobs` table. `docs/grading.md` gives its states.

use api::{Failure, FailureKind, Mode, Runtime, SiteStatus, Status};
use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;

use crate::blobs::hash;
use crate::db::{now, storable};
use crate::{Engine, Result};

const LEASE_SECONDS: i64 = 20;
const MAX_ATTEMPTS: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Code,
    Predictions,
}

#[derive(Clone, Copy)]
pub enum Priority {
    Submission,
    Reference,
}

/// All that decides a result, but for the runtime.
#[derive(Clone, Debug)]
pub struct Work {
    pub version: i64,
    pub kind: Kind,
    pub file: String,
    pub seed: i64,
}

impl Work {
    pub fn new(version: i64, kind: Kind, file: String, repeat: i64) -> Self {
        Self { version, kind, file, seed: if kind == Kind::Code { repeat } else { 0 } }
    }

    /// Equal for identical work.
    pub fn key(&self) -> String {
        let Self { version, kind, file, seed } = self;
        hash(format!("{version} {kind} {file} {seed} {}", sandbox::Python::id()).as_bytes())
    }
}

pub struct Job {
    pub id: i64,
    pub work: Work,
    lease: String,
}

/// How a job ended, beside its score. Stored as JSON.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub failure: Option<Failure>,
    pub mode: Option<Mode>,
    pub seconds: Option<f64>,
    pub runtime: Option<Runtime>,
    pub log: Option<String>,
    pub log_bytes: u64,
    /// Where in the log hidden features arrived.
    pub sealed_from: Option<u64>,
}

/// The job for `work`, which takes `fresh_id` if it is new. One that the platform gave up on is queued again.
pub async fn enqueue(transaction: &mut AnyConnection, work: &Work, priority: Priority, fresh_id: i64) -> Result<i64> {
    Ok(sqlx::query_scalar(
        "INSERT INTO jobs (id, work, version_id, kind, file, seed, priority, status, attempts, created_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, 'queued', 0, $8)
         ON CONFLICT (work) DO UPDATE SET
             priority = CASE WHEN $7 < jobs.priority THEN $7 ELSE jobs.priority END,
             attempts = CASE WHEN jobs.status = 'error' THEN 0 ELSE jobs.attempts END,
             record = CASE WHEN jobs.status = 'error' THEN NULL ELSE jobs.record END,
             status = CASE WHEN jobs.status = 'error' THEN 'queued' ELSE jobs.status END
         RETURNING id",
    )
    .bind(fresh_id)
    .bind(work.key())
    .bind(work.version)
    .bind(work.kind.to_string())
    .bind(&work.file)
    .bind(work.seed)
    .bind(priority as i64)
    .bind(now())
    .fetch_one(transaction)
    .await?)
}

impl Engine {
    /// Leases the next job: of any submission, or only of the given one.
    pub(crate) async fn claim(&self, submission: Option<i64>) -> Result<Option<Job>> {
        loop {
            let next = match submission {
                None => sqlx::query_as(
                    "SELECT id, version_id, kind, file, seed FROM jobs WHERE status = 'queued' ORDER BY priority, id LIMIT 1",
                ),
                Some(submission) => sqlx::query_as(
                    "SELECT j.id, j.version_id, j.kind, j.file, j.seed FROM runs r JOIN jobs j ON j.id = r.job_id
                     WHERE r.submission_id = $1 AND j.status = 'queued' ORDER BY r.id LIMIT 1",
                )
                .bind(submission),
            };
            let next: Option<(i64, i64, String, String, i64)> = next.fetch_optional(&self.db).await?;
            let Some((id, version, kind, file, seed)) = next else { return Ok(None) };
            let job = Job {
                id,
                work: Work { version, kind: kind.parse()?, file, seed },
                lease: hex::encode(rand::random::<[u8; 16]>()),
            };
            let taken = sqlx::query(
                "UPDATE jobs SET status = 'running', attempts = attempts + 1, lease = $1, lease_until = $2, live_log = NULL
                 WHERE id = $3 AND status = 'queued'",
            )
            .bind(&job.lease)
            .bind(now() + LEASE_SECONDS)
            .bind(id)
            .execute(&self.db)
            .await?;
            if taken.rows_affected() == 1 {
                return Ok(Some(job));
            }
        }
    }

    /// Extends the lease. False if the job has been given to another worker.
    pub(crate) async fn heartbeat(&self, job: &Job, log: &str) -> Result<bool> {
        let held = sqlx::query("UPDATE jobs SET lease_until = $1, live_log = $2 WHERE id = $3 AND lease = $4")
            .bind(now() + LEASE_SECONDS)
            .bind(storable(log))
            .bind(job.id)
            .bind(&job.lease)
            .execute(&self.db)
            .await?;
        Ok(held.rows_affected() == 1)
    }

    pub(crate) async fn finish(&self, job: &Job, score: Option<f64>, record: &Record) -> Result<()> {
        self.settle(job.id, &job.lease, if score.is_some() { Status::Scored } else { Status::Failed }, score, record)
            .await
    }

    /// Hands a job back without counting the attempt.
    pub(crate) async fn release(&self, job: &Job) -> Result<()> {
        sqlx::query(
            "UPDATE jobs SET status = 'queued', attempts = attempts - 1, lease = NULL WHERE id = $1 AND lease = $2",
        )
        .bind(job.id)
        .bind(&job.lease)
        .execute(&self.db)
        .await?;
        Ok(())
    }

    pub(crate) async fn fault(&self, job: &Job) -> Result<()> {
        self.retry(job.id, &job.lease).await
    }

    /// Takes back the jobs of workers that have gone silent.
    pub(crate) async fn reclaim_expired(&self) -> Result<()> {
        let expired: Vec<(i64, String)> =
            sqlx::query_as("SELECT id, lease FROM jobs WHERE status = 'running' AND lease_until < $1")
                .bind(now())
                .fetch_all(&self.db)
                .await?;
        for (id, lease) in expired {
            self.retry(id, &lease).await?;
        }
        Ok(())
    }

    async fn retry(&self, id: i64, lease: &str) -> Result<()> {
        let queued = sqlx::query(
            "UPDATE jobs SET status = 'queued', lease = NULL WHERE id = $1 AND lease = $2 AND attempts < $3",
        )
        .bind(id)
        .bind(lease)
        .bind(MAX_ATTEMPTS)
        .execute(&self.db)
        .await?;
        if queued.rows_affected() == 1 {
            return Ok(());
        }
        let message = format!(
            "the site failed {MAX_ATTEMPTS} times to grade this, through no fault of the submission; submit it again to retry"
        );
        let record = Record { failure: Some(Failure::new(FailureKind::Platform, message)), ..Record::default() };
        self.settle(id, lease, Status::Error, None, &record).await
    }

    /// Does nothing unless the lease still holds, so that no job ends twice.
    async fn settle(&self, id: i64, lease: &str, status: Status, score: Option<f64>, record: &Record) -> Result<()> {
        let mut transaction = self.db.begin().await?;
        // The suite's row first, as a submission locks it, so that the two cannot deadlock.
        sqlx::query(
            "UPDATE suites SET revision = revision + 1 WHERE id =
             (SELECT t.suite_id FROM jobs j JOIN task_versions v ON v.id = j.version_id JOIN tasks t ON t.id = v.task_id WHERE j.id = $1)",
        )
        .bind(id)
        .execute(&mut *transaction)
        .await?;
        sqlx::query("UPDATE jobs SET status = $1, score = $2, record = $3, finished_at = $4, lease = NULL, live_log = NULL WHERE id = $5 AND lease = $6")
            .bind(status.to_string())
            .bind(score)
            .bind(serde_json::to_string(record)?)
            .bind(now())
            .bind(id)
            .bind(lease)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        self.changes.send_replace(());
        Ok(())
    }

    /// 1 for the job that is next.
    pub(crate) async fn queue_position(&self, job: i64) -> Result<i64> {
        Ok(sqlx::query_scalar(
            "SELECT COUNT(*) FROM jobs own JOIN jobs other ON other.status = 'queued'
             AND (other.priority < own.priority OR (other.priority = own.priority AND other.id <= own.id)) WHERE own.id = $1",
        )
        .bind(job)
        .fetch_one(&self.db)
        .await?)
    }

    pub async fn status(&self) -> Result<SiteStatus> {
        // Read first: set-up queues its runs before it reports that it is done.
        let setup = self.setup.borrow().clone();
        let (waiting, finished) = sqlx::query_as(
            "SELECT waiting, (SELECT COUNT(*) FROM jobs WHERE finished_at >= since)
             FROM (SELECT COUNT(*) AS waiting, MIN(created_at) AS since FROM jobs WHERE status IN ('queued', 'running')) AS unfinished",
        )
        .fetch_one(&self.db)
        .await?;
        Ok(SiteStatus { waiting, finished, ..setup })
    }
}
