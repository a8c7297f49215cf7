use super::{Metric, Result, Truth, arrange, invalid, mean, unsuited};
use crate::{Column, Frame};

pub(super) fn score(metric: Metric, truth: &Truth, predictions: &Frame) -> Result<f64> {
    let predicted =
        arrange(predictions, &truth.targets.names, |target| predictions.names.iter().position(|name| name == target))?;
    let scores = truth.targets.columns.iter().zip(predicted).map(|(actual, predicted)| {
        let Column::Numbers(actual) = actual else { return unsuited("they are text, not numbers") };
        column_score(metric, actual, predicted, truth.weights.as_deref())
    });
    Ok(mean(scores.collect::<Result<Vec<_>>>()?.into_iter()))
}

fn column_score(metric: Metric, actual: &[f64], predicted: &[f64], weights: Option<&[f64]>) -> Result<f64> {
    let errors = || actual.iter().zip(predicted).map(|(actual, predicted)| actual - predicted);
    let squared_error = || mean(errors().map(|error| error * error));
    Ok(match metric {
        Metric::MeanSquaredError => squared_error(),
        Metric::MeanAbsoluteError => mean(errors().map(f64::abs)),
        Metric::Wmae => {
            let Some(weights) = weights else { return unsuited("wmae needs a column of weights") };
            if !weights.iter().all(|weight| weight.is_finite()) {
                return unsuited("a weight is missing");
            }
            mean(errors().zip(weights).map(|(error, weight)| weight * error.abs()))
        }
        Metric::R2Score => {
            let centre = mean(actual.iter().copied());
            let variance = mean(actual.iter().map(|value| (value - centre).powi(2)));
            // scikit-learn's convention for a constant target.
            if variance == 0.0 { f64::from(squared_error() == 0.0) } else { 1.0 - squared_error() / variance }
        }
        Metric::RootMeanSquaredLogarithmicErrorMultitarget => {
            if actual.iter().any(|&value| value <= -1.0) {
                return unsuited("RMSLE needs values above -1");
            }
            if let Some(row) = predicted.iter().position(|&value| value <= -1.0) {
                return invalid(format!("prediction {} is {}; RMSLE needs values above -1", row + 1, predicted[row]));
            }
            mean(actual.iter().zip(predicted).map(|(a, p)| (a.ln_1p() - p.ln_1p()).powi(2))).sqrt()
        }
        _ => squared_error().sqrt(),
    })
}
