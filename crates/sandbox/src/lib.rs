//! Runs Python where it can reach nothing but its own messages, in bubblewrap or in Docker.

mod backend;
mod breach;
#[cfg(target_os = "linux")]
mod bubblewrap;
mod docker;
mod egress;
mod gpu;
mod log;
mod owner;
mod python;
mod recipe;
mod sandboxes;
mod session;

pub use backend::{Ending, Kind, Program, Settings};
pub use docker::agents::{AgentRun, Agents};
pub use egress::Allowed;
pub use gpu::{Gpu, GpuLease};
pub use log::Log;
pub use python::{Python, Report};
pub use recipe::Recipe;
pub use sandboxes::{Contents, Environment, Needs, Sandboxes};
pub use session::{Broken, Ended, Sandbox};
