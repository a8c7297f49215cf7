//! The router, and the protections that every reply gets.

mod assets;
mod error;
mod json;
mod pages;
mod upload;
mod visitor;

use axum::http::{HeaderValue, header};
use axum::routing::get;
use axum::{Router, middleware};
use engine::Engine;
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::csrf::CsrfLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use error::Result;
use visitor::Visitor;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// `public_url` is an origin, such as `https://example.org`.
pub fn router(engine: Engine, public_url: Option<String>) -> anyhow::Result<Router> {
    let csrf = public_url.iter().try_fold(CsrfLayer::new(), |csrf, origin| csrf.add_trusted_origin(origin))?;
    let router = (pages::router().merge(json::router()))
        .route("/healthz", get(health))
        .fallback(error::no_such_page)
        .layer(CatchPanicLayer::new())
        .layer(csrf)
        .layer(middleware::from_fn_with_state((engine, public_url), visitor::receive))
        .merge(assets::router());
    let headers = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // One-time links are secrets in an address.
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "private, no-cache"),
    ];
    let set = |router: Router, (name, value)| {
        router.layer(SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value)))
    };
    Ok(headers.into_iter().fold(router, set).layer(CompressionLayer::new().quality(CompressionLevel::Precise(2))))
}

async fn health(visitor: Visitor) -> Result<&'static str> {
    visitor.engine.ping().await?;
    Ok("ok\n")
}
