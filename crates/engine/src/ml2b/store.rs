//! Adds a task to a suite, or brings it up to date.

use api::ml2b::Statement;
use sqlx::AnyConnection;

use super::frames::Preparer;
use super::source::Source;
use super::spec::Spec;
use super::statements::revise;
use crate::db::reserve_ids;
use crate::{Engine, Result};

pub(super) struct NewTask<'a> {
    pub suite: &'a str,
    /// Used if the suite is new.
    pub repeats: i64,
    pub name: &'a str,
    pub credit: &'a str,
    /// `None` leaves it as it is, or open.
    pub private: Option<bool>,

    pub statements: Vec<Statement>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    New,
    NewVersion,
    None,
}

async fn current(connection: &mut AnyConnection, task: &NewTask<'_>) -> Result<Option<(i64, i64, String)>> {
    Ok(sqlx::query_as(
        "SELECT t.id, t.version, v.digest FROM suites s JOIN tasks t ON t.suite_id = s.id
         JOIN task_versions v ON v.task_id = t.id AND v.version = t.version
         WHERE s.track = 'ml2b' AND s.name = $1 AND t.name = $2",
    )
    .bind(task.suite)
    .bind(task.name)
    .fetch_optional(connection)
    .await?)
}

impl Engine {
    pub(super) async fn store_task(
        &self,
        preparer: &mut Preparer<'_>,
        task: NewTask<'_>,
        source: Source,
    ) -> Result<Change> {
        let digest = source.digest()?;
        let unchanged =
            |current: &Option<(i64, i64, String)>| current.as_ref().is_some_and(|(_, _, stored)| *stored == digest);
        let before = current(&mut *self.db.acquire().await?, &task).await?;
        let spec = if unchanged(&before) { None } else { Some(self.prepare(preparer, source).await?) };

        let mut transaction = self.db.begin().await?;
        let fresh_id = reserve_ids(&mut transaction, "catalog", 1).await?;
        let suite: i64 = sqlx::query_scalar(
            "INSERT INTO suites (id, track, name, repeats, revision) VALUES ($1, 'ml2b', $2, $3, 0)
             ON CONFLICT (track, name) DO UPDATE SET revision = suites.revision + 1 RETURNING id",
        )
        .bind(fresh_id)
        .bind(task.suite)
        .bind(task.repeats)
        .fetch_one(&mut *transaction)
        .await?;
        // Read again under the lock: another process may have stored the same task meanwhile.
        let before = current(&mut transaction, &task).await?;
        let (id, version) = before.as_ref().map_or((fresh_id, 1), |(id, version, _)| (*id, version + 1));
        let mut change = Change::None;
        if let Some(spec) = spec.filter(|_| !unchanged(&before)) {
            sqlx::query(
                "INSERT INTO tasks (id, suite_id, name, version, credit, private) VALUES ($1, $2, $3, $4, $5, 0)
                 ON CONFLICT (id) DO UPDATE SET version = $4",
            )
            .bind(id)
            .bind(suite)
            .bind(task.name)
            .bind(version)
            .bind(task.credit)
            .execute(&mut *transaction)
            .await?;
            insert_version(&mut transaction, fresh_id, id, version, &digest, &spec).await?;
            change = if before.is_some() { Change::NewVersion } else { Change::New };
        }
        if let Some(private) = task.private {
            sqlx::query("UPDATE tasks SET private = $1 WHERE id = $2")
                .bind(i64::from(private))
                .bind(id)
                .execute(&mut *transaction)
                .await?;
        }
        for statement in &task.statements {
            revise(&mut transaction, id, statement, None).await?;
        }
        transaction.commit().await?;
        Ok(change)
    }
}

async fn insert_version(
    transaction: &mut AnyConnection,
    id: i64,
    task: i64,
    version: i64,
    digest: &str,
    spec: &Spec,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO task_versions (id, task_id, version, digest, metric, spec) VALUES ($1, $2, $3, $4, $5, $6)",
    )
    .bind(id)
    .bind(task)
    .bind(version)
    .bind(digest)
    .bind(spec.rules.metric.to_string())
    .bind(serde_json::to_string(spec)?)
    .execute(transaction)
    .await?;
    Ok(())
}
