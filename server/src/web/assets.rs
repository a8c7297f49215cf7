//! Styles, scripts and WASM, embedded by `build.rs`.

use axum::Router;
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse};
use axum::routing::get;

/// Changes with their content, so browsers may keep them for good.
pub const FOLDER: &str = env!("ASSETS");

struct Asset {
    name: &'static str,
    media_type: &'static str,
    plain: &'static [u8],
    brotli: &'static [u8],
}

static ASSETS: &[Asset] = &include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub fn router() -> Router {
    let route = |router: Router, asset: &'static Asset| {
        router.route(&format!("{FOLDER}/{}", asset.name), get(async move |request: HeaderMap| reply(asset, &request)))
    };
    ASSETS.iter().fold(Router::new(), route)
}

fn reply(asset: &Asset, request: &HeaderMap) -> impl IntoResponse + use<> {
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let brotli = accepted.split(',').any(|coding| coding.trim() == "br");
    let headers = [
        (header::CONTENT_TYPE, asset.media_type),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    (
        headers,
        AppendHeaders(brotli.then_some((header::CONTENT_ENCODING, "br"))),
        if brotli { asset.brotli } else { asset.plain },
    )
}
