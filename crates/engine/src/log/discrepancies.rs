//! Holds the database to the log, which finds the edits that leave the log's own entries alone.

use std::collections::HashSet;

use api::log::{Event, Statement};
use futures::TryStreamExt;
use ledger::tree::Tree;
use tracks::mtm::marks::Marks;
use tracks::mtm::scorer::RULES;

use super::results::passed;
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

fn run(job: i64, file: &str, score: Option<f64>) -> String {
    format!(
        "the log lacks the stored result of job {job}: {} for {file:.12}",
        score.map_or("failed".into(), |score| score.to_string())
    )
}

fn responses(submission: i64, scorer: &str, passed: [usize; 4]) -> String {
    format!("the log lacks the stored verdicts of MTM submission {submission}: {passed:?} pass under {scorer}")
}

impl Engine {
    /// The first few.
    pub async fn log_discrepancies(&self, viewer: &Viewer) -> Result<Vec<String>> {
        viewer.require(Action::Administer)?;
        // Results are read before the log, so that one that ends meanwhile is no discrepancy.
        let jobs =
            sqlx::query_as("SELECT id, file, score FROM jobs WHERE status IN ('scored', 'failed')").fetch(&self.db);
        let mut unlogged: HashSet<String> =
            jobs.map_ok(|(job, file, score): (_, String, _)| run(job, &file, score)).try_collect().await?;
        let scorings = "SELECT submission_id, scorer, marks FROM mtm_scorings WHERE scorer = $1 OR passes > 0";
        let mut scorings = sqlx::query_as::<_, (i64, String, Vec<u8>)>(scorings).bind(RULES).fetch(&self.db);
        while let Some((submission, scorer, marks)) = scorings.try_next().await? {
            unlogged.insert(responses(submission, &scorer, passed(&Marks::unpack(&marks))));
        }
        drop(scorings);
        let mut entries = sqlx::query_as(
            "SELECT e.id, e.leaf, e.hashes, e.statement, e.kind, s.name AS study, e.idea_id
             FROM log_entries e LEFT JOIN studies s ON s.id = e.study_id ORDER BY e.id",
        )
        .fetch(&self.db);
        let (mut found, mut tree) = (Vec::new(), Tree::default());
        while let Some(Filed { id, leaf, hashes, statement, kind, study, idea_id }) = entries.try_next().await? {
            let is_filed = |own: &Statement| own.event.to_string() == kind && own.study == study && own.idea == idea_id;
            let is_hashed = tree.push(id as u64, &leaf).is_ok_and(|own| *own == hashes);
            match serde_json::from_str(&statement).ok().filter(|own| is_hashed && is_filed(own)).map(|own| own.event) {
                Some(Event::Run { job, file, score, .. }) => drop(unlogged.remove(&run(job, &file, score))),
                Some(Event::Responses { submission, scorer, passed, .. }) => {
                    drop(unlogged.remove(&responses(submission, &scorer, passed)))
                }
                None if found.len() < MAX_NAMED => found.push(format!("the row of entry {id} has been edited")),
                _ => {}
            }
        }
        Ok(found.into_iter().chain(unlogged).take(MAX_NAMED).collect())
    }
}
