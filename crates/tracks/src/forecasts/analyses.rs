//! What moves forecasts, and what limits them.

use std::collections::BTreeMap;

use api::Estimate;
use api::forecasts::{Effect, Idea, Implementers, Point};
use stats::describe::{mean, variance, wilson};
use stats::fit::{MIN_POINTS, without_fixed_effects};

use super::pool::{Pool, Unit, difference, estimate};
use super::study::{Ideas, Sigmas};

const LEVELS: [&str; 7] = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];
pub(super) const MAIN_CONTEXT: &str = "idea_and_diff";
/// In sigmas.
const LARGE: f64 = 1.0;
const AGREEMENT: f64 = 0.25;
/// Where forecasters are pooled, a larger error counts as this, so that one typo cannot spoil a figure for good.
const WILD: f64 = 10.0;
const UNDERRATED: usize = 10;

/// From least reasoning to most. Other names come first.
pub(super) fn level_order(name: &str) -> Option<usize> {
    LEVELS.iter().position(|level| *level == name)
}

impl Pool<'_> {
    /// Of the reasoning level if `part` is 0, and of the context if it is 1.
    pub(super) fn effects(&self, part: usize) -> Vec<Effect> {
        let (mut effects, named) =
            (Vec::new(), |name: &str| if name.is_empty() { "not given" } else { name }.to_owned());
        for entrant in &self.entrants {
            let mut alike = BTreeMap::<_, Vec<_>>::new();
            entrant
                .by_setting
                .iter()
                .for_each(|(setting, own)| alike.entry(setting[1 - part]).or_default().push((setting[part], own)));
            for (held, mut settings) in alike {
                settings.sort_by_key(|(name, _)| (*name != MAIN_CONTEXT, level_order(name)));
                let (from, before) = settings[0];
                for &(to, after) in &settings[1..] {
                    let shared = || after.keys().copied().filter(|unit| before.contains_key(unit));
                    let [(before, n), (after, _)] =
                        [before, after].map(|own| self.fit(shared().map(|unit| (unit, own[&unit]))));
                    effects.push(Effect {
                        system: entrant.name.clone(),
                        held: (!held.is_empty()).then(|| held.into()),
                        from: named(from),
                        to: named(to),
                        r2_before: estimate(before[1].as_ref(), n),
                        r2_after: estimate(after[1].as_ref(), n),
                        r2_change: difference(after[1].as_ref(), before[1].as_ref(), n),
                        skill_change: difference(after[0].as_ref(), before[0].as_ref(), n),
                    });
                }
            }
        }
        effects
    }

    pub(super) fn self_preference(&self) -> Estimate {
        let (mut cells, mut errors, mut is_own) = (Vec::new(), Vec::new(), Vec::new());
        for (row, unit) in self.units.iter().enumerate() {
            for (column, entrant) in self.entrants.iter().enumerate() {
                let Some(predicted) = entrant.predicted(unit) else { continue };
                cells.push([row, column]);
                errors.push((predicted - unit.real).clamp(-WILD, WILD));
                is_own.push(f64::from(entrant.first.forecaster.eq_ignore_ascii_case(&unit.idea.proposal.writer)));
            }
        }
        let [errors, is_own] = [errors, is_own].map(|values| without_fixed_effects(&cells, values));
        let mut sums = vec![[0.0; 2]; self.units.len()];
        for (([row, _], error), own) in cells.into_iter().zip(errors).zip(is_own) {
            sums[row] = [sums[row][0] + own * error, sums[row][1] + own * own];
        }
        let telling = sums.iter().filter(|[_, squares]| *squares > 1e-9).count();
        let [slope] = self.counts().drawn(|counts| {
            let total =
                |at: usize| sums.iter().zip(counts).map(|(sum, &count)| sum[at] * f64::from(count)).sum::<f64>();
            [if telling < MIN_POINTS { f64::NAN } else { total(0) / total(1) }]
        });
        estimate(slope.as_ref(), telling)
    }

    pub(super) fn underrated(&self) -> Vec<Point> {
        let expected = |unit: &Unit| {
            mean(
                self.entrants
                    .iter()
                    .filter_map(|entrant| entrant.predicted(unit))
                    .map(|own| own.clamp(unit.real - WILD, unit.real + WILD)),
            )
        };
        let large = self.units.iter().filter(|unit| unit.real.abs() >= LARGE);
        let shortfalls =
            large.filter_map(|unit| expected(unit).map(|own| (unit.real.signum() * (unit.real - own), unit, own)));
        let mut shortfalls = Vec::from_iter(shortfalls.filter(|(shortfall, ..)| *shortfall > 0.0));
        shortfalls.sort_by(|a, b| b.0.total_cmp(&a.0));
        shortfalls.into_iter().take(UNDERRATED).map(|(_, unit, own)| unit.point(Some(own))).collect()
    }

    /// Over the ideas that have several seeds.
    pub(super) fn ceiling(&self) -> Estimate {
        let noisy = self.units.iter().enumerate().filter_map(|(place, unit)| {
            let scores = &unit.idea.outcomes.last()?.outcome.scores;
            Some((
                place,
                [1.0, unit.real, unit.real.powi(2), variance(scores)? / scores.len() as f64 / unit.sigma.powi(2)],
            ))
        });
        let noisy = Vec::from_iter(noisy);
        let [ceiling] = self.counts().drawn(|counts| {
            let [n, sum, squares, noise] = std::array::from_fn(|at| {
                noisy.iter().map(|(place, terms)| terms[at] * f64::from(counts[*place])).sum::<f64>()
            });
            let spread = (squares - sum * sum / n) / (n - 1.0);
            [if noisy.len() < MIN_POINTS || spread < 1e-12 {
                f64::NAN
            } else {
                (1.0 - noise / n / spread).clamp(0.0, 1.0)
            }]
        });
        estimate(ceiling.as_ref(), noisy.len())
    }
}

impl Ideas {
    pub(super) fn implementers(&self, ideas: &[&Idea], sigmas: &Sigmas) -> Implementers {
        let change = |idea: &Idea| Some(idea.proposal.gain(idea.value()?)? / sigmas.of(idea)?);
        let here =
            ideas.iter().filter_map(|idea| Some([change(self.all.get(&idea.proposal.same_as?)?)?, change(idea)?]));
        let gaps = Vec::from_iter(here.chain(self.pairs.iter().copied()).map(|[first, second]| (first - second).abs()));
        let share = |most: f64| {
            let value = mean(gaps.iter().map(|gap| f64::from(*gap <= most)));
            Estimate { value, interval: value.map(|share| wilson(share, gaps.len())), n: gaps.len() }
        };
        Implementers { pairs: gaps.len(), close: share(AGREEMENT), exact: share(1e-9) }
    }
}
