//! Holds the database to the log, which finds the edits that a reader's audit cannot see.

use std::collections::BTreeSet;

use api::log::{Event, Statement};
use futures::TryStreamExt;
use ledger::tree::Tree;
use serde_json::json;
use tracks::mtm::marks::Marks;
use tracks::mtm::scorer::RULES;

use super::results::{Assigned, Ended, passed};
use crate::{Action, Engine, Result, Viewer};

const MAX_NAMED: usize = 20;

#[derive(sqlx::FromRow)]
struct Filed {
    id: i64,
    leaf: String,
    hashes: Vec<u8>,
    statement: String,
    kind: String,
    study: Option<String>,
    idea_id: Option<i64>,
}

impl Engine {
    /// The events that the stored results call for, as JSON.
    async fn stored_results(&self) -> Result<BTreeSet<String>> {
        let assigned: Vec<Assigned> = sqlx::query_as(Assigned::select("1 = 1")).fetch_all(&self.db).await?;
        let mut events = BTreeSet::from_iter(Assigned::events(&assigned).map(|(_, event)| json!(event).to_string()));
        for ended in
            sqlx::query_as::<_, Ended>(Ended::select("j.status IN ('scored', 'failed')")).fetch_all(&self.db).await?
        {
            events.insert(json!(ended.event()?).to_string());
        }
        let scorings = sqlx::query_as(
            "SELECT m.id, s.name, m.name, c.scorer, c.marks FROM mtm_scorings c JOIN mtm_submissions m ON m.id = c.submission_id
             JOIN suites s ON s.id = m.suite_id WHERE c.scorer = $1 OR c.passes > 0",
        );
        let mut scorings = scorings.bind(RULES).fetch(&self.db);
        while let Some::<(_, _, _, _, Vec<u8>)>((submission, suite, system, scorer, marks)) =
            scorings.try_next().await?
        {
            let passed = passed(&Marks::unpack(&marks));
            events.insert(json!(Event::Responses { submission, suite, system, scorer, passed }).to_string());
        }
        Ok(events)
    }

    /// The first few.
    pub async fn log_discrepancies(&self, viewer: &Viewer) -> Result<Vec<String>> {
        viewer.require(Action::Administer)?;
        // Before the log, so that a result that comes meanwhile is no discrepancy.
        let mut unlogged = self.stored_results().await?;
        let mut entries = sqlx::query_as(
            "SELECT e.id, e.leaf, e.hashes, e.statement, e.kind, s.name AS study, e.idea_id
             FROM log_entries e LEFT JOIN studies s ON s.id = e.study_id ORDER BY e.id",
        )
        .fetch(&self.db);
        let (mut edited, mut tree) = (Vec::new(), Tree::default());
        while let Some(Filed { id, leaf, hashes, statement, kind, study, idea_id }) = entries.try_next().await? {
            let is_filed = |own: &Statement| own.event.to_string() == kind && own.study == study && own.idea == idea_id;
            let is_hashed = tree.push(id as u64, &leaf).is_ok_and(|own| *own == hashes);
            match ledger::open(id as u64, &leaf, &statement)
                .ok()
                .filter(|own| is_hashed && is_filed(own))
                .map(|own| own.event)
            {
                Some(event @ (Event::Submitted { .. } | Event::Run { .. } | Event::Responses { .. })) => {
                    _ = unlogged.remove(&json!(event).to_string())
                }
                None if edited.len() < MAX_NAMED => edited.push(format!("the row of entry {id} has been edited")),
                _ => {}
            }
        }
        let unlogged = unlogged.iter().map(|event| format!("the log lacks this stored result: {event:.400}"));
        Ok(edited.into_iter().chain(unlogged).take(MAX_NAMED).collect())
    }
}
