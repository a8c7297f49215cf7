//! MTM-Bench's part of the interface.

mod audit;
mod board;
mod grid;
mod submissions;

pub use audit::*;
pub use board::*;
pub use grid::*;
pub use submissions::*;
