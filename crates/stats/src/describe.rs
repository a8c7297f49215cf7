//! Summaries of a few numbers. Each is `None` where it is undefined.

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// Of a sample.
pub fn variance(values: &[f64]) -> Option<f64> {
    let centre = mean(values.iter().copied()).filter(|_| values.len() > 1)?;
    Some(values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() - 1) as f64)
}

/// Wilson's 95% interval of a share, which unlike a bootstrap's has some width at 0 and at 1.
pub fn wilson(share: f64, count: usize) -> [f64; 2] {
    let pull = 1.959964f64.powi(2) / count as f64;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-reach, reach].map(|reach| ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0))
}

pub fn pearson(first: &[f64], second: &[f64]) -> Option<f64> {
    let varies = |values: &[f64]| values.iter().any(|value| *value != values[0]);
    let (a, b) = (mean(first.iter().copied())?, mean(second.iter().copied())?);
    let covariance = first.iter().zip(second).map(|(x, y)| (x - a) * (y - b)).sum::<f64>() / (first.len() - 1) as f64;
    let spread = (variance(first)? * variance(second)?).sqrt();
    (varies(first) && varies(second)).then(|| (covariance / spread).clamp(-1.0, 1.0))
}

/// Ties share their mean rank.
pub fn spearman(first: &[f64], second: &[f64]) -> Option<f64> {
    pearson(&mean_ranks(first), &mean_ranks(second))
}

fn mean_ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        tied.iter().for_each(|&index| ranks[index] = below as f64 + (tied.len() + 1) as f64 / 2.0);
        below += tied.len();
    }
    ranks
}
