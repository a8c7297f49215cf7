//! The study that every site starts with: changes to a small forest, and forecasters that need no model.

use api::forecasts::{Better, NewForecast, Proposal};
use serde_json::json;

use crate::ml2b::solutions::with_settings;

pub const TASKS: [&str; 2] = ["concrete-strength", "credit-risk"];
pub const SEEDS: u8 = 2;
pub const ROOT: &str = include_str!("../../../../suites/forecasts/forest.py");

/// Each one's description and code, and whether it stays open for members.
pub fn ideas() -> impl Iterator<Item = (&'static str, String, bool)> {
    let ideas = [
        ("Grow more trees: 80 in place of 20", "TREES", json!(80), false),
        ("Use fewer trees: 3 in place of 20", "TREES", json!(3), false),
        ("Let trees grow deeper: 14 levels in place of 6", "MAX_DEPTH", json!(14), false),
        ("Allow only 3 levels in place of 6", "MAX_DEPTH", json!(3), false),
        ("Train on only a quarter of the rows", "SHARE_OF_ROWS", json!(0.25), false),
        ("Ask for more rows in each leaf: 40 in place of 5", "MIN_LEAF_ROWS", json!(40), false),
        ("Try fewer features at each split: a fifth in place of half", "SHARE_OF_FEATURES", json!(0.2), true),
        ("Let a leaf hold a single row", "MIN_LEAF_ROWS", json!(1), true),
    ];
    ideas
        .into_iter()
        .map(|(description, name, value, is_open)| (description, with_settings(ROOT, [(name, value)]), is_open))
}

/// Each sees only the description and the current value.
pub fn forecasts(Proposal { description, current, better, .. }: &Proposal) -> [NewForecast; 3] {
    let says = |words: &[&str]| description.split([' ', ':']).any(|word| words.contains(&word));
    let by_keywords = match () {
        _ if says(&["fewer", "only"]) => -0.03,
        _ if says(&["more", "deeper"]) => 0.01,
        _ => 0.0,
    };
    let forecasters = [
        ("reference-no-change", 0.0, "Nothing ever changes."),
        ("reference-optimist", 0.01, "Every idea gains 1%."),
        ("reference-keywords", by_keywords, "“More” and “deeper” gain 1%; “fewer” and “only” lose 3%."),
    ];
    let (current, sign) = (current.unwrap_or_default(), if *better == Better::Higher { 1.0 } else { -1.0 });
    forecasters.map(|(name, gain, reasoning)| NewForecast {
        value: current + sign * gain * current.abs(),
        reasoning: Some(reasoning.into()),
        model: Some(name.into()),
        reasoning_level: None,
        context: Some("idea_only".into()),
    })
}
