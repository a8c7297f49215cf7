//! Studies, and who may see each.

use api::forecasts::{Study, StudySettings};
use api::log::{Event, Statement};
use sqlx::{AnyConnection, AssertSqlSafe};

use crate::db::{id_list, name_key, reserve_ids, user_named};
use crate::log::{self, Subject};
use crate::{Action, Engine, Error, Result, Viewer};

#[derive(Clone, sqlx::FromRow)]
pub(crate) struct StudyRow {
    pub id: i64,
    pub name: String,
    pub owner: Option<String>,
    pub private: i64,
    pub imported: Option<String>,
    /// The viewer, if they are one of its members.
    member: Option<i64>,
}

impl StudyRow {
    pub fn is_owned_by(&self, viewer: &Viewer) -> bool {
        viewer.account_name() == Some(self.owner.as_deref())
    }

    pub fn names(&self, viewer: &Viewer) -> bool {
        self.member.is_some() || self.is_owned_by(viewer)
    }

    pub fn subject(&self) -> Subject {
        Subject { study: Some((self.id, self.name.clone())), private: self.private == 1, ..Subject::default() }
    }
}

/// Of the study that takes the viewer's ideas unless they name another.
pub(super) fn usual_name(viewer: &Viewer) -> &str {
    viewer.user().map_or("own", |user| &user.name)
}

/// Its id.
pub(super) async fn insert(transaction: &mut AnyConnection, viewer: &Viewer, name: &str, private: bool) -> Result<i64> {
    let id = reserve_ids(transaction, "studies", 1).await?;
    let insert = "INSERT INTO studies (id, name, name_key, owner_id, private) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
    let insert = sqlx::query(insert).bind(id).bind(name).bind(name_key(name)).bind(viewer.user().map(|user| user.id));
    match insert.bind(i64::from(private)).execute(transaction).await?.rows_affected() {
        0 => Err(Error::Conflict(format!("the name {name} is taken; choose another for your study"))),
        _ => Ok(id),
    }
}

/// A study that is sealed here. Two calls that begin the same owner's at once both get it.
pub(super) async fn begin(
    transaction: &mut AnyConnection,
    viewer: &Viewer,
    settings: &StudySettings,
) -> Result<Subject> {
    let (name, private) = (settings.name.trim(), settings.private.unwrap_or(true));
    let own =
        "SELECT id FROM studies WHERE name = $1 AND COALESCE(owner_id, 0) = $2 AND private = $3 AND imported IS NULL";
    let own = sqlx::query_scalar(own).bind(name).bind(viewer.user().map_or(0, |user| user.id)).bind(i64::from(private));
    let subject = |id| Subject { study: Some((id, name.into())), private, ..Subject::default() };
    if let Some(id) = own.fetch_optional(&mut *transaction).await?.filter(|_| settings.scale.is_none()) {
        return Ok(subject(id));
    }
    // It is where that account's ideas go unless it names another study.
    if user_named(transaction, name).await.is_ok_and(|user| viewer.user().is_some_and(|own| own.id != user)) {
        return Err(Error::Conflict(format!("the name {name} is an account's; choose another for your study")));
    }
    let subject = subject(insert(transaction, viewer, name, private).await?);
    log::append(transaction, viewer, &subject, Event::Study { scale: settings.scale }).await?;
    Ok(subject)
}

impl Engine {
    /// Oldest first.
    pub(crate) async fn visible_studies(&self, viewer: &Viewer) -> Result<Vec<StudyRow>> {
        self.study_rows(viewer, None).await
    }

    /// A study with code for a private task is as private as that task.
    async fn study_rows(&self, viewer: &Viewer, name: Option<&str>) -> Result<Vec<StudyRow>> {
        let hidden = id_list(self.hidden_tasks(viewer).await?);
        let mut rows: Vec<StudyRow> = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT s.id, s.name, u.name AS owner, s.private, s.imported, m.user_id AS member FROM studies s
             LEFT JOIN users u ON u.id = s.owner_id LEFT JOIN study_members m ON m.study_id = s.id AND m.user_id = $1
             WHERE s.name_key {} $2 AND NOT EXISTS (SELECT 1 FROM log_entries WHERE task_id IN {hidden} AND study_id = s.id)
             ORDER BY s.id",
            if name.is_some() { "=" } else { "<>" }
        )))
        .bind(viewer.user().map_or(0, |user| user.id))
        .bind(name_key(name.unwrap_or_default()))
        .fetch_all(&self.db)
        .await?;
        rows.retain(|row| viewer.may(Action::SeeStudy { private: row.private == 1, named: row.names(viewer) }));
        Ok(rows)
    }

    pub(super) async fn find_study(&self, viewer: &Viewer, name: &str) -> Result<Option<StudyRow>> {
        Ok(self.study_rows(viewer, Some(name)).await?.pop())
    }

    /// If none is named, the one that the viewer's ideas go to, or else the first.
    pub(super) async fn study_row(&self, viewer: &Viewer, name: Option<&str>) -> Result<StudyRow> {
        let is_usual = |row: &StudyRow| row.is_owned_by(viewer) && row.name == usual_name(viewer);
        let found = self.study_rows(viewer, name).await?.into_iter().min_by_key(|row| !is_usual(row));
        found.ok_or_else(|| {
            Error::not_found(name.map_or("study yet".into(), |name| format!("study {name:?} that you may see")))
        })
    }

    pub async fn study_names(&self, viewer: &Viewer) -> Result<Vec<String>> {
        Ok(self.visible_studies(viewer).await?.into_iter().map(|row| row.name).collect())
    }

    /// Those that the viewer owns or is a member of, and that take ideas.
    pub async fn own_studies(&self, viewer: &Viewer) -> Result<Vec<String>> {
        let rows = self.visible_studies(viewer).await?.into_iter();
        Ok(rows.filter(|row| row.names(viewer) && row.imported.is_none()).map(|row| row.name).collect())
    }

    pub async fn studies(&self, viewer: &Viewer) -> Result<Vec<Study>> {
        let mut studies = Vec::new();
        for row in self.visible_studies(viewer).await? {
            studies.push(self.describe_study(viewer, &row).await?);
        }
        Ok(studies)
    }

    pub async fn study(&self, viewer: &Viewer, name: Option<&str>) -> Result<Study> {
        self.describe_study(viewer, &self.study_row(viewer, name).await?).await
    }

    pub(super) async fn describe_study(&self, viewer: &Viewer, row: &StudyRow) -> Result<Study> {
        let first = sqlx::query_scalar("SELECT statement FROM log_entries WHERE study_id = $1 ORDER BY id LIMIT 1");
        let first: Option<String> = first.bind(row.id).fetch_optional(&self.db).await?;
        let scale = match first.map(|json| serde_json::from_str(&json)).transpose()? {
            Some(Statement { event: Event::Study { scale }, .. }) => scale,
            _ => None,
        };
        let members = "SELECT u.name FROM study_members m JOIN users u ON u.id = m.user_id WHERE m.study_id = $1 ORDER BY u.name_key";
        Ok(Study {
            name: row.name.clone(),
            owner: row.owner.clone(),
            private: row.private == 1,
            scale,
            imported: row.imported.is_some(),
            members: match viewer.may(Action::Direct { owns: row.is_owned_by(viewer) }) {
                true => Some(sqlx::query_scalar(members).bind(row.id).fetch_all(&self.db).await?),
                false => None,
            },
            may_add: row.imported.is_none() && viewer.may(Action::AddIdeas { named: row.names(viewer) }),
        })
    }

    /// Creates a study, or changes who may see it.
    pub async fn set_study(&self, viewer: &Viewer, settings: &StudySettings) -> Result<Study> {
        viewer.require(Action::Participate)?;
        tracks::forecasts::checks::number("a scale", settings.scale).map_err(Error::Invalid)?;
        let before = self.find_study(viewer, &settings.name).await?;
        match &before {
            Some(row) => {
                viewer.require(Action::Direct { owns: row.is_owned_by(viewer) })?;
                if settings.scale.is_some() && settings.scale != self.describe_study(viewer, row).await?.scale {
                    return Err(Error::Conflict("a scale is declared when a study begins, and cannot change".into()));
                }
            }
            None if settings.scale.is_some_and(|scale| scale < 1e-30) => {
                return Err(Error::invalid("a scale must be above zero"));
            }
            None => crate::check_suite_name(settings.name.trim())?,
        }
        let mut transaction = self.begin_entry(viewer, 0).await?;
        let subject = match before {
            Some(row) => row.subject(),
            None => begin(&mut transaction, viewer, settings).await?,
        };
        let id = subject.study.map(|(id, _)| id);
        let update = sqlx::query("UPDATE studies SET private = COALESCE($1, private) WHERE id = $2");
        update.bind(settings.private.map(i64::from)).bind(id).execute(&mut *transaction).await?;
        if let Some(members) = &settings.members {
            sqlx::query("DELETE FROM study_members WHERE study_id = $1").bind(id).execute(&mut *transaction).await?;
            for name in members {
                let insert =
                    sqlx::query("INSERT INTO study_members (study_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING");
                insert.bind(id).bind(user_named(&mut transaction, name).await?).execute(&mut *transaction).await?;
            }
        }
        transaction.commit().await?;
        self.study(viewer, Some(&settings.name)).await
    }
}
