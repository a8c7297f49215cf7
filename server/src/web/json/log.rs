//! The log, which can only be read.

use api::log::{Entry, Head, Range};
use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use axum_extra::extract::Query;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{TEXT, download};
use crate::web::{Result, Visitor};

pub fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(head))
        .routes(routes!(checkpoint))
        .routes(routes!(entries))
        .routes(routes!(receipt))
        .routes(routes!(discrepancies))
}

/// The site's key, and a checkpoint of the log as it is now.
#[utoipa::path(get, path = "/log", tag = "log", responses((status = OK, body = Head)))]
async fn head(visitor: Visitor) -> Result<Json<Head>> {
    Ok(Json(visitor.engine.log_head().await?))
}

/// That checkpoint as a file to keep.
#[utoipa::path(get, path = "/log/checkpoint", tag = "log", responses((status = OK, body = String)))]
async fn checkpoint(visitor: Visitor) -> Result<Response> {
    let Head { size, checkpoint, .. } = visitor.engine.log_head().await?;
    Ok(download(&format!("checkpoint-{size}.txt"), TEXT, checkpoint))
}

/// Leaves in order, with the statements that you may read.
#[utoipa::path(get, path = "/log/entries", tag = "log", params(Range), responses((status = OK, body = Vec<Entry>)))]
async fn entries(visitor: Visitor, Query(range): Query<Range>) -> Result<Json<Vec<Entry>>> {
    Ok(Json(visitor.engine.log_entries(&visitor.viewer, range).await?))
}

/// An entry's receipt, in the tlog-proof format.
#[utoipa::path(get, path = "/log/receipts/{index}", tag = "log", params(("index" = i64, Path)), responses((status = OK, body = String)))]
async fn receipt(visitor: Visitor, Path(index): Path<i64>) -> Result<Response> {
    Ok(download(&format!("entry-{index}.tlog-proof"), TEXT, visitor.engine.receipt(&visitor.viewer, index).await?))
}

/// Where the database differs from the log. For the host.
#[utoipa::path(get, path = "/log/discrepancies", tag = "log", responses((status = OK, body = Vec<String>)))]
async fn discrepancies(visitor: Visitor) -> Result<Json<Vec<String>>> {
    Ok(Json(visitor.engine.log_discrepancies(&visitor.viewer).await?))
}
