//! Model-free baselines. Each sees only what a prompt holds.

use super::bank::{Constraint, Instance};
use super::languages::{SUPPORTED, listed};
use super::scorer::{Cue, Scorer};

pub type Reference = (&'static str, fn(&Instance) -> String);

pub const REFERENCES: [Reference; 3] =
    [("reference-always-no", no), ("reference-last-sentence", last_sentence), ("reference-last-value", last_value)];

fn no(instance: &Instance) -> String {
    listed(&SUPPORTED[&instance.triplet.response].cues[&Cue::No]).take(1).collect()
}

fn last_sentence(instance: &Instance) -> String {
    Scorer::sentences_in(&instance.content, instance.triplet.content).pop().unwrap_or_default().into()
}

/// The last time, date or number; or no, with the last sentence as its reason.
fn last_value(instance: &Instance) -> String {
    match Scorer::values_in(&instance.content, instance.triplet.content).pop() {
        _ if instance.constraint == Some(Constraint::YesNoReason) => {
            format!("{}, {}", no(instance), last_sentence(instance))
        }
        Some(value) => value.into(),
        None => last_sentence(instance),
    }
}
