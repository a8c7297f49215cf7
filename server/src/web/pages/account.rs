use app::Notice;
use app::pages::account;
use axum::Form;
use axum::response::{IntoResponse, Response};
use engine::Error;
use serde::Deserialize;

use super::Html;
use crate::web::error::Refusal;
use crate::web::{Result, Visitor};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum AccountChange {
    CreateToken { value: String },
    RevokeToken { value: String },
    ChangePassword { value: String, password: String },
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum MembersChange {
    Invite,
    Reset { value: String },
    OpenSignUp,
    CloseSignUp,
}

pub async fn account(visitor: Visitor) -> Result<Html> {
    show_account(&visitor, Notice::None).await
}

async fn show_account(visitor: &Visitor, notice: Notice) -> Result<Html> {
    let Visitor { engine, viewer, origin, .. } = visitor;
    let (user, systems, tokens) =
        (viewer.account()?.clone(), engine.own_systems(viewer).await?, engine.tokens(viewer).await?);
    Ok(visitor.page(|| account::account(user, systems, tokens, origin, notice)))
}

pub async fn change_account(visitor: Visitor, Form(change): Form<AccountChange>) -> Result<Response> {
    let Visitor { engine, viewer, address, .. } = &visitor;
    let done = match change {
        AccountChange::CreateToken { value } => engine
            .create_token(viewer, &value)
            .await
            .map(|created| (Notice::Secret { about: "Here is your token.".into(), value: created.token }, None)),
        AccountChange::RevokeToken { value } => engine
            .revoke_token(viewer, value.parse().map_err(Error::invalid)?)
            .await
            .map(|()| (Notice::Done("The token is revoked.".into()), None)),
        AccountChange::ChangePassword { value, password } => {
            let notice = Notice::Done("Your password is changed, and you are signed out everywhere else.".into());
            engine
                .change_password(viewer, &value, &password, *address)
                .await
                .map(|session| (notice, Some(visitor.cookie(Some(&session)))))
        }
    };
    Ok(match done.map_err(Refusal::from) {
        Ok((notice, cookie)) => (cookie, show_account(&visitor, notice).await?).into_response(),
        Err(refusal) => {
            (refusal.status, show_account(&visitor, Notice::Refused(refusal.message)).await?).into_response()
        }
    })
}

pub async fn members(visitor: Visitor) -> Result<Html> {
    show_members(&visitor, Notice::None).await
}

async fn show_members(visitor: &Visitor, notice: Notice) -> Result<Html> {
    let (users, open) = (visitor.engine.users(&visitor.viewer).await?, visitor.engine.sign_up_is_open().await?);
    Ok(visitor.page(|| account::members(users, open, notice)))
}

pub async fn change_members(visitor: Visitor, Form(change): Form<MembersChange>) -> Result<Html> {
    let Visitor { engine, viewer, origin, .. } = &visitor;
    let secret = |about, link: api::Link| Notice::Secret { about, value: format!("{origin}{}", link.path) };
    let notice = match change {
        MembersChange::Invite => secret("Send this link to the new member.".into(), engine.invite(viewer).await?),
        MembersChange::Reset { value } => secret(
            format!("This link lets {value} set a password, and lasts a day."),
            engine.reset_link(viewer, &value).await?,
        ),
        MembersChange::OpenSignUp => engine.set_sign_up(viewer, true).await.map(|()| Notice::None)?,
        MembersChange::CloseSignUp => engine.set_sign_up(viewer, false).await.map(|()| Notice::None)?,
    };
    show_members(&visitor, notice).await
}
