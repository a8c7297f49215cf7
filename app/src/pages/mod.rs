//! Pages that belong to no one track.

pub mod account;
pub mod entry;
mod home;
mod log;
mod run;
pub mod runs;
mod status;

use leptos::prelude::*;

pub use home::home;
pub use log::{log, verify};
pub use run::run;
pub use status::status;

use crate::Page;

pub fn error(heading: String, message: String) -> Page {
    let body = view! {
        <h1>{heading.clone()}</h1>
        <p class="lede sentence">{message}</p>
        <p>
            <a href="/">"Back to the home page"</a>
        </p>
    };
    Page::new(heading, "", body)
}
