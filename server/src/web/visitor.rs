//! Who is asking: an API token's holder, a session's, or a reader.

use std::net::{IpAddr, SocketAddr};

use app::{Chrome, Page};
use axum::Extension;
use axum::extract::{ConnectInfo, FromRequestParts, Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use engine::{Credential, Engine, Error, SESSION_SECONDS, Viewer};

use super::assets;
use super::error::{Asked, Refusal, dress};

const COOKIE: &str = "sealbench_session";

#[derive(Clone, FromRequestParts)]
#[from_request(via(Extension))]
pub struct Visitor {
    pub engine: Engine,
    pub viewer: Viewer,
    pub address: IpAddr,
    /// The site's address, for links that are passed on.
    pub origin: String,
    pub session: Option<String>,
}

pub async fn receive(
    State((engine, public_url)): State<(Engine, Option<String>)>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let asked = Asked {
        method: request.method().clone(),
        uri: request.uri().clone(),
        by_browser: text(header::ACCEPT).contains("text/html"),
    };
    let token = text(header::AUTHORIZATION)
        .split_once(' ')
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map(|(_, token)| token.trim().to_owned());
    let mut visitor = Visitor {
        engine,
        viewer: Viewer::Reader,
        address: peer.ip(),
        origin: public_url.unwrap_or_else(|| format!("http://{}", text(header::HOST))),
        session: CookieJar::from_headers(headers).get(COOKIE).map(|cookie| cookie.value().into()),
    };
    let reply = match visitor.identify(token).await {
        Ok(viewer) => {
            visitor.viewer = viewer;
            request.extensions_mut().insert(visitor.clone());
            next.run(request).await
        }
        Err(error) => Refusal::from(error).into_response(),
    };
    dress(reply, asked, &visitor).await
}

impl Visitor {
    async fn identify(&self, token: Option<String>) -> Result<Viewer, Error> {
        Ok(match (token, &self.session) {
            (Some(token), _) => self.engine.token_holder(&token).await?,
            (_, Some(session)) => {
                self.engine.authenticate(Credential::Session, session).await?.map_or(Viewer::Reader, Viewer::User)
            }
            _ => Viewer::Reader,
        })
    }

    pub fn page(&self, page: impl FnOnce() -> Page) -> Html<String> {
        Html(Chrome { user: self.viewer.user().cloned(), assets: assets::FOLDER }.render(page))
    }

    /// Starts a session in the browser, or with `None` ends it.
    pub fn cookie(&self, session: Option<&str>) -> [(header::HeaderName, String); 1] {
        let secure = if self.origin.starts_with("https://") { "; Secure" } else { "" };
        let (value, seconds) = session.map_or(("", 0), |session| (session, SESSION_SECONDS));
        [(header::SET_COOKIE, format!("{COOKIE}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}"))]
    }

    /// Signs the browser in, and sends it to `next` if that is a page of this site.
    pub fn enter(&self, session: &str, next: Option<&str>) -> Response {
        let is_local = |next: &&str| {
            next.starts_with('/')
                && !next.starts_with("//")
                && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
        };
        (self.cookie(Some(session)), Redirect::to(next.filter(is_local).unwrap_or("/ml2b/tasks"))).into_response()
    }
}
