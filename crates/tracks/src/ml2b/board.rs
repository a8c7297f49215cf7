//! The leaderboard, its heatmaps, and the standings on one task.

use std::collections::BTreeSet;

use api::ml2b::{Baseline, Board, BoardQuery, Heatmap, HeatmapCell, HeatmapRow, Row, Standing};
use api::{Labels, Language, Origin};
use rayon::prelude::*;
use stats::describe::mean;
use stats::rank::rank;

use super::cells::{self, Doubt, Results};
use super::finding::finding;
use super::view::{AUP, BEATS, COVERS, LEAKS, PASSES, Scope, View, tidy};

/// More would not be readable; a filter brings any other system in.
pub(super) const SHOWN_SYSTEMS: usize = 30;

impl Results {
    /// Fails with what there is none of.
    pub fn board(&self, query: &BoardQuery) -> Result<Board, String> {
        let limited = (query.validated == Some(true)).then(|| self.only_validated());
        let (view, suite) = (View::new(limited.as_ref().unwrap_or(self), query)?, &self.suite);
        let (all, ranked) =
            (view.scope(&view.tasks, &view.languages), view.scope(&view.with_baseline, &view.languages));
        let rows: Vec<(Row, Vec<f64>)> =
            (0..suite.systems.len()).into_par_iter().map(|system| view.row(system, &all, &ranked)).collect();
        let order = rank(&rows.iter().map(|(row, _)| row.aup).collect::<Vec<_>>());
        let place = |(place, &(system, rank)): (usize, &(usize, Option<u32>))| {
            let (row, by_task) = &rows[system];
            let above = place.checked_sub(1).filter(|_| row.aup_interval.is_some()).map(|above| &rows[order[above].0]);
            let close = above.filter(|(_, other)| !ranked.bootstrap.differ(by_task, other));
            Row { rank, within_noise_of: close.map(|(other, _)| other.system.clone()), ..row.clone() }
        };
        let shown = order
            .iter()
            .enumerate()
            .filter(|&(place, &(system, _))| place < SHOWN_SYSTEMS || view.system == Some(system));
        let shown: Vec<usize> = shown.map(|(_, &(system, _))| system).collect();
        let averaged: Vec<usize> =
            (0..suite.systems.len()).filter(|&system| query.system.is_none() || view.system == Some(system)).collect();
        let mut board = Board {
            suite: suite.name.clone(),
            finding: None,
            baseline: view.baseline.name.clone(),
            baselines: self.baselines(),
            repeats: suite.repeats,
            tasks: view.tasks.len(),
            sealed_tasks: view.tasks.iter().filter(|&&task| suite.tasks[task].labels == Labels::Sealed).count(),
            tasks_with_baseline: view.with_baseline.len(),
            pending: self.pending,
            rows: order.par_iter().enumerate().map(place).collect(),
            system_by_language: view.system_by_language(&shown),
            task_by_language: view.task_by_language(&averaged, query.system.is_some()),
            suite_languages: Vec::from_iter(
                suite.tasks.iter().flat_map(|task| task.languages.clone()).collect::<BTreeSet<_>>(),
            ),
            languages: view.languages,
        };
        board.finding = finding(&board);
        Ok(board)
    }

    pub fn baselines(&self) -> Vec<Baseline> {
        let describe = |(place, baseline): (usize, &cells::Baseline)| Baseline {
            name: baseline.name.clone(),
            origin: baseline.origin,
            tasks: baseline.scores.iter().flatten().count(),
            is_default: place == 0,
        };
        self.suite.baselines.iter().enumerate().map(describe).collect()
    }

    /// Every system with a result on one task in one language, ranked as on the board.
    pub fn standings(&self, task: &str, language: Language) -> Vec<Standing> {
        let task = self.suite.tasks.iter().position(|other| other.name == task);
        let (Some(task), Ok(view)) = (task, View::new(self, &BoardQuery::default())) else { return Vec::new() };
        let standing = |system: usize| {
            let cell = self.cell(system, task, language)?;
            let scores = || cell.runs.iter().filter_map(|run| run.score);
            Some(Standing {
                rank: None,
                system: self.suite.systems[system].name.clone(),
                score: mean(scores()),
                aup: view.baseline.scores[task].map(|_| view.of_cell(system, task, language, AUP)),
                scored: scores().count(),
                repeats: self.suite.repeats as usize,
                attempts: cell.attempts,
            })
        };
        let rows: Vec<Standing> = (0..self.suite.systems.len()).filter_map(standing).collect();
        let ranks = rank(&rows.iter().map(|row| row.aup).collect::<Vec<_>>());
        ranks.into_iter().map(|(index, rank)| Standing { rank, ..rows[index].clone() }).collect()
    }
}

impl View<'_> {
    /// The row, unranked, and its AUP on each task.
    fn row(&self, system: usize, all: &Scope, ranked: &Scope) -> (Row, Vec<f64>) {
        let by_task = self.by_task(ranked, system, AUP);
        let (aup, beat_rate) = (ranked.estimate(&by_task), ranked.estimate(&self.by_task(ranked, system, BEATS)));
        let pass_rate = all.estimate(&self.by_task(all, system, PASSES));
        let covered = self.by_task(all, system, COVERS);
        let coverage = all.bootstrap.mean(&covered).map_or(0.0, tidy);
        // Of the runs that it has, so that skipping tasks cannot lower the rate.
        let leaks = all.ratio(&self.by_task(all, system, LEAKS), &covered);
        let cells: Vec<_> =
            all.cells().filter_map(|(task, language)| self.results.cell(system, task, language)).collect();
        let about = &self.results.suite.systems[system];
        let row = Row {
            rank: None,
            system: about.name.clone(),
            owner: about.owner.clone(),
            provenance: about.provenance,
            origin: Origin::Graded,
            aup: aup.value,
            aup_interval: aup.interval,
            beat_rate: beat_rate.value,
            beat_rate_interval: beat_rate.interval,
            pass_rate: pass_rate.value,
            pass_rate_interval: pass_rate.interval,
            leak_rate: leaks.value,
            leak_rate_interval: leaks.interval,
            flagged_runs: cells.iter().flat_map(|cell| &cell.runs).filter(|run| run.doubt != Doubt::None).count(),
            coverage,
            cells: cells.len(),
            attempts: cells.iter().map(|cell| cell.attempts).sum(),
            same_code_cells: cells.iter().filter(|cell| cell.same_code).count(),
            within_noise_of: None,
        };
        (row, by_task)
    }

    /// `behind` are its systems, tasks and languages.
    fn marked(
        &self,
        aup: f64,
        interval: Option<[f64; 2]>,
        n: usize,
        behind: impl Iterator<Item = (usize, usize, Language)>,
    ) -> HeatmapCell {
        behind.fold(
            HeatmapCell { aup, interval, n, unvalidated: false, changed: false },
            |cell, (system, task, language)| HeatmapCell {
                unvalidated: cell.unvalidated || !self.results.suite.tasks[task].validated.contains(&language),
                changed: cell.changed || self.runs(system, task, language).iter().any(|run| run.is_outdated),
                ..cell
            },
        )
    }

    fn system_by_language(&self, systems: &[usize]) -> Heatmap {
        let scopes: Vec<Scope> =
            self.languages.par_iter().map(|&language| self.scope(&self.with_baseline, &[language])).collect();
        let cell = |system: usize, scope: &Scope| {
            scope.cells().find_map(|(task, language)| self.results.cell(system, task, language))?;
            let aup = scope.estimate(&self.by_task(scope, system, AUP));
            Some(self.marked(
                aup.value?,
                aup.interval,
                aup.n,
                scope.cells().map(|(task, language)| (system, task, language)),
            ))
        };
        let row = |&system: &usize| HeatmapRow {
            name: self.results.suite.systems[system].name.clone(),
            cells: scopes.iter().map(|scope| cell(system, scope)).collect(),
        };
        Heatmap { rows: systems.par_iter().map(row).collect() }
    }

    /// Unless `partial`, a row averages only the systems that answered it in every language, so that its cells compare.
    fn task_by_language(&self, systems: &[usize], partial: bool) -> Heatmap {
        let row = |&task: &usize| {
            let about = &self.results.suite.tasks[task];
            let answered = |system: usize, language: Language| self.results.cell(system, task, language).is_some();
            let offered = || self.languages.iter().filter(|language| about.languages.contains(language));
            let compared: Vec<usize> = systems
                .iter()
                .copied()
                .filter(|&system| partial || offered().all(|&language| answered(system, language)))
                .collect();
            let cell = |&language: &Language| {
                let present = || compared.iter().filter(|&&system| answered(system, language));
                let aup = mean(present().map(|&system| self.of_cell(system, task, language, AUP)))?;
                Some(self.marked(tidy(aup), None, present().count(), present().map(|&system| (system, task, language))))
            };
            HeatmapRow { name: about.name.clone(), cells: self.languages.iter().map(cell).collect() }
        };
        Heatmap { rows: self.with_baseline.par_iter().map(row).collect() }
    }
}

pub fn to_csv(board: &Board) -> Vec<u8> {
    let header = "rank,system,owner,provenance,origin,aup,aup_low,aup_high,beat_rate,beat_rate_low,beat_rate_high,\
        pass_rate,pass_rate_low,pass_rate_high,leak_rate,leak_rate_low,leak_rate_high,\
        coverage,tasks,attempts,within_noise_of,flagged_runs,baseline";
    let text = |text: Option<&String>| text.map_or(String::new(), |text| table::inert(text));
    let number = |value: Option<f64>| value.map_or(String::new(), |value| value.to_string());
    let line = |row: &Row| {
        let mut cells = vec![number(row.rank.map(f64::from)), text(Some(&row.system)), text(row.owner.as_ref())];
        cells.extend([row.provenance.to_string(), row.origin.to_string()]);
        for (value, interval) in [
            (row.aup, row.aup_interval),
            (row.beat_rate, row.beat_rate_interval),
            (row.pass_rate, row.pass_rate_interval),
            (row.leak_rate, row.leak_rate_interval),
        ] {
            cells.extend([value, interval.map(|[low, _]| low), interval.map(|[_, high]| high)].map(number));
        }
        cells.extend([
            row.coverage.to_string(),
            board.tasks_with_baseline.to_string(),
            row.attempts.to_string(),
            text(row.within_noise_of.as_ref()),
            row.flagged_runs.to_string(),
            text(Some(&board.baseline)),
        ]);
        cells
    };
    table::write(header.split(','), board.rows.iter().map(line))
}
