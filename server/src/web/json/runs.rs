use std::time::Duration;

use api::{Control, Run, RunPage, RunQuery, Submission, Transcript};
use axum::Json;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, NoContent, Response};
use axum_extra::extract::Query;
use engine::Target;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{TEXT, download};
use crate::web::{Result, Visitor};

pub fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(control_run))
        .routes(routes!(control_submission))
        .routes(routes!(runs))
        .routes(routes!(run))
        .routes(routes!(log))
        .routes(routes!(file))
        .routes(routes!(transcript))
        .routes(routes!(usable))
        .routes(routes!(submission))
}

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct Wait {
    /// Seconds to wait for grading to end, of which at most 60 are used.
    wait: Option<u32>,
}

impl From<Wait> for Duration {
    fn from(Wait { wait }: Wait) -> Self {
        Self::from_secs(wait.unwrap_or(0).into())
    }
}

/// Runs, newest first, 100 a page.
#[utoipa::path(get, path = "/runs", tag = "runs", params(RunQuery), responses((status = OK, body = RunPage)))]
async fn runs(visitor: Visitor, Query(query): Query<RunQuery>) -> Result<Json<RunPage>> {
    Ok(Json(visitor.engine.runs(&visitor.viewer, &query).await?))
}

/// One run, with its state, queue position, score and the end of its log.
#[utoipa::path(
    get, path = "/runs/{id}", tag = "runs",
    params(("id" = i64, Path), Wait), responses((status = OK, body = Run))
)]
async fn run(
    Visitor { engine, viewer, .. }: Visitor,
    Path(id): Path<i64>,
    Query(wait): Query<Wait>,
) -> Result<Json<Run>> {
    Ok(Json(engine.run(&viewer, id, wait.into()).await?))
}

/// A run's whole log. For its owner and the host.
#[utoipa::path(
    get, path = "/runs/{id}/log", tag = "runs",
    params(("id" = i64, Path)), responses((status = OK, body = String))
)]
async fn log(Visitor { engine, viewer, .. }: Visitor, Path(id): Path<i64>) -> Result<Response> {
    Ok(([(header::CONTENT_TYPE, TEXT)], engine.run_log(&viewer, id).await?).into_response())
}

/// The submitted file. For its owner and the host.
#[utoipa::path(
    get, path = "/runs/{id}/file", tag = "runs",
    params(("id" = i64, Path)), responses((status = OK, body = String))
)]
async fn file(Visitor { engine, viewer, .. }: Visitor, Path(id): Path<i64>) -> Result<Response> {
    let (name, bytes) = engine.run_file(&viewer, id).await?;
    Ok(download(name, TEXT, bytes))
}

/// How the model came to write it. For its owner and the host.
#[utoipa::path(
    get, path = "/runs/{id}/transcript", tag = "runs",
    params(("id" = i64, Path)), responses((status = OK, body = Transcript))
)]
async fn transcript(Visitor { engine, viewer, .. }: Visitor, Path(id): Path<i64>) -> Result<Json<Transcript>> {
    Ok(Json(engine.run_transcript(&viewer, id).await?))
}

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct Named {
    name: String,
}

/// Refuses, with the reason, unless the caller may submit as the system of that name.
#[utoipa::path(get, path = "/systems/usable", tag = "runs", params(Named), responses((status = NO_CONTENT)))]
async fn usable(visitor: Visitor, Query(Named { name }): Query<Named>) -> Result<NoContent> {
    visitor.engine.check_system(&visitor.viewer, &name).await?;
    Ok(NoContent)
}

/// One upload and all its runs.
#[utoipa::path(
    get, path = "/submissions/{id}", tag = "runs",
    params(("id" = i64, Path), Wait), responses((status = OK, body = Submission))
)]
async fn submission(
    Visitor { engine, viewer, .. }: Visitor,
    Path(id): Path<i64>,
    Query(wait): Query<Wait>,
) -> Result<Json<Submission>> {
    Ok(Json(engine.submission(&viewer, id, wait.into()).await?))
}

/// Cancel or rerun a run, or publish its submission.
#[utoipa::path(
    post, path = "/runs/{id}/{control}", tag = "runs",
    params(("id" = i64, Path), ("control" = Control, Path)), responses((status = OK, body = Run))
)]
async fn control_run(
    Visitor { engine, viewer, .. }: Visitor,
    Path((id, control)): Path<(i64, Control)>,
) -> Result<Json<Run>> {
    engine.control(&viewer, Target::Run(id), control).await?;
    Ok(Json(engine.run(&viewer, id, Duration::ZERO).await?))
}

/// Cancel, rerun or publish all the runs of a submission.
#[utoipa::path(
    post, path = "/submissions/{id}/{control}", tag = "runs",
    params(("id" = i64, Path), ("control" = Control, Path)), responses((status = OK, body = Submission))
)]
async fn control_submission(
    Visitor { engine, viewer, .. }: Visitor,
    Path((id, control)): Path<(i64, Control)>,
) -> Result<Json<Submission>> {
    engine.control(&viewer, Target::Submission(id), control).await?;
    Ok(Json(engine.submission(&viewer, id, Duration::ZERO).await?))
}
