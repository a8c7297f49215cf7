//! Calls a model at an OpenAI-compatible endpoint, and drives it through a track's tasks.

mod client;
pub mod forecasts;
pub mod ml2b;
pub mod mtm;
pub mod translation;

pub use client::{Client, Endpoint, Fault, Secrets, Usage};
