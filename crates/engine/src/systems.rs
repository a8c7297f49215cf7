//! What is ranked. A system is created by its first submission and belongs to whoever made it.

use sqlx::AnyConnection;

use crate::db::{name_key, reserve_ids};
use crate::{Action, Engine, Error, Result, Viewer};

const MAX_NAME_CHARS: usize = 80;
pub(crate) const RESERVED_PREFIX: &str = "reference-";

pub struct System {
    pub(crate) id: i64,
    pub(crate) owner_id: Option<i64>,
    pub(crate) host_run: bool,
    pub(crate) is_reference: bool,
}

/// On whose behalf a submission is stored.
#[derive(Clone, Copy)]
pub(crate) enum Submitter<'a> {
    Site,
    Viewer(&'a Viewer),
}

pub(crate) async fn find(connection: &mut AnyConnection, name: &str) -> Result<Option<System>> {
    let found: Option<(i64, Option<i64>, i64, i64)> =
        sqlx::query_as("SELECT id, owner_id, host_run, is_reference FROM systems WHERE name_key = $1")
            .bind(name_key(name))
            .fetch_optional(connection)
            .await?;
    Ok(found.map(|(id, owner_id, host_run, is_reference)| System {
        id,
        owner_id,
        host_run: host_run == 1,
        is_reference: is_reference == 1,
    }))
}

/// The system's id, if it exists. Fails if the submitter may not use the name.
pub(crate) async fn check(connection: &mut AnyConnection, submitter: Submitter<'_>, name: &str) -> Result<Option<i64>> {
    let found = find(connection, name).await?;
    if let Submitter::Viewer(viewer) = submitter {
        let printable = name.chars().all(|char| char.is_alphanumeric() || char.is_ascii_graphic() || char == ' ');
        if !printable || !(1..=MAX_NAME_CHARS).contains(&name.trim().chars().count()) {
            return Err(Error::invalid(format!(
                "a system needs a name of up to {MAX_NAME_CHARS} letters, digits, spaces and punctuation"
            )));
        }
        if name_key(name).starts_with(RESERVED_PREFIX) {
            return Err(Error::invalid(format!(
                "names that start with {RESERVED_PREFIX:?} are kept for the site's own systems"
            )));
        }
        found.iter().try_for_each(|system| viewer.require(Action::SubmitAs(system)))?;
    }
    Ok(found.map(|system| system.id))
}

pub(crate) async fn claim(transaction: &mut AnyConnection, submitter: Submitter<'_>, name: &str) -> Result<i64> {
    if let Some(id) = check(transaction, submitter, name).await? {
        return Ok(id);
    }
    let (owner, host_run, is_reference) = match submitter {
        Submitter::Site => (None, true, true),
        Submitter::Viewer(viewer) => (viewer.user().map(|user| user.id), viewer.may(Action::Administer), false),
    };
    let id = reserve_ids(transaction, "systems", 1).await?;
    sqlx::query(
        "INSERT INTO systems (id, name, name_key, owner_id, host_run, is_reference) VALUES ($1, $2, $3, $4, $5, $6)",
    )
    .bind(id)
    .bind(name.trim())
    .bind(name_key(name))
    .bind(owner)
    .bind(i64::from(host_run))
    .bind(i64::from(is_reference))
    .execute(transaction)
    .await?;
    Ok(id)
}

impl Engine {
    /// Fails unless the viewer may submit under that name.
    pub async fn check_system(&self, viewer: &Viewer, name: &str) -> Result<()> {
        viewer.require(Action::Participate)?;
        check(&mut *self.db.acquire().await?, Submitter::Viewer(viewer), name).await.map(drop)
    }

    /// Newest first.
    pub async fn own_systems(&self, viewer: &Viewer) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT name FROM systems WHERE owner_id = $1 ORDER BY id DESC")
            .bind(viewer.account()?.id)
            .fetch_all(&self.db)
            .await?)
    }
}
