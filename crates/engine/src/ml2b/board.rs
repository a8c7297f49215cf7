//! Boards, computed once for each revision of a suite.

use std::collections::HashMap;
use std::sync::Arc;

use api::Language;
use api::ml2b::{Board, BoardQuery, Labels, Provenance, Standing};
use futures::TryStreamExt;
use sqlx::AssertSqlSafe;
use tokio::sync::Mutex;
use tracks::ml2b::cells::{Results, Run, System, Task};
use tracks::ml2b::solutions::Reference;

use super::catalog::SuiteRow;
use crate::db::{id_list, language};
use crate::{Engine, Error, Result, Viewer, blocking};

/// Held while a board is computed, so that many readers cause one computation.
#[derive(Default)]
pub struct BoardCache(Mutex<HashMap<Audience, Arc<Counted>>>);

/// A suite, and the private tasks that are left out.
type Audience = (i64, Vec<i64>);

type View = (Option<Language>, Option<Labels>);

struct Counted {
    revision: i64,
    results: Results,
    boards: Mutex<HashMap<View, Arc<Board>>>,
}

impl Engine {
    pub async fn board(&self, viewer: &Viewer, query: &BoardQuery) -> Result<Arc<Board>> {
        let suite = match &query.suite {
            Some(name) => name.clone(),
            None => self.suite_names().await?.into_iter().next().ok_or_else(|| Error::not_found("suite yet"))?,
        };
        let counted = self.counted(viewer, &suite).await?;
        let compute = || {
            let (counted, query) = (counted.clone(), query.clone());
            blocking(move || Arc::new(counted.results.board(&query)))
        };
        if query.system.is_some() {
            return compute().await;
        }
        let (mut boards, view) = (counted.boards.lock().await, (query.language, query.labels));
        if let Some(board) = boards.get(&view) {
            return Ok(board.clone());
        }
        Ok(boards.entry(view).or_insert(compute().await?).clone())
    }

    pub async fn standings(
        &self,
        viewer: &Viewer,
        suite: &str,
        task: &str,
        language: Language,
    ) -> Result<Vec<Standing>> {
        Ok(self.counted(viewer, suite).await?.results.standings(task, language))
    }

    async fn counted(&self, viewer: &Viewer, suite: &str) -> Result<Arc<Counted>> {
        let suite = self.suite_row(suite).await?;
        let audience = (suite.id, self.hidden_tasks(viewer).await?);
        let mut cache = self.boards.0.lock().await;
        if let Some(counted) = cache.get(&audience).filter(|counted| counted.revision >= suite.revision) {
            return Ok(counted.clone());
        }
        let counted = Arc::new(Counted {
            revision: suite.revision,
            results: self.count(viewer, &suite).await?,
            boards: Mutex::default(),
        });
        cache.retain(|(id, _), other| *id != suite.id || other.revision == suite.revision);
        cache.insert(audience, counted.clone());
        Ok(counted)
    }

    async fn count(&self, viewer: &Viewer, suite: &SuiteRow) -> Result<Results> {
        let stored = self.stored_tasks(viewer, suite).await?;
        let visible = id_list(stored.iter().map(|task| task.id));
        let rows: Vec<(i64, String, Option<String>, i64)> = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT s.id, s.name, u.name, s.host_run FROM systems s LEFT JOIN users u ON u.id = s.owner_id WHERE s.id IN
             (SELECT r.system_id FROM runs r JOIN task_versions v ON v.id = r.version_id
             WHERE v.task_id IN {visible} AND r.cancelled = 0)
             ORDER BY s.id"
        )))
        .fetch_all(&self.db)
        .await?;
        let mut runs = Vec::new();
        for (task, stored) in stored.iter().enumerate() {
            let mut found = sqlx::query_as::<_, (i64, String, i64, i64, i64, String, Option<f64>)>(
                "SELECT system_id, language, submission_id, repeat, job_id, status, score FROM run_states
                 WHERE version_id = $1",
            )
            .bind(stored.version_id)
            .fetch(&self.db);
            while let Some((system, code, submission, repeat, job, status, score)) = found.try_next().await? {
                // A system that is newer than the list belongs to the next revision.
                if let Ok(system) = rows.binary_search_by_key(&system, |row| row.0) {
                    runs.push(Run {
                        system,
                        task,
                        language: language(&code)?,
                        submission,
                        repeat,
                        status: status.parse()?,
                        score,
                        job,
                    });
                }
            }
        }
        let systems = rows.into_iter().map(|(_, name, owner, host_run)| System {
            name,
            owner,
            provenance: if host_run == 1 { Provenance::HostRun } else { Provenance::SelfReported },
        });
        let tasks = stored.into_iter().map(|task| task.summary);
        let tasks = tasks.map(|task| Task {
            name: task.name,
            higher_is_better: task.higher_is_better,
            labels: task.labels,
            languages: task.languages,
        });
        let (name, repeats) = (suite.name.clone(), suite.repeats);
        blocking(move || {
            Results::count(name, repeats, Reference::BASELINE.name(), tasks.collect(), systems.collect(), runs)
        })
        .await
    }
}
