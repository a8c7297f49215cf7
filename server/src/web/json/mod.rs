//! The JSON API and its OpenAPI document.

mod accounts;
mod boards;
mod forecasts;
mod log;
mod ml2b;
mod mtm;
mod queue;
mod runs;
mod translation;

use api::Problem;
use app::Figure;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;

#[derive(OpenApi)]
#[openapi(
    info(title = "Sealbench", description = "Reading is public. To do more, send an API token as a bearer token."),
    components(schemas(Problem, api::Language, api::Labels, api::mtm::Family, api::mtm::Measure, api::mtm::Mismatch, api::log::Statement)),
    security((), ("token" = []))
)]
struct Document;

pub fn router() -> Router {
    let routes = accounts::routes()
        .merge(ml2b::routes())
        .merge(boards::routes())
        .merge(mtm::routes())
        .merge(forecasts::routes())
        .merge(translation::routes())
        .merge(log::routes())
        .merge(runs::routes())
        .merge(queue::routes());
    let (router, mut document) =
        OpenApiRouter::with_openapi(Document::openapi()).nest("/api/v1", routes).split_for_parts();
    document
        .components
        .get_or_insert_default()
        .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let refusal = ResponseBuilder::new()
        .description("Why the request was refused")
        .content("application/json", Content::new(Some(Ref::from_schema_name("Problem"))))
        .build();
    for operation in document
        .paths
        .paths
        .values_mut()
        .flat_map(|path| [&mut path.get, &mut path.post, &mut path.put, &mut path.delete])
        .flatten()
    {
        operation.responses.responses.insert("default".into(), refusal.clone().into());
    }
    router.route("/api/openapi.json", get(Json(document)))
}

/// `name` is ours, or made of checked names.
fn download(name: &str, media_type: &str, body: impl IntoResponse) -> Response {
    (
        [
            (header::CONTENT_TYPE, media_type),
            (header::CONTENT_DISPOSITION, &format!("attachment; filename=\"{name}\"")),
        ],
        body,
    )
        .into_response()
}

/// `file` is the figure's name, and `.csv` or `.svg`.
fn export(file: &str, figure: Option<Figure>) -> super::Result<Response> {
    match (figure, file.rsplit('.').next()) {
        (Some(figure), Some("csv")) => Ok(download(file, CSV, figure.sheet.to_csv())),
        (Some(Figure { chart: Some(svg), .. }), Some("svg")) => Ok(download(file, "image/svg+xml", svg)),
        _ => Err(engine::Error::not_found(format!("{file:?} in this view")).into()),
    }
}

const TEXT: &str = "text/plain; charset=utf-8";
const CSV: &str = "text/csv; charset=utf-8";
