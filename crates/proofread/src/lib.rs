//! What the workbench knows of a text, the same in the browser and on the server. No I/O.

mod changes;
mod checks;
mod layout;
mod numbers;
mod rating;

pub use changes::diff;
pub use checks::checks;
pub use layout::{Unit, align, sentences, units};
pub use rating::{MAX_FIELD_BYTES, check_rating, incompleteness, tidy};
