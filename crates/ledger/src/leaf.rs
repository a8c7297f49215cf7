//! A leaf commits to a statement, and shows no more than its kind and its idea.

use api::log::Statement;
use sha2::{Digest, Sha256};

const PRIVATE: &str = "private";

/// `json` is the statement as it is stored.
pub fn leaf(statement: &Statement, json: &str, is_private: bool) -> String {
    let commitment = hex::encode(Sha256::digest(json));
    match statement.idea {
        _ if is_private => format!("{PRIVATE} {commitment}"),
        Some(idea) => format!("{} {idea} {commitment}", statement.event),
        None => format!("{} {commitment}", statement.event),
    }
}

/// The statement, if it is the one that the leaf commits to.
pub fn open(index: u64, given: &str, json: &str) -> Result<Statement, String> {
    let is_sealed = |statement: &Statement| leaf(statement, json, given.starts_with(PRIVATE)) == given;
    serde_json::from_str(json)
        .ok()
        .filter(is_sealed)
        .ok_or(format!("entry {index} is not the statement that was sealed"))
}
