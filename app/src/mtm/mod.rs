//! The MTM-Bench track's pages and charts.

mod audit;
mod board;
mod exchange;
mod figures;
mod heatmaps;
mod queue;
mod ranking;
mod responses;
mod submission;
mod upload;

use api::Labels;
use api::mtm::{BankSummary, Family};
use leptos::prelude::*;

pub use audit::{audit, audit_sheets};
pub use board::board;
pub(crate) use board::summary;
pub use figures::{figures, published_figures};
pub use queue::queue;
pub use ranking::{Order, board_sheet, result_sheet};
pub use responses::responses;
pub use submission::submission;
pub use upload::upload;

use crate::filters::{carry, or_all, select};
use crate::format::count;
use crate::islands::choice;

/// What a reader must know of a bank before trusting its figures.
pub fn describe(bank: &BankSummary) -> String {
    let languages = Vec::from_iter(bank.languages.iter().map(|language| language.name())).join(", ");
    let source = match &*bank.suite {
        _ if bank.is_papers => "These are the items of MTM-Bench's paper, by Zhan et al.",
        "starter" => "These items are model-written, so the scores are not comparable with the paper's.",
        _ => "These are not the paper's items, so the scores are not comparable with its results.",
    };
    let gold = match bank.labels {
        Labels::Public => "The gold answers are public, and a system may have seen them.",
        Labels::Sealed => "The gold answers are sealed, so only the host sees a member's system by language.",
    };
    format!(
        "{}, version {}: {} from {}, in {languages}. {source} {gold}",
        bank.suite,
        bank.version,
        count(bank.prompts, "prompt"),
        count(bank.items, "base item")
    )
}

fn select_family(form: &str, selected: Option<Family>) -> AnyView {
    let families = Family::ALL.iter().map(|family| choice(family, family.title()));
    select(form, "Family", "family", or_all("All families", families), selected.map(|family| family.to_string()))
}

/// As an address spells it.
fn code(value: impl serde::Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().into()
}

pub fn no_suite(section: &'static str) -> crate::Page {
    crate::Page::new(
        "MTM-Bench",
        section,
        view! {
            <h1>"MTM-Bench"</h1>
            {no_bank()}
        },
    )
}

fn no_bank() -> AnyView {
    view! {
        <p class="empty">
            "There is no bank of items yet. The host adds one with "
            <code>"sealbench import mtm FILE --suite NAME"</code>"."
        </p>
    }
    .into_any()
}
