//! One-time links, which stand in for mail: to create the host, to join, and to set a password.

use api::translation::Post;
use api::{Link, LinkKind, Role};
use sqlx::AnyConnection;

use super::{credentials, insert_user, new_secret, set_password};
use crate::blobs::hash;
use crate::db::{name_key, now, revise_suite};
use crate::translation::check_language;
use crate::{Action, Engine, Error, Result, Viewer};

const DAY: i64 = 24 * 3600;
const PATH: &str = "/join/";

fn spent() -> Error {
    Error::NotFound("this link has been used or has expired; ask the host for a new one".into())
}

/// Replaces any earlier set-up link, or reset link of the same user.
pub(super) async fn issue(transaction: &mut AnyConnection, kind: LinkKind, user: Option<i64>) -> Result<Link> {
    let is_invitation = matches!(kind, LinkKind::Invite | LinkKind::Annotate);
    if !is_invitation {
        revoke(transaction, kind, user).await?;
    }
    let (secret, expires_at) = (new_secret(), now() + if is_invitation { 7 * DAY } else { DAY });
    sqlx::query("INSERT INTO links (hash, kind, user_id, expires_at) VALUES ($1, $2, $3, $4)")
        .bind(hash(secret.as_bytes()))
        .bind(kind.to_string())
        .bind(user)
        .bind(expires_at)
        .execute(transaction)
        .await?;
    Ok(Link { path: format!("{PATH}{secret}"), expires_at })
}

pub(super) async fn revoke(transaction: &mut AnyConnection, kind: LinkKind, user: Option<i64>) -> Result<()> {
    sqlx::query("DELETE FROM links WHERE kind = $1 AND (user_id IS NULL OR user_id = $2)")
        .bind(kind.to_string())
        .bind(user)
        .execute(transaction)
        .await?;
    Ok(())
}

/// What a link was for: a user's password, or a campaign, a language and whether to adjudicate.
type Purpose = (Option<i64>, Option<i64>, Option<String>, Option<i64>);

async fn spend(transaction: &mut AnyConnection, secret: &str) -> Result<Purpose> {
    let taken =
        sqlx::query_as("DELETE FROM links WHERE hash = $1 RETURNING user_id, campaign_id, language, adjudicates");
    taken.bind(hash(secret.as_bytes())).fetch_optional(transaction).await?.ok_or_else(spent)
}

async fn take_post(
    transaction: &mut AnyConnection,
    (_, campaign, language, adjudicates): Purpose,
    user: i64,
) -> Result<()> {
    let Some(campaign) = campaign else { return Ok(()) };
    revise_suite(transaction, campaign).await?;
    sqlx::query(
        "INSERT INTO posts (campaign_id, language, user_id, adjudicates) VALUES ($1, $2, $3, $4)
         ON CONFLICT (campaign_id, language, user_id) DO UPDATE SET adjudicates = $4",
    )
    .bind(campaign)
    .bind(language)
    .bind(user)
    .bind(adjudicates)
    .execute(transaction)
    .await?;
    Ok(())
}

impl Engine {
    /// A link that creates the host, while there is none.
    pub async fn setup_link(&self) -> Result<Option<Link>> {
        if self.has_host().await? {
            return Ok(None);
        }
        issue(&mut *self.db.acquire().await?, LinkKind::Setup, None).await.map(Some)
    }

    pub async fn invite(&self, viewer: &Viewer) -> Result<Link> {
        viewer.require(Action::Administer)?;
        issue(&mut *self.db.acquire().await?, LinkKind::Invite, None).await
    }

    pub async fn invite_annotator(
        &self,
        viewer: &Viewer,
        campaign: i64,
        Post { language, adjudicates }: Post,
    ) -> Result<Link> {
        viewer.require(Action::Administer)?;
        check_language(&self.campaign(viewer, campaign).await?, language)?;
        let mut transaction = self.db.begin().await?;
        // One more annotator may mean that a text needs one more rating.
        revise_suite(&mut transaction, campaign).await?;
        let link = issue(&mut transaction, LinkKind::Annotate, None).await?;
        let describe =
            sqlx::query("UPDATE links SET campaign_id = $1, language = $2, adjudicates = $3 WHERE hash = $4");
        let secret = hash(&link.path.as_bytes()[PATH.len()..]);
        describe
            .bind(campaign)
            .bind(language.code())
            .bind(i64::from(adjudicates))
            .bind(secret)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(link)
    }

    /// An annotator's invitation, for someone who has an account already.
    pub async fn accept_invitation(&self, viewer: &Viewer, secret: &str) -> Result<()> {
        let (user, (LinkKind::Annotate, _)) = (viewer.account()?.id, self.inspect_link(secret).await?) else {
            return Err(spent());
        };
        let mut transaction = self.db.begin().await?;
        let purpose = spend(&mut transaction, secret).await?;
        take_post(&mut transaction, purpose, user).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn reset_link(&self, viewer: &Viewer, name: &str) -> Result<Link> {
        viewer.require(Action::Administer)?;
        let user = sqlx::query_scalar("SELECT id FROM users WHERE name_key = $1")
            .bind(name_key(name))
            .fetch_optional(&self.db)
            .await?;
        let user = user.ok_or_else(|| Error::not_found(format!("user {name:?}")))?;
        issue(&mut *self.db.acquire().await?, LinkKind::Reset, Some(user)).await
    }

    /// What a link would do, and for which existing user.
    pub async fn inspect_link(&self, secret: &str) -> Result<(LinkKind, Option<String>)> {
        let found: Option<(String, Option<String>)> = sqlx::query_as(
            "SELECT l.kind, u.name FROM links l LEFT JOIN users u ON u.id = l.user_id
             WHERE l.hash = $1 AND l.expires_at > $2",
        )
        .bind(hash(secret.as_bytes()))
        .bind(now())
        .fetch_optional(&self.db)
        .await?;
        let (kind, name) = found.ok_or_else(spent)?;
        Ok((kind.parse()?, name))
    }

    /// Spends the link and returns a session. A refused name or password leaves the link usable.
    pub async fn redeem_link(&self, secret: &str, name: &str, password: &str) -> Result<String> {
        let (kind, _) = self.inspect_link(secret).await?;
        let password_hash = self.passwords.hash(password).await?;
        let mut transaction = self.db.begin().await?;
        let purpose = spend(&mut transaction, secret).await?;
        let user = match purpose.0 {
            Some(user) => set_password(&mut transaction, user, password_hash).await.map(|()| user)?,
            None => {
                let role = if kind == LinkKind::Setup { Role::Host } else { Role::Member };
                insert_user(&mut transaction, name, role, Some(password_hash)).await?
            }
        };
        take_post(&mut transaction, purpose, user).await?;
        credentials::start_session(transaction, user).await
    }
}
