//! A submission's marks under each scorer.

use api::{Origin, Provenance};
use sqlx::{AnyConnection, AssertSqlSafe};
use tracks::mtm::board::{Scoring, System};
use tracks::mtm::marks::Marks;
use tracks::mtm::scorer::RULES;

use super::banks::Suite;
use crate::db::reserve_ids;
use crate::log::record_responses;
use crate::{Engine, Result, blocking};

pub(super) async fn put(transaction: &mut AnyConnection, submission: i64, scorer: &str, marks: &[Marks]) -> Result<()> {
    let id = reserve_ids(transaction, "mtm_scorings", 1).await?;
    sqlx::query(
        "INSERT INTO mtm_scorings (id, submission_id, scorer, marks, passes) VALUES ($1, $2, $3, $4, 0)
         ON CONFLICT (submission_id, scorer) DO UPDATE SET marks = $4",
    )
    .bind(id)
    .bind(submission)
    .bind(scorer)
    .bind(Marks::pack(marks))
    .execute(transaction)
    .await?;
    Ok(())
}

#[derive(sqlx::FromRow)]
struct Row {
    id: i64,
    name: String,
    owner: Option<String>,
    host_run: Option<i64>,
    is_reference: Option<i64>,
    attempts: i64,
    scorer: String,
    marks: Vec<u8>,
}

/// One submission, or else the latest of each system.
fn chosen(only: Option<i64>) -> String {
    only.map_or("m.is_latest = 1".into(), |id| format!("m.id = {id}"))
}

impl Engine {
    pub(super) async fn responses_of(&self, submission: i64) -> Result<Vec<Option<String>>> {
        let key = sqlx::query_scalar("SELECT responses FROM mtm_submissions WHERE id = $1").bind(submission);
        let key: String = key.fetch_one(&self.db).await?;
        let json = self.blobs.get(&key).await?;
        Ok(blocking(move || serde_json::from_slice(&json)).await??)
    }

    /// Scores those that today's rules have not, as after a change of the bank or of the rules.
    pub(super) async fn apply_rules(&self, suite: &Suite, only: Option<i64>) -> Result<()> {
        let unscored = format!(
            "SELECT m.id FROM mtm_submissions m WHERE m.suite_id = $1 AND {}
             AND NOT EXISTS (SELECT 1 FROM mtm_scorings WHERE submission_id = m.id AND scorer = $2)",
            chosen(only)
        );
        for id in sqlx::query_scalar(AssertSqlSafe(unscored)).bind(suite.id).bind(RULES).fetch_all(&self.db).await? {
            let (scorer, texts) = (suite.scorer.clone(), self.responses_of(id).await?);
            let marks = blocking(move || scorer.mark_all(&texts)).await?;
            let mut transaction = self.db.begin().await?;
            suite.revise(&mut transaction).await?;
            put(&mut transaction, id, RULES, &marks).await?;
            record_responses(&mut transaction, id, RULES, &marks).await?;
            transaction.commit().await?;
        }
        Ok(())
    }

    pub(super) async fn scored_systems(&self, suite: &Suite, only: Option<i64>) -> Result<Vec<System>> {
        self.apply_rules(suite, only).await?;
        let rows: Vec<Row> = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT m.id, m.name, u.name AS owner, s.host_run, s.is_reference, c.scorer, c.marks,
                 (SELECT COUNT(*) FROM mtm_submissions WHERE suite_id = m.suite_id AND entrant = m.entrant) AS attempts
             FROM mtm_submissions m JOIN mtm_scorings c ON c.submission_id = m.id
             LEFT JOIN systems s ON s.id = m.system_id LEFT JOIN users u ON u.id = s.owner_id
             WHERE m.suite_id = $1 AND {} ORDER BY m.id, c.id",
            chosen(only)
        )))
        .bind(suite.id)
        .fetch_all(&self.db)
        .await?;
        let system = |rows: &[Row]| System {
            name: rows[0].name.clone(),
            owner: rows[0].owner.clone(),
            provenance: rows[0].host_run.map(|host_run| Provenance::of(host_run == 1)),
            origin: if rows[0].host_run.is_some() { Origin::Graded } else { Origin::Imported },
            is_reference: rows[0].is_reference == Some(1),
            submission: Some(rows[0].id),
            attempts: rows[0].attempts as usize,
            scorings: rows
                .iter()
                .map(|row| Scoring { scorer: row.scorer.clone(), marks: Marks::unpack(&row.marks) })
                .collect(),
        };
        blocking(move || rows.chunk_by(|a, b| a.id == b.id).map(system).collect()).await
    }
}
