//! Campaigns that validate translations.

use api::translation::{
    Batch, Campaign, CampaignSettings, Dashboard, Decision, Post, SuiteName, TextFile, TextPage, Translated, Work,
};
use api::{Language, Link};
use app::Figure;
use axum::Json;
use axum::extract::Path;
use axum::response::{NoContent, Response};
use axum_extra::extract::Query;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{CSV, download, export};
use crate::web::{Result, Visitor, upload};

pub fn routes() -> OpenApiRouter {
    (OpenApiRouter::new().routes(routes!(import_texts)).layer(upload::LIMIT))
        .routes(routes!(campaigns, set_campaign))
        .routes(routes!(dashboard))
        .routes(routes!(campaign_table))
        .routes(routes!(campaign_file))
        .routes(routes!(invite_annotator))
        .routes(routes!(end_post))
        .routes(routes!(translate))
        .routes(routes!(publish_corrections))
        .routes(routes!(assignments))
        .routes(routes!(save_work))
        .routes(routes!(text, decide))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct InLanguage {
    id: i64,
    language: Language,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Named {
    name: String,
}

/// Every campaign, with your posts in it.
#[utoipa::path(get, path = "/campaigns", tag = "translation", responses((status = OK, body = Vec<Campaign>)))]
async fn campaigns(visitor: Visitor) -> Result<Json<Vec<Campaign>>> {
    Ok(Json(visitor.engine.campaigns(&visitor.viewer).await?))
}

/// Start a suite's campaign, or change it. For the host.
#[utoipa::path(post, path = "/campaigns", tag = "translation", request_body = CampaignSettings, responses((status = OK, body = Campaign)))]
async fn set_campaign(visitor: Visitor, Json(settings): Json<CampaignSettings>) -> Result<Json<Campaign>> {
    Ok(Json(visitor.engine.set_campaign(&visitor.viewer, settings).await?))
}

/// Progress, BLEU and agreement, by language.
#[utoipa::path(get, path = "/campaigns/{id}", tag = "translation", params(("id" = i64, Path)), responses((status = OK, body = Dashboard)))]
async fn dashboard(visitor: Visitor, Path(id): Path<i64>) -> Result<Json<Dashboard>> {
    Ok(Json(visitor.engine.dashboard(&visitor.viewer, id).await?))
}

/// `progress.csv` or `agreement.csv`.
#[utoipa::path(
    get, path = "/campaigns/{id}/tables/{file}", tag = "translation",
    params(("id" = i64, Path), ("file" = String, Path)), responses((status = OK, body = String, content_type = "text/csv"))
)]
async fn campaign_table(visitor: Visitor, Path((id, file)): Path<(i64, String)>) -> Result<Response> {
    let mut sheets = app::translation::sheets(&visitor.engine.dashboard(&visitor.viewer, id).await?).into_iter();
    export(&file, sheets.find(|sheet| file == format!("{}.csv", sheet.name)).map(|sheet| Figure { sheet, chart: None }))
}

/// `ratings.csv`, `ratings.jsonl`, or a language's texts, such as `Chinese.csv`. For the host.
#[utoipa::path(
    get, path = "/campaigns/{id}/files/{file}", tag = "translation",
    params(("id" = i64, Path), ("file" = String, Path)), responses((status = OK, body = String, content_type = "text/csv"))
)]
async fn campaign_file(visitor: Visitor, Path((id, file)): Path<(i64, String)>) -> Result<Response> {
    let bytes = visitor.engine.export_campaign(&visitor.viewer, id, &file).await?;
    let name = file.replace(|char: char| !char.is_ascii_alphanumeric() && char != '.', "");
    Ok(download(&name, if file.ends_with(".csv") { CSV } else { "application/jsonl" }, bytes))
}

/// A link that makes one person an annotator. For the host.
#[utoipa::path(
    post, path = "/campaigns/{id}/invitations", tag = "translation",
    params(("id" = i64, Path)), request_body = Post, responses((status = OK, body = Link))
)]
async fn invite_annotator(visitor: Visitor, Path(id): Path<i64>, Json(post): Json<Post>) -> Result<Json<Link>> {
    Ok(Json(visitor.engine.invite_annotator(&visitor.viewer, id, post).await?))
}

/// End an annotator's post. Their ratings stay. For the host.
#[utoipa::path(
    delete, path = "/campaigns/{id}/{language}/annotators", tag = "translation",
    params(InLanguage, Named), responses((status = NO_CONTENT))
)]
async fn end_post(
    visitor: Visitor,
    Path(InLanguage { id, language }): Path<InLanguage>,
    Query(Named { name }): Query<Named>,
) -> Result<NoContent> {
    Ok(visitor.engine.end_post(&visitor.viewer, id, language, &name).await.map(|()| NoContent)?)
}

/// Have the site's translator supply what is missing. It goes on if you hang up. For the host.
#[utoipa::path(
    post, path = "/campaigns/{id}/translations", tag = "translation",
    params(("id" = i64, Path)), responses((status = OK, body = Translated))
)]
async fn translate(visitor: Visitor, Path(id): Path<i64>) -> Result<Json<Translated>> {
    Ok(Json(visitor.engine.translate_unattended(&visitor.viewer, id).await?))
}

/// Import translations or back-translations. For the host.
#[utoipa::path(
    post, path = "/campaigns/{id}/{language}/imports", tag = "translation",
    params(InLanguage), request_body = TextFile, responses((status = OK, body = Translated))
)]
async fn import_texts(
    visitor: Visitor,
    Path(InLanguage { id, language }): Path<InLanguage>,
    _: upload::Host,
    Json(file): Json<TextFile>,
) -> Result<Json<Translated>> {
    Ok(Json(visitor.engine.import_texts(&visitor.viewer, id, language, file).await?))
}

/// Make a new MTM suite from the corrected items. For the host.
#[utoipa::path(
    post, path = "/campaigns/{id}/suites", tag = "translation",
    params(("id" = i64, Path)), request_body = SuiteName, responses((status = OK, body = api::mtm::BankSummary))
)]
async fn publish_corrections(
    visitor: Visitor,
    Path(id): Path<i64>,
    Json(SuiteName { suite }): Json<SuiteName>,
) -> Result<Json<api::mtm::BankSummary>> {
    Ok(Json(visitor.engine.publish_corrections(&visitor.viewer, id, &suite).await?))
}

/// Your next texts. For that language's annotators.
#[utoipa::path(
    get, path = "/campaigns/{id}/{language}/assignments", tag = "translation",
    params(InLanguage), responses((status = OK, body = Batch))
)]
async fn assignments(visitor: Visitor, Path(InLanguage { id, language }): Path<InLanguage>) -> Result<Json<Batch>> {
    Ok(Json(visitor.engine.assignments(&visitor.viewer, id, language).await?))
}

/// Save a draft, or hand in a rating. It is safe to repeat.
#[utoipa::path(
    put, path = "/campaigns/{id}/{language}/work/{ticket}", tag = "translation",
    params(InLanguage, ("ticket" = String, Path)), request_body = Work, responses((status = NO_CONTENT))
)]
async fn save_work(
    visitor: Visitor,
    Path((id, language, ticket)): Path<(i64, Language, String)>,
    Json(work): Json<Work>,
) -> Result<NoContent> {
    Ok(visitor.engine.save_work(&visitor.viewer, id, language, &ticket, work).await.map(|()| NoContent)?)
}

/// A text with its history, and for adjudicators its ratings. For members.
#[utoipa::path(
    get, path = "/campaigns/{id}/{language}/text", tag = "translation",
    params(InLanguage, Named), responses((status = OK, body = TextPage))
)]
async fn text(
    visitor: Visitor,
    Path(InLanguage { id, language }): Path<InLanguage>,
    Query(Named { name }): Query<Named>,
) -> Result<Json<TextPage>> {
    Ok(Json(visitor.engine.text(&visitor.viewer, id, language, &name).await?))
}

/// Approve a text as it is, or correct it. For adjudicators.
#[utoipa::path(
    post, path = "/campaigns/{id}/{language}/text", tag = "translation",
    params(InLanguage), request_body = Decision, responses((status = OK, body = TextPage))
)]
async fn decide(
    visitor: Visitor,
    Path(InLanguage { id, language }): Path<InLanguage>,
    Json(decision): Json<Decision>,
) -> Result<Json<TextPage>> {
    Ok(Json(visitor.engine.decide(&visitor.viewer, id, language, decision).await?))
}
