//! The MTM-Bench track's use cases.

mod annotators;
mod audit;
mod banks;
mod board;
mod docket;
mod import;
mod judging;
mod scorings;
mod submit;
mod verdicts;

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::Mutex;
use tracks::mtm::scorer::Scorer;

pub(crate) use import::checked;

/// By suite. Each is held while its entry is made, so that many readers cause one computation.
#[derive(Default)]
pub struct Cache {
    /// With the key of the bank's blob.
    scorers: Mutex<HashMap<i64, (String, Arc<Scorer>)>>,
    boards: Mutex<HashMap<i64, Arc<board::Counted>>>,
}
