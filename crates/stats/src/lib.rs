//! Metrics, splits, resampling and ranks. No I/O.

pub mod agreement;
mod column;
pub mod describe;
pub mod fit;
mod metrics;
pub mod overlap;
pub mod rank;
pub mod resample;
pub mod split;

pub use column::{Column, Frame};
pub use metrics::{Metric, Output, Pairs, Ranking, ScoreError, Truth, class_column};
