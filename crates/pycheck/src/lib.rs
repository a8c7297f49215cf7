//! Checks Python source against ML2B's contract, and follows its data to find leaks. No I/O.

mod contract;
mod embedded;
mod flow;
mod globals;
mod leaks;
mod source;

use api::{Contract, Finding, FindingKind};

pub use contract::built_in_modules;

use contract::Entry;
use flow::Machine;
use source::Source;

pub const MAX_BYTES: usize = 1 << 20;
const MAX_FINDINGS: usize = 200;

/// The same for files that differ only in comments, spacing and line endings. Code that does not parse stays as it is.
pub fn essence(code: &[u8]) -> Vec<u8> {
    let text = str::from_utf8(code).ok().filter(|_| code.len() <= MAX_BYTES);
    text.and_then(|text| Source::new(text).essence()).map_or(code.into(), String::into_bytes)
}

/// The findings, by line. With no task, a file that defines none of the contract may be a plain script.
pub fn check(code: &[u8], task: Option<&Contract>) -> Vec<Finding> {
    if let Some(problem) = source::unreadable(code) {
        return vec![problem];
    }
    let text = String::from_utf8_lossy(code);
    let source = Source::new(&text);
    let module = match source.parse(task.and_then(|task| task.python.as_deref())) {
        Ok(module) => module,
        Err(finding) => return vec![finding],
    };
    let no_task = Contract::default();
    let (contract, body) = (task.unwrap_or(&no_task), &module.body[..]);
    let mut findings = Vec::new();
    let script = (task.is_none() && !contract::is_attempted(body)).then(|| Machine::run_script(&source, body));
    let trace = match script.filter(|trace| trace.trains) {
        Some(trace) => {
            findings.extend(leaks::in_script(&trace, &source));
            trace
        }
        None => {
            let entry = Entry::of(body, contract);
            let trace = Machine::run_contract(&source, body, &entry, contract.group_column.as_deref());
            findings.extend(entry.findings(&trace, &source));
            findings.extend(contract::missing_imports(&trace, task, &source));
            findings.extend(globals::findings(body, &source));
            findings.extend(embedded::finding(body, &source));
            findings.extend(leaks::in_contract(&trace, &source));
            trace
        }
    };
    let gave_up = "the file is too intricate to follow to its end, so it may have leaks that are not listed";
    findings.extend(trace.gave_up.then(|| Finding::new(FindingKind::Unchecked, None, gave_up)));
    findings.sort_by_key(|finding| (finding.line, finding.kind));
    findings.dedup_by(|a, b| a.line.is_some() && (a.line, a.kind) == (b.line, b.kind));
    findings.truncate(MAX_FINDINGS);
    findings
}
