//! The forecasts track's pages and charts.

mod analyses;
mod board;
mod form;
mod idea;
mod ideas;
mod plots;
mod studies;

use api::forecasts::{Idea, Source, Study};

pub use analyses::{figures, published_figure};
pub(crate) use board::summary;
pub use board::{board, board_sheet, counts, finding};
pub use form::idea_form;
pub use idea::{forecasts_sheet, idea, state};
pub use ideas::{ideas, ideas_sheet};
pub use studies::studies;

use crate::format::score;

pub fn describe(study: &Study) -> String {
    let kind = match study {
        Study { imported: true, .. } => "imported: its forecasts were not sealed here",
        Study { private: true, .. } => "private to its owner, its members and the host",
        _ => "public",
    };
    let scale = study.scale.map(|scale| format!(" It declared beforehand that one sigma is {scale}."));
    format!("The study “{}” is {kind}.{}", study.name, scale.unwrap_or_default())
}

fn address(study: &str, source: Source, idea: i64) -> String {
    api::url(&format!("/forecasts/ideas/{idea}"), &[("suite", (source == Source::Imported).then_some(study))])
}

/// As it was typed, unless that is long.
fn value(value: f64) -> String {
    Some(value.to_string()).filter(|text| text.len() <= 8).unwrap_or_else(|| score(value))
}

fn sigmas(change: f64) -> String {
    if change.abs() < 1e4 { format!("{:+.2}", change + 0.0) } else { format!("{change:+.1e}") }
}

/// A value of the metric, and how it differs from the current one.
fn change(idea: &Idea, new: f64) -> String {
    let size = |gain: f64| idea.in_sigmas(new).map_or(score(gain.abs()), |own| format!("{:.2} sigma", own.abs()));
    match idea.proposal.gain(new) {
        None => value(new),
        Some(0.0) => format!("{}, no change", value(new)),
        Some(gain) => format!("{}, {} by {}", value(new), if gain > 0.0 { "better" } else { "worse" }, size(gain)),
    }
}
