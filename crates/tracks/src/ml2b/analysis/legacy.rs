//! The aggregates of ML2B's own code, with their faults, so that its published figures can be set beside ours.

use api::ml2b::Legacy;
use stats::Metric;

/// Its code knows these as higher-is-better, and turns every other metric the other way.
pub fn is_listed(metric: Metric) -> bool {
    use Metric::*;
    matches!(metric, RocAucScore | F1Score | AccuracyScore | R2Score | F1ScoreAvgMacro)
}

/// A task's mean ratio, in which more is better. Failures, zero divisors and runs short of `repeats` count as 0.
pub fn ratio(scores: &[Option<f64>], baseline: f64, is_listed: bool, repeats: usize) -> f64 {
    let of_run = |&score: &f64| if is_listed { score / baseline } else { baseline / score };
    let total: f64 = scores.iter().flatten().map(of_run).filter(|ratio| ratio.is_finite()).sum();
    total / scores.len().max(repeats) as f64
}

/// From each task's ratio. They count the tasks at or below a threshold, which is what rewards failure.
pub fn figures(ratios: &[f64]) -> Legacy {
    let share =
        |threshold: f64| ratios.iter().filter(|&&ratio| ratio <= threshold).count() as f64 / ratios.len() as f64;
    let weight = |threshold: f64| -1.0 / threshold.ln();
    let near_ends = (1e-8, 1.0 - 1e-8, 1000);
    let integral = |&ratio: &f64| {
        if ratio <= 0.0 {
            1.0
        } else if ratio < 1.0 {
            1.0 - ratio + ratio * ratio.ln()
        } else {
            0.0
        }
    };
    Legacy {
        aup_std: trapezoid((0.0, 1.0, 1001), share),
        aup_ln: ratios.iter().map(integral).sum::<f64>() / ratios.len() as f64,
        aup_invln: trapezoid(near_ends, |at| share(at) * weight(at)) / trapezoid(near_ends, weight),
    }
}

/// On the grid of `numpy.linspace`.
fn trapezoid((from, to, points): (f64, f64, u32), height: impl Fn(f64) -> f64) -> f64 {
    let step = (to - from) / f64::from(points - 1);
    let inner: f64 = (1..points - 1).map(|point| height(from + f64::from(point) * step)).sum();
    (inner + (height(from) + height(to)) / 2.0) * step
}
