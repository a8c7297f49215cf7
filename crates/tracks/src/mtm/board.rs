//! The leaderboard: a ranking for each scorer.

use std::sync::Arc;

use api::mtm::{BankSummary, Entry, Family, Leaderboard, Measure, OUR_SCORER, View};
use api::{Labels, Origin, Provenance};
use rayon::prelude::*;
use stats::rank::rank;

use super::authors::AUTHORS;
use super::marks::Marks;
use super::scorer::Scorer;
use super::tally::{Sample, Tally, tallies};

/// Tells an imported model from a system of the same name.
pub const IMPORTED_SUFFIX: &str = " (imported)";
/// Of the long gold answers. Honest answers match a few at most.
const MOST_VERBATIM: f64 = 0.2;
/// A system that lacks more would show its gaps as effects of language.
const POOLED_COVERAGE: f64 = 0.95;

/// A system's latest submission.
#[derive(Clone)]
pub struct System {
    pub name: String,
    pub owner: Option<String>,
    pub provenance: Option<Provenance>,
    pub origin: Origin,
    pub is_reference: bool,
    pub submission: Option<i64>,
    pub attempts: usize,
    /// Oldest first.
    pub scorings: Vec<Scoring>,
}

#[derive(Clone)]
pub struct Scoring {
    pub scorer: String,
    pub marks: Vec<Marks>,
}

impl System {
    pub fn scoring(&self, scorer: Option<&str>) -> Option<&Scoring> {
        let ours = self.scorings.iter().rfind(|scoring| !scoring.scorer.starts_with(AUTHORS));
        let theirs = self.scorings.iter().filter(|scoring| scoring.scorer.starts_with(AUTHORS));
        match scorer {
            None => theirs.min_by_key(|scoring| &scoring.scorer).or(ours),
            Some(OUR_SCORER) => ours,
            Some(name) => self.scorings.iter().find(|scoring| scoring.scorer == name),
        }
    }
}

pub struct Results {
    pub bank: BankSummary,
    pub scorer: Arc<Scorer>,
    pub systems: Vec<System>,
    pub judging: usize,
    /// For families A, B and C, and then for all.
    samples: [Sample; 4],
}

/// A system under one scorer.
pub type Member<'a> = (&'a System, &'a Scoring);

impl Results {
    pub fn new(bank: BankSummary, scorer: Arc<Scorer>, systems: Vec<System>, judging: usize) -> Self {
        let samples =
            [Some(Family::A), Some(Family::B), Some(Family::C), None].map(|family| Sample::new(&scorer.bank, family));
        Self { bank, scorer, systems, judging, samples }
    }

    pub(super) fn sample(&self, family: Option<Family>) -> &Sample {
        &self.samples[family.map_or(3, |family| family as usize)]
    }

    fn scorers(&self) -> Vec<String> {
        let mut names =
            Vec::from_iter(self.systems.iter().flat_map(|system| &system.scorings).map(|scoring| &scoring.scorer));
        names.sort();
        names.dedup();
        names.into_iter().cloned().collect()
    }

    /// The view's systems by scorer, the largest group first.
    fn groups(&self, view: &View) -> Result<Vec<Vec<Member<'_>>>, String> {
        if let Some(name) = view.scorer.as_ref().filter(|name| *name != OUR_SCORER && !self.scorers().contains(name)) {
            return Err(format!("scorer {name:?} on this board; it has {:?}", self.scorers()));
        }
        let mut members = Vec::from_iter(
            self.systems.iter().filter_map(|system| Some((system, system.scoring(view.scorer.as_deref())?))),
        );
        members.sort_by_key(|(_, scoring)| &scoring.scorer);
        let mut groups = Vec::from_iter(members.chunk_by(|a, b| a.1.scorer == b.1.scorer).map(<[_]>::to_vec));
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        Ok(groups)
    }

    /// The ranking that the view's system is in, or else the first; and those of it that are analysed together.
    pub fn chosen(&self, view: &View, with_members: bool) -> Result<(Vec<Member<'_>>, Vec<Member<'_>>), String> {
        let is_named = |(system, _): &Member| {
            view.system.as_ref().is_none_or(|name| name.to_lowercase() == system.name.to_lowercase())
        };
        let is_shown = |(system, _): &Member| with_members || system.provenance != Some(Provenance::SelfReported);
        let groups = self.groups(view)?.into_iter().map(|group| Vec::from_iter(group.into_iter().filter(is_shown)));
        let group = groups.into_iter().find(|group| group.iter().any(is_named));
        let group = view
            .system
            .iter()
            .try_fold(group, |group, name| group.map(Some).ok_or(format!("system {name:?} in this view")))?;
        let (group, sample) = (group.unwrap_or_default(), self.sample(view.family));
        let standing =
            |(system, scoring): &Member| (!system.is_reference, coverage(sample, &scoring.marks) >= POOLED_COVERAGE);
        let best = group
            .iter()
            .filter(|member| is_named(member))
            .map(standing)
            .max_by_key(|&(is_real, is_whole)| (is_whole, is_real));
        let pooled =
            group.iter().copied().filter(|member| is_named(member) && Some(standing(member)) == best).collect();
        Ok((group, pooled))
    }

    pub fn board(&self, view: &View) -> Result<Leaderboard, String> {
        let rows = self.groups(view)?.iter().flat_map(|group| self.ranking(group, view.family)).collect();
        Ok(Leaderboard { bank: self.bank.clone(), scorers: self.scorers(), rows, judging: self.judging })
    }

    fn ranking(&self, group: &[Member], family: Option<Family>) -> Vec<Entry> {
        let sample = self.sample(family);
        let joint = |scoring: &Scoring| sample.mean(&Tally::of(&[&scoring.marks], Measure::Js), |_| true);
        let mut rows: Vec<_> = group.par_iter().map(|&member| (self.entry(member, family), joint(member.1))).collect();
        // Those that cannot be ranked keep this order.
        rows.sort_by(|a, b| b.0.scores.lc.partial_cmp(&a.0.scores.lc).unwrap_or(std::cmp::Ordering::Equal));
        let order = rank(&Vec::from_iter(rows.iter().map(|(entry, _)| entry.scores.js)));
        let place = |&(index, rank): &(usize, Option<u32>)| {
            let above = rank.and_then(|rank| (rank as usize).checked_sub(2)).map(|place| &rows[order[place].0]);
            let close =
                above.filter(|(_, other)| !sample.difference(other.as_ref(), rows[index].1.as_ref()).leaves_out_zero());
            Entry { rank, within_noise_of: close.map(|(other, _)| other.system.clone()), ..rows[index].0.clone() }
        };
        order.par_iter().map(place).collect()
    }

    /// Unranked.
    pub fn entry(&self, (system, Scoring { scorer, marks }): Member, family: Option<Family>) -> Entry {
        let (sample, tallies) = (self.sample(family), tallies(&[marks]));
        let count = |test: &dyn Fn(usize) -> bool| sample.places().filter(|&place| test(place)).count();
        // Imported labels do not say, and on a sealed bank it would tell the submitter of the gold.
        let ours = system.scoring(Some(OUR_SCORER)).filter(|_| self.bank.labels == Labels::Public);
        // Over the whole bank, since right answers in family B often are the gold.
        let verbatim_gold = ours.map_or(0, |ours| ours.marks.iter().filter(|own| own.verbatim).count());
        let long_golds = marks
            .iter()
            .zip(&self.scorer.bank.instances)
            .filter(|(own, asked)| own.answered && asked.has_long_gold())
            .count();
        let joint = |sample: &Sample| sample.estimate(sample.mean(&tallies[Measure::Js as usize], |_| true).as_ref());
        Entry {
            rank: None,
            within_noise_of: None,
            system: system.name.clone(),
            owner: system.owner.clone(),
            provenance: system.provenance,
            origin: system.origin,
            scorer: scorer.clone(),
            submission: system.submission,
            scores: sample.scores(&tallies, |_| true),
            families: std::array::from_fn(|family| joint(&self.samples[family])),
            coverage: coverage(sample, marks),
            unjudged: count(&|place| marks[place].sc.is_none()),
            verbatim_gold,
            copies_gold: verbatim_gold as f64 > MOST_VERBATIM * long_golds as f64,
            attempts: system.attempts,
        }
    }
}

fn coverage(sample: &Sample, marks: &[Marks]) -> f64 {
    sample.places().filter(|&place| marks[place].answered).count() as f64 / sample.places().len().max(1) as f64
}
