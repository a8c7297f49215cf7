//! A seeded percentile bootstrap. All figures share one set of draws, so comparisons are paired.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const DRAWS: usize = 10_000;
const SEED: u64 = 0;

pub struct Bootstrap {
    /// For each unit, its share of the total weight in each draw.
    shares: Vec<f32>,
    weights: Vec<f64>,
}

impl Bootstrap {
    /// Takes one positive weight for each independent unit.
    pub fn new(weights: &[f64]) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(SEED);
        let mut shares = vec![0.0; DRAWS * weights.len()];
        let mut picks = vec![0; weights.len()];
        for draw in 0..DRAWS {
            picks.fill_with(|| random.random_range(0..weights.len()));
            let total: f64 = picks.iter().map(|&unit| weights[unit]).sum();
            picks.iter().for_each(|&unit| shares[unit * DRAWS + draw] += (weights[unit] / total) as f32);
        }
        Self { shares, weights: weights.to_vec() }
    }

    pub fn units(&self) -> usize {
        self.weights.len()
    }

    /// The weighted mean of one value a unit, or `None` with no units.
    pub fn mean(&self, values: &[f64]) -> Option<f64> {
        let total: f64 = self.weights.iter().sum();
        (total > 0.0)
            .then(|| values.iter().zip(&self.weights).map(|(value, weight)| value * weight).sum::<f64>() / total)
    }

    /// The 95% interval of that mean, or `None` where a single unit leaves nothing to resample.
    pub fn interval(&self, values: &[f64]) -> Option<(f64, f64)> {
        let centre = self.mean(values).filter(|_| self.units() > 1)?;
        // Centred, so that 32-bit sums lose nothing that matters.
        let mut offsets = self.draws(values.iter().map(|value| value - centre));
        let mut quantile = |place| centre + f64::from(*offsets.select_nth_unstable_by(place, f32::total_cmp).1);
        let least = values.iter().copied().fold(f64::INFINITY, f64::min);
        let most = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let tail = DRAWS / 40;
        Some((quantile(tail).clamp(least, most), quantile(DRAWS - 1 - tail).clamp(least, most)))
    }

    /// The 95% interval of the ratio of two means, over the draws on which it is defined.
    pub fn ratio_interval(&self, parts: &[f64], wholes: &[f64]) -> Option<(f64, f64)> {
        if wholes.iter().filter(|whole| **whole > 0.0).count() < 2 {
            return None;
        } else if parts.iter().all(|part| *part == 0.0) {
            return Some((0.0, 0.0));
        }
        let [parts, wholes] = [parts, wholes].map(|values| self.draws(values.iter().copied()));
        let ratios = parts.iter().zip(wholes).map(|(part, whole)| f64::from(part / whole));
        middle(ratios.filter(|ratio| ratio.is_finite()).collect())
    }

    /// The weighted mean in each draw.
    fn draws(&self, values: impl Iterator<Item = f64>) -> Vec<f32> {
        let mut means = vec![0.0; DRAWS];
        for (shares, value) in self.shares.chunks(DRAWS).zip(values) {
            means.iter_mut().zip(shares).for_each(|(mean, share)| *mean += share * value as f32);
        }
        means
    }

    /// Whether the interval of the paired difference leaves out zero.
    pub fn differ(&self, first: &[f64], second: &[f64]) -> bool {
        const ROUNDING: f64 = 1e-6;
        let differences: Vec<f64> = first.iter().zip(second).map(|(first, second)| first - second).collect();
        self.interval(&differences).is_some_and(|(low, high)| low > ROUNDING || high < -ROUNDING)
    }
}

/// The 95% interval of any figure, which is given the units drawn. Draws on which it is undefined are passed over;
/// if most are, there is no interval.
pub fn interval_of(units: usize, figure: impl Fn(&[usize]) -> Option<f64>) -> Option<(f64, f64)> {
    let (mut random, mut picks) = (ChaCha8Rng::seed_from_u64(SEED), vec![0; units]);
    let draw = |_| {
        picks.fill_with(|| random.random_range(0..units));
        figure(&picks)
    };
    middle((0..if units > 1 { DRAWS } else { 0 }).filter_map(draw).collect())
}

fn middle(mut values: Vec<f64>) -> Option<(f64, f64)> {
    let (count, tail) = (values.len(), values.len() / 40);
    let mut at = |place| *values.select_nth_unstable_by(place, f64::total_cmp).1;
    (count > DRAWS / 2).then(|| (at(tail), at(count - 1 - tail)))
}
