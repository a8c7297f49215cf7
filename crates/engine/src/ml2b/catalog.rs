//! Reads suites, tasks and statements.

use std::collections::BTreeMap;

use api::ml2b::{Access, Marking, Suite, Task, TaskSummary};
use api::{Contract, Language};
use bytes::Bytes;
use futures::stream::BoxStream;
use tracks::ml2b::solutions;

use super::spec::Spec;
use crate::db::{language, revise_suite, storable};
use crate::{Action, Engine, Error, Result, Scope, Viewer};

#[derive(sqlx::FromRow)]
pub(super) struct SuiteRow {
    pub id: i64,
    pub name: String,
    pub repeats: i64,
    pub baseline: Option<String>,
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

#[derive(sqlx::FromRow)]
struct TaskRow {
    id: i64,
    name: String,
    credit: String,
    private: i64,
    published_solutions: Option<i64>,
    version: i64,
    version_id: i64,
    spec: String,
}

impl Engine {
    /// Oldest first.
    pub async fn suite_names(&self) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT name FROM suites WHERE track = 'ml2b' ORDER BY id").fetch_all(&self.db).await?)
    }

    pub(super) async fn find_suite(&self, name: &str) -> Result<Option<SuiteRow>> {
        let select = sqlx::query_as(
            "SELECT id, name, repeats, baseline, revision FROM suites WHERE track = 'ml2b' AND name = $1",
        );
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
        let mut rows: Vec<TaskRow> = sqlx::query_as(
            "SELECT t.id, t.name, t.credit, t.private, t.published_solutions, t.version, v.id AS version_id, v.spec
             FROM tasks t JOIN task_versions v ON v.task_id = t.id AND v.version = t.version WHERE t.suite_id = $1",
        )
        .bind(suite.id)
        .fetch_all(&self.db)
        .await?;
        let hidden = self.hidden_tasks(viewer).await?;
        rows.retain(|row| !hidden.contains(&row.id));
        let headings: Vec<(i64, String, String, String)> = sqlx::query_as(
            "SELECT s.task_id, s.language, s.title, s.domain FROM statements s JOIN tasks t ON t.id = s.task_id
             WHERE t.suite_id = $1 AND s.is_current = 1",
        )
        .bind(suite.id)
        .fetch_all(&self.db)
        .await?;
        let mut tasks = Vec::new();
        for TaskRow { id, name, credit, private, published_solutions, version, version_id, spec } in rows {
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
                train_rows: spec.folds[0].train_rows,
                validation_rows: spec.folds[0].validation_rows,
                folds: spec.folds.len(),
                published_solutions: published_solutions.map(|flag| flag == 1),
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
        let StoredTask { id, spec, summary, credit, .. } = self.stored_task(viewer, suite, name).await?;
        let runtime = &spec.rules.conditions.runtime;
        let (installed, libraries) = (self.contents(runtime).await?, self.libraries(runtime).await?);
        let contract = spec.contract(installed.as_ref());
        let [train_files, feature_files] =
            spec.downloads().map(|files| files.iter().map(|(name, _)| name.clone()).collect());
        let Spec { rules, columns, warnings, .. } = spec;
        let mut statement = self
            .statements(id)
            .await?
            .into_iter()
            .find(|statement| language.is_none_or(|wanted| wanted == statement.language));
        if let Some(statement) = statement.as_mut().filter(|own| !own.validated) {
            let approved = self.approved_texts(self.suite_row(suite).await?.id, &[statement.language]).await?;
            statement.validated = approved.contains(&(summary.name.clone(), statement.language));
        }
        Ok(Task {
            suite: suite.into(),
            statement: statement.ok_or_else(|| {
                Error::not_found(format!("statement of {name} in {}", language.unwrap_or_default().name()))
            })?,
            template: solutions::template(&rules),
            answer: rules.answer(),
            loader: rules.loader,
            contract,
            train_files,
            feature_files,
            warnings,
            targets: rules.targets,
            withheld: rules.withheld,
            id_column: rules.id_column,
            packages: installed.map_or(libraries.clone(), |installed| installed.runtime.packages),
            libraries,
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

    /// The runs on the current versions of some tasks of a suite, or of all if none is named.
    pub async fn scope_of(&self, viewer: &Viewer, suite: &str, tasks: &[String]) -> Result<Scope> {
        let all = self.stored_tasks(viewer, &self.suite_row(suite).await?).await?;
        let named = all.iter().filter(|task| tasks.is_empty() || tasks.contains(&task.summary.name));
        Ok(Scope::Versions(named.map(|task| task.version_id).collect()))
    }

    /// What each of a suite's tasks expects of a solution, by name.
    pub async fn contracts(&self, viewer: &Viewer, suite: &str) -> Result<BTreeMap<String, Contract>> {
        let (mut contracts, mut runtimes) = (BTreeMap::new(), BTreeMap::new());
        for StoredTask { spec, summary, .. } in self.stored_tasks(viewer, &self.suite_row(suite).await?).await? {
            let runtime = &spec.rules.conditions.runtime;
            if !runtimes.contains_key(runtime) {
                runtimes.insert(runtime.clone(), self.contents(runtime).await?);
            }
            contracts.insert(summary.name, spec.contract(runtimes[runtime].as_ref()));
        }
        Ok(contracts)
    }

    /// One of the files that a task lists. No use case hands out a held-out label.
    pub async fn task_file(
        &self,
        viewer: &Viewer,
        suite: &str,
        task: &str,
        name: &str,
    ) -> Result<BoxStream<'static, Result<Bytes>>> {
        viewer.require(Action::Participate)?;
        let spec = self.stored_task(viewer, suite, task).await?.spec;
        match spec.downloads().concat().iter().find(|(own, _)| own == name) {
            Some((_, blob)) => self.blobs.stream(blob).await,
            None if spec.rules.hides_training() => Err(Error::Forbidden(
                "this task is cross-validated, so all its labels are held out and its data is secret",
            )),
            None if spec.folds[0].features.0.iter().any(|(own, _)| own == name) => {
                Err(Error::Forbidden("this task's validation features are secret; submit code instead"))
            }
            None => Err(Error::not_found(format!("file {name:?} in {task}"))),
        }
    }

    pub async fn mark_task(&self, viewer: &Viewer, suite: &str, task: &str, marking: &Marking) -> Result<()> {
        viewer.require(Action::Administer)?;
        let (task, suite) = (self.stored_task(viewer, suite, task).await?.id, self.suite_row(suite).await?.id);
        let mut transaction = self.db.begin().await?;
        revise_suite(&mut transaction, suite).await?;
        let update = sqlx::query("UPDATE tasks SET published_solutions = $1 WHERE id = $2");
        update.bind(marking.published_solutions.map(i64::from)).bind(task).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}
