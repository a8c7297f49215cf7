//! A study's ideas. They are stored nowhere but in the log, so a board cannot differ from what was sealed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use api::forecasts::{Forecast, Idea, Proposal, Recorded, Source, Stage, Stamp};
use api::log::{Event, Statement};
use stats::describe::variance;

/// Whoever holds the data folder. No account's name has a space.
pub const HOST: &str = "the host";
/// Each is a row of the board, and one more try at its top.
const MODELS_AN_ACCOUNT: usize = 30;

#[derive(Clone, Default)]
pub struct Ideas {
    pub scale: Option<f64>,
    pub all: BTreeMap<i64, Arc<Idea>>,
    /// The changes, in sigmas, of imported ideas that two models implemented.
    pub pairs: Vec<[f64; 2]>,
    /// By the account that ran them.
    pub(super) models: HashMap<String, HashSet<String>>,
}

/// What has a sigma of its own.
pub fn task_of(idea: &Idea) -> String {
    let Proposal { task, metric, current, trial, .. } = &idea.proposal;
    match (task, idea.source) {
        (Some(task), Source::SelfReported) => format!("{task}: {}", metric.to_lowercase()),
        // A wrong current value must not change the sigma of ideas whose own was graded.
        (Some(task), _) if trial.as_ref().is_some_and(|own| !own.current_is_graded) && current.is_some() => {
            format!("{task}: from a stated value")
        }
        (Some(task), _) => task.clone(),
        (None, _) => metric.to_lowercase(),
    }
}

pub(super) fn new_idea(id: i64, source: Source, proposal: Proposal, added: Option<Stamp>) -> Idea {
    let excluded = match &proposal {
        Proposal { same_as: Some(_), .. } => Some("it is a second implementation".into()),
        Proposal { current: None, .. } => Some("it is a starting point".into()),
        _ => None,
    };
    let (forecasts, outcomes) = (Vec::new(), Vec::new());
    Idea {
        id,
        source,
        stage: Stage::Open,
        proposal,
        added,
        forecasts,
        hidden_forecasts: 0,
        closed: None,
        outcomes,
        excluded,
        sigma: None,
    }
}

/// Why a resolved idea does not count, whatever its task's sigma.
fn exclusion(idea: &Idea) -> Option<String> {
    let has_failed = idea.stage == Stage::Resolved && idea.value().is_none();
    idea.excluded.clone().or(has_failed.then(|| "it ended with no score".into()))
}

impl Ideas {
    pub fn apply(&mut self, entry: i64, Statement { time, by, by_host, idea, event, .. }: Statement) {
        let stamp = Stamp { entry, time, by, by_host };
        match (event, idea.and_then(|id| self.all.get_mut(&id)).map(Arc::make_mut)) {
            (Event::Study { scale }, _) => self.scale = scale,
            (Event::Idea(proposal), _) => {
                let source = if proposal.trial.is_some() { Source::Graded } else { Source::SelfReported };
                self.all.insert(entry, new_idea(entry, source, *proposal, Some(stamp)).into());
            }
            (Event::Forecast { forecast, after_own_run }, Some(idea)) if idea.stage == Stage::Open => {
                if let Some((account, model)) = stamp.by.clone().zip(forecast.model.as_ref()) {
                    self.models.entry(account).or_default().insert(model.to_lowercase());
                }
                let forecaster = forecast.model.clone().or(stamp.by.clone()).unwrap_or(HOST.into());
                let by_writer = forecaster.eq_ignore_ascii_case(&idea.proposal.writer)
                    || idea.added.as_ref().is_some_and(|added| added.by == stamp.by);
                idea.forecasts.push(Forecast { sealed: Some(stamp), forecaster, by_writer, after_own_run, forecast });
            }
            (Event::Close { graded_before }, Some(idea)) => {
                (idea.stage, idea.closed) = (Stage::Closed, Some(stamp));
                idea.excluded =
                    idea.excluded.take().or(graded_before.then(|| "its code had been graded here before".into()));
            }
            (Event::Outcome(outcome), Some(idea)) => {
                idea.stage = Stage::Resolved;
                idea.outcomes.push(Recorded { sealed: Some(stamp), outcome });
            }
            _ => {}
        }
    }

    pub fn admit_model(&self, account: &str, model: &str) -> Result<(), String> {
        let has_room =
            |known: &HashSet<String>| known.len() < MODELS_AN_ACCOUNT || known.contains(&model.to_lowercase());
        let refusal = format!("an account may forecast with {MODELS_AN_ACCOUNT} models in one study");
        self.models.get(account).is_none_or(has_room).then_some(()).ok_or(refusal)
    }

    pub fn sigmas(&self) -> Sigmas {
        let mut changes = HashMap::<_, (Vec<f64>, f64)>::new();
        for idea in self.all.values().filter(|idea| idea.excluded.is_none()) {
            let Some((value, gain)) = idea.value().and_then(|value| Some((value, idea.proposal.gain(value)?))) else {
                continue;
            };
            let (gains, size) = changes.entry((idea.source, task_of(idea))).or_default();
            gains.push(gain);
            *size = size.max(value.abs()).max(gain.abs());
        }
        // Equal changes from different values differ in their last bits.
        let sigma =
            |(gains, size): (Vec<f64>, f64)| variance(&gains).map(f64::sqrt).filter(|sigma| *sigma > size * 1e-12);
        Sigmas {
            scale: self.scale,
            by_task: changes.into_iter().filter_map(|(task, own)| Some((task, sigma(own)?))).collect(),
        }
    }
}

pub struct Sigmas {
    scale: Option<f64>,
    by_task: HashMap<(Source, String), f64>,
}

impl Sigmas {
    pub(super) fn of(&self, idea: &Idea) -> Option<f64> {
        let declared = self.scale.filter(|_| idea.source == Source::SelfReported);
        idea.sigma.or(declared).or_else(|| self.by_task.get(&(idea.source, task_of(idea))).copied())
    }

    pub(super) fn exclusion(&self, idea: &Idea) -> Option<String> {
        let lacks_sigma = || idea.stage == Stage::Resolved && self.of(idea).is_none();
        exclusion(idea)
            .or_else(|| lacks_sigma().then(|| "its task has no sigma yet, which takes two different changes".into()))
    }

    /// Largest gain first: in sigmas if each has one, and otherwise as a share of the current value.
    pub fn sort_by_expectation(&self, ideas: &mut Vec<&Idea>, account: Option<&str>) {
        let gain = |idea: &Idea| idea.proposal.gain(idea.own_forecast(account)?.forecast.value);
        let in_sigmas = ideas.iter().all(|idea| gain(idea).is_none() || self.of(idea).is_some());
        let unit = |idea: &Idea| {
            if in_sigmas { self.of(idea) } else { idea.proposal.current.map(|value| value.abs().max(1e-30)) }
        };
        let mut ranked = Vec::from_iter(
            ideas
                .iter()
                .map(|&idea| (gain(idea).zip(unit(idea)).map_or(f64::NEG_INFINITY, |(gain, unit)| gain / unit), idea)),
        );
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        *ideas = ranked.into_iter().map(|(_, idea)| idea).collect();
    }

    /// `account` is `None` for a reader, and holds `None` for the host's command line.
    pub fn show(&self, idea: &Idea, account: Option<Option<&str>>) -> Idea {
        let mut shown = Idea { sigma: self.of(idea), excluded: self.exclusion(idea), ..idea.clone() };
        shown.forecasts.retain(|own| idea.stage != Stage::Open || account.is_some_and(|account| own.is_by(account)));
        Idea { hidden_forecasts: idea.forecasts.len() - shown.forecasts.len(), ..shown }
    }
}
