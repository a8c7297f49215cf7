//! The leaderboard and its heatmaps. Means run over a cell's repeats, then tasks, then languages; tasks are resampled.

use std::collections::BTreeSet;

use api::Language;
use api::ml2b::{Board, BoardQuery, Heatmap, HeatmapCell, HeatmapRow, Labels, Origin, Row};
use rayon::prelude::*;
use stats::rank::rank;
use stats::resample::Bootstrap;

use super::cells::{Figures, Results};
use super::finding::finding;

/// More would not be readable; a filter brings any other system in.
const HEATMAP_SYSTEMS: usize = 30;

/// The cells that one figure averages over.
struct Scope {
    /// Each task with its languages, and their weights within it.
    tasks: Vec<(usize, Vec<(Language, f64)>)>,
    bootstrap: Bootstrap,
}

impl Scope {
    /// Languages weigh alike, even where some tasks lack a statement.
    fn new(results: &Results, tasks: &[usize], languages: &[Language]) -> Self {
        let offers = |task: usize, language| results.tasks[task].languages.contains(language);
        let weight = |language| 1.0 / tasks.iter().filter(|&&task| offers(task, language)).count() as f64;
        let weigh = |&task: &usize| {
            let offered = || languages.iter().filter(|language| offers(task, language));
            let total: f64 = offered().map(weight).sum();
            (total > 0.0)
                .then(|| ((task, offered().map(|language| (*language, weight(language) / total)).collect()), total))
        };
        let (tasks, weights): (Vec<_>, Vec<f64>) = tasks.iter().filter_map(weigh).unzip();
        Self { tasks, bootstrap: Bootstrap::new(&weights) }
    }

    fn cells(&self) -> impl Iterator<Item = (usize, Language)> {
        self.tasks.iter().flat_map(|(task, languages)| languages.iter().map(|(language, _)| (*task, *language)))
    }

    fn by_task(&self, results: &Results, system: usize, figure: fn(Figures) -> f64) -> Vec<f64> {
        let mean = |(task, languages): &(usize, Vec<(Language, f64)>)| {
            languages.iter().map(|&(language, weight)| weight * figure(results.figures(system, *task, language))).sum()
        };
        self.tasks.iter().map(mean).collect()
    }

    fn estimate(&self, by_task: &[f64]) -> (Option<f64>, Option<[f64; 2]>) {
        (
            self.bootstrap.mean(by_task).map(tidy),
            self.bootstrap.interval(by_task).map(|(low, high)| [tidy(low), tidy(high)]),
        )
    }
}

/// Drops the last digits, which summing leaves as noise: 1, not 0.9999999999999998.
fn tidy(value: f64) -> f64 {
    (value * 1e13).round() / 1e13
}

impl Results {
    pub fn board(&self, query: &BoardQuery) -> Board {
        let offered = |task: usize| {
            self.tasks[task]
                .languages
                .iter()
                .copied()
                .filter(|&language| query.language.is_none_or(|only| only == language))
        };
        let in_view = |&task: &usize| {
            query.labels.is_none_or(|labels| labels == self.tasks[task].labels) && offered(task).next().is_some()
        };
        let tasks: Vec<usize> = (0..self.tasks.len()).filter(in_view).collect();
        let languages = Vec::from_iter(tasks.iter().flat_map(|&task| offered(task)).collect::<BTreeSet<_>>());
        let with_baseline: Vec<usize> =
            tasks.iter().copied().filter(|&task| self.baseline_scores[task].is_some()).collect();
        let (all, ranked) = (Scope::new(self, &tasks, &languages), Scope::new(self, &with_baseline, &languages));

        let rows: Vec<(Row, Vec<f64>)> =
            (0..self.systems.len()).into_par_iter().map(|system| self.row(system, &all, &ranked)).collect();
        let order = rank(&rows.iter().map(|(row, _)| row.aup).collect::<Vec<_>>());
        let place = |(place, &(system, rank)): (usize, &(usize, Option<u32>))| {
            let (row, by_task) = &rows[system];
            let above = place.checked_sub(1).filter(|_| row.aup_interval.is_some()).map(|above| &rows[order[above].0]);
            let close = above.filter(|(_, other)| !ranked.bootstrap.differ(by_task, other));
            Row { rank, within_noise_of: close.map(|(other, _)| other.system.clone()), ..row.clone() }
        };
        let chosen = |system: usize| query.system.as_ref() == Some(&self.systems[system].name);
        let shown = order.iter().enumerate().filter(|&(place, &(system, _))| place < HEATMAP_SYSTEMS || chosen(system));
        let shown: Vec<usize> = shown.map(|(_, &(system, _))| system).collect();
        let averaged: Vec<usize> =
            (0..self.systems.len()).filter(|&system| query.system.is_none() || chosen(system)).collect();
        let mut board = Board {
            suite: self.suite.clone(),
            finding: None,
            baseline: self.baseline.clone(),
            repeats: self.repeats,
            tasks: tasks.len(),
            sealed_tasks: tasks.iter().filter(|&&task| self.tasks[task].labels == Labels::Sealed).count(),
            tasks_with_baseline: with_baseline.len(),
            pending: self.pending,
            rows: order.par_iter().enumerate().map(place).collect(),
            system_by_language: self.system_by_language(&shown, &with_baseline, &languages),
            task_by_language: self.task_by_language(&averaged, &with_baseline, &languages, query.system.is_some()),
            suite_languages: Vec::from_iter(
                self.tasks.iter().flat_map(|task| task.languages.clone()).collect::<BTreeSet<_>>(),
            ),
            languages,
        };
        board.finding = finding(&board);
        board
    }

    /// The row, unranked, and its AUP on each task.
    fn row(&self, system: usize, all: &Scope, ranked: &Scope) -> (Row, Vec<f64>) {
        let by_task = ranked.by_task(self, system, |figures| figures.aup);
        let (aup, aup_interval) = ranked.estimate(&by_task);
        let (beat_rate, beat_rate_interval) =
            ranked.estimate(&ranked.by_task(self, system, |figures| figures.beat_rate));
        let (pass_rate, pass_rate_interval) = all.estimate(&all.by_task(self, system, |figures| figures.pass_rate));
        let cells: Vec<_> = all.cells().filter_map(|(task, language)| self.cell(system, task, language)).collect();
        let row = Row {
            rank: None,
            system: self.systems[system].name.clone(),
            owner: self.systems[system].owner.clone(),
            provenance: self.systems[system].provenance,
            origin: Origin::Graded,
            aup,
            aup_interval,
            beat_rate,
            beat_rate_interval,
            pass_rate,
            pass_rate_interval,
            coverage: all.bootstrap.mean(&all.by_task(self, system, |figures| figures.coverage)).map_or(0.0, tidy),
            cells: cells.len(),
            attempts: cells.iter().map(|cell| cell.attempts).sum(),
            same_code_cells: cells.iter().filter(|cell| cell.same_code).count(),
            within_noise_of: None,
        };
        (row, by_task)
    }

    fn system_by_language(&self, systems: &[usize], tasks: &[usize], languages: &[Language]) -> Heatmap {
        let scopes: Vec<Scope> = languages.par_iter().map(|&language| Scope::new(self, tasks, &[language])).collect();
        let cell = |system: usize, scope: &Scope| {
            scope.cells().find_map(|(task, language)| self.cell(system, task, language))?;
            let (aup, interval) = scope.estimate(&scope.by_task(self, system, |figures| figures.aup));
            Some(HeatmapCell { aup: aup?, interval, n: scope.tasks.len() })
        };
        let row = |&system: &usize| HeatmapRow {
            name: self.systems[system].name.clone(),
            cells: scopes.iter().map(|scope| cell(system, scope)).collect(),
        };
        Heatmap { rows: systems.par_iter().map(row).collect() }
    }

    /// Unless `partial`, a row averages only the systems that answered it in every language, so that its cells compare.
    fn task_by_language(&self, systems: &[usize], tasks: &[usize], languages: &[Language], partial: bool) -> Heatmap {
        let row = |&task: &usize| {
            let answered = |system: usize, language: Language| self.cell(system, task, language).is_some();
            let offered = || languages.iter().filter(|language| self.tasks[task].languages.contains(language));
            let compared: Vec<usize> = systems
                .iter()
                .copied()
                .filter(|&system| partial || offered().all(|&language| answered(system, language)))
                .collect();
            let cell = |&language: &Language| {
                let present = compared.iter().filter(|&&system| answered(system, language));
                let values: Vec<f64> = present.map(|&system| self.figures(system, task, language).aup).collect();
                let n = values.len();
                (n > 0).then(|| HeatmapCell { aup: tidy(values.iter().sum::<f64>() / n as f64), interval: None, n })
            };
            HeatmapRow { name: self.tasks[task].name.clone(), cells: languages.iter().map(cell).collect() }
        };
        Heatmap { rows: tasks.par_iter().map(row).collect() }
    }
}

pub fn to_csv(board: &Board) -> Vec<u8> {
    let header = "rank,system,owner,provenance,origin,aup,aup_low,aup_high,beat_rate,beat_rate_low,beat_rate_high,\
        pass_rate,pass_rate_low,pass_rate_high,coverage,tasks,attempts,within_noise_of";
    let text = |text: Option<&String>| text.map_or(String::new(), |text| table::inert(text));
    let number = |value: Option<f64>| value.map_or(String::new(), |value| value.to_string());
    let line = |row: &Row| {
        let mut cells = vec![number(row.rank.map(f64::from)), text(Some(&row.system)), text(row.owner.as_ref())];
        cells.extend([row.provenance.to_string(), row.origin.to_string()]);
        for (value, interval) in [
            (row.aup, row.aup_interval),
            (row.beat_rate, row.beat_rate_interval),
            (row.pass_rate, row.pass_rate_interval),
        ] {
            cells.extend([value, interval.map(|[low, _]| low), interval.map(|[_, high]| high)].map(number));
        }
        cells.extend([
            row.coverage.to_string(),
            board.tasks_with_baseline.to_string(),
            row.attempts.to_string(),
            text(row.within_noise_of.as_ref()),
        ]);
        cells
    };
    table::write(header.split(','), board.rows.iter().map(line))
}
