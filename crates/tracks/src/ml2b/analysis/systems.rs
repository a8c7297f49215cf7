//! Figures of single systems, and of two side by side.

use std::collections::BTreeMap;

use api::Language;
use api::ml2b::{Comparison, FailureCount, Failures, Legacy, SystemFigures, TaskComparison};
use stats::describe::mean;

use super::{legacy, resampled};
use crate::ml2b::cells::Run;
use crate::ml2b::view::{AUP, COVERS, PASSES, Scope, View, tidy};

/// The profile's ratios, in hundredths: from half the baseline's error to double.
const PROFILE: std::ops::RangeInclusive<u8> = 50..=200;

pub fn failures<'a>(runs: impl Iterator<Item = &'a Run>) -> Failures {
    let (mut total, mut counts) = (0, BTreeMap::<_, usize>::new());
    for run in runs {
        total += 1;
        run.failure.into_iter().for_each(|kind| *counts.entry(kind).or_default() += 1);
    }
    let mut kinds: Vec<_> = counts.into_iter().map(|(kind, runs)| FailureCount { kind, runs }).collect();
    kinds.sort_by_key(|count| std::cmp::Reverse(count.runs));
    Failures { runs: total, kinds }
}

impl View<'_> {
    /// The share of runs with an error ratio of at most `threshold`.
    fn profile(&self, scope: &Scope, system: usize, threshold: f64) -> Option<f64> {
        scope
            .bootstrap
            .mean(&self.by_task(scope, system, |view, run| f64::from(view.ratio(run) <= threshold)))
            .map(tidy)
    }

    pub(super) fn system_figures(&self, scope: &Scope, system: usize) -> SystemFigures {
        let suite = &self.results.suite;
        let (aups, passes) = (self.by_task(scope, system, AUP), self.by_task(scope, system, PASSES));
        // Of what it has answered, since a skipped task says nothing about its solutions.
        let covered = self.by_task(scope, system, COVERS);
        let marked =
            |task: usize| Some((suite.tasks[scope.tasks[task].0].published_solutions?, aups[task] / covered[task]));
        let marked: Vec<(bool, f64)> = (0..aups.len()).filter(|&task| covered[task] > 0.0).filter_map(marked).collect();
        let among = |picks: &[usize], has| {
            mean(picks.iter().map(|&task| marked[task]).filter(|own| own.0 == has).map(|own| own.1))
        };
        let [with_solutions, without_solutions] = [true, false].map(|has| {
            let own: Vec<f64> = marked.iter().filter(|own| own.0 == has).map(|own| own.1).collect();
            resampled(own.len(), |picks| mean(picks.iter().map(|&task| own[task])))
        });
        let mut solutions_gap = resampled(marked.len(), |picks| Some(among(picks, true)? - among(picks, false)?));
        solutions_gap.interval.take_if(|_| with_solutions.n.min(without_solutions.n) < 2);
        let thresholds = PROFILE.map(|hundredths| f64::from(hundredths) / 100.0);
        let cells = self.tasks.iter().flat_map(|&task| self.languages.iter().map(move |&language| (task, language)));
        SystemFigures {
            system: suite.systems[system].name.clone(),
            aup: scope.estimate(&aups),
            pass_rate: scope.estimate(&passes),
            quality: scope.ratio(&aups, &passes),
            profile: thresholds.filter_map(|ratio| Some([ratio, self.profile(scope, system, ratio)?])).collect(),
            legacy: self.legacy(scope, system),
            failures: failures(cells.flat_map(|(task, language)| self.runs(system, task, language))),
            with_solutions,
            without_solutions,
            solutions_gap,
        }
    }

    /// As in the authors' code: for each language, and then their mean.
    fn legacy(&self, scope: &Scope, system: usize) -> Option<Legacy> {
        let suite = &self.results.suite;
        let of_language = |&language: &Language| {
            let ratio = |(task, _): (usize, Language)| {
                let scores: Vec<_> = self.runs(system, task, language).iter().map(|run| self.score(run)).collect();
                let is_listed = legacy::is_listed(suite.tasks[task].metric);
                Some(legacy::ratio(&scores, self.baseline.scores[task]?, is_listed, suite.repeats as usize))
            };
            let ratios: Vec<f64> = scope.cells().filter(|(_, own)| *own == language).filter_map(ratio).collect();
            (!ratios.is_empty()).then(|| legacy::figures(&ratios))
        };
        let all: Vec<Legacy> = self.languages.iter().filter_map(of_language).collect();
        let of = |figure: fn(&Legacy) -> f64| mean(all.iter().map(figure)).map(tidy);
        Some(Legacy {
            aup_std: of(|own| own.aup_std)?,
            aup_ln: of(|own| own.aup_ln)?,
            aup_invln: of(|own| own.aup_invln)?,
        })
    }

    /// On the cells that both have answered.
    pub(super) fn compare(&self, systems: [usize; 2]) -> Comparison {
        let suite = &self.results.suite;
        let describe = |&task: &usize| {
            let is_shared = |&&language: &&Language| {
                systems.iter().all(|&system| self.results.cell(system, task, language).is_some())
            };
            let shared = || self.languages.iter().filter(is_shared);
            let [first, second] = systems
                .map(|system| mean(shared().map(|&language| self.of_cell(system, task, language, AUP))).map(tidy));
            Some(TaskComparison { task: suite.tasks[task].name.clone(), first: first?, second: second? })
        };
        let mut tasks: Vec<_> = self.with_baseline.iter().filter_map(describe).collect();
        tasks.sort_by(|a, b| (b.first - b.second).total_cmp(&(a.first - a.second)));
        let difference =
            resampled(tasks.len(), |picks| mean(picks.iter().map(|&task| tasks[task].first - tasks[task].second)));
        let [first, second] = systems.map(|system| suite.systems[system].name.clone());
        Comparison { first, second, difference, tasks }
    }
}
