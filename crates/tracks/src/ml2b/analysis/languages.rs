//! What the language of a statement does to the results.

use api::Estimate;
use api::ml2b::{LanguageGap, ResourceGroup, TaskSpread};
use api::{Language, Resource};
use rayon::prelude::*;
use stats::describe::{mean, spearman, variance};
use strum::VariantArray;

use super::{resampled, terms};
use crate::ml2b::view::{AUP, Figure, PASSES, View, tidy};

/// Fewer points can only correlate by ±0.5 or ±1.
const MIN_CORRELATED_TASKS: usize = 4;

/// A view, and the systems whose results say something about language.
pub struct Languages<'a> {
    view: &'a View<'a>,
    pub systems: Vec<usize>,
    /// Those that any of them answered in.
    answered: Vec<Language>,
    /// For each task, its AUP in each of those, over the systems that answered it in all.
    complete: Vec<(usize, Vec<f64>)>,
}

impl<'a> Languages<'a> {
    /// Unless the reader picks it, a system is left out if it only ever sends one file for all languages.
    pub(in crate::ml2b) fn new(view: &'a View<'a>) -> Self {
        let reads_statements = |system: usize| {
            let differs = |&task: &usize| {
                let mut cells = view.languages.iter().filter_map(|&language| view.results.cell(system, task, language));
                let jobs = |cell: &'a crate::ml2b::cells::Cell| cell.runs.iter().map(|run| run.job);
                cells.next().is_some_and(|first| cells.any(|other| !jobs(first).eq(jobs(other))))
            };
            view.with_baseline.iter().any(differs)
        };
        let is_counted =
            |&system: &usize| view.system.map_or_else(|| reads_statements(system), |picked| picked == system);
        let systems: Vec<usize> = (0..view.results.suite.systems.len()).filter(is_counted).collect();
        let has = |system: usize, task: usize, language| view.results.cell(system, task, language).is_some();
        let is_answered = |&language: &Language| {
            systems.iter().any(|&system| view.with_baseline.iter().any(|&task| has(system, task, language)))
        };
        let answered: Vec<Language> = view.languages.iter().copied().filter(is_answered).collect();
        let of_task = |&task: &usize| {
            let whole: Vec<_> = systems
                .iter()
                .filter(|&&system| answered.iter().all(|&language| has(system, task, language)))
                .collect();
            let aup = |&language: &Language| {
                mean(whole.iter().map(|&&system| view.of_cell(system, task, language, AUP))).map(tidy)
            };
            Some((task, answered.iter().map(aup).collect::<Option<_>>().filter(|_| answered.len() > 1)?))
        };
        let complete = view.with_baseline.iter().filter_map(of_task).collect();
        Self { view, systems, answered, complete }
    }

    pub fn gaps(&self) -> Vec<LanguageGap> {
        let view = self.view;
        let gap = |language: Language, figure: Figure| {
            let of_pair = |system: usize, task: usize| {
                let both = [language, Language::En].iter().all(|&own| view.results.cell(system, task, own).is_some());
                both.then(|| {
                    view.of_cell(system, task, language, figure) - view.of_cell(system, task, Language::En, figure)
                })
            };
            let of_task = |&task: &usize| mean(self.systems.iter().filter_map(|&system| of_pair(system, task)));
            let gaps: Vec<f64> = view.with_baseline.iter().filter_map(of_task).collect();
            resampled(gaps.len(), |picks| mean(picks.iter().map(|&task| gaps[task])))
        };
        let others = self.answered.par_iter().filter(|&&language| language != Language::En);
        let describe = |&language: &Language| LanguageGap {
            language,
            resource: language.resource(),
            aup: gap(language, AUP),
            pass_rate: gap(language, PASSES),
        };
        others.map(describe).filter(|gap| gap.aup.n > 0).collect()
    }

    /// The AUP of each language in a group, over the picked tasks.
    fn group(&self, resource: Resource, picks: &[usize]) -> Vec<f64> {
        let columns = (0..self.answered.len()).filter(|&column| self.answered[column].resource() == resource);
        columns.filter_map(|column| mean(picks.iter().map(|&task| self.complete[task].1[column]))).collect()
    }

    pub fn groups(&self) -> Vec<ResourceGroup> {
        let describe = |&resource: &Resource| ResourceGroup {
            resource,
            languages: self.answered.iter().filter(|language| language.resource() == resource).count(),
            aup: resampled(self.complete.len(), |picks| mean(self.group(resource, picks))),
            spread: resampled(self.complete.len(), |picks| variance(&self.group(resource, picks)).map(f64::sqrt)),
        };
        Resource::VARIANTS.par_iter().map(describe).filter(|group| group.aup.value.is_some()).collect()
    }

    /// Within the groups, and between them.
    pub fn spreads(&self) -> (Estimate, Estimate) {
        let groups =
            |picks: &[usize]| Vec::from_iter(Resource::VARIANTS.iter().map(|&resource| self.group(resource, picks)));
        let within = |picks: &[usize]| {
            let of_group = |group: &Vec<f64>| Some(std::iter::repeat_n(variance(group)?, group.len() - 1));
            mean(groups(picks).iter().filter_map(of_group).flatten()).map(f64::sqrt)
        };
        let between =
            |picks: &[usize]| variance(&Vec::from_iter(groups(picks).into_iter().filter_map(mean))).map(f64::sqrt);
        rayon::join(|| resampled(self.complete.len(), within), || resampled(self.complete.len(), between))
    }

    pub fn tasks(&self) -> Vec<TaskSpread> {
        let all = &self.view.results.suite.tasks;
        let densities = terms::densities(&Vec::from_iter(all.iter().map(|task| task.english.as_deref())));
        let describe = |(task, aups): &(usize, Vec<f64>)| {
            let (about, variance) = (&all[*task], tidy(variance(aups)?));
            Some(TaskSpread {
                task: about.name.clone(),
                variance,
                features: about.features,
                term_density: densities[*task],
            })
        };
        self.complete.iter().filter_map(describe).collect()
    }
}

pub fn correlation(tasks: &[TaskSpread], with: fn(&TaskSpread) -> Option<f64>) -> Estimate {
    let points: Vec<(f64, f64)> = tasks.iter().filter_map(|task| Some((task.variance, with(task)?))).collect();
    resampled(points.len(), |picks| {
        let (variances, others): (Vec<f64>, Vec<f64>) = picks.iter().map(|&task| points[task]).unzip();
        spearman(&variances, &others).filter(|_| picks.len() >= MIN_CORRELATED_TASKS)
    })
}
