//! A task's statements, and their revisions.

use std::collections::HashMap;

use api::Language;
use api::ml2b::{Statement, StatementOrigin};
use api::translation::Revision;
use sqlx::AnyConnection;
use tracks::translation::Text;

use crate::db::{language, now, storable};
use crate::{Engine, Result, Viewer};

/// Those that annotators validate.
pub(crate) const FIELDS: [&str; 3] = ["domain", "description", "data_card"];

#[derive(sqlx::FromRow)]
struct Row {
    task_id: i64,
    language: String,
    revision: i64,
    title: String,
    domain: String,
    description: String,
    data_card: String,
    origin: String,
    maker: Option<String>,
    accepted_by: Option<String>,
    created_at: i64,
}

impl Row {
    fn statement(self) -> Result<Statement> {
        let Self { revision, title, domain, description, data_card, maker, .. } = self;
        let (language, origin) = (language(&self.language)?, self.origin.parse()?);
        Ok(Statement {
            language,
            title,
            domain,
            description,
            data_card,
            origin,
            maker,
            revision,
            validated: language == Language::En,
        })
    }

    fn revision(&self) -> Result<Revision> {
        let origin: StatementOrigin = self.origin.parse()?;
        Ok(Revision {
            revision: self.revision,
            origin: origin.describe(self.maker.as_deref()),
            author: self.maker.clone().filter(|_| origin == StatementOrigin::Corrected),
            accepted_by: self.accepted_by.clone(),
            time: self.created_at,
            texts: vec![self.domain.clone(), self.description.clone(), self.data_card.clone()],
        })
    }
}

/// Adds a revision, unless the text is what it was. Importing the same file again also leaves later corrections alone.
pub(super) async fn revise(
    transaction: &mut AnyConnection,
    task: i64,
    statement: &Statement,
    accepted_by: Option<&str>,
) -> Result<bool> {
    let (language, origin) = (statement.language.code(), statement.origin.to_string());
    let texts =
        [&statement.title, &statement.domain, &statement.description, &statement.data_card].map(|text| storable(text));
    let rows = sqlx::query_as("SELECT * FROM statements WHERE task_id = $1 AND language = $2 ORDER BY revision DESC");
    let rows: Vec<Row> = rows.bind(task).bind(language).fetch_all(&mut *transaction).await?;
    let last_alike =
        rows.iter().find(|row| row.origin == origin && row.maker == statement.maker && accepted_by.is_none());
    if rows
        .first()
        .into_iter()
        .chain(last_alike)
        .any(|row| [&row.title, &row.domain, &row.description, &row.data_card] == texts.each_ref())
    {
        return Ok(false);
    }
    let replace = sqlx::query("UPDATE statements SET is_current = 0 WHERE task_id = $1 AND language = $2");
    replace.bind(task).bind(language).execute(&mut *transaction).await?;
    let insert = sqlx::query(
        "INSERT INTO statements (task_id, language, revision, is_current, origin, maker, accepted_by, created_at,
             title, domain, description, data_card)
         VALUES ($1, $2, $3, 1, $4, $5, $6, $7, $8, $9, $10, $11)",
    )
    .bind(task)
    .bind(language)
    .bind(rows.len() as i64 + 1)
    .bind(origin)
    .bind(&statement.maker)
    .bind(accepted_by)
    .bind(now());
    texts.into_iter().fold(insert, |insert, text| insert.bind(text)).execute(transaction).await?;
    Ok(true)
}

/// `None` if its revision is no longer `statement.revision`.
pub(crate) async fn revise_named(
    transaction: &mut AnyConnection,
    suite: i64,
    task: &str,
    statement: &Statement,
    accepted_by: Option<&str>,
) -> Result<Option<bool>> {
    let found = "SELECT id, (SELECT COUNT(*) FROM statements WHERE task_id = tasks.id AND language = $3) FROM tasks WHERE suite_id = $1 AND name = $2";
    let (task, revision): (i64, i64) = sqlx::query_as(found)
        .bind(suite)
        .bind(task)
        .bind(statement.language.code())
        .fetch_one(&mut *transaction)
        .await?;
    Ok(if revision == statement.revision {
        Some(revise(transaction, task, statement, accepted_by).await?)
    } else {
        None
    })
}

impl Engine {
    /// The current ones, from high to low resource. Only English is marked as validated.
    pub(super) async fn statements(&self, task: i64) -> Result<Vec<Statement>> {
        let rows = sqlx::query_as("SELECT * FROM statements WHERE task_id = $1 AND is_current = 1")
            .bind(task)
            .fetch_all(&self.db)
            .await?;
        let mut statements = rows.into_iter().map(Row::statement).collect::<Result<Vec<_>>>()?;
        statements.sort_by_key(|statement| statement.language);
        Ok(statements)
    }

    /// The current ones, by task and language.
    pub(super) async fn revisions(&self, suite: i64) -> Result<HashMap<(i64, Language), i64>> {
        let rows = "SELECT s.task_id, s.language, s.revision FROM statements s JOIN tasks t ON t.id = s.task_id WHERE t.suite_id = $1 AND s.is_current = 1";
        let rows: Vec<(i64, String, i64)> = sqlx::query_as(rows).bind(suite).fetch_all(&self.db).await?;
        rows.into_iter().map(|(task, code, revision)| Ok(((task, language(&code)?), revision))).collect()
    }

    /// One for each task that the viewer may see and that has a statement in English.
    pub(crate) async fn statement_texts(&self, viewer: &Viewer, suite: i64, language: Language) -> Result<Vec<Text>> {
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT s.* FROM statements s JOIN tasks t ON t.id = s.task_id
             WHERE t.suite_id = $1 AND (s.language = $2 OR (s.language = 'en' AND s.is_current = 1)) ORDER BY s.task_id, s.revision",
        )
        .bind(suite)
        .bind(language.code())
        .fetch_all(&self.db)
        .await?;
        let names: Vec<(i64, String)> =
            sqlx::query_as("SELECT id, name FROM tasks WHERE suite_id = $1").bind(suite).fetch_all(&self.db).await?;
        let (hidden, mut names, mut texts) =
            (self.hidden_tasks(viewer).await?, HashMap::<_, _>::from_iter(names), Vec::new());
        for rows in rows.chunk_by(|a, b| a.task_id == b.task_id).filter(|rows| !hidden.contains(&rows[0].task_id)) {
            let (english, own): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| row.language == "en");
            let Some(english) = english.first().filter(|row| !row.description.is_empty()) else { continue };
            let (name, title) =
                (names.remove(&english.task_id).unwrap_or_default(), own.last().unwrap_or(english).title.clone());
            let history = own.into_iter().map(Row::revision).collect::<Result<_>>()?;
            texts.push(Text::new(name, title, english.revision()?.texts, english.revision, history));
        }
        texts.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(texts)
    }

    /// By task.
    pub(crate) async fn column_names(&self, viewer: &Viewer, suite: &str) -> Result<HashMap<String, Vec<String>>> {
        let tasks = self.stored_tasks(viewer, &self.suite_row(suite).await?).await?.into_iter();
        Ok(tasks
            .map(|task| (task.summary.name, task.spec.columns.into_iter().map(|column| column.name).collect()))
            .collect())
    }

    /// As the authors' `tasks/<Language>.csv`.
    pub(crate) async fn statements_csv(&self, viewer: &Viewer, suite: &str, language: Language) -> Result<Vec<u8>> {
        let mut rows = Vec::new();
        for task in self.stored_tasks(viewer, &self.suite_row(suite).await?).await? {
            let statement = self.statements(task.id).await?.into_iter().find(|own| own.language == language);
            rows.extend(statement.map(|own| (task.summary.name, task.summary.metric, own)));
        }
        Ok(tracks::ml2b::statements::write(&rows))
    }
}
