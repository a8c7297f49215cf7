use api::{Pause, Queue, Quotas, RuntimeRecipe, SiteStatus};
use axum::Json;
use axum::response::NoContent;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::web::{Result, Visitor};

pub fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(status))
        .routes(routes!(queue))
        .routes(routes!(pause))
        .routes(routes!(set_quotas))
        .routes(routes!(runtimes, add_runtime))
}

/// How far set-up and grading have come.
#[utoipa::path(get, path = "/status", tag = "queue", responses((status = OK, body = SiteStatus)))]
async fn status(visitor: Visitor) -> Result<Json<SiteStatus>> {
    Ok(Json(visitor.engine.status().await?))
}

/// Workers, their GPUs, the queue and the quotas.
#[utoipa::path(get, path = "/queue", tag = "queue", responses((status = OK, body = Queue)))]
async fn queue(visitor: Visitor) -> Result<Json<Queue>> {
    Ok(Json(visitor.engine.queue().await?))
}

/// Pause or resume grading. Runs that have started go on. For the host.
#[utoipa::path(put, path = "/queue/pause", tag = "queue", request_body = Pause, responses((status = NO_CONTENT)))]
async fn pause(Visitor { engine, viewer, .. }: Visitor, Json(Pause { paused }): Json<Pause>) -> Result<NoContent> {
    engine.set_paused(&viewer, paused).await?;
    Ok(NoContent)
}

/// Set the members' quotas. For the host.
#[utoipa::path(put, path = "/queue/quotas", tag = "queue", request_body = Quotas, responses((status = NO_CONTENT)))]
async fn set_quotas(Visitor { engine, viewer, .. }: Visitor, Json(quotas): Json<Quotas>) -> Result<NoContent> {
    engine.set_quotas(&viewer, quotas).await?;
    Ok(NoContent)
}

/// The names of the runtimes that tasks can use.
#[utoipa::path(get, path = "/runtimes", tag = "queue", responses((status = OK, body = Vec<String>)))]
async fn runtimes(visitor: Visitor) -> Result<Json<Vec<String>>> {
    Ok(Json(visitor.engine.runtime_names().await?))
}

/// Add a runtime, and list them all. For the host.
#[utoipa::path(
    post, path = "/runtimes", tag = "queue",
    request_body = RuntimeRecipe, responses((status = OK, body = Vec<String>))
)]
async fn add_runtime(
    Visitor { engine, viewer, .. }: Visitor,
    Json(recipe): Json<RuntimeRecipe>,
) -> Result<Json<Vec<String>>> {
    engine.add_runtime(&viewer, recipe).await?;
    Ok(Json(engine.runtime_names().await?))
}
