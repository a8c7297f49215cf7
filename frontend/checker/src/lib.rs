//! The checks of Python and of MTM responses as a WASM module of their own, which only the upload pages load.

#![cfg(target_arch = "wasm32")]

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use api::{CheckedFile, Contract};
use wasm_bindgen::prelude::*;

/// JSON of the receipt, or of the reason to refuse the file. `ids` has one a line.
#[wasm_bindgen]
pub fn check_responses(ids: &str, bytes: &[u8]) -> Result<String, JsError> {
    let arranged = responses::read(bytes).and_then(|rows| responses::Ids::new(ids.lines()).arrange(rows));
    Ok(serde_json::to_string(&arranged.map(|(_, receipt)| receipt))?)
}

#[wasm_bindgen]
pub struct Checker {
    contracts: BTreeMap<String, Contract>,
    chosen: String,
}

#[wasm_bindgen]
impl Checker {
    /// `contracts` is JSON, by task. `chosen` is the task for files whose path names none.
    #[wasm_bindgen(constructor)]
    pub fn new(contracts: &str, chosen: String) -> Result<Self, JsError> {
        Ok(Self { contracts: serde_json::from_str(contracts)?, chosen })
    }

    /// JSON for each Python file in `bytes`, which is one such file or a zip.
    pub fn check(&self, path: &str, bytes: &[u8]) -> Result<String, JsError> {
        if !path.to_lowercase().ends_with(".zip") {
            return Ok(serde_json::to_string(&Vec::from_iter(self.check_file(path, || Some(bytes.to_vec()))))?);
        }
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
        let entries = 0..archive.len();
        let check_entry = |index| {
            let (entry, mut code) = (archive.by_index(index).ok()?, Vec::new());
            let path = entry.name().ok()?.replace('\\', "/");
            self.check_file(&path, || {
                entry.take(pycheck::MAX_BYTES as u64 + 1).read_to_end(&mut code).ok().map(|_| code)
            })
        };

        Ok(serde_json::to_string(&Vec::from_iter(entries.filter_map(check_entry)))?)
    }

    fn check_file(&self, path: &str, read: impl FnOnce() -> Option<Vec<u8>>) -> Option<CheckedFile> {
        let is_agents_own = path.contains("-python-") && !path.ends_with("submission/submission.py");
        if !path.to_lowercase().ends_with(".py") || api::is_litter(path) || is_agents_own {
            return None;
        }
        let fold = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
        let named = self
            .contracts
            .iter()
            .filter(|(task, _)| fold(path).contains(&fold(task)))
            .max_by_key(|(task, _)| task.len());
        let (named, chosen) = (named.map(|(_, contract)| contract), self.contracts.get(&self.chosen));
        // As on the server, the choice overrules the name of a lone file.
        let contract = if path.contains('/') { named.or(chosen) } else { chosen.or(named) };
        let mut all = self.contracts.values();
        let shared = all.next().filter(|first| all.all(|other| other == *first));
        let code = read()?;
        let findings = pycheck::check(&code, Some(contract.or(shared).unwrap_or(&Contract::default())));
        let source = if findings.is_empty() { String::new() } else { String::from_utf8_lossy(&code).into() };
        Some(CheckedFile { path: path.into(), source, findings })
    }
}
