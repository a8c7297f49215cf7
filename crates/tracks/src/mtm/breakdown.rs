//! What each language role, mismatch class and family costs.

use std::collections::BTreeSet;

use api::Estimate;
use api::mtm::{
    Breakdown, ClassScores, Family, FamilyProfile, LanguageRole, Marginal, Measure, Mismatch, RoleEffect, Triplet,
    TripletRow, View,
};
use rayon::prelude::*;
use stats::resample::Drawn;

use super::board::{Member, Results};
use super::marks::Marks;
use super::tally::{Sample, Tally, tallies};

const SHOWN_SYSTEMS: usize = 30;

impl Results {
    pub fn breakdown(&self, view: &View, with_members: bool) -> Result<Breakdown, String> {
        let ((group, pooled), sample) = (self.chosen(view, with_members)?, self.sample(view.family));
        let marks = Vec::from_iter(pooled.iter().map(|(_, scoring)| &scoring.marks[..]));
        let tallies = tallies(&marks);
        let known =
            if sample.mean(&tallies[Measure::Js as usize], |_| true).is_some() { Measure::Js } else { Measure::Lc };
        let metric = view.metric.unwrap_or(known);
        let tally = &tallies[metric as usize];
        let triplets = BTreeSet::from_iter(self.scorer.bank.instances.iter().map(|instance| instance.triplet));
        let mut triplets = Vec::from_iter(triplets);
        triplets.sort_by_key(|triplet| triplet.response);
        let cells = |tally: &Tally| -> Vec<Estimate> {
            triplets
                .iter()
                .map(|&only| sample.estimate(sample.mean(tally, |triplet| triplet == only).as_ref()))
                .collect()
        };
        let row = |(system, scoring): &Member| TripletRow {
            system: system.name.clone(),
            cells: cells(&Tally::of(&[&scoring.marks], metric)),
        };
        let in_class = |class| move |triplet: Triplet| triplet.mismatch() == class;
        let classes = Mismatch::ALL.iter().filter(|&&class| triplets.iter().copied().any(in_class(class)));
        let [full, response_only] =
            [Mismatch::Full, Mismatch::Response].map(|class| sample.mean(tally, in_class(class)));
        let families = Family::ALL.iter().filter(|&&family| self.sample(Some(family)).places().len() > 0);
        let mut breakdown = Breakdown {
            systems: pooled.iter().map(|(system, _)| system.name.clone()).collect(),
            scorer: pooled.first().map(|(_, scoring)| scoring.scorer.clone()),
            metric,
            finding: None,
            pooled: cells(tally),
            by_system: top(group, view, sample, known).par_iter().map(row).collect(),
            roles: LanguageRole::ALL.iter().map(|&role| effect(sample, tally, role, &triplets)).collect(),
            classes: classes
                .map(|&class| ClassScores { class, scores: sample.scores(&tallies, in_class(class)) })
                .collect(),
            full_less_response_only: sample.difference(full.as_ref(), response_only.as_ref()),
            families: families.map(|&family| profile(self.sample(Some(family)), family, &marks, &tallies)).collect(),
            triplets,
        };
        let subject = match &pooled[..] {
            [(system, _)] => format!("For {}", system.name),
            _ if pooled.iter().all(|(system, _)| system.is_reference) => {
                format!("Across {} model-free baselines", pooled.len())
            }
            _ => format!("Across {} systems", pooled.len()),
        };
        breakdown.finding = finding(&subject, metric, &breakdown.roles);
        Ok(breakdown)
    }
}

/// The best by that measure, and the view's own system wherever it stands.
fn top<'a>(group: Vec<Member<'a>>, view: &View, sample: &Sample, measure: Measure) -> Vec<Member<'a>> {
    let total = |(_, scoring): &Member| {
        sample.places().filter_map(|place| scoring.marks[place].value(measure)).sum::<f32>() as u64
    };
    let mut ranked = group;
    ranked.par_sort_by_cached_key(|member| std::cmp::Reverse(total(member)));
    let is_shown =
        |(place, (system, _)): &(usize, Member)| *place < SHOWN_SYSTEMS || view.system.as_ref() == Some(&system.name);
    ranked.into_iter().enumerate().filter(is_shown).map(|(_, member)| member).collect()
}

fn effect(sample: &Sample, tally: &Tally, role: LanguageRole, triplets: &[Triplet]) -> RoleEffect {
    let languages = BTreeSet::from_iter(triplets.iter().map(|triplet| triplet.language(role)));
    let means =
        Vec::from_iter(languages.iter().map(|&only| sample.mean(tally, |triplet| triplet.language(role) == only)));
    let extreme = |pick: fn(f64, f64) -> f64| -> Option<Drawn> {
        means.iter().cloned().reduce(|a, b| Some(a?.combine(&b?, pick)))?
    };
    let level = |(&language, mean): (_, &Option<Drawn>)| Marginal {
        language,
        mean: sample.estimate(mean.as_ref()),
        delta: sample.difference(mean.as_ref(), means[0].as_ref()),
    };
    RoleEffect {
        role,
        range: sample.difference(extreme(f64::max).as_ref(), extreme(f64::min).as_ref()),
        levels: languages.iter().zip(&means).map(level).collect(),
    }
}

fn profile(sample: &Sample, family: Family, systems: &[&[Marks]], tallies: &[Tally]) -> FamilyProfile {
    let kind = |marks: Marks| match (marks.sc == Some(true), marks.lc, marks.cc) {
        (true, true, true) => None,
        (false, true, true) => Some(0),
        (true, false, true) => Some(1),
        (true, true, false) => Some(2),
        _ => Some(3),
    };
    let share =
        |only| sample.mean(&Tally::new(systems, true, |marks| Some(f32::from(kind(marks) == Some(only)))), |_| true);
    let failures = [0, 1, 2, 3].map(|only| sample.estimate(share(only).as_ref()));
    FamilyProfile { family, scores: sample.scores(tallies, |_| true), failures: failures[0].value.map(|_| failures) }
}

pub fn finding(subject: &str, metric: Measure, roles: &[RoleEffect]) -> Option<String> {
    let mut ranges = roles.iter().map(|effect| Some((effect, effect.range.value?))).collect::<Option<Vec<_>>>()?;
    ranges.sort_by(|a, b| b.1.total_cmp(&a.1));
    let ([(widest, range), (second, next), (third, least)], name) =
        (ranges.try_into().ok()?, metric.title().to_lowercase());
    let interval = widest.range.interval.map_or(String::new(), |[low, high]| format!(" ({low:.3} to {high:.3})"));
    Some(match roles.iter().flat_map(|effect| &effect.levels).any(|level| level.delta.leaves_out_zero()) {
        true => format!(
            "{subject}, the {} language moves {name} most: by {range:.3}{interval}, against {next:.3} for the {} and {least:.3} for the {}.",
            widest.role, second.role, third.role
        ),
        false => format!("{subject}, no language role moves {name} by more than noise."),
    })
}
