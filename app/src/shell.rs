//! What surrounds every page.

use api::{Role, User};
use leptos::prelude::*;

use crate::islands::{InPlace, Live};

/// Each track's name and pages, its board first.
const TRACKS: [(&str, &[(&str, &str)]); 3] = [
    (
        "ML2B",
        &[
            ("/ml2b", "Leaderboard"),
            ("/ml2b/analysis", "Analysis"),
            ("/ml2b/tasks", "Tasks"),
            ("/runs", "Runs"),
            ("/upload", "Upload"),
        ],
    ),
    (
        "MTM-Bench",
        &[("/mtm", "Leaderboard"), ("/mtm/responses", "Responses"), ("/mtm/upload", "Upload"), ("/mtm/audit", "Audit")],
    ),
    (
        "Forecasts",
        &[
            ("/forecasts", "Leaderboard"),
            ("/forecasts/ideas", "Ideas"),
            ("/forecasts/new", "Log an idea"),
            ("/forecasts/studies", "Studies"),
        ],
    ),
];

pub struct Page {
    title: String,
    /// The path of its entry in the navigation.
    section: &'static str,
    body: AnyView,
    /// Milliseconds between refreshes of its `data-live` regions, while it has something to wait for.
    refresh: Option<u32>,
    in_place: bool,
    /// For links to the other pages of its track.
    suite: Option<String>,
}

impl Page {
    pub(crate) fn new(title: impl Into<String>, section: &'static str, body: impl IntoAny) -> Self {
        Self { title: title.into(), section, body: body.into_any(), refresh: None, in_place: false, suite: None }
    }

    /// Its forms and links that are marked `data-swap` work without a reload, and `data-key` gives a control a key.
    pub(crate) fn in_place(self) -> Self {
        Self { in_place: true, ..self }
    }

    pub(crate) fn of_suite(self, suite: &str) -> Self {
        Self { suite: Some(suite.into()), ..self }
    }

    pub(crate) fn refresh_while(self, waiting: bool, milliseconds: u32) -> Self {
        Self { refresh: waiting.then_some(milliseconds), ..self }
    }
}

pub struct Chrome {
    pub user: Option<User>,
    /// The folder that styles and scripts are served from.
    pub assets: &'static str,
}

impl Chrome {
    pub fn render(self, page: impl FnOnce() -> Page) -> String {
        let owner = Owner::new();
        let html = owner.with(|| self.document(page()).to_html());
        owner.unset_with_forced_cleanup();
        format!("<!DOCTYPE html>{html}")
    }

    fn document(self, Page { title, section, body, refresh, in_place, suite }: Page) -> impl IntoView {
        let asset = |name| format!("{}/{name}", self.assets);
        let link = |path: &'static str, label: String| {
            view! {
                <a href=path aria-current=(path == section).then_some("page")>
                    {label}
                </a>
            }
        };
        let is_here = |pages: &[(&str, &str)]| pages.iter().any(|(path, _)| *path == section);
        let tracks = TRACKS.map(|(name, pages)| {
            view! {
                <a href=pages[0].0 aria-current=is_here(pages).then_some("true")>
                    {name}
                </a>
            }
        });
        let page = |&(path, label): &(&'static str, &'static str)| {
            view! {
                <a href=api::url(path, &[("suite", &suite)]) aria-current=(path == section).then_some("page")>
                    {label}
                </a>
            }
        };
        let pages = TRACKS.into_iter().find(|(_, pages)| is_here(pages));
        let pages = pages.map(|(name, pages)| {
            view! {
                <nav class="track" aria-label=name>
                    {pages.iter().map(page).collect_view()}
                </nav>
            }
        });
        let host =
            self.user.as_ref().is_some_and(|user| user.role == Role::Host).then(|| link("/members", "Members".into()));
        let account = self.user.map_or_else(|| link("/sign-in", "Sign in".into()), |user| link("/account", user.name));
        view! {
            <html lang="en">
                <head>
                    <meta charset="utf-8" />
                    <meta name="viewport" content="width=device-width, initial-scale=1" />
                    <title>{format!("{title} · Sealbench")}</title>
                    <link rel="icon" href=asset("icon.svg") />
                    <link rel="stylesheet" href=asset("site.css") />
                    <script type="module" src=asset("boot.js")></script>
                </head>
                <body>
                    <a class="skip" href="#main">
                        "Skip to content"
                    </a>
                    <header class="site">
                        <a class="brand" href="/">
                            <img src=asset("icon.svg") alt="" width="24" height="24" />
                            "Sealbench"
                        </a>
                        <nav aria-label="Site">
                            {tracks.collect_view()} {link("/translations", "Translations".into())}
                            {link("/log", "Log".into())} {link("/status", "Status".into())}
                        </nav>
                        <nav class="account" aria-label="Account">
                            {host}
                            {account}
                        </nav>
                    </header>
                    <main id="main">{pages}{body}</main>
                    {in_place
                        .then(|| {
                            view! {
                                <div id="in-place">
                                    <InPlace />
                                </div>
                            }
                        })}
                    <footer class="site">
                        <span>"Scores are computed by this server, from labels that submitted code never sees."</span>
                        <a href="/api/openapi.json">"OpenAPI document"</a>
                    </footer>
                    {refresh
                        .map(|milliseconds| {
                            view! {
                                <div id="waiting" hidden>
                                    <Live milliseconds />
                                </div>
                            }
                        })}
                </body>
            </html>
        }
    }
}
