//! The ML2B track's use cases.

mod board;
mod catalog;
mod exchange;
mod folder;
mod grade;
mod import;
mod prepare;
mod privacy;
mod starter;
mod store;
mod submit;

pub(crate) use board::BoardCache;
pub use catalog::Side;
pub(crate) use exchange::probe;
pub use starter::STARTER;
