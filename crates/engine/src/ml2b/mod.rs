//! The ML2B track's use cases.

mod board;
mod catalog;
mod grade;
mod import;
mod prepare;
mod starter;
mod store;
mod submit;

pub(crate) use board::BoardCache;
pub use catalog::Side;
pub(crate) use grade::probe;
pub use starter::STARTER;
