//! Any number of labels a row. A label that the truth never has is a false positive.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::labels::share;
use super::{Metric, Result, Truth, invalid, mean};
use crate::{Column, Frame};

/// A bracketed text is a Python list. Any other is one label, or several if the metric splits at spaces.
fn listed(text: &str, splits_at_spaces: bool) -> Vec<String> {
    let unquote = |item: &str| {
        let quoted = item.trim().strip_prefix('u').filter(|rest| rest.starts_with(['\'', '"']));
        quoted.unwrap_or(item.trim()).trim_matches(['\'', '"']).to_owned()
    };
    match text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(items) => items.split(',').map(unquote).collect(),
        None if splits_at_spaces => text.split_whitespace().map(str::to_owned).collect(),
        None => vec![text.trim().to_owned()],
    }
}

fn labels(frame: &Frame, row: usize, splits_at_spaces: bool) -> BTreeSet<String> {
    let labels = match frame.columns.as_slice() {
        [Column::Lists(lists)] => lists[row].clone(),
        [Column::Labels(texts)] => listed(&texts[row], splits_at_spaces),
        columns => columns.iter().map(|column| column.text(row)).collect(),
    };
    let spell =
        |label: String| label.parse::<f64>().map_or_else(|_| label.nfc().collect(), |number| number.to_string());
    labels.into_iter().filter(|label| !label.is_empty()).map(spell).collect()
}

pub(super) fn score(metric: Metric, truth: &Truth, predictions: &Frame) -> Result<f64> {
    let is_share = |value: &f64| (0.0..=1.0).contains(value);
    let is_indicator = |column: &Column| matches!(column, Column::Numbers(values) if values.iter().all(is_share));
    if predictions.columns.len() > 2 && predictions.columns.iter().all(is_indicator) {
        return invalid("expected a list of labels a row, but got a column of flags or probabilities for each class");
    }
    let is_micro = metric == Metric::FbetaScoreMicro;
    let counts = (0..truth.targets.columns[0].rows()).map(|row| {
        let [actual, predicted] = [&truth.targets, predictions].map(|frame| labels(frame, row, is_micro));
        [actual.intersection(&predicted).count(), actual.len(), predicted.len()].map(|count| count as f64)
    });
    let f_score =
        |weight: f64, [hits, actual, predicted]: [f64; 3]| share((1.0 + weight) * hits, weight * actual + predicted);
    Ok(match is_micro {
        true => {
            let totals = counts.fold([0.0; 3], |totals, row| std::array::from_fn(|index| totals[index] + row[index]));
            f_score(truth.beta.unwrap_or(1.0).powi(2), totals)
        }
        false => mean(counts.map(|row| f_score(1.0, row))),
    })
}
