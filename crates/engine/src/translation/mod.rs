//! The use cases of validating translations.

mod campaigns;
mod deciding;
mod exchange;
mod rating;
mod revising;
mod texts;

pub(crate) use campaigns::check_language;
use tokio::sync::{Mutex, OnceCell};

#[derive(Default)]
pub struct State {
    /// Makes tickets, and with them attention checks, unguessable.
    secret: OnceCell<[u8; 32]>,
    /// Held while the translator works, so that no text is paid for twice.
    translating: Mutex<()>,
}
