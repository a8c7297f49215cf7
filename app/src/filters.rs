//! The controls of a form that chooses a view.

use leptos::prelude::*;

use crate::islands::{choice, options};

/// `form` tells apart the ids of two that set the same thing. One with nothing to choose is only sent along.
pub fn select(
    form: &str,
    label: &'static str,
    name: &'static str,
    choices: Vec<(String, String)>,
    selected: Option<String>,
) -> AnyView {
    view! {
        <label hidden=matches!(
            choices.len(),
            0 | 1
        )>
            {label}<select id=format!("{form}-{name}") name=name>
                {options(choices.clone(), &selected.unwrap_or_default())}
            </select>
        </label>
    }
    .into_any()
}

pub fn or_all(all: &str, choices: impl IntoIterator<Item = (String, String)>) -> Vec<(String, String)> {
    [choice("", all)].into_iter().chain(choices).collect()
}

pub fn carry(name: &'static str, value: Option<String>) -> AnyView {
    value.map(|value| view! { <input type="hidden" name=name value=value /> }).into_any()
}
