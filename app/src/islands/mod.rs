//! The parts of pages that run in the browser.
//! Each is also rendered on the server, and works there as a plain form or table.

mod board_table;
mod dropped;
mod live;
mod uploader;

pub use board_table::{BoardTable, TableState};
pub use live::Live;
pub use uploader::{TaskChoice, Uploader};

use leptos::prelude::*;

/// `<option>`s from pairs of value and label.
fn options(choices: impl IntoIterator<Item = (String, String)>, selected: &str) -> AnyView {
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

fn choice(value: impl ToString, label: impl ToString) -> (String, String) {
    (value.to_string(), label.to_string())
}
