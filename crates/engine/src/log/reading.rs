//! Checkpoints, entries and receipts.

use api::log::{Entry, Head, Range, Statement};
use futures::TryStreamExt;
use ledger::{Included, Signer};

use super::{COUNTER, from_tree};
use crate::{Engine, Error, Result, Viewer};

const PAGE_ENTRIES: i64 = 10_000;
const PAGE_BYTES: usize = 8 << 20;

#[derive(sqlx::FromRow)]
struct Row {
    id: i64,
    leaf: String,
    statement: String,
    study_id: Option<i64>,
    task_id: Option<i64>,
    is_open_forecast: i64,
}

impl Engine {
    pub async fn log_head(&self) -> Result<Head> {
        let signer =
            self.signer.get_or_try_init(async || Ok::<_, Error>(Signer::new(&self.secret("log_key").await?))).await?;
        let mut connection = self.db.acquire().await?;
        let size = sqlx::query_scalar("SELECT value FROM counters WHERE name = $1").bind(COUNTER);
        let size: i64 = size.fetch_optional(&mut *connection).await?.unwrap_or(0);
        let root = from_tree(&mut connection, |tree| tree.root(size as u64)).await?;
        Ok(Head { key: signer.key(), size, checkpoint: signer.checkpoint(size as u64, root) })
    }

    /// Every leaf, and the statements that the viewer may read.
    pub async fn log_entries(&self, viewer: &Viewer, Range { from, to }: Range) -> Result<Vec<Entry>> {
        let from = from.unwrap_or(0);
        let select = sqlx::query_as(
            "SELECT id, leaf, statement, study_id, task_id, CAST(CASE WHEN kind <> 'forecast' THEN 0
                 WHEN EXISTS (SELECT 1 FROM log_entries c WHERE c.idea_id = e.idea_id AND c.kind = 'close') THEN 0
                 ELSE 1 END AS BIGINT) AS is_open_forecast
             FROM log_entries e WHERE id >= $1 AND id < $2 ORDER BY id",
        );
        let (mut rows, mut bytes) = (Vec::<Row>::new(), 0);
        let mut found =
            select.bind(from).bind(to.unwrap_or(i64::MAX).min(from.saturating_add(PAGE_ENTRIES))).fetch(&self.db);
        while let Some(row) = found.try_next().await?.filter(|_| bytes < PAGE_BYTES) {
            rows.push(row);
            bytes += rows[rows.len() - 1].statement.len();
        }
        drop(found);
        // After the rows, so that a study that is newer than this list is not among them.
        let (studies, hidden) = (self.visible_studies(viewer).await?, self.hidden_tasks(viewer).await?);
        let is_own = |json: &str| {
            serde_json::from_str(json).is_ok_and(|own: Statement| viewer.account_name() == Some(own.by.as_deref()))
        };
        let entry = |Row { id, leaf, statement, study_id, task_id, is_open_forecast }| {
            let is_shown = study_id.is_none_or(|study| studies.binary_search_by_key(&study, |own| own.id).is_ok())
                && task_id.is_none_or(|task| !hidden.contains(&task))
                && (is_open_forecast == 0 || is_own(&statement));
            Entry { index: id, leaf, statement: is_shown.then_some(statement) }
        };
        Ok(rows.into_iter().map(entry).collect())
    }

    /// It also proves the entry's idea, close and outcomes, as far as they have come.
    pub async fn receipt(&self, viewer: &Viewer, index: i64) -> Result<String> {
        let own = self.log_entries(viewer, Range { from: Some(index), to: Some(index.saturating_add(1)) }).await?.pop();
        let (leaf, statement) = own
            .and_then(|own| Some((own.leaf, own.statement?)))
            .ok_or_else(|| Error::not_found(format!("entry {index} that you may read")))?;
        let related: Vec<(i64, String, String)> = sqlx::query_as(
            "SELECT id, leaf, statement FROM log_entries WHERE idea_id = (SELECT idea_id FROM log_entries WHERE id = $1)
             AND kind IN ('idea', 'close', 'outcome') AND id <> $1 ORDER BY id",
        )
        .bind(index)
        .fetch_all(&self.db)
        .await?;
        let (head, entries) = (self.log_head().await?, [vec![(index, leaf, statement)], related].concat());
        let prove = |tree: &ledger::tree::Tree| {
            let included = |(index, leaf, statement): &(i64, String, String)| {
                let proof = tree.prove(*index as u64, head.size as u64)?.iter().map(ToString::to_string).collect();
                Ok(Included { index: *index as u64, leaf: leaf.clone(), statement: statement.clone(), proof })
            };
            entries.iter().map(included).collect::<Result<Vec<_>, _>>()
        };
        Ok(ledger::receipt(&from_tree(&mut *self.db.acquire().await?, prove).await?, &head.checkpoint))
    }
}
