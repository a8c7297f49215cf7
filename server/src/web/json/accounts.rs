use api::{CreatedToken, CreatedUser, Link, NewToken, NewUser, SignUp, Token, User, UserName};
use axum::Json;
use axum::extract::Path;
use axum::response::NoContent;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::web::{Result, Visitor};

pub fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(me))
        .routes(routes!(tokens, create_token))
        .routes(routes!(revoke_token))
        .routes(routes!(users, add_user))
        .routes(routes!(invite))
        .routes(routes!(reset_link))
        .routes(routes!(set_sign_up))
}

/// The caller's account.
#[utoipa::path(get, path = "/me", tag = "accounts", responses((status = OK, body = User)))]
async fn me(visitor: Visitor) -> Result<Json<User>> {
    Ok(Json(visitor.viewer.account()?.clone()))
}

/// The caller's API tokens.
#[utoipa::path(get, path = "/tokens", tag = "accounts", responses((status = OK, body = Vec<Token>)))]
async fn tokens(Visitor { engine, viewer, .. }: Visitor) -> Result<Json<Vec<Token>>> {
    Ok(Json(engine.tokens(&viewer).await?))
}

/// Create an API token.
#[utoipa::path(
    post, path = "/tokens", tag = "accounts",
    request_body = NewToken, responses((status = OK, body = CreatedToken))
)]
async fn create_token(
    Visitor { engine, viewer, .. }: Visitor,
    Json(token): Json<NewToken>,
) -> Result<Json<CreatedToken>> {
    Ok(Json(engine.create_token(&viewer, &token.label).await?))
}

/// Revoke one of the caller's API tokens.
#[utoipa::path(
    delete, path = "/tokens/{id}", tag = "accounts",
    params(("id" = i64, Path)), responses((status = NO_CONTENT))
)]
async fn revoke_token(Visitor { engine, viewer, .. }: Visitor, Path(id): Path<i64>) -> Result<NoContent> {
    engine.revoke_token(&viewer, id).await?;
    Ok(NoContent)
}

/// All accounts. For the host.
#[utoipa::path(get, path = "/users", tag = "accounts", responses((status = OK, body = Vec<User>)))]
async fn users(Visitor { engine, viewer, .. }: Visitor) -> Result<Json<Vec<User>>> {
    Ok(Json(engine.users(&viewer).await?))
}

/// Create an account. For the host.
#[utoipa::path(
    post, path = "/users", tag = "accounts",
    request_body = NewUser, responses((status = OK, body = CreatedUser))
)]
async fn add_user(Visitor { engine, viewer, .. }: Visitor, Json(user): Json<NewUser>) -> Result<Json<CreatedUser>> {
    Ok(Json(engine.add_user(&viewer, user).await?))
}

/// Make a link that admits one member. For the host.
#[utoipa::path(post, path = "/invitations", tag = "accounts", responses((status = OK, body = Link)))]
async fn invite(Visitor { engine, viewer, .. }: Visitor) -> Result<Json<Link>> {
    Ok(Json(engine.invite(&viewer).await?))
}

/// Make a link that sets a user's password. For the host.
#[utoipa::path(
    post, path = "/reset-links", tag = "accounts",
    request_body = UserName, responses((status = OK, body = Link))
)]
async fn reset_link(Visitor { engine, viewer, .. }: Visitor, Json(user): Json<UserName>) -> Result<Json<Link>> {
    Ok(Json(engine.reset_link(&viewer, &user.name).await?))
}

/// Open or close sign-up. For the host.
#[utoipa::path(put, path = "/sign-up", tag = "accounts", request_body = SignUp, responses((status = NO_CONTENT)))]
async fn set_sign_up(Visitor { engine, viewer, .. }: Visitor, Json(sign_up): Json<SignUp>) -> Result<NoContent> {
    engine.set_sign_up(&viewer, sign_up.open).await?;
    Ok(NoContent)
}
