//! The parts of pages that run in the browser.
//! Each is also rendered on the server, and works there as a plain form or table.

mod board_table;
mod dropped;
mod in_place;
mod live;
mod precheck;
mod responses_file;
mod uploader;
mod verifier;

pub use board_table::{BoardTable, TableState};
pub use in_place::InPlace;
pub use live::Live;
pub use responses_file::ResponsesFile;
pub use uploader::{TaskChoice, Uploader};
pub use verifier::Verifier;

use api::ml2b::BoardQuery;
use api::{Labels, Language};
use leptos::ev::Event;
use leptos::prelude::*;

/// `<option>`s from pairs of value and label.
pub(crate) fn options(choices: impl IntoIterator<Item = (String, String)>, selected: &str) -> AnyView {
    let option = |(value, label): (String, String)| {
        let selected = value == selected;
        view! {
            <option value=value selected=selected>
                {label}
            </option>
        }
    };
    choices.into_iter().map(option).collect_view().into_any()
}

pub(crate) fn choice(value: impl ToString, label: impl ToString) -> (String, String) {
    (value.to_string(), label.to_string())
}

/// `own` is the visitor's systems, which it suggests.
pub(crate) fn system_field(value: Option<String>, own: &[String], hint: &str) -> AnyView {
    view! {
        <label>
            "System"
            <input
                name="system"
                required
                maxlength="80"
                list="systems"
                value=value
                placeholder="my-model"
                autocomplete="off"
            /> <small>{format!("{hint} A new name becomes yours.")}</small>
        </label>
        <datalist id="systems">{options(own.iter().map(|name| choice(name, name)), "")}</datalist>
    }
    .into_any()
}

/// The choices that change a board's figures. `baselines` starts with the default one.
pub(crate) fn view_filters(
    query: &BoardQuery,
    suites: &[String],
    languages: &[Language],
    baselines: &[String],
    on_change: impl Fn(Event) + Copy + 'static,
) -> AnyView {
    let select = |label: &'static str, name: &'static str, choices: Vec<(String, String)>, selected: Option<String>| {
        let hidden = choices.len() < 2;
        view! {
            <label hidden=hidden>
                {label} <select name=name on:change=on_change>
                    {options(choices, &selected.unwrap_or_default())}
                </select>
            </label>
        }
    };
    let languages = languages.iter().map(|language| choice(language.code(), language.name()));
    let labels =
        [choice("", "Public and sealed"), choice(Labels::Public, "Public only"), choice(Labels::Sealed, "Sealed only")];
    let baselines = (0..).zip(baselines).map(|(place, name)| choice(if place == 0 { "" } else { name }, name));
    let statements = [choice("", "All"), choice(true, "Validated only")];
    let flagged = [choice("", "Count as scored"), choice(true, "Count as failed")];
    view! {
        {select("Suite", "suite", suites.iter().map(|name| choice(name, name)).collect(), query.suite.clone())}
        {select(
            "Language",
            "language",
            [choice("", "All languages")].into_iter().chain(languages).collect(),
            query.language.map(|language| language.code().into()),
        )}
        {select("Labels", "labels", labels.into(), query.labels.map(|labels| labels.to_string()))}
        {select("Baseline", "baseline", baselines.collect(), query.baseline.clone())}
        {select("Flagged runs", "clean", flagged.into(), query.clean.map(|clean| clean.to_string()))}
        {select("Statements", "validated", statements.into(), query.validated.map(|only| only.to_string()))}
    }
    .into_any()
}
