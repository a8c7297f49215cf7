//! What a `run` came to.

use api::ml2b::Row;
use api::{Language, Tokens};
use serde::Serialize;

const SHOWN_GAPS: usize = 10;

#[derive(Default, Serialize)]
pub struct Summary {
    pub system: String,
    /// Runs that the site had already.
    pub done_before: usize,
    /// Solutions that were written this time.
    pub written: usize,
    pub submitted: usize,
    pub gaps: Vec<Gap>,
    pub tokens: Option<Tokens>,
    /// Replies that ended at the token limit.
    pub cut_off: usize,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Gap {
    pub task: String,
    pub language: Language,
    pub repeat: usize,
    pub reason: String,
}

impl Summary {
    pub fn describe(&self) -> String {
        let Self { system, done_before, written, submitted, gaps, tokens, .. } = self;
        let tokens = tokens.map_or(String::new(), |used| {
            format!("; {} prompt and {} completion tokens", used.prompt_tokens, used.completion_tokens)
        });
        let mut text =
            format!("{system}: {written} written, {submitted} submitted, {done_before} done before{tokens}.\n");
        for Gap { task, language, repeat, reason } in gaps.iter().take(SHOWN_GAPS) {
            text += &format!("gap: {task} in {}, repeat {repeat}: {reason}\n", language.name());
        }
        if *done_before > 0 && *written > 0 {
            text += "What was done before is kept, whatever settings made it; give a new --system for new ones.\n";
        }
        if self.cut_off > 0 {
            text += &format!(
                "Replies cut off at the token limit, which count as they are: {}; see --max-tokens.\n",
                self.cut_off
            );
        }
        if !gaps.is_empty() {
            text += &format!(
                "{} gap(s) are not the model's failures. Run the same command again to fill them.\n",
                gaps.len()
            );
        }
        text
    }
}
