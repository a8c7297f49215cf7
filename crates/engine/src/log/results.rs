//! The entries that graded results make.

use api::log::{Event, RunOfJob};
use sqlx::{AnyConnection, AssertSqlSafe};
use tracks::mtm::marks::Marks;

use super::{Subject, append};
use crate::{Result, Viewer, forecasts};

/// With the version of a task as `v`.
const TASK: &str = "s.name AS suite, t.name AS task, v.task_id, t.private, v.version FROM task_versions v
    JOIN tasks t ON t.id = v.task_id JOIN suites s ON s.id = t.suite_id";

#[derive(Clone, PartialEq, sqlx::FromRow)]
struct OnTask {
    suite: String,
    task: String,
    task_id: i64,
    private: i64,
    version: i64,
}

impl OnTask {
    fn subject(&self) -> Subject {
        Subject { task: Some(self.task_id), private: self.private == 1, ..Subject::default() }
    }
}

#[derive(sqlx::FromRow)]
pub(super) struct Ended {
    job: i64,
    file: String,
    seed: i64,
    status: String,
    score: Option<f64>,
    idea_id: Option<i64>,
    #[sqlx(flatten)]
    on: OnTask,
}

impl Ended {
    pub fn select(condition: &str) -> AssertSqlSafe<String> {
        AssertSqlSafe(format!(
            "SELECT j.id AS job, j.file, j.seed, j.status, j.score, i.idea_id, {TASK}
             JOIN jobs j ON j.version_id = v.id LEFT JOIN trials i ON i.job_id = j.id WHERE {condition}"
        ))
    }

    pub fn event(self) -> Result<Event> {
        let Self { job, file, seed, status, score, on: OnTask { suite, task, version, .. }, .. } = self;
        Ok(Event::Run { job, suite, task, version, file, seed, status: status.parse()?, score })
    }
}

#[derive(sqlx::FromRow)]
pub(super) struct Assigned {
    submission_id: i64,
    system: String,
    id: i64,
    job_id: i64,
    language: String,
    repeat: i64,
    #[sqlx(flatten)]
    on: OnTask,
}

impl Assigned {
    pub fn select(condition: &str) -> AssertSqlSafe<String> {
        AssertSqlSafe(format!(
            "SELECT r.submission_id, y.name AS system, r.id, r.job_id, r.language, r.repeat, {TASK}
             JOIN runs r ON r.version_id = v.id JOIN systems y ON y.id = r.system_id
             WHERE {condition} ORDER BY r.submission_id, v.id, r.id"
        ))
    }

    /// One for each submission and task.
    pub fn events(rows: &[Self]) -> impl Iterator<Item = (Subject, Event)> {
        rows.chunk_by(|a, b| (a.submission_id, &a.system, &a.on) == (b.submission_id, &b.system, &b.on)).map(|rows| {
            let run = |row: &Self| RunOfJob {
                run: row.id,
                job: row.job_id,
                language: row.language.clone(),
                repeat: row.repeat,
            };
            let (OnTask { suite, task, version, .. }, system) = (rows[0].on.clone(), rows[0].system.clone());
            (
                rows[0].on.subject(),
                Event::Submitted { system, suite, task, version, runs: rows.iter().map(run).collect() },
            )
        })
    }
}

/// Ties a system to the jobs whose results it takes, since a job may serve many.
pub(crate) async fn record_submission(transaction: &mut AnyConnection, by: &Viewer, submission: i64) -> Result<()> {
    let rows =
        sqlx::query_as(Assigned::select("r.submission_id = $1")).bind(submission).fetch_all(&mut *transaction).await?;
    for (subject, event) in Vec::from_iter(Assigned::events(&rows)) {
        append(transaction, by, &subject, event).await?;
    }
    Ok(())
}

/// Of a job that has just been scored or has failed. An idea's last job also gives it its outcome.
pub(crate) async fn record_run(transaction: &mut AnyConnection, job: i64) -> Result<()> {
    let ended: Ended = sqlx::query_as(Ended::select("j.id = $1")).bind(job).fetch_one(&mut *transaction).await?;
    let subject = match ended.idea_id {
        Some(idea) => forecasts::subject_of(transaction, idea).await?,
        None => ended.on.subject(),
    };
    append(transaction, &Viewer::Operator, &subject, ended.event()?).await?;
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
