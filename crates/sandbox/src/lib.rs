//! Runs Python where it can reach nothing but its own messages.

mod bubblewrap;
mod log;
mod pool;
mod python;
mod seccomp;
mod session;
mod usage;

pub use bubblewrap::{Bubblewrap, Program};
pub use log::Log;
pub use pool::Pool;
pub use python::{Python, Report};
pub use session::{Broken, Ended, Sandbox};
