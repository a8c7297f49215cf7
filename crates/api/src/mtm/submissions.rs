//! Prompts, the responses to them, and their verdicts.

use super::{BankSummary, Entry, Family, Measure, Mismatch, Triplet};
use crate::{Labels, Language, Remark, Status};

pub const MAX_RESPONSES_BYTES: usize = 128 << 20;

wire! {
    pub struct Prompt {
        pub item_id: String,
        pub core_id: String,
        pub family: Family,
        #[serde(flatten)]
        pub triplet: Triplet,
        pub prompt: String,
    }

    /// How a file's ids compare with the bank's.
    #[derive(Default)]
    pub struct Receipt {
        pub prompts: usize,
        pub answered: usize,
        /// Rows that hold a provider's error, and so count as missing.
        pub errors: usize,
        /// Left out. At most the first hundred.
        pub unknown_ids: Vec<String>,
        pub unknown: usize,
        /// Given twice with the same text. At most the first hundred.
        pub repeated_ids: Vec<String>,
    }

    /// Each of SC, LC, CC and JS is 0 or 1.
    pub struct Verdict {
        pub item_id: String,
        /// Null while unjudged.
        pub sc: Option<u8>,
        pub lc: u8,
        pub cc: u8,
        pub ctr: Option<f64>,
        pub js: Option<u8>,
        /// For SC, LC and CC. Imported labels have none.
        pub reasons: Option<[String; 3]>,
        /// What was scored, without any think block, in pieces.
        pub response: Vec<Span>,
        pub verbatim_gold: bool,
        /// Whether it is sent to audit.
        pub flagged: bool,
    }

    pub struct Span {
        pub text: String,
        pub foreign: bool,
    }

    pub struct ScoredFile {
        /// Null if it was not stored.
        pub id: Option<i64>,
        /// `running` while the judge works on it.
        pub status: Status,
        pub bank: BankSummary,
        /// JS.
        pub score: Option<f64>,
        #[serde(flatten)]
        pub entry: Entry,
        #[serde(flatten)]
        pub receipt: Receipt,
        /// Whether the board counts it.
        pub is_latest: bool,
        /// Why rows are unjudged.
        pub problem: Option<String>,
        /// Withheld on a sealed bank.
        pub items: Option<Vec<Verdict>>,
    }

    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct ResponseQuery {
        pub suite: Option<String>,
        pub scorer: Option<String>,
        /// All that the breakdown pools, by default.
        pub system: Option<String>,
        pub family: Option<Family>,
        pub instruction: Option<Language>,
        pub content: Option<Language>,
        pub response: Option<Language>,
        pub class: Option<Mismatch>,
        /// Only those that fail it; for CTR, those with a foreign unit.
        pub failing: Option<Measure>,
        /// From 1.
        pub page: Option<usize>,
    }

    pub struct Exchange {
        pub submission: i64,
        /// Withheld from annotators.
        pub system: Option<String>,
        #[serde(flatten)]
        pub prompt: Prompt,
        pub gold: String,
        /// Null if there is no response.
        pub verdict: Option<Verdict>,
    }

    pub struct ResponsePage {
        pub total: usize,
        pub page: usize,
        pub pages: usize,
        pub rows: Vec<Exchange>,
    }

    #[derive(Default)]
    pub struct BankOptions {
        pub suite: String,
        /// Public for the paper's items, and otherwise sealed; a suite keeps what it has.
        pub labels: Option<Labels>,
    }

    #[derive(Default)]
    pub struct BankImport {
        pub suite: String,
        pub version: i64,
        pub labels: Option<Labels>,
        /// Base items.
        pub items: usize,
        pub prompts: usize,
        pub systems: usize,
        pub responses: usize,
        pub audit_rows: usize,
        pub skipped: Vec<Remark>,
        pub notes: Vec<Remark>,
    }

    pub struct Rescored {
        pub scorer: String,
        pub submissions: usize,
        /// Those that wait for the judge.
        pub judging: usize,
    }
}

impl Receipt {
    /// The same sentences for the browser's check, the page and the command line.
    pub fn describe(&self) -> Vec<String> {
        let Self { prompts, answered, errors, unknown_ids, unknown, repeated_ids } = self;
        let missing = if answered < prompts { " The rest count as failed." } else { "" };
        [
            Some(format!("{answered} of {prompts} prompts have a response.{missing}")),
            (*errors > 0).then(|| format!("Rows with a provider's error, which count as missing: {errors}.")),
            (*unknown > 0).then(|| format!("Unknown ids, which are left out: {}.", name_some(unknown_ids, *unknown))),
            (!repeated_ids.is_empty())
                .then(|| format!("Repeated ids, which count once: {}.", name_some(repeated_ids, repeated_ids.len()))),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl BankImport {
    pub fn describe(&self) -> String {
        let Self { suite, version, items, prompts, systems, responses, audit_rows, .. } = self;
        let remarks =
            self.notes.iter().map(|note| ("note", note)).chain(self.skipped.iter().map(|skip| ("skipped", skip)));
        let remarks: String =
            remarks.map(|(kind, remark)| format!("{kind}: {}: {}\n", remark.subject, remark.message)).collect();
        let labels = self.labels.map(|labels| labels.to_string()).unwrap_or_default();
        format!(
            "{remarks}{suite}, version {version}: {prompts} prompts from {items} base items, with {labels} gold. \
             Imported {responses} response(s) of {systems} system(s), and {audit_rows} audit row(s)."
        )
    }
}

/// The first ten of `total`.
pub fn name_some(ids: &[String], total: usize) -> String {
    let named = &ids[..ids.len().min(10)];
    named.join(", ") + &if total > named.len() { format!(" and {} more", total - named.len()) } else { String::new() }
}
