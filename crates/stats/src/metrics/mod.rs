//! Strict scoring: values equal scikit-learn's, and a doubtful prediction is refused, never repaired.

mod label_sets;
mod labels;
mod probability;
mod ranking;
mod regression;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr, VariantNames};

use crate::{Column, Frame};
pub use probability::class_column;
pub use ranking::{Pairs, Ranking};

/// Spelled as in ML2B's `competitions.json`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Metric {
    RocAucScore,
    AccuracyScore,
    BalancedAccuracy,
    F1Score,
    F1ScoreAvgMacro,
    F1ScoreAvgWeighted,
    PrecisionScoreMacro,
    RecallScoreMacro,
    MatthewsCorrcoef,
    LogLoss,
    MeanAveragePrecision,
    F1ScoreMultilabel,
    FbetaScoreMicro,
    MeanSquaredError,
    RootMeanSquaredError,
    MeanAbsoluteError,
    R2Score,
    Wmae,
    RootMeanSquaredErrorMultitarget,
    RootMeanSquaredLogarithmicErrorMultitarget,
}

/// What a metric wants for each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    PositiveScore,
    Label,
    Probabilities,
    RankedLabels,
    LabelSet,
    Number,
    NumberPerTarget,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Truth {
    pub targets: Frame,
    pub weights: Option<Vec<f64>>,
    /// The classes that a model was trained on, in order, where they may differ from the targets'.
    pub classes: Option<Vec<String>>,
    /// Of `fbeta_score_micro`; 1 by default.
    pub beta: Option<f64>,
    /// Set where the predictions are a ranking of these pairs, and the target says which are liked.
    pub pairs: Option<Pairs>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ScoreError {
    #[error("the true values do not suit the metric: {0}")]
    Truth(String),
    #[error("{0}")]
    Predictions(String),
}

type Result<T> = std::result::Result<T, ScoreError>;

fn invalid<T>(reason: impl Into<String>) -> Result<T> {
    Err(ScoreError::Predictions(reason.into()))
}

fn unsuited<T>(reason: impl Into<String>) -> Result<T> {
    Err(ScoreError::Truth(reason.into()))
}

impl Metric {
    fn facts(self) -> (&'static str, Output, bool) {
        use Output::*;
        match self {
            Self::RocAucScore => ("ROC AUC", PositiveScore, true),
            Self::AccuracyScore => ("Accuracy", Label, true),
            Self::BalancedAccuracy => ("Balanced accuracy", Label, true),
            Self::F1Score => ("F1", Label, true),
            Self::F1ScoreAvgMacro => ("Macro F1", Label, true),
            Self::F1ScoreAvgWeighted => ("Weighted F1", Label, true),
            Self::PrecisionScoreMacro => ("Macro precision", Label, true),
            Self::RecallScoreMacro => ("Macro recall", Label, true),
            Self::MatthewsCorrcoef => ("Matthews correlation", Label, true),
            Self::LogLoss => ("Log loss", Probabilities, false),
            Self::MeanAveragePrecision => ("MAP", RankedLabels, true),
            Self::F1ScoreMultilabel => ("Sample F1", LabelSet, true),
            Self::FbetaScoreMicro => ("Micro F-score", LabelSet, true),
            Self::MeanSquaredError => ("MSE", Number, false),
            Self::RootMeanSquaredError => ("RMSE", Number, false),
            Self::MeanAbsoluteError => ("MAE", Number, false),
            Self::R2Score => ("R²", Number, true),
            Self::Wmae => ("Weighted MAE", Number, false),
            Self::RootMeanSquaredErrorMultitarget => ("Column RMSE", NumberPerTarget, false),
            Self::RootMeanSquaredLogarithmicErrorMultitarget => ("Column RMSLE", NumberPerTarget, false),
        }
    }

    pub fn title(self) -> &'static str {
        self.facts().0
    }

    pub fn output(self) -> Output {
        self.facts().1
    }

    pub fn higher_is_better(self) -> bool {
        self.facts().2
    }

    /// Whether any predictions at all could be scored against `truth`.
    pub fn check(self, truth: &Truth) -> Result<()> {
        match self.score(truth, &truth.targets) {
            Err(error @ ScoreError::Truth(_)) => Err(error),
            _ => Ok(()),
        }
    }

    pub fn score(self, truth: &Truth, predictions: &Frame) -> Result<f64> {
        let targets = &truth.targets.columns;
        let rows = targets.first().map_or(0, Column::rows);
        if rows == 0 {
            return unsuited("there are no rows");
        }
        if targets.len() > 1 && self.output() != Output::NumberPerTarget {
            return unsuited(format!("{self} takes one target column, not {}", truth.targets.names.join(", ")));
        }
        if let Some((row, value)) = targets.iter().find_map(first_non_finite) {
            return unsuited(format!("row {row} is {value}"));
        }
        if predictions.columns.is_empty() {
            return invalid("there are no predictions");
        }
        if let Some(pairs) = &truth.pairs {
            return pairs.score(self, &targets[0], predictions);
        }
        for column in &predictions.columns {
            if column.rows() != rows {
                return invalid(format!("expected {rows} predictions, one a row, but got {}", column.rows()));
            }
            if let Some((row, value)) = first_non_finite(column) {
                return invalid(format!("prediction {row} is {value}; every value must be finite"));
            }
        }
        let score = match self.output() {
            Output::PositiveScore => probability::roc_auc(&targets[0], predictions),
            Output::Probabilities => probability::log_loss(&targets[0], truth.classes.as_deref(), predictions),
            Output::LabelSet => label_sets::score(self, truth, predictions),
            Output::Label => labels::score(self, &targets[0], only_column(predictions)?),
            Output::RankedLabels => Ok(labels::mean_average_precision(&targets[0], predictions)),
            Output::Number | Output::NumberPerTarget => regression::score(self, truth, predictions),
        }?;
        if !score.is_finite() {
            return invalid("the predictions are so large that the score is not finite");
        }
        Ok(score)
    }
}

fn first_non_finite(column: &Column) -> Option<(usize, f64)> {
    let Column::Numbers(values) = column else { return None };
    let row = values.iter().position(|value| !value.is_finite())?;
    Some((row + 1, values[row]))
}

fn only_column(predictions: &Frame) -> Result<&Column> {
    match predictions.columns.as_slice() {
        [column] => Ok(column),
        columns => invalid(format!("expected one value a row, but got {} columns", columns.len())),
    }
}

fn numbers(predictions: &Column) -> Result<&[f64]> {
    match predictions {
        Column::Numbers(values) => Ok(values),
        Column::Labels(_) => invalid("expected numbers, but got text"),
        Column::Lists(_) => invalid("expected numbers, but got lists of differing lengths"),
    }
}

/// The columns in the order of `wanted`: by name where every one is found, otherwise as they stand.
fn arrange<'a>(
    predictions: &'a Frame,
    wanted: &[String],
    find: impl Fn(&str) -> Option<usize>,
) -> Result<Vec<&'a [f64]>> {
    if predictions.columns.len() != wanted.len() {
        let (count, got) = (wanted.len(), predictions.columns.len());
        return invalid(format!("expected {count} column(s), for {}, but got {got}", wanted.join(", ")));
    }
    let named: Option<Vec<usize>> = wanted.iter().map(|name| find(name)).collect();
    let order = named.unwrap_or_else(|| (0..wanted.len()).collect());
    order.into_iter().map(|index| numbers(&predictions.columns[index])).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
