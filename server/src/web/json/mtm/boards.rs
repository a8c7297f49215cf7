//! The board, its breakdown, the responses behind them, and the paper's figures.

use std::sync::Arc;

use api::mtm::{Breakdown, Leaderboard, Published, ResponsePage, ResponseQuery, View};
use app::Figure;
use app::mtm::{audit_sheets, board_sheet, figures, published_figures};
use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use axum_extra::extract::Query;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::web::{Result, Visitor};

pub fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(mtm_board))
        .routes(routes!(breakdown))
        .routes(routes!(published))
        .routes(routes!(export))
        .routes(routes!(responses))
}

/// The leaderboard.
#[utoipa::path(get, path = "/mtm/board", tag = "mtm", params(View), responses((status = OK, body = Leaderboard)))]
async fn mtm_board(visitor: Visitor, Query(view): Query<View>) -> Result<Json<Arc<Leaderboard>>> {
    Ok(Json(visitor.engine.mtm_board(&view).await?))
}

/// Triplets, language roles, mismatch classes and families.
#[utoipa::path(get, path = "/mtm/breakdown", tag = "mtm", params(View), responses((status = OK, body = Breakdown)))]
async fn breakdown(visitor: Visitor, Query(view): Query<View>) -> Result<Json<Arc<Breakdown>>> {
    Ok(Json(visitor.engine.mtm_breakdown(&visitor.viewer, &view).await?))
}

/// The figures of MTM-Bench's paper.
#[utoipa::path(get, path = "/mtm/published", tag = "mtm", responses((status = OK, body = Published)))]
async fn published() -> Json<Published> {
    Json(tracks::mtm::published::published())
}

/// One table or chart, such as `board.csv`, `roles.svg`, `agreement.csv` or `published-roles.svg`.
#[utoipa::path(
    get, path = "/mtm/exports/{file}", tag = "mtm",
    params(("file" = String, Path), View), responses((status = OK, body = String))
)]
async fn export(
    Visitor { engine, viewer, .. }: Visitor,
    Path(file): Path<String>,
    Query(view): Query<View>,
) -> Result<Response> {
    let (name, _) = file.rsplit_once('.').unwrap_or_default();
    let (table, published) = (|sheet| Some(Figure { sheet, chart: None }), tracks::mtm::published::published);
    let named = |figures: Vec<Figure>| figures.into_iter().find(|figure| figure.sheet.name == name);
    let figure = match name {
        "board" => table(board_sheet(&engine.mtm_board(&view).await?.rows)),
        "published" => table(board_sheet(&published().rows)),
        "agreement" | "audited" => audit_sheets(&engine.mtm_audit(view.suite.as_deref()).await?)
            .into_iter()
            .find(|sheet| sheet.name == name)
            .and_then(table),
        _ if name.starts_with("published") => named(published_figures(&published())),
        _ => named(figures(&*engine.mtm_breakdown(&viewer, &view).await?, &view, None)),
    };
    crate::web::json::export(&file, figure)
}

/// Responses with their verdicts and reasons. On a sealed bank, for the host.
#[utoipa::path(
    get, path = "/mtm/responses", tag = "mtm",
    params(ResponseQuery), responses((status = OK, body = ResponsePage))
)]
async fn responses(visitor: Visitor, Query(query): Query<ResponseQuery>) -> Result<Json<ResponsePage>> {
    Ok(Json(visitor.engine.mtm_responses(&visitor.viewer, &query).await?))
}
