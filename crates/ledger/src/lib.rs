//! The append-only log: an RFC 6962 tree, with checkpoints and receipts in the C2SP formats. No I/O.

mod audit;
mod checkpoint;
mod leaf;
mod receipt;
pub mod tree;

pub use audit::{Audit, Audited};
pub use checkpoint::Signer;
pub use leaf::{leaf, open};
pub use receipt::{Included, Proven, receipt, verify_receipt};

/// Undoes what Windows editors and pasting do to a file.
fn as_written(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n") + "\n"
}
