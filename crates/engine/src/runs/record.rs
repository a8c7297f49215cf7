//! Stores a submission with its runs and jobs, in one transaction.

use api::Language;
use sqlx::AnyConnection;

use crate::blobs::hash;
use crate::db::{now, reserve_ids, revise_suite};
use crate::queue::{Allowance, Priority, Share, Work};
use crate::systems::{self, Submitter};
use crate::{Engine, Result, Viewer, log};

pub(crate) struct NewRun {
    pub work: Work,
    pub language: Language,
    pub repeat: i64,
    /// A blob.
    pub transcript: Option<String>,
    /// Of the statement that its system read.
    pub revision: Option<i64>,
}

pub(crate) struct NewSubmission<'a> {
    pub submitter: Submitter<'a>,
    pub system: &'a str,
    pub suite: i64,
    pub runs: Vec<NewRun>,
    pub ignored: Vec<String>,
    /// Of the upload, unpacked; 0 for what the site submits.
    pub bytes: u64,
    pub allowance: Option<Allowance>,
}

impl<'a> NewSubmission<'a> {
    pub fn new(submitter: Submitter<'a>, system: &'a str, suite: i64, runs: Vec<NewRun>) -> Self {
        Self { submitter, system, suite, runs, ignored: Vec::new(), bytes: 0, allowance: None }
    }

    pub async fn check_quotas(&self, connection: &mut AnyConnection) -> Result<()> {
        let Some(allowance) = &self.allowance else { return Ok(()) };
        allowance.check(connection, &self.runs.iter().map(|run| &run.work).collect::<Vec<_>>(), self.bytes).await
    }

    fn digest(&self) -> String {
        hash(
            self.runs
                .iter()
                .map(|run| format!("{} {} {} {:?}\n", run.work.key, run.language.code(), run.repeat, run.revision))
                .collect::<String>()
                .as_bytes(),
        )
    }
}

impl Engine {
    /// The submission's id. If it repeats the system's last one, and that still stands, it is that one's.
    pub(crate) async fn record(&self, new: NewSubmission<'_>) -> Result<i64> {
        let mut transaction = self.db.begin().await?;
        let id = reserve_ids(&mut transaction, "submissions", 1).await?;
        revise_suite(&mut transaction, new.suite).await?;
        let system = systems::claim(&mut transaction, new.submitter, new.system).await?;
        let repeated = sqlx::query_scalar(
            "SELECT s.id FROM submissions s WHERE s.id = (SELECT MAX(id) FROM submissions
             WHERE system_id = $1 AND suite_id = $2) AND s.digest = $3
             AND NOT EXISTS (SELECT 1 FROM run_states r
             WHERE r.submission_id = s.id AND r.status IN ('error', 'cancelled'))",
        );
        if let Some(id) =
            repeated.bind(system).bind(new.suite).bind(new.digest()).fetch_optional(&mut *transaction).await?
        {
            return Ok(id);
        }
        new.check_quotas(&mut transaction).await?;
        sqlx::query(
            "INSERT INTO submissions (id, suite_id, system_id, digest, ignored, created_at, bytes, published)
             VALUES ($1, $2, $3, $4, $5, $6, $7, 0)",
        )
        .bind(id)
        .bind(new.suite)
        .bind(system)
        .bind(new.digest())
        .bind(serde_json::to_string(&new.ignored)?)
        .bind(now())
        .bind(new.bytes as i64)
        .execute(&mut *transaction)
        .await?;
        let mut share = match new.submitter {
            Submitter::Site => Share::new(0, Priority::Reference),
            Submitter::Viewer(viewer) => Share::new(viewer.user().map_or(0, |user| user.id), Priority::Submission),
        };
        let first = reserve_ids(&mut transaction, "runs", new.runs.len()).await?;
        for (run, run_id) in new.runs.iter().zip(first..) {
            // A job takes the id of the run that first asked for it.
            let job = share.enqueue(&mut transaction, &run.work, run_id).await?;
            sqlx::query(
                "INSERT INTO runs (id, submission_id, system_id, version_id, language, repeat, job_id, transcript, revision, cancelled)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0)",
            )
            .bind(run_id)
            .bind(id)
            .bind(system)
            .bind(run.work.version)
            .bind(run.language.code())
            .bind(run.repeat)
            .bind(job)
            .bind(&run.transcript)
            .bind(run.revision)
            .execute(&mut *transaction)
            .await?;
        }
        let by = if let Submitter::Viewer(viewer) = new.submitter { viewer } else { &Viewer::Operator };
        log::record_submission(&mut transaction, by, id).await?;
        transaction.commit().await?;
        self.changes.send_replace(());
        Ok(id)
    }
}
