//! Each benchmark's rules and its board. No I/O.

pub mod forecasts;
pub mod ml2b;
pub mod mtm;
pub mod translation;
