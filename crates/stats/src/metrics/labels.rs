use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::{Metric, Result, invalid, mean, unsuited};
use crate::{Column, Frame};

const MAP_DEPTH: usize = 5;

#[derive(Clone, Copy, Default)]
struct Class {
    actual: f64,
    predicted: f64,
    hits: f64,
}

impl Class {
    fn f1(&self) -> f64 {
        share(2.0 * self.hits, self.actual + self.predicted)
    }

    fn recall(&self) -> f64 {
        share(self.hits, self.actual)
    }
}

pub(super) fn share(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { part / whole }
}

pub(super) fn score(metric: Metric, truth: &Column, predicted: &Column) -> Result<f64> {
    let rows = truth.rows();
    let (names, codes) = joined(truth, predicted)?.classes();
    let mut classes = vec![Class::default(); names.len()];
    for (&actual, &predicted) in codes[..rows].iter().zip(&codes[rows..]) {
        classes[actual].actual += 1.0;
        classes[predicted].predicted += 1.0;
        classes[actual].hits += f64::from(actual == predicted);
    }
    refuse_misspelt(&names, &classes)?;
    let rows = rows as f64;
    let total = |term: fn(&Class) -> f64| classes.iter().map(term).sum::<f64>();
    Ok(match metric {
        Metric::F1Score => binary_f1(&names, &classes)?,
        Metric::F1ScoreAvgMacro => mean(classes.iter().map(Class::f1)),
        Metric::F1ScoreAvgWeighted => total(|class| class.f1() * class.actual) / rows,
        Metric::PrecisionScoreMacro => mean(classes.iter().map(|class| share(class.hits, class.predicted))),
        Metric::RecallScoreMacro => mean(classes.iter().map(Class::recall)),
        Metric::BalancedAccuracy => total(Class::recall) / total(|class| f64::from(class.actual > 0.0)),
        Metric::MatthewsCorrcoef => {
            let covariance = total(|class| class.hits) * rows - total(|class| class.actual * class.predicted);
            let actual_spread = rows * rows - total(|class| class.actual.powi(2));
            let predicted_spread = rows * rows - total(|class| class.predicted.powi(2));
            share(covariance, (actual_spread * predicted_spread).sqrt())
        }
        _ => total(|class| class.hits) / rows,
    })
}

/// True labels followed by predicted ones, so that both are coded alike.
fn joined(truth: &Column, predicted: &Column) -> Result<Column> {
    let fraction = |values: &[f64]| values.iter().position(|value| value.fract() != 0.0);
    match (truth, predicted) {
        (Column::Numbers(actual), Column::Numbers(predicted)) => {
            if fraction(actual).is_some() {
                return unsuited("they are fractions, not class labels");
            }
            if let Some(row) = fraction(predicted) {
                return invalid(format!(
                    "prediction {} is {}; expected class labels, not probabilities",
                    row + 1,
                    predicted[row]
                ));
            }
            Ok(Column::Numbers([&actual[..], predicted].concat()))
        }
        (Column::Labels(actual), Column::Labels(predicted)) => {
            // macOS and others spell an accent as a character of its own.
            let compose = |label: &String| if label.is_ascii() { label.clone() } else { label.nfc().collect() };
            Ok(Column::Labels(actual.iter().chain(predicted).map(compose).collect()))
        }
        (_, Column::Lists(_)) => invalid("expected one label a row, but got lists"),
        (_, Column::Labels(_)) => invalid("the labels are numbers, but the predictions are text"),
        (_, Column::Numbers(_)) => invalid("the labels are text, but the predictions are numbers"),
    }
}

/// `Yes` for `yes` would otherwise score as a wrong answer with no hint why.
fn refuse_misspelt(names: &[String], classes: &[Class]) -> Result<()> {
    let fold = |name: &String| name.trim().to_lowercase();
    let (real, unknown): (Vec<_>, Vec<_>) = names.iter().zip(classes).partition(|(_, class)| class.actual > 0.0);
    let real: HashMap<_, _> = real.into_iter().map(|(name, _)| (fold(name), name)).collect();
    match unknown.into_iter().find_map(|(name, _)| Some((name, real.get(&fold(name))?))) {
        Some((name, meant)) => invalid(format!(
            "the label {name:?} differs from {meant:?} only in case or spaces; spell it as the data does"
        )),
        None => Ok(()),
    }
}

fn binary_f1(names: &[String], classes: &[Class]) -> Result<f64> {
    let negatives = || names.iter().zip(classes).filter(|(name, _)| *name != "1");
    if negatives().filter(|(_, class)| class.actual > 0.0).count() > 1 {
        return unsuited("f1_score needs two classes, one of them 1");
    }
    if negatives().count() > 1 {
        return invalid("f1_score takes label 1 and one other, but the predictions add a third");
    }
    Ok(names.iter().position(|name| name == "1").map_or(0.0, |positive| classes[positive].f1()))
}

pub(super) fn mean_average_precision(truth: &Column, predictions: &Frame) -> f64 {
    let known: HashSet<String> = truth.classes().0.into_iter().collect();
    let ranking = |row: usize| match predictions.columns.as_slice() {
        [Column::Lists(lists)] => lists[row].clone(),
        [Column::Labels(texts)] if !known.contains(&texts[row]) => {
            texts[row].split_whitespace().map(str::to_owned).collect()
        }
        columns => columns.iter().map(|column| column.text(row)).collect::<Vec<_>>(),
    };
    mean((0..truth.rows()).map(|row| {
        let label = truth.text(row);
        let place = ranking(row).iter().take(MAP_DEPTH).position(|guess| *guess == label);
        place.map_or(0.0, |place| 1.0 / (place + 1) as f64)
    }))
}
