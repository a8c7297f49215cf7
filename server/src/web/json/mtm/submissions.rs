//! Banks, their prompts, and files of responses.

use api::mtm::{BankImport, BankSummary, Prompt, Rescored, ScoredFile};
use axum::Json;
use axum::extract::{Multipart, Path};
use axum::response::Response;
use axum_extra::extract::Query;
use engine::Error;
use serde::Deserialize;
use tracks::mtm::prompts::{to_csv, to_json_lines};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::InSuite;
use crate::web::json::{CSV, download};
use crate::web::{Result, Visitor, upload};

pub fn routes() -> OpenApiRouter {
    let uploads =
        OpenApiRouter::new().routes(routes!(submit_responses)).routes(routes!(import_bank)).layer(upload::LIMIT);
    uploads
        .routes(routes!(banks))
        .routes(routes!(prompts))
        .routes(routes!(prompts_file))
        .routes(routes!(scored_file))
        .routes(routes!(rescore))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the form")]
struct ResponsesForm {
    suite: String,
    system: String,
    #[schema(format = Binary)]
    file: String,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the form")]
struct BankForm {
    suite: String,
    labels: Option<api::Labels>,
    #[schema(format = Binary)]
    file: Vec<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Batch {
    /// For `batch.jsonl`.
    model: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Detail {
    /// With `false`, the verdicts are left out.
    items: Option<bool>,
}

/// Each suite's bank.
#[utoipa::path(get, path = "/mtm/suites", tag = "mtm", responses((status = OK, body = Vec<BankSummary>)))]
async fn banks(Visitor { engine, .. }: Visitor) -> Result<Json<Vec<BankSummary>>> {
    let mut banks = Vec::new();
    for name in engine.mtm_suite_names().await? {
        banks.push(engine.mtm_bank(Some(&name)).await?);
    }
    Ok(Json(banks))
}

/// A suite's prompts. On a sealed bank, for members.
#[utoipa::path(
    get, path = "/mtm/suites/{suite}/prompts", tag = "mtm",
    params(InSuite), responses((status = OK, body = Vec<Prompt>))
)]
async fn prompts(visitor: Visitor, Path(InSuite { suite }): Path<InSuite>) -> Result<Json<Vec<Prompt>>> {
    Ok(Json(visitor.engine.mtm_prompts(&visitor.viewer, &suite).await?))
}

/// The prompts as `prompts.csv`, `prompts.jsonl`, or `batch.jsonl` for OpenAI's Batch API.
#[utoipa::path(
    get, path = "/mtm/suites/{suite}/{file}", tag = "mtm",
    params(InSuite, ("file" = String, Path), Batch), responses((status = OK, body = String))
)]
async fn prompts_file(
    visitor: Visitor,
    Path((suite, file)): Path<(String, String)>,
    Query(batch): Query<Batch>,
) -> Result<Response> {
    let (prompts, name) = (visitor.engine.mtm_prompts(&visitor.viewer, &suite).await?, format!("{suite}-{file}"));
    match (file.as_str(), batch.model.as_deref()) {
        ("prompts.csv", _) => Ok(download(&name, CSV, to_csv(&prompts))),
        ("prompts.jsonl", model @ None) | ("batch.jsonl", model @ Some(_))
            if model.unwrap_or_default().len() <= 200 =>
        {
            Ok(download(&name, "application/jsonl", to_json_lines(&prompts, model)))
        }
        _ => Err(Error::invalid("ask for prompts.csv, prompts.jsonl or batch.jsonl?model=NAME").into()),
    }
}

/// Upload a file of responses. The rules score it at once, and a judge afterwards.
#[utoipa::path(
    post, path = "/mtm/submissions", tag = "mtm",
    params(Detail), request_body(content = ResponsesForm, content_type = "multipart/form-data"), responses((status = OK, body = ScoredFile))
)]
async fn submit_responses(visitor: Visitor, Query(detail): Query<Detail>, form: Multipart) -> Result<Json<ScoredFile>> {
    let (suite, system, file) = upload::responses(&visitor, form).await?;
    let id = visitor.engine.mtm_submit(&visitor.viewer, &suite, &system, file).await?;
    scored_file(visitor, Path(id), Query(detail)).await
}

/// A submission's scores and verdicts.
#[utoipa::path(
    get, path = "/mtm/submissions/{id}", tag = "mtm",
    params(("id" = i64, Path), Detail), responses((status = OK, body = ScoredFile))
)]
async fn scored_file(visitor: Visitor, Path(id): Path<i64>, Query(detail): Query<Detail>) -> Result<Json<ScoredFile>> {
    Ok(Json(visitor.engine.mtm_submission(&visitor.viewer, id, detail.items != Some(false)).await?))
}

/// Import a bank, scored outputs or audit labels. For the host.
#[utoipa::path(
    post, path = "/mtm/imports", tag = "mtm",
    request_body(content = BankForm, content_type = "multipart/form-data"), responses((status = OK, body = BankImport))
)]
async fn import_bank(visitor: Visitor, form: Multipart) -> Result<Json<BankImport>> {
    let (options, files) = upload::bank(&visitor, form).await?;
    Ok(Json(visitor.engine.import_mtm(&visitor.viewer, &options, files, &engine::silent()).await?))
}

/// Have the judge score imported outputs too, and repeat the calls that failed. For the host.
#[utoipa::path(
    post, path = "/mtm/suites/{suite}/rescore", tag = "mtm",
    params(InSuite), responses((status = OK, body = Rescored))
)]
async fn rescore(visitor: Visitor, Path(InSuite { suite }): Path<InSuite>) -> Result<Json<Rescored>> {
    Ok(Json(visitor.engine.mtm_rescore(&visitor.viewer, &suite).await?))
}
