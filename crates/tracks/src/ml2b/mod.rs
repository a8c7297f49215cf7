//! ML2B: one Python file for a task statement, trained and scored on a hold-out.

pub mod board;
pub mod cells;
pub mod columns;
pub mod competitions;
pub mod files;
mod finding;
pub mod generated;
pub mod layout;
pub mod solutions;

use api::ml2b::{Conditions, Labels};
use serde::{Deserialize, Serialize};
use stats::Metric;

/// How a table becomes a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub metric: Metric,
    pub targets: Vec<String>,
    /// Stays among the features.
    pub weight_column: Option<String>,
    pub stratified: bool,
    pub labels: Labels,
    /// Set on a sealed task that takes predictions files.
    pub id_column: Option<String>,
    pub conditions: Conditions,
}

impl Rules {
    /// Whether the validation features are a secret as well as their labels.
    pub fn hides_features(&self) -> bool {
        self.labels == Labels::Sealed && self.id_column.is_none()
    }
}

/// Task, suite and account names appear in URLs and paths.
pub fn is_slug(name: &str) -> bool {
    name.len() <= 100
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|char| char.is_ascii_alphanumeric() || "-_.".contains(char))
}
