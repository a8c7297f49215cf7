//! A seeded percentile bootstrap. All figures share one set of draws, so comparisons are paired.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

pub const DRAWS: usize = 10_000;
const SEED: u64 = 0;

pub struct Bootstrap {
    /// For each unit, its share of the total weight in each draw.
    shares: Vec<f32>,
    weights: Vec<f64>,
    draws: usize,
}

/// A figure with its value in every draw, so that figures can be combined before an interval is taken.
#[derive(Clone)]
pub struct Drawn {
    pub value: f64,
    /// Empty where there is too little to resample.
    draws: Vec<f32>,
}

impl Drawn {
    pub fn combine(&self, other: &Self, with: impl Fn(f64, f64) -> f64) -> Self {
        let pair =
            |(&a, &b): (&f32, &f32)| if a.is_nan() || b.is_nan() { f32::NAN } else { with(a.into(), b.into()) as f32 };
        Self { value: with(self.value, other.value), draws: self.draws.iter().zip(&other.draws).map(pair).collect() }
    }

    /// Over the draws on which it is defined.
    pub fn interval(&self) -> Option<(f64, f64)> {
        middle(self.draws.iter().filter(|draw| draw.is_finite()).map(|&draw| draw.into()).collect(), self.draws.len())
    }
}

impl Bootstrap {
    /// Takes one positive weight for each independent unit.
    pub fn new(weights: &[f64]) -> Self {
        Self::with_draws(weights, DRAWS)
    }

    pub fn with_draws(weights: &[f64], draws: usize) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(SEED);
        let mut shares = vec![0.0; draws * weights.len()];
        let mut picks = vec![0; weights.len()];
        for draw in 0..draws {
            picks.fill_with(|| random.random_range(0..weights.len()));
            let total: f64 = picks.iter().map(|&unit| weights[unit]).sum();
            picks.iter().for_each(|&unit| shares[unit * draws + draw] += (weights[unit] / total) as f32);
        }
        Self { shares, weights: weights.to_vec(), draws }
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
        let tail = self.draws / 40;
        Some((quantile(tail).clamp(least, most), quantile(self.draws - 1 - tail).clamp(least, most)))
    }

    /// The ratio of two means, if it is defined.
    pub fn ratio(&self, parts: &[f64], wholes: &[f64]) -> Option<Drawn> {
        let value = Some(self.mean(parts)? / self.mean(wholes)?).filter(|value| value.is_finite())?;
        let draws = match () {
            _ if wholes.iter().filter(|whole| **whole > 0.0).count() < 2 => Vec::new(),
            _ if parts.iter().all(|part| *part == 0.0) => vec![0.0; self.draws],
            _ if wholes.iter().all(|whole| *whole == wholes[0]) => {
                self.draws(parts.iter().map(|part| part / wholes[0]))
            }
            _ => {
                let [parts, wholes] = [parts, wholes].map(|values| self.draws(values.iter().copied()));
                parts.iter().zip(wholes).map(|(part, whole)| part / whole).collect()
            }
        };
        Some(Drawn { value, draws })
    }

    /// The weighted mean in each draw.
    fn draws(&self, values: impl Iterator<Item = f64>) -> Vec<f32> {
        let mut means = vec![0.0; self.draws];
        for (shares, value) in self.shares.chunks(self.draws).zip(values) {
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

/// Draws as the number of times that each unit is picked, for figures that are not means.
pub struct Counts {
    /// A draw after another.
    counts: Vec<u8>,
    units: usize,
}

impl Counts {
    pub fn new(units: usize, draws: usize) -> Self {
        let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(SEED), vec![0; units * draws]);
        for draw in counts.chunks_mut(units.max(1)) {
            (0..units).for_each(|_| draw[random.random_range(0..units)] += 1);
        }
        Self { counts, units }
    }

    /// `figures` is given each unit's count. One that is not finite is undefined.
    pub fn drawn<const N: usize>(&self, figures: impl Fn(&[u8]) -> [f64; N] + Sync) -> [Option<Drawn>; N] {
        let values = figures(&vec![1; self.units]);
        let is_needed = self.units > 1 && values.iter().any(|value| value.is_finite());
        let counts = if is_needed { &self.counts[..] } else { &[] };
        let draws: Vec<_> = counts.par_chunks(self.units.max(1)).with_min_len(250).map(&figures).collect();
        std::array::from_fn(|at| {
            values[at]
                .is_finite()
                .then(|| Drawn { value: values[at], draws: draws.iter().map(|draw| draw[at] as f32).collect() })
        })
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
    middle((0..if units > 1 { DRAWS } else { 0 }).filter_map(draw).collect(), DRAWS)
}

fn middle(mut values: Vec<f64>, draws: usize) -> Option<(f64, f64)> {
    let (count, tail) = (values.len(), values.len() / 40);
    let mut at = |place| *values.select_nth_unstable_by(place, f64::total_cmp).1;
    (count > draws / 2).then(|| (at(tail), at(count - 1 - tail)))
}
