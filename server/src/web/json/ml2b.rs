use std::sync::Arc;

use api::ml2b::{Access, Board, BoardQuery, ImportOptions, Imported, Regraded, Suite, Task};
use api::{Destination, Language, Submission};
use app::ml2b::Chart;
use axum::Json;
use axum::body::Body;
use axum::extract::{Multipart, Path};
use axum::response::{NoContent, Response};
use axum_extra::extract::Query;
use engine::ml2b::Side;
use futures::TryStreamExt;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouterExt};
use utoipa_axum::routes;

use super::{CSV, TEXT, download};
use crate::web::{Result, Visitor, upload};

pub fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(suites))
        .routes(routes!(suite))
        .routes(routes!(task))
        .routes(routes!(template))
        .routes(routes!(train))
        .routes(routes!(features))
        .routes(routes!(set_access))
        .routes(routes!(regrade))
        .routes(routes!(board))
        .routes(routes!(board_csv))
        .routes(routes!(systems_chart))
        .routes(routes!(tasks_chart))
        .routes(routes!(import))
        .routes(routes!(submit).layer(upload::LIMIT))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct TaskPath {
    suite: String,
    task: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct InLanguage {
    language: Option<Language>,
}

/// What an upload sends.
#[derive(serde::Serialize, ToSchema)]
struct UploadForm {
    #[serde(flatten)]
    to: Destination,
    /// Python files, CSV files of predictions, or a zip of them. A file's name may be a path.
    #[schema(content_media_type = "application/octet-stream")]
    file: Vec<String>,
}

/// The names of all suites, oldest first.
#[utoipa::path(get, path = "/ml2b/suites", tag = "ml2b", responses((status = OK, body = Vec<String>)))]
async fn suites(visitor: Visitor) -> Result<Json<Vec<String>>> {
    Ok(Json(visitor.engine.suite_names().await?))
}

/// A suite and its tasks.
#[utoipa::path(
    get, path = "/ml2b/suites/{suite}", tag = "ml2b",
    params(("suite" = String, Path)), responses((status = OK, body = Suite))
)]
async fn suite(visitor: Visitor, Path(suite): Path<String>) -> Result<Json<Suite>> {
    Ok(Json(visitor.engine.suite(&visitor.viewer, &suite).await?))
}

/// A task, with its statement in one language.
#[utoipa::path(
    get, path = "/ml2b/suites/{suite}/tasks/{task}", tag = "ml2b",
    params(TaskPath, InLanguage), responses((status = OK, body = Task))
)]
async fn task(visitor: Visitor, Path(path): Path<TaskPath>, Query(query): Query<InLanguage>) -> Result<Json<Task>> {
    Ok(Json(visitor.engine.task(&visitor.viewer, &path.suite, &path.task, query.language).await?))
}

/// A working solution to start from.
#[utoipa::path(
    get, path = "/ml2b/suites/{suite}/tasks/{task}/template.py", tag = "ml2b",
    params(TaskPath), responses((status = OK, body = String))
)]
async fn template(visitor: Visitor, Path(path): Path<TaskPath>) -> Result<Response> {
    let task = visitor.engine.task(&visitor.viewer, &path.suite, &path.task, None).await?;
    Ok(download(&format!("{}.py", task.summary.name), TEXT, task.template))
}

/// The training rows. For members.
#[utoipa::path(
    get, path = "/ml2b/suites/{suite}/tasks/{task}/train.csv", tag = "ml2b",
    params(TaskPath), responses((status = OK, body = String, content_type = "text/csv"))
)]
async fn train(Visitor { engine, viewer, .. }: Visitor, Path(path): Path<TaskPath>) -> Result<Response> {
    Ok(download("train.csv", CSV, engine.task_data(&viewer, &path.suite, &path.task, Side::Train).await?))
}

/// The validation rows without their labels, unless the task keeps them secret. For members.
#[utoipa::path(
    get, path = "/ml2b/suites/{suite}/tasks/{task}/features.csv", tag = "ml2b",
    params(TaskPath), responses((status = OK, body = String, content_type = "text/csv"))
)]
async fn features(Visitor { engine, viewer, .. }: Visitor, Path(path): Path<TaskPath>) -> Result<Response> {
    Ok(download("features.csv", CSV, engine.task_data(&viewer, &path.suite, &path.task, Side::Features).await?))
}

/// Make a task open, or private to named members. For the host.
#[utoipa::path(
    put, path = "/ml2b/suites/{suite}/tasks/{task}/access", tag = "ml2b",
    params(TaskPath), request_body = Access, responses((status = NO_CONTENT))
)]
async fn set_access(
    Visitor { engine, viewer, .. }: Visitor,
    Path(path): Path<TaskPath>,
    Json(access): Json<Access>,
) -> Result<NoContent> {
    engine.set_access(&viewer, &path.suite, &path.task, &access).await?;
    Ok(NoContent)
}

/// Grade each system's latest files from earlier versions on the current one. For the host.
#[utoipa::path(
    post, path = "/ml2b/suites/{suite}/tasks/{task}/regrade", tag = "ml2b",
    params(TaskPath), responses((status = OK, body = Regraded))
)]
async fn regrade(Visitor { engine, viewer, .. }: Visitor, Path(path): Path<TaskPath>) -> Result<Json<Regraded>> {
    Ok(Json(engine.regrade(&viewer, &path.suite, &path.task).await?))
}

/// The leaderboard and both heatmaps.
#[utoipa::path(get, path = "/ml2b/board", tag = "ml2b", params(BoardQuery), responses((status = OK, body = Board)))]
async fn board(visitor: Visitor, Query(view): Query<BoardQuery>) -> Result<Json<Arc<Board>>> {
    Ok(Json(visitor.engine.board(&visitor.viewer, &view).await?))
}

/// The leaderboard as CSV.
#[utoipa::path(
    get, path = "/ml2b/board.csv", tag = "ml2b",
    params(BoardQuery), responses((status = OK, body = String, content_type = "text/csv"))
)]
async fn board_csv(visitor: Visitor, Query(view): Query<BoardQuery>) -> Result<Response> {
    let board = visitor.engine.board(&visitor.viewer, &view).await?;
    Ok(download(&format!("ml2b-{}.csv", board.suite), CSV, tracks::ml2b::board::to_csv(&board)))
}

/// The system by language heatmap.
#[utoipa::path(
    get, path = "/ml2b/board/systems.svg", tag = "ml2b",
    params(BoardQuery), responses((status = OK, body = String, content_type = "image/svg+xml"))
)]
async fn systems_chart(visitor: Visitor, Query(view): Query<BoardQuery>) -> Result<Response> {
    Ok(download(
        "systems.svg",
        "image/svg+xml",
        Chart::Systems.svg(&*visitor.engine.board(&visitor.viewer, &view).await?, None),
    ))
}

/// The task by language heatmap.
#[utoipa::path(
    get, path = "/ml2b/board/tasks.svg", tag = "ml2b",
    params(BoardQuery), responses((status = OK, body = String, content_type = "image/svg+xml"))
)]
async fn tasks_chart(visitor: Visitor, Query(view): Query<BoardQuery>) -> Result<Response> {
    Ok(download(
        "tasks.svg",
        "image/svg+xml",
        Chart::Tasks.svg(&*visitor.engine.board(&visitor.viewer, &view).await?, None),
    ))
}

/// Import a zip in the ML2B authors' layout. For the host.
#[utoipa::path(
    post, path = "/ml2b/imports", tag = "ml2b",
    params(ImportOptions), request_body(content_type = "application/zip"), responses((status = OK, body = Imported))
)]
async fn import(
    Visitor { engine, viewer, .. }: Visitor,
    Query(options): Query<ImportOptions>,
    zip: Body,
) -> Result<Json<Imported>> {
    let zip = tokio_util::io::StreamReader::new(zip.into_data_stream().map_err(std::io::Error::other));
    Ok(Json(engine.import_ml2b_zip(&viewer, zip, &options).await?))
}

/// Submit files for grading. For members.
#[utoipa::path(
    post, path = "/ml2b/submissions", tag = "ml2b",
    request_body(content = UploadForm, content_type = "multipart/form-data"),
    responses((status = OK, body = Submission)),
)]
async fn submit(visitor: Visitor, form: Multipart) -> Result<Json<Submission>> {
    let (to, files) = upload::read(&visitor, form).await?;
    Ok(Json(visitor.engine.submit(&visitor.viewer, &to, files).await?))
}
