//! The ML2B track.

mod analysis;
mod board;
mod tasks;

pub use analysis::*;
pub use board::*;
pub use tasks::*;
