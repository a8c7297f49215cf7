//! The ML2B track's pages and charts.

mod analysis;
mod board;
mod heatmap;
mod task;
mod tasks;
mod upload;

use api::{Language, SiteStatus};
use leptos::prelude::*;

pub use analysis::{analysis, analysis_chart, sheets};
pub use board::board;
pub(crate) use board::summary;
pub use heatmap::Chart;
pub use task::task;
pub use tasks::{BaselineForm, tasks};
pub use upload::upload;

use crate::Page;
use crate::parts::progress;

pub(crate) fn task_url(suite: &str, task: &str, language: Option<Language>) -> String {
    api::url(&format!("/ml2b/tasks/{suite}/{task}"), &[("language", language)])
}

pub(crate) fn empty_site(status: &SiteStatus) -> AnyView {
    if status.is_busy() {
        return view! { <p class="empty">"The first tasks are being set up. Results will appear here by themselves."</p> }.into_any();
    }
    view! {
        <p class="empty">
            "There are no tasks yet. The host adds them with "<code>"sealbench import ml2b FOLDER --suite NAME"</code>
            "."
        </p>
    }
    .into_any()
}

/// Stands in for any of the track's pages until a suite exists.
pub fn no_suite(title: &'static str, section: &'static str, status: &SiteStatus) -> Page {
    Page::new(
        title,
        section,
        view! {
            <h1>{title}</h1>
            {progress(status)}
            {empty_site(status)}
        },
    )
    .refresh_while(status.is_busy(), 1500)
}
