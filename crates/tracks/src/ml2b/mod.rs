//! ML2B: one Python file for a task statement, trained and scored on a hold-out.

pub mod analysis;
pub mod baselines;
pub mod board;
pub mod cells;
pub mod checks;
pub mod columns;
pub mod competitions;
pub mod failures;
pub mod files;
mod finding;
pub mod generated;
pub mod layout;
pub mod probe;
mod rules;
pub mod solutions;
pub mod statements;
mod view;

pub use rules::{Rules, Splitter};

/// Task, suite and account names appear in URLs and paths.
pub fn is_slug(name: &str) -> bool {
    name.len() <= 100
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|char| char.is_ascii_alphanumeric() || "-_.".contains(char))
}
