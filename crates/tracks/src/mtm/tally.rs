//! Turns marks into figures, with intervals from resampling base items.

use api::Estimate;
use api::mtm::{Family, Measure, Scores, Triplet};
use stats::resample::{Bootstrap, Drawn};

use super::bank::Bank;
use super::marks::Marks;
use super::tidy;

const DRAWS: usize = 2_000;

/// The base items of one family or of all, and the draws that every figure on them shares.
pub struct Sample {
    /// Each prompt's place in the bank, its base item's place here, and its triplet.
    prompts: Vec<(usize, usize, Triplet)>,
    bootstrap: Bootstrap,
}

/// For each prompt, the sum of some systems' values and their number. `None` if one of them is unjudged.
pub struct Tally(Vec<Option<[f32; 2]>>);

impl Tally {
    /// `value` is `None` for a response that has none, which is then left out.
    pub fn new(systems: &[&[Marks]], needs_sc: bool, value: impl Fn(Marks) -> Option<f32>) -> Self {
        let mut sums = vec![Some([0.0; 2]); systems.first().map_or(0, |marks| marks.len())];
        for system in systems {
            for (sum, &marks) in sums.iter_mut().zip(*system) {
                let known = sum.filter(|_| !needs_sc || marks.sc.is_some());
                *sum = known
                    .map(|[total, count]| value(marks).map_or([total, count], |value| [total + value, count + 1.0]));
            }
        }
        Self(sums)
    }

    /// Of values that only some prompts have, by their places.
    pub fn sparse(prompts: usize, values: &[(usize, bool)]) -> Self {
        let mut sums = vec![[0.0; 2]; prompts];
        values
            .iter()
            .for_each(|&(place, value)| sums[place] = [sums[place][0] + f32::from(value), sums[place][1] + 1.0]);
        Self(sums.into_iter().map(Some).collect())
    }

    pub fn of(systems: &[&[Marks]], measure: Measure) -> Self {
        Self::new(systems, matches!(measure, Measure::Js | Measure::Sc), |marks| marks.value(measure))
    }
}

impl Sample {
    pub fn new(bank: &Bank, family: Option<Family>) -> Self {
        let items = Vec::from_iter(
            (0..bank.items.len()).filter(|&item| family.is_none_or(|only| bank.items[item].family == only)),
        );
        let prompts = bank.instances.iter().enumerate();
        Self {
            prompts: prompts
                .filter_map(|(place, own)| Some((place, items.binary_search(&own.item).ok()?, own.triplet)))
                .collect(),
            bootstrap: Bootstrap::with_draws(&vec![1.0; items.len()], DRAWS),
        }
    }

    pub fn places(&self) -> impl ExactSizeIterator<Item = usize> {
        self.prompts.iter().map(|prompt| prompt.0)
    }

    /// The mean over the chosen triplets.
    pub fn mean(&self, tally: &Tally, chosen: impl Fn(Triplet) -> bool) -> Option<Drawn> {
        let (mut parts, mut wholes) = (vec![0.0; self.bootstrap.units()], vec![0.0; self.bootstrap.units()]);
        for &(place, item, _) in self.prompts.iter().filter(|prompt| chosen(prompt.2)) {
            let [total, count] = (*tally.0.get(place)?)?;
            parts[item] += f64::from(total);
            wholes[item] += f64::from(count);
        }
        self.bootstrap.ratio(&parts, &wholes)
    }

    pub fn estimate(&self, figure: Option<&Drawn>) -> Estimate {
        let interval = figure.and_then(Drawn::interval).map(|(low, high)| [low, high].map(tidy));
        Estimate { value: figure.map(|figure| figure.value), interval, n: self.bootstrap.units() }
    }

    pub fn difference(&self, first: Option<&Drawn>, second: Option<&Drawn>) -> Estimate {
        self.estimate(first.zip(second).map(|(first, second)| first.combine(second, |a, b| a - b)).as_ref())
    }

    /// `tallies` has one for each measure.
    pub fn scores(&self, tallies: &[Tally], chosen: impl Fn(Triplet) -> bool) -> Scores {
        Scores::of(|measure| self.estimate(self.mean(&tallies[measure as usize], &chosen).as_ref()))
    }
}

pub fn tallies(systems: &[&[Marks]]) -> Vec<Tally> {
    Measure::ALL.iter().map(|&measure| Tally::of(systems, measure)).collect()
}
