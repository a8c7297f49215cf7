//! The validation of translations: where each text stands, who rates it next, and how far raters agree.

pub mod back;
pub mod files;
pub mod items;
mod progress;
mod queue;
mod text;

pub use progress::{finding, reliability, suspects};
pub use queue::Ticket;
pub use text::{Rated, Text, Texts};
