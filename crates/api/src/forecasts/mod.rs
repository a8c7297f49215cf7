//! The forecasts track's part of the interface.

mod board;
mod ideas;
mod studies;

pub use board::*;
pub use ideas::*;
pub use studies::*;
