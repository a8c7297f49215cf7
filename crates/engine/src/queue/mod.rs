//! The queue is the `jobs` table. `docs/grading.md` gives its states.

mod leases;
mod overview;
mod quotas;

use std::collections::HashMap;

use api::ml2b::Conditions;
use api::{Equipment, Failure, Finding, Mode, Probe, Runtime};
use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;

pub(crate) use leases::Job;
pub use leases::Scope;
pub(crate) use quotas::Allowance;

use crate::blobs::hash;
use crate::db::now;
use crate::{Result, runtimes};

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

/// All that decides a result.
#[derive(Clone, Debug)]
pub struct Work {
    pub version: i64,
    pub kind: Kind,
    pub file: String,
    pub seed: i64,
    pub runtime: String,
    pub needs: Equipment,
    /// Equal for identical work.
    pub key: String,
}

impl Work {
    pub fn new(version: i64, conditions: &Conditions, kind: Kind, file: String, repeat: i64) -> Self {
        let needs = Equipment { gpu: conditions.gpu, docker: conditions.docker };
        let (seed, needs) = if kind == Kind::Code { (repeat, needs) } else { Default::default() };
        let runtime = runtimes::identity(&conditions.runtime);
        let key = hash(format!("{version} {kind} {file} {seed} {} {runtime}", needs.gpu).as_bytes());
        Self { version, kind, file, seed, runtime: conditions.runtime.clone(), needs, key }
    }
}

/// Tells code that has been graded before, though its comments or spacing have changed.
pub fn essence(code: &[u8]) -> String {
    hash(&pycheck::essence(code))
}

fn to_bits(Equipment { gpu, docker }: Equipment) -> i64 {
    i64::from(gpu) + 2 * i64::from(docker)
}

pub fn from_bits(bits: i64) -> Equipment {
    Equipment { gpu: bits & 1 != 0, docker: bits & 2 != 0 }
}

/// How a job ended, beside its score. Stored as JSON.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub failure: Option<Failure>,
    pub fold_scores: Vec<f64>,
    pub findings: Vec<Finding>,
    pub probe: Option<Probe>,
    pub mode: Option<Mode>,
    pub seconds: Option<f64>,
    pub runtime: Option<Runtime>,
    pub sandbox: Option<String>,
    pub gpu: Option<String>,
    pub refusals: Vec<String>,
    pub log: Option<String>,
    pub log_bytes: u64,
    /// Where in the log hidden data arrived.
    pub sealed_from: Option<u64>,
    /// It has a column of its own.
    #[serde(skip)]
    pub essence: Option<String>,
}

/// Adds one payer's jobs. Each payer's take consecutive turns from the head of the queue on, so payers alternate.
pub struct Share {
    payer: i64,
    priority: Priority,
    /// Jobs that need other equipment wait for other workers, and so have turns of their own.
    next_turns: HashMap<Equipment, i64>,
}

impl Share {
    pub fn new(payer: i64, priority: Priority) -> Self {
        Self { payer, priority, next_turns: HashMap::new() }
    }

    async fn next_turn(&self, transaction: &mut AnyConnection, needs: Equipment) -> Result<i64> {
        if let Some(&turn) = self.next_turns.get(&needs) {
            return Ok(turn);
        }
        let (head, own_last): (Option<i64>, Option<i64>) = sqlx::query_as(
            "SELECT MIN(turn), MAX(CASE WHEN payer = $1 THEN turn END) FROM jobs
             WHERE status = 'queued' AND priority = $2 AND needs = $3",
        )
        .bind(self.payer)
        .bind(self.priority as i64)
        .bind(to_bits(needs))
        .fetch_one(transaction)
        .await?;
        Ok(own_last.map(|last| last + 1).or(head).unwrap_or(0))
    }

    /// The job for `work`, which takes `fresh_id` if it is new. One that was given up or cancelled is queued again.
    pub async fn enqueue(&mut self, transaction: &mut AnyConnection, work: &Work, fresh_id: i64) -> Result<i64> {
        let turn = self.next_turn(transaction, work.needs).await?;
        let queued: Option<(i64, i64)> = sqlx::query_as(
            "INSERT INTO jobs (id, work, version_id, kind, file, seed, needs, payer, priority, turn, created_at,
                 runtime, status, attempts, rerun, lease_until)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 'queued', 0, 0, 0)
             ON CONFLICT (work) DO UPDATE SET payer = $8, priority = $9, turn = $10, created_at = $11,
                 status = 'queued', attempts = 0, rerun = 0, lease_until = 0, record = NULL
             WHERE jobs.status IN ('error', 'cancelled') RETURNING id, turn",
        )
        .bind(fresh_id)
        .bind(&work.key)
        .bind(work.version)
        .bind(work.kind.to_string())
        .bind(&work.file)
        .bind(work.seed)
        .bind(to_bits(work.needs))
        .bind(self.payer)
        .bind(self.priority as i64)
        .bind(turn)
        .bind(now())
        .bind(&work.runtime)
        .fetch_optional(&mut *transaction)
        .await?;
        // Shared with someone who is further back, it moves up to this payer's turn.
        let share = sqlx::query_as(
            "UPDATE jobs SET turn = CASE WHEN priority > $2 OR (priority = $2 AND turn > $3) THEN $3 ELSE turn END,
                 priority = CASE WHEN priority > $2 THEN $2 ELSE priority END WHERE work = $1 RETURNING id, turn",
        );
        let (id, taken) = match queued {
            Some(queued) => queued,
            None => share.bind(&work.key).bind(self.priority as i64).bind(turn).fetch_one(transaction).await?,
        };
        self.next_turns.insert(work.needs, turn + i64::from(taken == turn));
        Ok(id)
    }
}
