//! Metrics, splits, resampling and ranks. No I/O.

mod column;
mod metrics;
pub mod rank;
pub mod resample;
pub mod split;

pub use column::{Column, Frame};
pub use metrics::{Metric, Output, ScoreError, Truth, class_column};
