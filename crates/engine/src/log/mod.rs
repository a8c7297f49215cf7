//! The site's log. An entry is appended in the transaction of what it records.

mod discrepancies;
mod reading;
mod results;

use anyhow::Context;
use api::log::{Event, Statement};
use ledger::tree::{self, Tree};
use sqlx::{AnyConnection, AssertSqlSafe};

pub(crate) use results::{record_responses, record_run, record_submission};

use crate::db::{id_list, now, reserve_ids};
use crate::{Action, Result, Viewer};

const COUNTER: &str = "log_entries";

/// What an entry belongs to.
#[derive(Clone, Default)]
pub(crate) struct Subject {
    /// Its id and name.
    pub study: Option<(i64, String)>,
    pub idea: Option<i64>,
    pub task: Option<i64>,
    /// Its leaf then shows neither its kind nor its idea.
    pub private: bool,
}

/// Holds off other appends until the transaction ends, and gives the next index. It is the last lock to take.
pub(crate) async fn lock(transaction: &mut AnyConnection) -> Result<i64> {
    Ok(reserve_ids(transaction, COUNTER, 0).await? - 1)
}

/// Its index, and its statement. The site itself acts as the operator.
pub(crate) async fn append(
    transaction: &mut AnyConnection,
    by: &Viewer,
    subject: &Subject,
    event: Event,
) -> Result<(i64, Statement)> {
    let index = reserve_ids(transaction, COUNTER, 1).await? - 1;
    let statement = Statement {
        salt: hex::encode(rand::random::<[u8; 16]>()),
        time: now(),
        by: by.user().map(|user| user.name.clone()),
        by_host: by.may(Action::Administer),
        study: subject.study.as_ref().map(|(_, name)| name.clone()),
        idea: subject.idea,
        event,
    };
    let json = serde_json::to_string(&statement)?;
    let leaf = ledger::leaf(&statement, &json, subject.private);
    let hashes = from_tree(transaction, |tree| tree.append(index as u64, &leaf)).await?;
    sqlx::query(
        "INSERT INTO log_entries (id, leaf, hashes, statement, kind, study_id, idea_id, task_id)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
    )
    .bind(index)
    .bind(leaf)
    .bind(hashes)
    .bind(json)
    .bind(statement.event.to_string())
    .bind(subject.study.as_ref().map(|(id, _)| *id))
    .bind(subject.idea)
    .bind(subject.task)
    .execute(transaction)
    .await?;
    Ok((index, statement))
}

/// Runs `compute` once to learn which entries it reads, and again with them.
async fn from_tree<T>(connection: &mut AnyConnection, compute: impl Fn(&Tree) -> Result<T, tree::Error>) -> Result<T> {
    let mut tree = Tree::default();
    if let Err(lacking) = tree.attempt(&compute).context("the log's tree")? {
        let ids = id_list(lacking.into_iter().map(|index| index as i64));
        let rows = sqlx::query_as(AssertSqlSafe(format!("SELECT id, hashes FROM log_entries WHERE id IN {ids}")));
        let rows: Vec<(i64, Vec<u8>)> = rows.persistent(false).fetch_all(connection).await?;
        tree.stored.extend(rows.into_iter().map(|(index, hashes)| (index as u64, hashes)));
    }
    let computed = tree.attempt(&compute).context("the log's tree")?;
    Ok(computed.map_err(|lacking| anyhow::anyhow!("the log is damaged: entries {lacking:?} are missing"))?)
}
