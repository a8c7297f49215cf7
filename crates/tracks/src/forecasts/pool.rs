//! The ideas that a view counts, and who forecast what on them.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use api::Estimate;
use api::forecasts::{Forecast, Idea, Point, Stage, StudyView};
use stats::fit::Fit;
use stats::resample::{Counts, Drawn};

use super::study::{HOST, Sigmas, task_of};

const DRAWS: usize = 2_000;

/// An idea that counts.
pub struct Unit<'a> {
    pub idea: &'a Idea,
    pub task: String,
    pub sigma: f64,
    pub real: f64,
}

/// A person, or a model as one account ran it.
pub struct Entrant<'a> {
    pub name: String,
    pub first: &'a Forecast,
    /// By idea, the last before the close of those that the view counts.
    pub latest: BTreeMap<i64, (&'a Idea, &'a Forecast)>,
    /// By reasoning level and context, and then by unit, the last predicted change.
    pub by_setting: BTreeMap<[&'a str; 2], BTreeMap<usize, f64>>,
}

pub struct Pool<'a> {
    pub units: Vec<Unit<'a>>,
    pub entrants: Vec<Entrant<'a>>,
    counts: OnceLock<Counts>,
}

impl Unit<'_> {
    pub fn predicted(&self, forecast: &Forecast) -> f64 {
        self.idea.proposal.gain(forecast.forecast.value).unwrap_or_default() / self.sigma
    }

    pub fn point(&self, predicted: Option<f64>) -> Point {
        Point {
            idea: self.idea.id,
            title: self.idea.proposal.title(),
            task: self.task.clone(),
            real: self.real,
            predicted,
        }
    }
}

impl Entrant<'_> {
    pub fn predicted(&self, unit: &Unit) -> Option<f64> {
        self.latest.get(&unit.idea.id).map(|(_, forecast)| unit.predicted(forecast))
    }

    pub fn account(&self) -> Option<&str> {
        self.first.sealed.as_ref().map(|stamp| stamp.by.as_deref().unwrap_or(HOST))
    }
}

impl<'a> Pool<'a> {
    pub fn new(ideas: &[&'a Idea], sigmas: &Sigmas, view: &StudyView) -> Self {
        let (mut units, mut entrants) = (Vec::new(), BTreeMap::new());
        for &idea in ideas.iter().filter(|idea| idea.stage != Stage::Open) {
            let change =
                idea.value().and_then(|value| idea.proposal.gain(value)).filter(|_| sigmas.exclusion(idea).is_none());
            let unit = change.zip(sigmas.of(idea)).map(|(gain, sigma)| Unit {
                idea,
                task: task_of(idea),
                sigma,
                real: gain / sigma,
            });
            for own in &idea.forecasts {
                let key = (
                    own.forecaster.to_lowercase(),
                    own.sealed.as_ref().map(|stamp| &stamp.by),
                    own.forecast.model.is_some(),
                );
                let new = || Entrant {
                    name: own.forecaster.clone(),
                    first: own,
                    latest: BTreeMap::new(),
                    by_setting: BTreeMap::new(),
                };
                let (entrant, setting) =
                    (entrants.entry(key).or_insert_with(new), [&own.forecast.reasoning_level, &own.forecast.context]);
                if [&view.reasoning, &view.context]
                    .iter()
                    .zip(setting)
                    .all(|(only, own)| only.is_none() || *only == own)
                {
                    entrant.latest.insert(idea.id, (idea, own));
                }
                if let Some(unit) = &unit {
                    let setting = setting.map(|part| part.as_deref().unwrap_or_default());
                    entrant.by_setting.entry(setting).or_default().insert(units.len(), unit.predicted(own));
                }
            }
            units.extend(unit);
        }
        let mut uses = HashMap::<_, usize>::new();
        entrants.keys().for_each(|(name, ..)| *uses.entry(name.clone()).or_default() += 1);
        for (_, entrant) in entrants.iter_mut().filter(|((name, _, is_model), _)| *is_model && uses[name] > 1) {
            entrant.name = format!("{} ({})", entrant.name, entrant.account().unwrap_or_default());
        }
        let entrants = entrants.into_values().filter(|entrant| !entrant.latest.is_empty()).collect();
        Self { counts: OnceLock::new(), units, entrants }
    }

    pub fn counts(&self) -> &Counts {
        self.counts.get_or_init(|| Counts::new(self.units.len(), DRAWS))
    }

    pub fn points(&self, name: &str) -> Option<Vec<Point>> {
        let entrant = self.entrants.iter().find(|own| own.name == name)?;
        Some(self.units.iter().map(|unit| unit.point(entrant.predicted(unit))).collect())
    }

    /// The five figures of changes predicted for some units.
    pub fn fit(&self, predicted: impl Iterator<Item = (usize, f64)>) -> ([Option<Drawn>; 5], usize) {
        let fit = Fit::new(predicted.map(|(unit, change)| (unit, [change, self.units[unit].real])).collect());
        (self.counts().drawn(|counts| fit.figures(counts)), fit.points())
    }
}

pub fn estimate(figure: Option<&Drawn>, n: usize) -> Estimate {
    Estimate { value: figure.map(|figure| figure.value), interval: figure.and_then(Drawn::interval).map(Into::into), n }
}

pub fn difference(first: Option<&Drawn>, second: Option<&Drawn>, n: usize) -> Estimate {
    estimate(first.zip(second).map(|(first, second)| first.combine(second, |a, b| a - b)).as_ref(), n)
}
