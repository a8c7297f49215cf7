//! Accounts, with no mail server and no default password.

mod credentials;
mod links;
mod passwords;

use std::net::IpAddr;

use api::{CreatedUser, LinkKind, NewUser, Role, User};
use sqlx::AnyConnection;

pub use credentials::{Credential, SESSION_SECONDS};
pub(crate) use passwords::Passwords;

use crate::db::{name_key, now, reserve_ids};
use crate::{Action, Engine, Error, Result, Viewer};

const OPEN_SIGN_UP: &str = "open_sign_up";
const MAX_NAME_CHARS: usize = 40;

fn user((id, name, role): (i64, String, String)) -> Result<User> {
    Ok(User { id, name, role: role.parse()? })
}

/// 256 random bits. Only a hash of them is stored.
fn new_secret() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

async fn insert_user(
    transaction: &mut AnyConnection,
    name: &str,
    role: Role,
    password_hash: Option<String>,
) -> Result<i64> {
    let name = name.trim();
    if name.len() > MAX_NAME_CHARS || !tracks::ml2b::is_slug(name) {
        return Err(Error::invalid(format!(
            "a name has up to {MAX_NAME_CHARS} of a-z, A-Z, 0-9, '-', '_' and '.', and starts with a letter or digit"
        )));
    }
    let id = reserve_ids(transaction, "users", 1).await?;
    let inserted = sqlx::query(
        "INSERT INTO users (id, name, name_key, role, password_hash, created_at) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (name_key) DO NOTHING",
    )
    .bind(id)
    .bind(name)
    .bind(name_key(name))
    .bind(role.to_string())
    .bind(password_hash)
    .bind(now())
    .execute(&mut *transaction)
    .await?;
    if inserted.rows_affected() == 0 {
        return Err(Error::Conflict(format!("the name {name} is taken")));
    }
    if role == Role::Host {
        links::revoke(transaction, LinkKind::Setup, None).await?;
    }
    Ok(id)
}

impl Engine {
    pub async fn add_user(&self, viewer: &Viewer, NewUser { name, role }: NewUser) -> Result<CreatedUser> {
        viewer.require(Action::Administer)?;
        let mut transaction = self.db.begin().await?;
        let id = insert_user(&mut transaction, &name, role, None).await?;
        let token = credentials::issue(&mut transaction, Credential::Token, id, "first token").await?.token;
        let link = links::issue(&mut transaction, LinkKind::Reset, Some(id)).await?;
        transaction.commit().await?;
        Ok(CreatedUser { name, role, token, link })
    }

    pub async fn users(&self, viewer: &Viewer) -> Result<Vec<User>> {
        viewer.require(Action::Administer)?;
        let rows = sqlx::query_as("SELECT id, name, role FROM users ORDER BY name_key").fetch_all(&self.db).await?;
        rows.into_iter().map(user).collect()
    }

    pub async fn has_host(&self) -> Result<bool> {
        Ok(sqlx::query("SELECT id FROM users WHERE role = 'host' LIMIT 1").fetch_optional(&self.db).await?.is_some())
    }

    pub async fn sign_up_is_open(&self) -> Result<bool> {
        Ok(self.setting(OPEN_SIGN_UP).await?.is_some_and(|value| value == "true"))
    }

    pub async fn set_sign_up(&self, viewer: &Viewer, open: bool) -> Result<()> {
        viewer.require(Action::Administer)?;
        self.set_setting(OPEN_SIGN_UP, &open.to_string()).await
    }

    /// Joins without an invitation, and returns a session.
    pub async fn sign_up(&self, name: &str, password: &str, client: IpAddr) -> Result<String> {
        if !self.sign_up_is_open().await? {
            return Err(Error::Forbidden("this site takes members by invitation; ask its host for a link"));
        }
        self.passwords.throttle(client, name)?;
        let hash = self.passwords.hash(password).await?;
        let mut transaction = self.db.begin().await?;
        let id = insert_user(&mut transaction, name, Role::Member, Some(hash)).await?;
        credentials::start_session(transaction, id).await
    }

    /// Returns a session.
    pub async fn sign_in(&self, name: &str, password: &str, client: IpAddr) -> Result<String> {
        let id = self.verify(name, password, client).await?;
        credentials::start_session(self.db.begin().await?, id).await
    }

    /// Ends the user's sessions, and returns a new one.
    pub async fn change_password(&self, viewer: &Viewer, current: &str, new: &str, client: IpAddr) -> Result<String> {
        let id = self.verify(&viewer.account()?.name, current, client).await?;
        let hash = self.passwords.hash(new).await?;
        let mut transaction = self.db.begin().await?;
        set_password(&mut transaction, id, hash).await?;
        credentials::start_session(transaction, id).await
    }

    async fn verify(&self, name: &str, password: &str, client: IpAddr) -> Result<i64> {
        self.passwords.throttle(client, name)?;
        let found: Option<(i64, Option<String>)> =
            sqlx::query_as("SELECT id, password_hash FROM users WHERE name_key = $1")
                .bind(name_key(name))
                .fetch_optional(&self.db)
                .await?;
        let (id, hash) = found.unzip();
        let matches = self.passwords.matches(password, hash.flatten()).await?;
        id.filter(|_| matches).ok_or(Error::Unauthenticated("the name or the password is wrong"))
    }
}

async fn set_password(transaction: &mut AnyConnection, user: i64, hash: String) -> Result<()> {
    sqlx::query("UPDATE users SET password_hash = $1 WHERE id = $2")
        .bind(hash)
        .bind(user)
        .execute(&mut *transaction)
        .await?;
    sqlx::query("DELETE FROM credentials WHERE user_id = $1 AND kind = 'session'")
        .bind(user)
        .execute(&mut *transaction)
        .await?;
    links::revoke(transaction, LinkKind::Reset, Some(user)).await
}
