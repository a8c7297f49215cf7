//! Errors leave handlers as plain text, as axum's own do, and are then dressed as JSON or as a page.

use api::Problem;
use axum::Json;
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use engine::Error;

use super::Visitor;

pub type Result<T> = std::result::Result<T, Refusal>;

pub struct Refusal {
    pub status: StatusCode,
    pub message: String,
    retry_after: Option<u64>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), retry_after: None }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let (status, retry_after) = match error {
            Error::Invalid(_) => (StatusCode::BAD_REQUEST, None),
            Error::Unauthenticated(_) => (StatusCode::UNAUTHORIZED, None),
            Error::Forbidden(_) => (StatusCode::FORBIDDEN, None),
            Error::NotFound(_) => (StatusCode::NOT_FOUND, None),
            Error::Conflict(_) => (StatusCode::CONFLICT, None),
            Error::Throttled { seconds } => (StatusCode::TOO_MANY_REQUESTS, Some(seconds)),
            Error::OverQuota(_) => (StatusCode::TOO_MANY_REQUESTS, None),
            Error::Unavailable(_) => (StatusCode::SERVICE_UNAVAILABLE, None),
            Error::Internal(_) => {
                tracing::error!("{error}");
                return Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; its log has the cause");
            }
        };
        Self { status, message: error.to_string(), retry_after }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, AppendHeaders(self.retry_after.map(|seconds| (header::RETRY_AFTER, seconds))), self.message)
            .into_response()
    }
}

pub async fn no_such_page() -> Refusal {
    Error::not_found("such page").into()
}

/// What was asked, as far as an error's form depends on it.
pub struct Asked {
    pub method: Method,
    pub uri: Uri,
    pub by_browser: bool,
}

pub async fn dress(reply: Response, asked: Asked, visitor: &Visitor) -> Response {
    let status = reply.status();
    let is_page =
        reply.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    if status.as_u16() < 400 || is_page {
        return reply;
    }
    if status == StatusCode::UNAUTHORIZED && asked.by_browser && asked.method == Method::GET {
        return Redirect::to(&api::url("/sign-in", &[("next", asked.uri.to_string())])).into_response();
    }
    let (mut head, body) = reply.into_parts();
    let heading = status.canonical_reason().unwrap_or("Error");
    let text = axum::body::to_bytes(body, 1 << 20).await.unwrap_or_default();
    let error = match String::from_utf8_lossy(&text).into_owned() {
        _ if head.extensions.get::<tower_http::csrf::ProtectionError>().is_some() => {
            "the request came from another site".into()
        }
        text if text.is_empty() => heading.to_lowercase(),
        text => text,
    };
    head.headers.remove(header::CONTENT_TYPE);
    head.headers.remove(header::CONTENT_LENGTH);
    if asked.uri.path().starts_with("/api/") && !asked.by_browser {
        return (head, Json(Problem { error })).into_response();
    }
    (head, visitor.page(|| app::pages::error(heading.into(), error))).into_response()
}
