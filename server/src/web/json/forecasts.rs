//! Studies, their ideas and their boards.

use std::sync::Arc;

use api::forecasts::{
    IdeaList, IdeaPage, IdeaQuery, NewForecast, NewIdea, NewOutcome, PublishedStudy, Stamp, Standings, Study,
    StudyImport, StudySettings, StudyView,
};
use app::Figure;
use app::forecasts::{board_sheet, figures};
use axum::Json;
use axum::extract::{Multipart, Path};
use axum::response::Response;
use axum_extra::extract::Query;
use serde::Deserialize;
use tracks::forecasts::published::published;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::web::{Result, Visitor, upload};

pub fn routes() -> OpenApiRouter {
    (OpenApiRouter::new().routes(routes!(import_study)).layer(upload::LIMIT))
        .routes(routes!(studies, set_study))
        .routes(routes!(ideas, add_idea))
        .routes(routes!(idea))
        .routes(routes!(forecast))
        .routes(routes!(close_idea))
        .routes(routes!(record_outcome))
        .routes(routes!(study_board))
        .routes(routes!(published_study))
        .routes(routes!(export_study))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct InStudy {
    /// Needed for an imported idea alone.
    suite: Option<String>,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the form")]
struct StudyForm {
    suite: String,
    #[schema(format = Binary)]
    file: Vec<String>,
}

/// The names of the studies that you may see.
#[utoipa::path(get, path = "/forecasts/studies", tag = "forecasts", responses((status = OK, body = Vec<String>)))]
async fn studies(visitor: Visitor) -> Result<Json<Vec<String>>> {
    Ok(Json(visitor.engine.study_names(&visitor.viewer).await?))
}

/// Begin a study, or change who may see it.
#[utoipa::path(post, path = "/forecasts/studies", tag = "forecasts", request_body = StudySettings, responses((status = OK, body = Study)))]
async fn set_study(visitor: Visitor, Json(settings): Json<StudySettings>) -> Result<Json<Study>> {
    Ok(Json(visitor.engine.set_study(&visitor.viewer, &settings).await?))
}

/// A study's ideas.
#[utoipa::path(get, path = "/forecasts/ideas", tag = "forecasts", params(IdeaQuery), responses((status = OK, body = IdeaList)))]
async fn ideas(visitor: Visitor, Query(query): Query<IdeaQuery>) -> Result<Json<IdeaList>> {
    Ok(Json(visitor.engine.ideas(&visitor.viewer, &query).await?))
}

/// Log an idea, with your forecast if you have one.
#[utoipa::path(post, path = "/forecasts/ideas", tag = "forecasts", request_body = NewIdea, responses((status = OK, body = IdeaPage)))]
async fn add_idea(visitor: Visitor, Json(idea): Json<NewIdea>) -> Result<Json<IdeaPage>> {
    Ok(Json(visitor.engine.add_idea(&visitor.viewer, idea).await?))
}

/// An idea, with its code, forecasts and outcomes.
#[utoipa::path(
    get, path = "/forecasts/ideas/{id}", tag = "forecasts",
    params(("id" = i64, Path), InStudy), responses((status = OK, body = IdeaPage))
)]
async fn idea(
    visitor: Visitor,
    Path(id): Path<i64>,
    Query(InStudy { suite }): Query<InStudy>,
) -> Result<Json<IdeaPage>> {
    Ok(Json(visitor.engine.idea(&visitor.viewer, id, suite.as_deref()).await?))
}

/// Forecast an open idea, or revise your forecast. A late one gets 409.
#[utoipa::path(
    post, path = "/forecasts/ideas/{id}/forecasts", tag = "forecasts",
    params(("id" = i64, Path)), request_body = NewForecast, responses((status = OK, body = Stamp))
)]
async fn forecast(visitor: Visitor, Path(id): Path<i64>, Json(forecast): Json<NewForecast>) -> Result<Json<Stamp>> {
    Ok(Json(visitor.engine.forecast(&visitor.viewer, id, forecast).await?))
}

/// Take no more forecasts, and queue the idea's code.
#[utoipa::path(
    post, path = "/forecasts/ideas/{id}/close", tag = "forecasts",
    params(("id" = i64, Path)), responses((status = OK, body = IdeaPage))
)]
async fn close_idea(visitor: Visitor, Path(id): Path<i64>) -> Result<Json<IdeaPage>> {
    Ok(Json(visitor.engine.close_idea(&visitor.viewer, id).await?))
}

/// Record what came of work done elsewhere, or supersede that. It closes the idea.
#[utoipa::path(
    post, path = "/forecasts/ideas/{id}/outcome", tag = "forecasts",
    params(("id" = i64, Path)), request_body = NewOutcome, responses((status = OK, body = IdeaPage))
)]
async fn record_outcome(
    visitor: Visitor,
    Path(id): Path<i64>,
    Json(outcome): Json<NewOutcome>,
) -> Result<Json<IdeaPage>> {
    Ok(Json(visitor.engine.record_outcome(&visitor.viewer, id, outcome).await?))
}

/// A study's leaderboard and analyses.
#[utoipa::path(get, path = "/forecasts/board", tag = "forecasts", params(StudyView), responses((status = OK, body = Standings)))]
async fn study_board(visitor: Visitor, Query(view): Query<StudyView>) -> Result<Json<Arc<Standings>>> {
    Ok(Json(visitor.engine.study_board(&visitor.viewer, &view).await?))
}

/// The figures of the EV estimation paper.
#[utoipa::path(get, path = "/forecasts/published", tag = "forecasts", responses((status = OK, body = PublishedStudy)))]
async fn published_study() -> Json<PublishedStudy> {
    Json(published())
}

/// One table or chart, such as `board.csv`, `scatter.svg` or `published.csv`.
#[utoipa::path(
    get, path = "/forecasts/exports/{file}", tag = "forecasts",
    params(("file" = String, Path), StudyView), responses((status = OK, body = String))
)]
async fn export_study(
    Visitor { engine, viewer, .. }: Visitor,
    Path(file): Path<String>,
    Query(view): Query<StudyView>,
) -> Result<Response> {
    let figure = match file.rsplit_once('.').unwrap_or_default().0 {
        "published" => Some(app::forecasts::published_figure(&published())),
        "board" => Some(Figure { sheet: board_sheet(&engine.study_board(&viewer, &view).await?.rows), chart: None }),
        name => figures(&*engine.study_board(&viewer, &view).await?, &view)
            .into_iter()
            .find(|figure| figure.sheet.name == name),
    };
    super::export(&file, figure)
}

/// Import the files of the paper's authors. For the host.
#[utoipa::path(
    post, path = "/forecasts/imports", tag = "forecasts",
    request_body(content = StudyForm, content_type = "multipart/form-data"), responses((status = OK, body = StudyImport))
)]
async fn import_study(visitor: Visitor, form: Multipart) -> Result<Json<StudyImport>> {
    let (suite, files) = upload::study(&visitor, form).await?;
    Ok(Json(visitor.engine.import_forecasts(&visitor.viewer, &suite, files).await?))
}
