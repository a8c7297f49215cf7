use api::LinkKind;
use app::Page;
use app::pages::entry::{self, Attempt};
use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::Query;
use serde::Deserialize;

use super::Html;
use crate::web::error::Refusal;
use crate::web::{Result, Visitor};

#[derive(Deserialize)]
pub struct Login {
    #[serde(default)]
    name: String,
    password: String,
}

#[derive(Deserialize)]
pub struct Next {
    next: Option<String>,
}

/// Signs the browser in, or shows the form again with the reason.
fn conclude(
    visitor: &Visitor,
    session: engine::Result<String>,
    name: String,
    next: Option<&str>,
    form: impl FnOnce(Attempt) -> Page,
) -> Response {
    match session.map_err(Refusal::from) {
        Ok(session) => visitor.enter(&session, next),
        Err(Refusal { status, message, .. }) => {
            (status, visitor.page(|| form(Attempt { name, error: Some(message) }))).into_response()
        }
    }
}

pub async fn sign_in_form(visitor: Visitor) -> Result<Html> {
    let open = visitor.engine.sign_up_is_open().await?;
    Ok(visitor.page(|| entry::sign_in(Attempt::default(), open)))
}

pub async fn sign_in(
    visitor: Visitor,
    Query(Next { next }): Query<Next>,
    Form(login): Form<Login>,
) -> Result<Response> {
    let open = visitor.engine.sign_up_is_open().await?;
    let session = visitor.engine.sign_in(&login.name, &login.password, visitor.address).await;
    Ok(conclude(&visitor, session, login.name, next.as_deref(), |attempt| entry::sign_in(attempt, open)))
}

pub async fn sign_up_form(visitor: Visitor) -> Result<Response> {
    if !visitor.engine.sign_up_is_open().await? {
        return Ok(Redirect::to("/sign-in").into_response());
    }
    Ok(visitor.page(|| entry::join(LinkKind::Invite, Attempt::default())).into_response())
}

pub async fn sign_up(visitor: Visitor, Form(login): Form<Login>) -> Response {
    let session = visitor.engine.sign_up(&login.name, &login.password, visitor.address).await;
    conclude(&visitor, session, login.name, None, |attempt| entry::join(LinkKind::Invite, attempt))
}

pub async fn join_form(visitor: Visitor, Path(secret): Path<String>) -> Result<Html> {
    let (kind, name) = visitor.engine.inspect_link(&secret).await?;
    Ok(visitor.page(|| match (kind, visitor.viewer.user()) {
        (LinkKind::Annotate, Some(user)) => entry::accept(&user.name, &secret),
        _ => entry::join(kind, Attempt { name: name.unwrap_or_default(), error: None }),
    }))
}

pub async fn accept(visitor: Visitor, Path(secret): Path<String>) -> Result<Redirect> {
    visitor.engine.accept_invitation(&visitor.viewer, &secret).await?;
    Ok(Redirect::to("/translations"))
}

pub async fn join(visitor: Visitor, Path(secret): Path<String>, Form(login): Form<Login>) -> Result<Response> {
    let (kind, _) = visitor.engine.inspect_link(&secret).await?;
    let session = visitor.engine.redeem_link(&secret, &login.name, &login.password).await;
    let next = (kind == LinkKind::Annotate).then_some("/translations");
    Ok(conclude(&visitor, session, login.name, next, |attempt| entry::join(kind, attempt)))
}

pub async fn sign_out(visitor: Visitor) -> Result<Response> {
    if let Some(session) = &visitor.session {
        visitor.engine.sign_out(session).await?;
    }
    Ok((visitor.cookie(None), Redirect::to("/")).into_response())
}
