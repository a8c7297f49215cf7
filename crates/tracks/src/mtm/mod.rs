//! MTM-Bench: banks of items in language triplets, the scorer of responses, and the board.

pub mod audit;
pub mod authors;
pub mod bank;
pub mod board;
mod breakdown;
pub mod composed;
mod languages;
pub mod marks;
pub mod prompts;
pub mod published;
pub mod references;
pub mod scorer;
mod tally;

/// Drops the noise of 32-bit sums.
fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}
