//! What grading one file is given, and what it shows of itself meanwhile.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use sandbox::{Environment, Gpu, Log};

use crate::Report;

pub(crate) struct Bench<'a> {
    pub gpu: Option<&'a Gpu>,
    pub report: Report,
    pub environment: OnceLock<Arc<Environment>>,
    logs: Mutex<Vec<Log>>,
}

impl<'a> Bench<'a> {
    pub fn new(gpu: Option<&'a Gpu>, report: Report) -> Self {
        Self { gpu, report, environment: OnceLock::new(), logs: Mutex::default() }
    }

    /// One for each sandbox so far.
    pub fn logs(&self) -> MutexGuard<'_, Vec<Log>> {
        self.logs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn whole_log(&self) -> Vec<u8> {
        self.logs().iter().flat_map(Log::bytes).collect()
    }

    /// Its last `bytes`, as text.
    pub fn log_tail(&self, bytes: usize) -> String {
        let log = self.whole_log();
        String::from_utf8_lossy(&log[log.len().saturating_sub(bytes)..]).into_owned()
    }
}
