use super::{Result, arrange, invalid, mean, numbers, unsuited};
use crate::column::sort_key;
use crate::{Column, Frame};

/// Admits 32-bit floats and files rounded to four decimals.
const SUM_TOLERANCE: f64 = 2e-4;

pub(super) fn roc_auc(truth: &Column, predictions: &Frame) -> Result<f64> {
    let (classes, codes) = truth.classes();
    if classes.len() != 2 {
        return unsuited(format!("ROC AUC needs two classes, and they have {}", classes.len()));
    }
    let [scores] = predictions.columns.as_slice() else {
        return invalid(format!(
            "expected one score a row, for class {}, but got {} columns; return only that one, such as predict_proba(X)[:, 1]",
            classes[1],
            predictions.columns.len()
        ));
    };
    let scores = numbers(scores)?;
    let sorted = |class| {
        let of_class = scores.iter().zip(&codes).filter(|(_, code)| **code == class);
        let mut keys: Vec<i64> = of_class.map(|(&score, _)| sort_key(score)).collect();
        keys.sort_unstable();
        keys
    };
    let (negatives, positives) = rayon::join(|| sorted(0), || sorted(1));
    let (mut below, mut up_to, mut half_wins) = (0, 0, 0);
    for positive in &positives {
        below += negatives[below..].iter().take_while(|negative| *negative < positive).count();
        up_to += negatives[up_to..].iter().take_while(|negative| *negative <= positive).count();
        half_wins += (below + up_to) as u64;
    }
    Ok(half_wins as f64 / (2.0 * negatives.len() as f64 * positives.len() as f64))
}

/// The column that holds the probability of `class`: named for it, alone or after a prefix, as in `Status_C`.
pub fn class_column<S: AsRef<str>>(names: &[S], class: &str) -> Option<usize> {
    let only = |matches: &dyn Fn(&str) -> bool| {
        let mut found = (0..names.len()).filter(|&index| matches(names[index].as_ref().trim()));
        found.next().filter(|_| found.next().is_none())
    };
    let (lower, suffix) = (class.to_lowercase(), format!("_{}", class.to_lowercase()));
    only(&|name| name == class)
        .or_else(|| only(&|name| name.to_lowercase() == lower))
        .or_else(|| only(&|name| name.to_lowercase().ends_with(&suffix)))
}

pub(super) fn log_loss(truth: &Column, trained: Option<&[String]>, predictions: &Frame) -> Result<f64> {
    let (present, codes) = truth.classes();
    // A rare class may be on one side of the split only. One that was never trained on has no column, and so 0.
    let fits = |trained: &&[String]| trained.len() == predictions.columns.len().max(2);
    let classes = trained.filter(fits).unwrap_or(&present);
    let places: Vec<_> = present.iter().map(|class| classes.iter().position(|known| known == class)).collect();
    if classes.len() < 2 {
        return unsuited("log loss needs two classes or more");
    }
    let complement: Vec<f64>;
    let columns = if let ([_, _], [column]) = (classes, predictions.columns.as_slice()) {
        let positive = numbers(column)?;
        complement = positive.iter().map(|probability| 1.0 - probability).collect();
        vec![&complement, positive]
    } else {
        arrange(predictions, classes, |class| class_column(&predictions.names, class))?
    };
    for row in 0..codes.len() {
        if columns.iter().any(|column| !(0.0..=1.0).contains(&column[row])) {
            return invalid(format!("row {} has a probability outside 0 to 1", row + 1));
        }
        let sum: f64 = columns.iter().map(|column| column[row]).sum();
        if (sum - 1.0).abs() > SUM_TOLERANCE {
            return invalid(format!("the probabilities of row {} sum to {sum}, not 1", row + 1));
        }
    }
    let loss = |(row, &class): (usize, &usize)| {
        -places[class].map_or(0.0, |place| columns[place][row]).clamp(f64::EPSILON, 1.0 - f64::EPSILON).ln()
    };
    Ok(mean(codes.iter().enumerate().map(loss)))
}
