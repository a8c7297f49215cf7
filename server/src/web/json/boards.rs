//! ML2B's board, its analysis and its baselines.

use std::sync::Arc;

use api::ml2b::{Analysis, Baseline, Board, BoardQuery, NewBaseline};
use app::ml2b::Chart;
use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use axum_extra::extract::Query;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{CSV, download};
use crate::web::{Result, Visitor};

pub fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(board))
        .routes(routes!(board_csv))
        .routes(routes!(systems_chart))
        .routes(routes!(tasks_chart))
        .routes(routes!(analysis))
        .routes(routes!(analysis_part))
        .routes(routes!(baselines, add_baseline))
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

/// The analyses of ML2B's paper.
#[utoipa::path(get, path = "/ml2b/analysis", tag = "ml2b", params(BoardQuery), responses((status = OK, body = Analysis)))]
async fn analysis(visitor: Visitor, Query(view): Query<BoardQuery>) -> Result<Json<Arc<Analysis>>> {
    Ok(Json(visitor.engine.analysis(&visitor.viewer, &view).await?))
}

/// One table or chart of the analysis, such as `languages.csv` or `profiles.svg`.
#[utoipa::path(
    get, path = "/ml2b/analysis/{file}", tag = "ml2b",
    params(("file" = String, Path), BoardQuery), responses((status = OK, body = String))
)]
async fn analysis_part(visitor: Visitor, Path(file): Path<String>, Query(view): Query<BoardQuery>) -> Result<Response> {
    let analysis = visitor.engine.analysis(&visitor.viewer, &view).await?;
    let sheet = |name| app::ml2b::sheets(&analysis).into_iter().find(|sheet| sheet.name == name);
    let reply = match file.rsplit_once('.') {
        Some((name, "csv")) => sheet(name).map(|sheet| download(&file, CSV, sheet.to_csv())),
        Some((name, "svg")) => {
            app::ml2b::analysis_chart(&analysis, name).map(|svg| download(&file, "image/svg+xml", svg))
        }
        _ => None,
    };
    Ok(reply.ok_or_else(|| engine::Error::not_found(format!("{file:?} in this analysis")))?)
}

/// A suite's baselines, the default one first.
#[utoipa::path(
    get, path = "/ml2b/suites/{suite}/baselines", tag = "ml2b",
    params(("suite" = String, Path)), responses((status = OK, body = Vec<Baseline>))
)]
async fn baselines(visitor: Visitor, Path(suite): Path<String>) -> Result<Json<Vec<Baseline>>> {
    Ok(Json(visitor.engine.baselines(&visitor.viewer, &suite).await?))
}

/// Add a baseline, or make one the default. For the host.
#[utoipa::path(
    post, path = "/ml2b/suites/{suite}/baselines", tag = "ml2b",
    params(("suite" = String, Path)), request_body = NewBaseline, responses((status = OK, body = Vec<Baseline>))
)]
async fn add_baseline(
    visitor: Visitor,
    Path(suite): Path<String>,
    Json(new): Json<NewBaseline>,
) -> Result<Json<Vec<Baseline>>> {
    Ok(Json(visitor.engine.add_baseline(&visitor.viewer, &suite, new).await?))
}
