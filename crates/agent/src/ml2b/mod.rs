//! Getting an ML2B solution from a model or from a container agent.

mod code;
pub mod config;
mod loops;
mod prompt;

pub use code::extract_code;
pub(crate) use code::without_thoughts;
pub use loops::{Environment, Solution, react, single_shot};
pub use prompt::{Prompt, Style};
