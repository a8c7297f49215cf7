//! Results under a reader's choice of tasks, languages and baseline.
//! Means run over a cell's repeats, then tasks, then languages; tasks are resampled.

use std::collections::BTreeSet;

use api::ml2b::BoardQuery;
use api::{Estimate, Language};
use stats::resample::Bootstrap;

use super::baselines::error_ratio;
use super::cells::{Baseline, Doubt, Results, Run};

pub(super) struct View<'a> {
    pub results: &'a Results,
    pub baseline: &'a Baseline,
    pub tasks: Vec<usize>,
    /// Those of `tasks` that the baseline has a score on.
    pub with_baseline: Vec<usize>,
    pub languages: Vec<Language>,
    /// The one that the reader has picked.
    pub system: Option<usize>,
    clean: bool,
}

/// What one run adds to a figure. A run that is lacking adds 0, as a failure does.
pub(super) type Figure = fn(&View, &Run) -> f64;

pub(super) const AUP: Figure = |view, run| ((1.0 - view.ratio(run).log2()) / 2.0).clamp(0.0, 1.0);
pub(super) const BEATS: Figure = |view, run| f64::from(view.ratio(run) < 1.0);
pub(super) const PASSES: Figure = |view, run| f64::from(view.score(run).is_some());
pub(super) const LEAKS: Figure = |_, run| f64::from(run.doubt == Doubt::Leaks);
pub(super) const COVERS: Figure = |_, _| 1.0;

impl<'a> View<'a> {
    pub fn new(results: &'a Results, query: &BoardQuery) -> Result<Self, String> {
        let (all, baselines) = (&results.suite.tasks, &results.suite.baselines);
        let is_chosen =
            |baseline: &&Baseline| query.baseline.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&baseline.name));
        let baseline = baselines.iter().find(is_chosen).ok_or_else(|| {
            let names: Vec<&str> = baselines.iter().map(|baseline| &*baseline.name).collect();
            format!("baseline {:?}; the suite has: {}", query.baseline.as_deref().unwrap_or_default(), names.join(", "))
        })?;
        let offered = |task: usize| {
            all[task].languages.iter().copied().filter(|&language| query.language.is_none_or(|only| only == language))
        };
        let in_view = |&task: &usize| {
            query.labels.is_none_or(|labels| labels == all[task].labels) && offered(task).next().is_some()
        };
        let tasks: Vec<usize> = (0..all.len()).filter(in_view).collect();
        Ok(Self {
            languages: Vec::from_iter(tasks.iter().flat_map(|&task| offered(task)).collect::<BTreeSet<_>>()),
            with_baseline: tasks.iter().copied().filter(|&task| baseline.scores[task].is_some()).collect(),
            system: query.system.as_ref().and_then(|name| results.system_named(name)),
            clean: query.clean == Some(true),
            results,
            baseline,
            tasks,
        })
    }

    pub fn score(&self, run: &Run) -> Option<f64> {
        run.score.filter(|_| !self.clean || run.doubt == Doubt::None)
    }

    pub fn ratio(&self, run: &Run) -> f64 {
        let higher_is_better = self.results.suite.tasks[run.task].metric.higher_is_better();
        self.baseline.scores[run.task]
            .map_or(f64::INFINITY, |baseline| error_ratio(self.score(run), baseline, higher_is_better))
    }

    pub fn runs(&self, system: usize, task: usize, language: Language) -> &'a [Run] {
        self.results.cell(system, task, language).map_or(&[], |cell| &cell.runs)
    }

    pub fn of_cell(&self, system: usize, task: usize, language: Language, figure: impl Fn(&Self, &Run) -> f64) -> f64 {
        let total = self.runs(system, task, language).iter().fold(0.0, |total, run| total + figure(self, run));
        total / self.results.suite.repeats as f64
    }

    /// Languages weigh alike, even where some tasks lack a statement.
    pub fn scope(&self, tasks: &[usize], languages: &[Language]) -> Scope {
        let offers = |task: usize, language| self.results.suite.tasks[task].languages.contains(language);
        let weight = |language| 1.0 / tasks.iter().filter(|&&task| offers(task, language)).count() as f64;
        let weigh = |&task: &usize| {
            let offered = || languages.iter().filter(|language| offers(task, language));
            let total: f64 = offered().map(weight).sum();
            (total > 0.0)
                .then(|| ((task, offered().map(|language| (*language, weight(language) / total)).collect()), total))
        };
        let (tasks, weights): (Vec<_>, Vec<f64>) = tasks.iter().filter_map(weigh).unzip();
        Scope { tasks, bootstrap: Bootstrap::new(&weights) }
    }

    /// One value for each of the scope's tasks.
    pub fn by_task(&self, scope: &Scope, system: usize, figure: impl Fn(&Self, &Run) -> f64 + Copy) -> Vec<f64> {
        let mean = |(task, languages): &(usize, Vec<(Language, f64)>)| {
            languages.iter().map(|&(language, weight)| weight * self.of_cell(system, *task, language, figure)).sum()
        };
        scope.tasks.iter().map(mean).collect()
    }
}

/// The cells that one figure averages over.
pub(super) struct Scope {
    /// Each task with its languages, and their weights within it.
    pub tasks: Vec<(usize, Vec<(Language, f64)>)>,

    pub bootstrap: Bootstrap,
}

impl Scope {
    pub fn cells(&self) -> impl Iterator<Item = (usize, Language)> {
        self.tasks.iter().flat_map(|(task, languages)| languages.iter().map(|(language, _)| (*task, *language)))
    }

    pub fn estimate(&self, by_task: &[f64]) -> Estimate {
        estimate(self.bootstrap.mean(by_task), self.bootstrap.interval(by_task), by_task.len())
    }

    /// One figure as a share of another.
    pub fn ratio(&self, parts: &[f64], wholes: &[f64]) -> Estimate {
        let ratio = self.bootstrap.ratio(parts, wholes);
        estimate(ratio.as_ref().map(|ratio| ratio.value), ratio.and_then(|ratio| ratio.interval()), parts.len())
    }
}

pub(super) fn estimate(value: Option<f64>, interval: Option<(f64, f64)>, n: usize) -> Estimate {
    Estimate { value: value.map(tidy), interval: value.and(interval).map(|(low, high)| [tidy(low), tidy(high)]), n }
}

/// Drops the last digits, which summing leaves as noise: 1, not 0.9999999999999998.
pub(super) fn tidy(value: f64) -> f64 {
    (value * 1e13).round() / 1e13 + 0.0
}
