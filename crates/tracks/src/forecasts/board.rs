//! A study's leaderboard.

use std::collections::{BTreeMap, BTreeSet};

use api::forecasts::{
    Choices, Exclusion, Figures, Forecaster, Idea, NewForecast, OnTask, Source, Stage, Standings, StudyView,
};
use api::{Origin, Provenance};
use rayon::prelude::*;
use stats::describe::mean;
use stats::rank::rank;
use stats::resample::Drawn;

use super::analyses::level_order;
use super::pool::{Entrant, Pool, difference, estimate};
use super::study::{Ideas, task_of};

impl Ideas {
    fn in_view(&self, source: Source, view: &StudyView) -> Vec<&Idea> {
        let is_shown =
            |idea: &&Idea| idea.source == source && view.task.as_ref().is_none_or(|only| *only == task_of(idea));
        self.all.values().map(|idea| &**idea).filter(is_shown).collect()
    }

    /// The same board with another forecaster's scatter, which takes no resampling.
    pub fn with_scatter_of(&self, board: &Standings, view: &StudyView, name: &str) -> Option<Standings> {
        let system = board.rows.iter().find(|row| row.system.to_lowercase() == name.to_lowercase())?.system.clone();
        let points = Pool::new(&self.in_view(board.outcomes, view), &self.sigmas(), view).points(&system)?;
        Some(Standings { system: Some(system), points, ..board.clone() })
    }

    /// It fails by naming what the view asks for in vain.
    pub fn standings(&self, suite: &str, view: &StudyView) -> Result<Standings, String> {
        let of_source = |source| self.all.values().map(|idea| &**idea).filter(move |idea| idea.source == source);
        let sources = Vec::from_iter(Source::ALL.iter().copied().filter(|&source| of_source(source).next().is_some()));
        let commonest = sources.iter().copied().rev().max_by_key(|&source| of_source(source).count());
        let source = view.outcomes.or(commonest).unwrap_or(Source::SelfReported);
        let (choices, sigmas) = (choices(sources, &Vec::from_iter(of_source(source))), self.sigmas());
        for (what, asked, known) in [
            ("task", &view.task, &choices.tasks),
            ("reasoning level", &view.reasoning, &choices.reasoning),
            ("context", &view.context, &choices.context),
        ] {
            if let Some(asked) = asked.as_ref().filter(|asked| !known.contains(asked)) {
                return Err(format!("{what} {asked:?} in this view; it has {known:?}"));
            }
        }
        let ideas = self.in_view(source, view);
        let mut excluded = BTreeMap::<_, usize>::new();
        ideas
            .iter()
            .filter_map(|idea| sigmas.exclusion(idea))
            .for_each(|reason| *excluded.entry(reason).or_default() += 1);
        let pool = Pool::new(&ideas, &sigmas, view);
        let rows = pool.ranking();
        let system = rows.first().map(|row| row.system.clone());
        let at_stage = |stage| ideas.iter().filter(|idea| idea.stage == stage && idea.excluded.is_none()).count();
        Ok(Standings {
            suite: suite.into(),
            outcomes: source,
            finding: finding(&rows),
            ideas: pool.units.len(),
            open: at_stage(Stage::Open),
            ungraded_baselines: pool
                .units
                .iter()
                .filter(|unit| unit.idea.proposal.trial.as_ref().is_some_and(|trial| !trial.current_is_graded))
                .count(),
            unresolved: at_stage(Stage::Closed),
            excluded: excluded.into_iter().map(|(reason, ideas)| Exclusion { reason, ideas }).collect(),
            points: system.as_ref().and_then(|name| pool.points(name)).unwrap_or_default(),
            system,
            reasoning: pool.effects(0),
            context: pool.effects(1),
            self_preference: pool.self_preference(),
            implementers: self.implementers(&ideas, &sigmas),
            underrated: pool.underrated(),
            ceiling: pool.ceiling(),
            rows,
            choices,
        })
    }
}

fn choices(outcomes: Vec<Source>, ideas: &[&Idea]) -> Choices {
    let settings = |part: fn(&NewForecast) -> &Option<String>| {
        let forecasts = ideas.iter().filter(|idea| idea.stage != Stage::Open).flat_map(|idea| &idea.forecasts);
        let mut names =
            Vec::from_iter(BTreeSet::from_iter(forecasts.flat_map(|own| part(&own.forecast))).into_iter().cloned());
        names.sort_by_key(|name| level_order(name));
        names
    };
    let tasks = BTreeSet::from_iter(ideas.iter().map(|idea| task_of(idea))).into_iter().collect();
    Choices { outcomes, tasks, reasoning: settings(|own| &own.reasoning_level), context: settings(|own| &own.context) }
}

impl Pool<'_> {
    fn ranking(&self) -> Vec<Forecaster> {
        let mut tasks = BTreeMap::<&str, Vec<usize>>::new();
        self.units.iter().enumerate().for_each(|(place, unit)| tasks.entry(&unit.task).or_default().push(place));
        let rows: Vec<_> = self.entrants.par_iter().map(|entrant| self.row(entrant, &tasks)).collect();
        let order = rank(&Vec::from_iter(rows.iter().map(|(row, _)| row.figures.skill)));
        let place = |&(index, rank): &(usize, Option<u32>)| {
            let above = rank.and_then(|rank| (rank as usize).checked_sub(2)).map(|place| &rows[order[place].0]);
            let close =
                above.filter(|(_, other)| !difference(other.as_ref(), rows[index].1.as_ref(), 0).leaves_out_zero());
            Forecaster { rank, within_noise_of: close.map(|(other, _)| other.system.clone()), ..rows[index].0.clone() }
        };
        order.iter().map(place).collect()
    }

    /// With its skill.
    fn row(&self, entrant: &Entrant, tasks: &BTreeMap<&str, Vec<usize>>) -> (Forecaster, Option<Drawn>) {
        let predicted = Vec::from_iter(self.units.iter().map(|unit| entrant.predicted(unit)));
        let figures = |units: &mut dyn Iterator<Item = usize>| {
            let (drawn, n) = self.fit(units.map(|unit| (unit, predicted[unit].unwrap_or(0.0))));
            (Figures::of(drawn.each_ref().map(|figure| estimate(figure.as_ref(), n))), drawn)
        };
        let (overall, [skill, ..]) = figures(&mut (0..self.units.len()));
        // Also of ideas that lack a sigma, so that a study has something to show from its first outcome.
        let mut errors = BTreeMap::<_, Vec<f64>>::new();
        for (idea, own) in entrant.latest.values().filter(|(idea, _)| idea.excluded.is_none()) {
            let gains =
                idea.value().and_then(|value| idea.proposal.gain(own.forecast.value).zip(idea.proposal.gain(value)));
            gains
                .into_iter()
                .for_each(|(predicted, real)| errors.entry(task_of(idea)).or_default().push(predicted - real));
        }
        let on_task = |(task, errors): (String, Vec<f64>)| OnTask {
            figures: match tasks.get(&*task) {
                Some(units) if units.len() == self.units.len() => overall,
                units => figures(&mut units.into_iter().flatten().copied()).0,
            },
            mean_error: mean(errors.iter().copied()),
            mean_absolute_error: mean(errors.iter().map(|error| error.abs())),
            forecasts: errors.len(),
            task,
        };
        let counted = || self.units.iter().filter_map(|unit| entrant.latest.get(&unit.idea.id));
        let row = Forecaster {
            rank: None,
            within_noise_of: None,
            system: entrant.name.clone(),
            owner: entrant
                .first
                .sealed
                .as_ref()
                .and_then(|stamp| stamp.by.clone())
                .filter(|_| entrant.first.forecast.model.is_some()),
            provenance: entrant.first.sealed.as_ref().map(|stamp| Provenance::of(stamp.by_host)),
            origin: if entrant.first.sealed.is_some() { Origin::Graded } else { Origin::Imported },
            figures: overall,
            forecasts: counted().count(),
            own_ideas: counted().filter(|(_, own)| own.by_writer).count(),
            after_own_runs: counted().filter(|(_, own)| own.after_own_run).count(),
            unresolved: entrant.latest.values().filter(|(idea, _)| idea.stage == Stage::Closed).count(),
            by_task: errors.into_iter().map(on_task).collect(),
        };
        (row, skill)
    }
}

pub(super) fn finding(rows: &[Forecaster]) -> Option<String> {
    let Forecaster { system, figures, .. } = rows.first()?;
    let (skill, n) = (figures.skill?, figures.n);
    let interval = figures.skill_interval.map_or(String::new(), |[low, high]| format!(" ({low:.3} to {high:.3})"));
    let fit =
        figures.r2.zip(figures.slope).map_or(String::new(), |(r2, slope)| format!(", R² {r2:.3} and slope {slope:.3}"));
    let is_clear = figures.skill_interval.map_or(skill, |[low, _]| low) > 0.0;
    let doubt = if is_clear { "" } else { " That is not clearly better than knowing the average change." };
    Some(format!("Over {n} ideas, {system} foresees changes best, with skill {skill:.3}{interval}{fit}.{doubt}"))
}
