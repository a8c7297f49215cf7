//! Browser sessions and API tokens.

use api::{CreatedToken, Token, User};
use sqlx::{Any, AnyConnection, Transaction};

use super::{new_secret, user};
use crate::blobs::hash;
use crate::db::{now, reserve_ids, storable};
use crate::{Engine, Error, Result, Viewer};

pub const SESSION_SECONDS: i64 = 30 * 24 * 3600;
const MAX_LABEL_CHARS: usize = 80;

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Credential {
    Session,
    Token,
}

pub(super) async fn issue(
    transaction: &mut AnyConnection,
    kind: Credential,
    user: i64,
    label: &str,
) -> Result<CreatedToken> {
    let (id, token) = (reserve_ids(transaction, "credentials", 1).await?, format!("sb_{}", new_secret()));
    sqlx::query(
        "INSERT INTO credentials (id, hash, kind, user_id, label, created_at, expires_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7)",
    )
    .bind(id)
    .bind(hash(token.as_bytes()))
    .bind(kind.to_string())
    .bind(user)
    .bind(storable(label))
    .bind(now())
    .bind(if kind == Credential::Session { now() + SESSION_SECONDS } else { i64::MAX })
    .execute(transaction)
    .await?;
    Ok(CreatedToken { id, token })
}

/// Commits the transaction.
pub(super) async fn start_session(mut transaction: Transaction<'_, Any>, user: i64) -> Result<String> {
    let session = issue(&mut transaction, Credential::Session, user, "").await?;
    sqlx::query("DELETE FROM credentials WHERE user_id = $1 AND expires_at < $2")
        .bind(user)
        .bind(now())
        .execute(&mut *transaction)
        .await?;
    transaction.commit().await?;
    Ok(session.token)
}

impl Engine {
    pub async fn authenticate(&self, kind: Credential, secret: &str) -> Result<Option<User>> {
        let found = sqlx::query_as(
            "SELECT u.id, u.name, u.role FROM credentials c JOIN users u ON u.id = c.user_id
             WHERE c.hash = $1 AND c.kind = $2 AND c.expires_at > $3",
        )
        .bind(hash(secret.as_bytes()))
        .bind(kind.to_string())
        .bind(now())
        .fetch_optional(&self.db)
        .await?;
        found.map(user).transpose()
    }

    pub async fn token_holder(&self, token: &str) -> Result<Viewer> {
        let user = self.authenticate(Credential::Token, token).await?;
        user.map(Viewer::User).ok_or(Error::Unauthenticated("the API token is unknown or revoked"))
    }

    pub async fn sign_out(&self, session: &str) -> Result<()> {
        sqlx::query("DELETE FROM credentials WHERE hash = $1 AND kind = 'session'")
            .bind(hash(session.as_bytes()))
            .execute(&self.db)
            .await?;
        Ok(())
    }

    pub async fn create_token(&self, viewer: &Viewer, label: &str) -> Result<CreatedToken> {
        let user = viewer.account()?;
        if !(1..=MAX_LABEL_CHARS).contains(&label.trim().chars().count()) {
            return Err(Error::invalid(format!("a token needs a label of up to {MAX_LABEL_CHARS} characters")));
        }
        let mut transaction = self.db.begin().await?;
        let token = issue(&mut transaction, Credential::Token, user.id, label.trim()).await?;
        transaction.commit().await?;
        Ok(token)
    }

    pub async fn tokens(&self, viewer: &Viewer) -> Result<Vec<Token>> {
        let rows = sqlx::query_as(
            "SELECT id, label, created_at FROM credentials WHERE user_id = $1 AND kind = 'token' ORDER BY id",
        )
        .bind(viewer.account()?.id)
        .fetch_all(&self.db)
        .await?;
        Ok(rows.into_iter().map(|(id, label, created_at)| Token { id, label, created_at }).collect())
    }

    pub async fn revoke_token(&self, viewer: &Viewer, id: i64) -> Result<()> {
        let deleted = sqlx::query("DELETE FROM credentials WHERE id = $1 AND user_id = $2 AND kind = 'token'")
            .bind(id)
            .bind(viewer.account()?.id)
            .execute(&self.db)
            .await?;
        if deleted.rows_affected() == 0 { Err(Error::not_found("such token of yours")) } else { Ok(()) }
    }
}
