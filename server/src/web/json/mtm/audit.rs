//! The audit and its annotators.

use api::mtm::{Annotator, AuditLabel, AuditQueue, AuditSummary};
use axum::Json;
use axum::extract::Path;
use axum::response::NoContent;
use axum_extra::extract::Query;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::InSuite;
use crate::web::{Result, Visitor};

pub fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(audit))
        .routes(routes!(audit_queue, audit_label))
        .routes(routes!(annotators, appoint))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Position {
    /// Rows to pass over.
    skipped: Option<usize>,
}

/// Agreement with people, and scores before and after their changes.
#[utoipa::path(
    get, path = "/mtm/suites/{suite}/audit", tag = "mtm",
    params(InSuite), responses((status = OK, body = AuditSummary))
)]
async fn audit(visitor: Visitor, Path(InSuite { suite }): Path<InSuite>) -> Result<Json<AuditSummary>> {
    Ok(Json(visitor.engine.mtm_audit(Some(&suite)).await?))
}

/// The caller's next row to audit. For annotators.
#[utoipa::path(
    get, path = "/mtm/suites/{suite}/audit/queue", tag = "mtm",
    params(InSuite, Position), responses((status = OK, body = AuditQueue))
)]
async fn audit_queue(
    visitor: Visitor,
    Path(InSuite { suite }): Path<InSuite>,
    Query(position): Query<Position>,
) -> Result<Json<AuditQueue>> {
    Ok(Json(visitor.engine.mtm_audit_queue(&visitor.viewer, &suite, position.skipped.unwrap_or(0), None).await?))
}

/// Confirm or change a row's verdicts. For annotators.
#[utoipa::path(
    post, path = "/mtm/suites/{suite}/audit/queue", tag = "mtm",
    params(InSuite), request_body = AuditLabel, responses((status = NO_CONTENT))
)]
async fn audit_label(
    visitor: Visitor,
    Path(InSuite { suite }): Path<InSuite>,
    Json(label): Json<AuditLabel>,
) -> Result<NoContent> {
    Ok(visitor.engine.mtm_audit_label(&visitor.viewer, &suite, &label).await.map(|()| NoContent)?)
}

/// The annotators. For the host.
#[utoipa::path(get, path = "/annotators", tag = "mtm", responses((status = OK, body = Vec<Annotator>)))]
async fn annotators(visitor: Visitor) -> Result<Json<Vec<Annotator>>> {
    Ok(Json(visitor.engine.annotators(&visitor.viewer).await?))
}

/// Set a member's languages as an annotator. For the host.
#[utoipa::path(
    post, path = "/annotators", tag = "mtm",
    request_body = Annotator, responses((status = OK, body = Vec<Annotator>))
)]
async fn appoint(visitor: Visitor, Json(annotator): Json<Annotator>) -> Result<Json<Vec<Annotator>>> {
    Ok(Json(visitor.engine.appoint(&visitor.viewer, &annotator).await?))
}
