//! The entries that graded results make.

use api::log::Event;
use sqlx::AnyConnection;
use tracks::mtm::marks::Marks;

use super::{Subject, append};
use crate::{Result, Viewer, forecasts};

#[derive(sqlx::FromRow)]
struct Ended {
    suite: String,
    task: String,
    task_id: i64,
    private: i64,
    version: i64,
    file: String,
    seed: i64,
    status: String,
    score: Option<f64>,
    idea_id: Option<i64>,
}

/// Of a job that has just been scored or has failed. An idea's last job also gives it its outcome.
pub(crate) async fn record_run(transaction: &mut AnyConnection, job: i64) -> Result<()> {
    let Ended { suite, task, task_id, private, version, file, seed, status, score, idea_id } = sqlx::query_as(
        "SELECT s.name AS suite, t.name AS task, v.task_id, t.private, v.version, j.file, j.seed, j.status, j.score, i.idea_id
         FROM jobs j JOIN task_versions v ON v.id = j.version_id JOIN tasks t ON t.id = v.task_id
         JOIN suites s ON s.id = t.suite_id LEFT JOIN trials i ON i.job_id = j.id WHERE j.id = $1",
    )
    .bind(job)
    .fetch_one(&mut *transaction)
    .await?;
    let subject = match idea_id {
        Some(idea) => forecasts::subject_of(transaction, idea).await?,
        None => Subject { task: Some(task_id), private: private == 1, ..Subject::default() },
    };
    let event = Event::Run { job, suite, task, version, file, seed, status: status.parse()?, score };
    append(transaction, &Viewer::Operator, &subject, event).await?;
    if subject.idea.is_some() {
        forecasts::conclude(transaction, &subject).await?;
    }
    Ok(())
}

/// Totals, since a hash of the verdicts would let a member try them all on a sealed bank.
pub(super) fn passed(marks: &[Marks]) -> [usize; 4] {
    let passes = |own: &Marks| [own.sc == Some(true), own.lc, own.cc, own.js() == Some(true)];
    std::array::from_fn(|check| marks.iter().filter(|own| passes(own)[check]).count())
}

pub(crate) async fn record_responses(
    transaction: &mut AnyConnection,
    submission: i64,
    scorer: &str,
    marks: &[Marks],
) -> Result<()> {
    let names = sqlx::query_as(
        "SELECT s.name, m.name FROM mtm_submissions m JOIN suites s ON s.id = m.suite_id WHERE m.id = $1",
    );
    let (suite, system) = names.bind(submission).fetch_one(&mut *transaction).await?;
    let event = Event::Responses { submission, suite, system, scorer: scorer.into(), passed: passed(marks) };
    append(transaction, &Viewer::Operator, &Subject::default(), event).await.map(drop)
}
