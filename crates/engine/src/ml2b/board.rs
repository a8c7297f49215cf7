//! Boards and analyses, computed once for each revision of a suite.

use std::collections::HashMap;
use std::sync::Arc;

use api::ml2b::{Analysis, Baseline, Board, BoardQuery, Standing};
use api::{Language, Provenance};
use futures::TryStreamExt;
use sqlx::AssertSqlSafe;
use tokio::sync::Mutex;
use tracks::ml2b::cells::{Doubt, Results, Run, Suite, System, Task};

use super::catalog::{StoredTask, SuiteRow};
use crate::db::{id_list, language};
use crate::views::Views;
use crate::{Engine, Error, Result, Viewer, blocking};

/// Held while a board is computed, so that many readers cause one computation.
#[derive(Default)]
pub struct BoardCache(Mutex<HashMap<Audience, Arc<Counted>>>);

/// A suite, and the private tasks that are left out.
type Audience = (i64, Vec<i64>);

struct Counted {
    revision: i64,
    results: Results,
    boards: Views<BoardQuery, Board>,
    analyses: Views<BoardQuery, Analysis>,
}

#[derive(sqlx::FromRow)]
struct RunRow {
    system_id: i64,
    language: String,
    submission_id: i64,
    repeat: i64,
    job_id: i64,
    status: String,
    score: Option<f64>,
    failure: Option<String>,
    doubt: i64,
    revision: Option<i64>,
}

pub(super) fn counted_task(StoredTask { spec, summary, .. }: &StoredTask, english: Option<String>) -> Task {
    let (name, languages) = (summary.name.clone(), summary.languages.clone());
    Task { name, languages, published_solutions: summary.published_solutions, english, ..spec.counted() }
}

impl Engine {
    pub async fn board(&self, viewer: &Viewer, query: &BoardQuery) -> Result<Arc<Board>> {
        self.view(viewer, query, |counted| &counted.boards, Results::board).await
    }

    pub async fn analysis(&self, viewer: &Viewer, query: &BoardQuery) -> Result<Arc<Analysis>> {
        self.view(viewer, query, |counted| &counted.analyses, Results::analysis).await
    }

    async fn view<T: Send + Sync + 'static>(
        &self,
        viewer: &Viewer,
        query: &BoardQuery,
        cache: fn(&Counted) -> &Views<BoardQuery, T>,
        compute: fn(&Results, &BoardQuery) -> Result<T, String>,
    ) -> Result<Arc<T>> {
        let suite = match &query.suite {
            Some(name) => name.clone(),
            None => self.suite_names().await?.into_iter().next().ok_or_else(|| Error::not_found("suite yet"))?,
        };
        let (counted, query) = (self.counted(viewer, &suite).await?, BoardQuery { suite: None, ..query.clone() });
        let own = counted.clone();
        cache(&counted).get(query, move |query| compute(&own.results, query)).await
    }

    /// The default one first.
    pub async fn baselines(&self, viewer: &Viewer, suite: &str) -> Result<Vec<Baseline>> {
        Ok(self.counted(viewer, suite).await?.results.baselines())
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
            boards: Views::default(),
            analyses: Views::default(),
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
        let (revisions, mut runs) = (self.revisions(suite.id).await?, Vec::new());
        for (task, stored) in stored.iter().enumerate() {
            let mut found = sqlx::query_as::<_, RunRow>(
                "SELECT system_id, language, submission_id, repeat, job_id, status, score, failure, doubt, revision
                 FROM run_states WHERE version_id = $1",
            )
            .bind(stored.version_id)
            .fetch(&self.db);
            while let Some(row) = found.try_next().await? {
                // A system that is newer than the list belongs to the next revision.
                if let Ok(system) = rows.binary_search_by_key(&row.system_id, |row| row.0) {
                    let language = language(&row.language)?;
                    runs.push(Run {
                        system,
                        task,
                        language,
                        is_outdated: row
                            .revision
                            .is_some_and(|read| revisions.get(&(stored.id, language)) != Some(&read)),
                        submission: row.submission_id,
                        repeat: row.repeat,
                        status: row.status.parse()?,
                        score: row.score,
                        failure: row.failure.as_deref().map(str::parse).transpose()?,
                        doubt: Doubt::from_repr(row.doubt).unwrap_or_default(),
                        job: row.job_id,
                    });
                }
            }
        }
        let systems = rows.into_iter().map(|(_, name, owner, host_run)| System {
            name,
            owner,
            provenance: Provenance::of(host_run == 1),
        });
        let english: Vec<(i64, String)> = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT task_id, description || ' ' || data_card FROM statements
             WHERE task_id IN {visible} AND language = 'en' AND is_current = 1"
        )))
        .fetch_all(&self.db)
        .await?;
        let mut english: HashMap<i64, String> = english.into_iter().collect();
        let approved = self.approved_texts(suite.id, Language::ALL).await?;
        let task = |stored: &StoredTask| {
            let task = counted_task(stored, english.remove(&stored.id));
            let is_validated = |own: &Language| *own == Language::En || approved.contains(&(task.name.clone(), *own));
            Task { validated: task.languages.iter().copied().filter(is_validated).collect(), ..task }
        };
        let suite = Suite {
            name: suite.name.clone(),
            repeats: suite.repeats,
            tasks: stored.iter().map(task).collect(),
            systems: systems.collect(),
            baselines: self.stored_baselines(suite, &stored).await?,
        };
        blocking(move || Results::count(suite, runs)).await
    }
}
