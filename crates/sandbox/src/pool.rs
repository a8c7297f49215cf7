//! Sandboxes started before they are needed, so that a run does not wait for Python's imports. Each serves one run.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use api::Limits;

use crate::{Bubblewrap, Program, Sandbox};

pub struct Pool {
    pub backend: Bubblewrap,
    spares: Mutex<VecDeque<Sandbox>>,
    size: usize,
}

impl Pool {
    pub fn new(backend: Bubblewrap, size: usize) -> Self {
        Self { backend, spares: Mutex::default(), size }
    }

    /// Replaces the spares that were taken.
    pub fn refill(&self) -> Result<()> {
        let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        while spares.len() < self.size {
            spares.push_back(self.backend.start(Program::Grade, Limits::default())?);
        }
        Ok(())
    }

    pub async fn take(&self, limits: Limits) -> Result<Sandbox> {
        let spare_fits =
            limits == Limits { seconds: limits.seconds, memory_mib: limits.memory_mib, ..Limits::default() };
        let spare =
            spare_fits.then(|| self.spares.lock().unwrap_or_else(PoisonError::into_inner).pop_front()).flatten();
        // A spare that was killed while it waited is no fault of this run.
        match spare.and_then(Sandbox::if_alive) {
            Some(spare) => spare.begin(limits).await,
            None => self.backend.open(Program::Grade, limits).await,
        }
    }
}
