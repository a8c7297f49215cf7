//! The site's pages, as functions of the data that they show. Only the islands reach the browser.

#![recursion_limit = "256"]

#[cfg(feature = "ssr")]
mod charts;
#[cfg(feature = "ssr")]
mod filters;
mod findings;
#[cfg(feature = "ssr")]
pub mod forecasts;
mod format;
pub mod islands;
#[cfg(feature = "ssr")]
mod markdown;
#[cfg(feature = "ssr")]
pub mod ml2b;
#[cfg(feature = "ssr")]
pub mod mtm;
#[cfg(feature = "ssr")]
pub mod pages;
#[cfg(feature = "ssr")]
mod parts;
#[cfg(feature = "ssr")]
mod sheet;
#[cfg(feature = "ssr")]
mod shell;
#[cfg(feature = "ssr")]
pub mod translation;

pub use findings::TOO_GOOD;
pub use format::{percent, score};
#[cfg(feature = "ssr")]
pub use parts::Notice;
#[cfg(feature = "ssr")]
pub use sheet::{Figure, Sheet};
#[cfg(feature = "ssr")]
pub use shell::{Chrome, Page};
