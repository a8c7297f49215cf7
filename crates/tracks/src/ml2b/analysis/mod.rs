//! The analyses of ML2B's paper. `docs/methods.md` gives each one's method.

mod languages;
pub mod legacy;
mod systems;
mod terms;

use std::collections::BTreeMap;

use api::ml2b::{Analysis, BoardQuery, LanguageFailures, LanguageGap, PublishedFigure};
use api::{Estimate, Language};
use rayon::prelude::*;
use stats::rank::rank;
use stats::resample::interval_of;

use super::board::SHOWN_SYSTEMS;
use super::cells::Results;
use super::view::{AUP, View, estimate};
use languages::{Languages, correlation};

const PUBLISHED: &str = include_str!("../../../../../suites/ml2b/published.toml");

/// A figure of some tasks, which is given the ones to use.
fn resampled(tasks: usize, figure: impl Fn(&[usize]) -> Option<f64>) -> Estimate {
    let value = figure(&Vec::from_iter(0..tasks));
    estimate(value, value.and_then(|_| interval_of(tasks, figure)), tasks)
}

impl Results {
    /// Fails with what there is none of.
    pub fn analysis(&self, query: &BoardQuery) -> Result<Analysis, String> {
        if query.validated == Some(true) {
            return self.only_validated().analysis(&BoardQuery { validated: None, ..query.clone() });
        }
        let view = View::new(self, query)?;
        let named = |name: &Option<String>| {
            name.as_ref()
                .map(|name| self.system_named(name).ok_or_else(|| format!("system {name:?} in this suite")))
                .transpose()
        };
        let picked = [named(&query.system)?, named(&query.versus)?];
        let scope = view.scope(&view.with_baseline, &view.languages);
        let everyone = 0..self.suite.systems.len();
        let aups: Vec<_> = everyone
            .clone()
            .into_par_iter()
            .map(|system| scope.bootstrap.mean(&view.by_task(&scope, system, AUP)))
            .collect();
        let order = rank(&aups).into_iter().map(|(system, _)| system).enumerate();
        let shown = order.filter(|&(place, system)| place < SHOWN_SYSTEMS || picked.contains(&Some(system)));
        let shown: Vec<usize> = shown.map(|(_, system)| system).collect();
        let first = picked[0].or(shown.iter().copied().find(|&system| Some(system) != picked[1]));
        let second = picked[1].or(shown.iter().copied().find(|&system| Some(system) != first));

        let languages = Languages::new(&view);
        let (gaps, tasks, (spread_within, spread_between)) = (languages.gaps(), languages.tasks(), languages.spreads());
        let failures = |&language: &Language| {
            let counted = everyone.clone().filter(|&system| view.system.is_none_or(|only| only == system));
            let runs = counted.flat_map(|system| view.tasks.iter().map(move |&task| (system, task)));
            LanguageFailures {
                language,
                failures: systems::failures(runs.flat_map(|(system, task)| view.runs(system, task, language))),
            }
        };
        let language_systems: Vec<_> =
            languages.systems.iter().map(|&system| self.suite.systems[system].name.clone()).collect();
        let mut published: BTreeMap<String, Vec<PublishedFigure>> = toml::from_str(PUBLISHED).expect("it is tested");
        Ok(Analysis {
            suite: self.suite.name.clone(),
            baseline: view.baseline.name.clone(),
            pending: self.pending,
            finding: finding(&gaps, &language_systems),
            systems: shown.par_iter().map(|&system| view.system_figures(&scope, system)).collect(),
            language_systems,
            languages: gaps,
            resources: languages.groups(),
            spread_within,
            spread_between,
            features_correlation: correlation(&tasks, |task| task.features.map(|count| count as f64)),
            terms_correlation: correlation(&tasks, |task| task.term_density),
            tasks,
            failures_by_language: view.languages.iter().map(failures).filter(|own| own.failures.runs > 0).collect(),
            comparison: first.zip(second).map(|(first, second)| view.compare([first, second])),
            published: published.remove("figures").unwrap_or_default(),
        })
    }
}

fn finding(gaps: &[LanguageGap], systems: &[String]) -> Option<String> {
    let widest = gaps.iter().filter_map(|own| own.aup.value).reduce(f64::min)?;
    let whose = if let [only] = systems { format!("For {only}") } else { format!("Over {} systems", systems.len()) };
    let mut text = match gaps.iter().filter(|own| own.aup.interval.is_some_and(|[_, high]| high < 0.0)).count() {
        0 => format!("{whose}, no language is behind English by more than noise."),
        below => format!(
            "{whose}, {below} of {} languages {} behind English by more than noise.",
            gaps.len(),
            if below == 1 { "is" } else { "are" }
        ),
    };
    let worst: Vec<_> =
        gaps.iter().filter(|own| own.aup.value == Some(widest)).map(|own| own.language.name()).collect();
    let worst = if worst.len() > 2 { format!("{} of them", worst.len()) } else { worst.join(" and ") };
    if widest < -0.0005 {
        text += &format!(" The gap is widest in {worst}, at {:.3} of AUP.", -widest);
    }
    Some(text)
}
