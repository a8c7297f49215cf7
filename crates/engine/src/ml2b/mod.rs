//! The ML2B track's use cases.

mod baselines;
mod board;
mod catalog;
mod exchange;
mod folder;
mod frames;
mod grade;
mod import;
mod prepare;
mod privacy;
mod source;
mod spec;
mod starter;
mod statements;
mod store;
mod submit;
mod trials;
mod workspace;

pub(crate) use board::BoardCache;
pub(crate) use exchange::probe;
pub use spec::IMAGES_SUFFIX;
pub(crate) use statements::{FIELDS, revise_named};

pub use workspace::Workspace;
