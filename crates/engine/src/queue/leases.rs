//! A worker holds a job by a lease. Every change that it makes names the lease, so no job ends twice.

use api::{Equipment, Failure, FailureKind, Status};
use sqlx::AssertSqlSafe;
use tracks::ml2b::cells::Doubt;

use super::overview::PAUSED;
use super::{Record, Work, from_bits, to_bits};
use crate::db::{id_list, now, revise_suite, storable};
use crate::{Engine, Result};

const LEASE_SECONDS: i64 = 20;
const MAX_ATTEMPTS: i64 = 3;
const RETRY_AFTER_SECONDS: i64 = 15;

pub(crate) struct Job {
    pub id: i64,
    pub work: Work,
    lease: String,
}

/// The jobs that some workers take.
pub enum Scope {
    All,
    Submission(i64),
    Ideas(Vec<i64>),
    Versions(Vec<i64>),
}

#[derive(sqlx::FromRow)]
struct JobRow {
    id: i64,
    version: i64,
    kind: String,
    file: String,
    seed: i64,
    runtime: String,
    needs: i64,
    key: String,
}

impl Engine {
    /// Leases the next job in `scope` that this worker can do.
    pub(crate) async fn claim(&self, scope: &Scope, has: Equipment) -> Result<Option<Job>> {
        let only = match scope {
            Scope::All => String::new(),
            Scope::Submission(id) => format!("AND id IN (SELECT job_id FROM runs WHERE submission_id = {id})"),
            Scope::Ideas(ids) => {
                format!("AND id IN (SELECT job_id FROM trials WHERE idea_id IN {})", id_list(ids.iter().copied()))
            }
            Scope::Versions(ids) => format!("AND version_id IN {}", id_list(ids.iter().copied())),
        };
        loop {
            let next: Option<JobRow> = sqlx::query_as(AssertSqlSafe(format!(
                "SELECT id, version_id AS version, kind, file, seed, runtime, needs, work AS key FROM jobs
                 WHERE status = 'queued' AND (needs | $1) = $1 AND lease_until <= $2 {only}
                 AND NOT EXISTS (SELECT 1 FROM settings WHERE name = '{PAUSED}' AND value = 'true')
                 ORDER BY priority, turn, id LIMIT 1"
            )))
            .bind(to_bits(has))
            .bind(now())
            .fetch_optional(&self.db)
            .await?;
            let Some(JobRow { id, version, kind, file, seed, runtime, needs, key }) = next else { return Ok(None) };
            let work = Work { version, kind: kind.parse()?, file, seed, runtime, needs: from_bits(needs), key };
            let job = Job { id, work, lease: hex::encode(rand::random::<[u8; 16]>()) };
            let taken = sqlx::query(
                "UPDATE jobs SET status = 'running', attempts = attempts + 1, worker = $1, lease = $2,
                 lease_until = $3, live_log = NULL
                 WHERE id = $4 AND status = 'queued'",
            )
            .bind(&self.worker_id)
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

    /// Extends the lease. False if the job has been cancelled or given to another worker.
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
            "UPDATE jobs SET status = 'queued', attempts = attempts - 1, lease = NULL, lease_until = 0
             WHERE id = $1 AND lease = $2",
        )
        .bind(job.id)
        .bind(&job.lease)
        .execute(&self.db)
        .await?;
        Ok(())
    }

    pub(crate) async fn fault(&self, job: &Job) -> Result<()> {
        self.retry(job.id, &job.lease, now() + RETRY_AFTER_SECONDS).await
    }

    /// Takes back the jobs of workers that have gone silent.
    pub(crate) async fn reclaim_expired(&self) -> Result<()> {
        let expired: Vec<(i64, String)> =
            sqlx::query_as("SELECT id, lease FROM jobs WHERE status = 'running' AND lease_until < $1")
                .bind(now())
                .fetch_all(&self.db)
                .await?;
        for (id, lease) in expired {
            self.retry(id, &lease, 0).await?;
        }
        Ok(())
    }

    async fn retry(&self, id: i64, lease: &str, not_before: i64) -> Result<()> {
        let queued = sqlx::query(
            "UPDATE jobs SET status = 'queued', lease = NULL, lease_until = $4
             WHERE id = $1 AND lease = $2 AND attempts < $3",
        )
        .bind(id)
        .bind(lease)
        .bind(MAX_ATTEMPTS)
        .bind(not_before)
        .execute(&self.db)
        .await?;
        if queued.rows_affected() == 1 {
            return Ok(());
        }
        let message = format!(
            "the site failed {MAX_ATTEMPTS} times to grade this, and the server's log says why. \
            It costs no quota; submit it again to retry"
        );
        let record = Record { failure: Some(Failure::new(FailureKind::Platform, message)), ..Record::default() };
        self.settle(id, lease, Status::Error, None, &record).await
    }

    async fn settle(&self, id: i64, lease: &str, status: Status, score: Option<f64>, record: &Record) -> Result<()> {
        let suite = sqlx::query_scalar(
            "SELECT t.suite_id FROM jobs j JOIN task_versions v ON v.id = j.version_id
             JOIN tasks t ON t.id = v.task_id WHERE j.id = $1",
        );
        let suite = suite.bind(id).fetch_one(&self.db).await?;
        let mut transaction = self.db.begin().await?;
        revise_suite(&mut transaction, suite).await?;
        // After a platform fault, the live log is all there is.
        let ended = sqlx::query(
            "UPDATE jobs SET status = $1, score = $2, record = $3, finished_at = $4, lease = NULL,
             failure = $7, doubt = $8, essence = $9, live_log = CASE WHEN $1 = 'error' THEN live_log END
             WHERE id = $5 AND lease = $6",
        )
        .bind(status.to_string())
        .bind(score)
        .bind(serde_json::to_string(record)?)
        .bind(now())
        .bind(id)
        .bind(lease)
        .bind(record.failure.as_ref().map(|failure| failure.kind.to_string()))
        .bind(Doubt::of(&record.findings) as i64)
        .bind(&record.essence)
        .execute(&mut *transaction)
        .await?;
        if ended.rows_affected() == 1 && status != Status::Error {
            crate::log::record_run(&mut transaction, id).await?;
        }
        transaction.commit().await?;
        self.changes.send_replace(());
        Ok(())
    }
}
