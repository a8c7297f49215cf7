//! Reads suites, tasks and statements.

use api::Language;
use api::ml2b::{Access, DataColumn, Statement, Suite, Task, TaskSummary};
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use tracks::ml2b::{Rules, solutions};

use crate::db::{language, storable};
use crate::{Action, Engine, Error, Result, Viewer};

/// One version of a task. Stored as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Spec {
    pub rules: Rules,
    pub columns: Vec<DataColumn>,
    pub train_rows: usize,
    pub validation_rows: usize,
    /// Blobs: two CSV files, and the labels as `runtime/columns.py` writes them.
    pub train: String,
    pub features: String,
    pub labels: String,
}

#[derive(sqlx::FromRow)]
pub(super) struct SuiteRow {
    pub id: i64,
    pub name: String,
    pub repeats: i64,
    pub revision: i64,
}

/// A task at its current version.
pub(super) struct StoredTask {
    pub id: i64,
    pub version_id: i64,
    pub spec: Spec,
    pub summary: TaskSummary,
    credit: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Train,
    Features,
}

impl Engine {
    /// Oldest first.
    pub async fn suite_names(&self) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT name FROM suites WHERE track = 'ml2b' ORDER BY id").fetch_all(&self.db).await?)
    }

    pub(super) async fn find_suite(&self, name: &str) -> Result<Option<SuiteRow>> {
        let select =
            sqlx::query_as("SELECT id, name, repeats, revision FROM suites WHERE track = 'ml2b' AND name = $1");
        Ok(select.bind(storable(name)).fetch_optional(&self.db).await?)
    }

    pub(super) async fn suite_row(&self, name: &str) -> Result<SuiteRow> {
        match self.find_suite(name).await? {
            Some(suite) => Ok(suite),
            None => Err(Error::not_found(match self.suite_names().await?.join(", ") {
                names if names.is_empty() => format!("suite {name:?}, nor any other yet"),
                names => format!("suite {name:?}; this site has: {names}"),
            })),
        }
    }

    /// Those that the viewer may see, by name.
    pub(super) async fn stored_tasks(&self, viewer: &Viewer, suite: &SuiteRow) -> Result<Vec<StoredTask>> {
        let mut rows: Vec<(i64, String, String, i64, i64, i64, String)> = sqlx::query_as(
            "SELECT t.id, t.name, t.credit, t.private, t.version, v.id, v.spec FROM tasks t
             JOIN task_versions v ON v.task_id = t.id AND v.version = t.version WHERE t.suite_id = $1",
        )
        .bind(suite.id)
        .fetch_all(&self.db)
        .await?;
        let hidden = self.hidden_tasks(viewer).await?;
        rows.retain(|row| !hidden.contains(&row.0));
        let headings: Vec<(i64, String, String, String)> = sqlx::query_as(
            "SELECT s.task_id, s.language, s.title, s.domain FROM statements s JOIN tasks t ON t.id = s.task_id
             WHERE t.suite_id = $1 AND s.is_current = 1",
        )
        .bind(suite.id)
        .fetch_all(&self.db)
        .await?;
        let mut tasks = Vec::new();
        for (id, name, credit, private, version, version_id, spec) in rows {
            let spec: Spec = serde_json::from_str(&spec)?;
            let own = headings.iter().filter(|heading| heading.0 == id);
            let mut own = own
                .map(|(_, code, title, domain)| Ok((language(code)?, title.clone(), domain.clone())))
                .collect::<Result<Vec<_>>>()?;
            own.sort();
            let (_, title, domain) = own.first().cloned().unwrap_or_default();
            let metric = spec.rules.metric;
            let summary = TaskSummary {
                name,
                title,
                domain,
                version,
                metric: metric.to_string(),
                metric_title: metric.title().into(),
                higher_is_better: metric.higher_is_better(),
                labels: spec.rules.labels,
                private: private == 1,
                train_rows: spec.train_rows,
                validation_rows: spec.validation_rows,
                languages: own.iter().map(|heading| heading.0).collect(),
            };
            tasks.push(StoredTask { id, version_id, spec, summary, credit });
        }
        tasks.sort_by(|a, b| a.summary.name.cmp(&b.summary.name));
        Ok(tasks)
    }

    pub(super) async fn stored_task(&self, viewer: &Viewer, suite: &str, name: &str) -> Result<StoredTask> {
        let tasks = self.stored_tasks(viewer, &self.suite_row(suite).await?).await?;
        tasks
            .into_iter()
            .find(|task| task.summary.name == name)
            .ok_or_else(|| Error::not_found(format!("task {name:?} in {suite}")))
    }

    pub(super) async fn spec(&self, version: i64) -> Result<Spec> {
        let spec: String = sqlx::query_scalar("SELECT spec FROM task_versions WHERE id = $1")
            .bind(version)
            .fetch_one(&self.db)
            .await?;
        Ok(serde_json::from_str(&spec)?)
    }

    /// The current statements, from high to low resource.
    pub(super) async fn statements(&self, task: i64) -> Result<Vec<Statement>> {
        let rows: Vec<(String, String, String, String, String, String)> = sqlx::query_as(
            "SELECT language, title, domain, description, data_card, origin FROM statements
             WHERE task_id = $1 AND is_current = 1",
        )
        .bind(task)
        .fetch_all(&self.db)
        .await?;
        let mut statements = Vec::new();
        for (code, title, domain, description, data_card, origin) in rows {
            statements.push(Statement {
                language: language(&code)?,
                title,
                domain,
                description,
                data_card,
                origin: origin.parse()?,
                validated: false,
            });
        }
        statements.sort_by_key(|statement| statement.language);
        Ok(statements)
    }

    pub async fn suite(&self, viewer: &Viewer, name: &str) -> Result<Suite> {
        let suite = self.suite_row(name).await?;
        let tasks: Vec<TaskSummary> =
            self.stored_tasks(viewer, &suite).await?.into_iter().map(|task| task.summary).collect();
        let languages =
            Language::ALL.iter().copied().filter(|language| tasks.iter().any(|task| task.languages.contains(language)));
        Ok(Suite { name: suite.name, repeats: suite.repeats, languages: languages.collect(), tasks })
    }

    /// With its statement in `language`, or else in the first that it has.
    pub async fn task(&self, viewer: &Viewer, suite: &str, name: &str, language: Option<Language>) -> Result<Task> {
        let StoredTask { id, spec: Spec { rules, columns, .. }, summary, credit, .. } =
            self.stored_task(viewer, suite, name).await?;
        let statement = self
            .statements(id)
            .await?
            .into_iter()
            .find(|statement| language.is_none_or(|wanted| wanted == statement.language));
        Ok(Task {
            suite: suite.into(),
            statement: statement.ok_or_else(|| {
                Error::not_found(format!("statement of {name} in {}", language.unwrap_or_default().name()))
            })?,
            template: solutions::template(&rules),
            offers_features: !rules.hides_features(),
            targets: rules.targets,
            id_column: rules.id_column,
            packages: self.packages(&rules.conditions.runtime).await?,
            conditions: rules.conditions,
            access: if viewer.may(Action::Administer) {
                Some(Access { private: summary.private, members: self.task_members(id).await? })
            } else {
                None
            },
            summary,
            columns,
            credit,
        })
    }

    /// One side as CSV. No use case hands out the validation labels.
    pub async fn task_data(&self, viewer: &Viewer, suite: &str, name: &str, side: Side) -> Result<Bytes> {
        viewer.require(Action::Participate)?;
        let spec = self.stored_task(viewer, suite, name).await?.spec;
        if side == Side::Features && spec.rules.hides_features() {
            return Err(Error::Forbidden("this task's validation features are secret; submit code instead"));
        }
        self.blobs.get(if side == Side::Train { &spec.train } else { &spec.features }).await
    }
}
