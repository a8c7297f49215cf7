//! Forecasts: a study's ideas as its log tells them, and who foresaw their outcomes best.

mod analyses;
pub mod authors;
mod board;
pub mod checks;
mod pool;
pub mod published;
pub mod starter;
mod study;

pub use study::{HOST, Ideas, Sigmas, task_of};
