//! The validation of translations.

mod campaigns;
mod ratings;

pub use campaigns::*;
pub use ratings::*;
