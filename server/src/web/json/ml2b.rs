//! ML2B's tasks, imports and submissions.

use api::ml2b::{Access, ImportOptions, Imported, Marking, Regraded, Suite, Task};
use api::{Checked, Destination, Language, Submission};
use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::{Multipart, Path};
use axum::response::{NoContent, Response};
use axum_extra::extract::Query;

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
        .routes(routes!(task_file))
        .routes(routes!(mark))
        .routes(routes!(set_access))
        .routes(routes!(regrade))
        .routes(routes!(check))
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

/// One of the task's `train_files` or `feature_files`, such as `train.csv`. For members.
#[utoipa::path(
    get, path = "/ml2b/suites/{suite}/tasks/{task}/{file}", tag = "ml2b",
    params(TaskPath, ("file" = String, Path)), responses((status = OK, body = String))
)]
async fn task_file(visitor: Visitor, Path((suite, task, file)): Path<(String, String, String)>) -> Result<Response> {
    let content = Body::from_stream(visitor.engine.task_file(&visitor.viewer, &suite, &task, &file).await?);
    Ok(download(&file, if file.ends_with(".csv") { CSV } else { "application/octet-stream" }, content))
}

/// Say whether solutions to a task's competition have been published. For the host.
#[utoipa::path(
    put, path = "/ml2b/suites/{suite}/tasks/{task}/marking", tag = "ml2b",
    params(TaskPath), request_body = Marking, responses((status = NO_CONTENT))
)]
async fn mark(visitor: Visitor, Path(path): Path<TaskPath>, Json(marking): Json<Marking>) -> Result<NoContent> {
    visitor.engine.mark_task(&visitor.viewer, &path.suite, &path.task, &marking).await?;
    Ok(NoContent)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Against {
    suite: Option<String>,
    task: Option<String>,
}

/// Check Python source without running it, against a task if one is named. For members; it costs no quota.
#[utoipa::path(
    post, path = "/ml2b/checks", tag = "ml2b",
    params(Against), request_body(content = String, content_type = "text/x-python"), responses((status = OK, body = Checked))
)]
async fn check(visitor: Visitor, Query(Against { suite, task }): Query<Against>, code: Bytes) -> Result<Json<Checked>> {
    if suite.is_some() != task.is_some() {
        return Err(engine::Error::invalid("name both a suite and a task, or neither").into());
    }
    Ok(Json(visitor.engine.check(&visitor.viewer, suite.as_deref().zip(task.as_deref()), code).await?))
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
    let (to, files) = upload::solutions(&visitor, form).await?;
    Ok(Json(visitor.engine.submit(&visitor.viewer, &to, files).await?))
}
