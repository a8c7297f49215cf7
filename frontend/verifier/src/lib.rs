//! The check of a receipt as a WASM module of its own, which only the page that verifies loads.

#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::*;

/// JSON of what the receipt proves, a sentence each, or of why it proves nothing.
#[wasm_bindgen]
pub fn verify_receipt(key: &str, receipt: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&ledger::verify_receipt(key, receipt).map(|proven| proven.findings))?)
}
