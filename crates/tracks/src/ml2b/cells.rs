//! Which runs count: a cell (system, task version, language) is its latest graded submission, never its best.

use std::collections::HashMap;

use api::ml2b::{Labels, Provenance, Standing};
use api::{Language, Status};
use stats::rank::rank;

pub struct Task {
    pub name: String,
    pub higher_is_better: bool,
    pub labels: Labels,
    pub languages: Vec<Language>,
}

pub struct System {
    pub name: String,
    pub owner: Option<String>,
    pub provenance: Provenance,
}

/// A run on a task's current version. `system` and `task` are positions in their lists.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub system: usize,
    pub task: usize,
    pub language: Language,
    pub submission: i64,
    pub repeat: i64,
    pub status: Status,
    pub score: Option<f64>,
    /// Equal for identical work.
    pub job: i64,
}

#[derive(Default)]
pub(super) struct Cell {
    /// One a graded repeat, in order; `None` is a failure.
    pub scores: Vec<Option<f64>>,
    pub attempts: usize,
    pub same_code: bool,
    jobs: Vec<i64>,
}

/// A cell's share of each figure. What it lacks counts as failed.
#[derive(Clone, Copy, Default)]
pub(super) struct Figures {
    pub aup: f64,
    pub beat_rate: f64,
    pub pass_rate: f64,
    pub coverage: f64,
}

/// A suite's counted results.
pub struct Results {
    pub(super) suite: String,
    pub(super) repeats: i64,
    pub(super) baseline: String,
    pub(super) tasks: Vec<Task>,
    pub(super) systems: Vec<System>,
    pub(super) baseline_scores: Vec<Option<f64>>,
    pub(super) pending: usize,
    cells: Vec<HashMap<(usize, Language), Cell>>,
}

/// A run's error over the baseline's; infinite for a failure.
pub fn error_ratio(score: Option<f64>, baseline: f64, higher_is_better: bool) -> f64 {
    let error = |score: f64| if higher_is_better { (1.0 - score).max(0.0) } else { score };
    match score.map(error) {
        Some(own) if own == error(baseline) => 1.0,
        Some(own) => own / error(baseline),
        None => f64::INFINITY,
    }
}

impl Results {
    pub fn count(
        suite: String,
        repeats: i64,
        baseline: &str,
        tasks: Vec<Task>,
        systems: Vec<System>,
        mut runs: Vec<Run>,
    ) -> Self {
        // Cancelling some repeats must not bring back an earlier, better submission; they are simply lacking.
        runs.retain(|run| run.status != Status::Cancelled);
        runs.sort_unstable_by_key(|run| (run.system, run.task, run.language, run.submission, run.repeat));
        let mut cells: Vec<HashMap<_, Cell>> = systems.iter().map(|_| HashMap::new()).collect();
        let graded = |run: &Run| matches!(run.status, Status::Scored | Status::Failed);
        for of_task in runs.chunk_by(|a, b| (a.system, a.task) == (b.system, b.task)) {
            let mut counted: Vec<(Language, Cell)> = Vec::new();
            for of_cell in of_task.chunk_by(|a, b| a.language == b.language) {
                let attempts =
                    || of_cell.chunk_by(|a, b| a.submission == b.submission).filter(|runs| runs.iter().all(graded));
                let Some(latest) = attempts().next_back() else { continue };
                let (scores, jobs) = latest.iter().map(|run| (run.score, run.job)).unzip();
                let mut cell = Cell { scores, jobs, attempts: attempts().count(), same_code: false };
                for (_, other) in
                    counted.iter_mut().filter(|(_, other)| other.jobs.iter().any(|job| cell.jobs.contains(job)))
                {
                    (other.same_code, cell.same_code) = (true, true);
                }
                counted.push((of_cell[0].language, cell));
            }
            cells[of_task[0].system]
                .extend(counted.into_iter().map(|(language, cell)| ((of_task[0].task, language), cell)));
        }
        let of_baseline = systems.iter().position(|system| system.name == baseline).map(|system| &cells[system]);
        let baseline_score = |(index, task): (usize, &Task)| {
            task.languages.iter().find_map(|&language| of_baseline?.get(&(index, language))?.scores[0])
        };
        Self {
            baseline_scores: tasks.iter().enumerate().map(baseline_score).collect(),
            pending: runs.iter().filter(|run| !run.status.is_final()).count(),
            baseline: baseline.into(),
            suite,
            repeats,
            tasks,
            systems,
            cells,
        }
    }

    pub(super) fn cell(&self, system: usize, task: usize, language: Language) -> Option<&Cell> {
        self.cells[system].get(&(task, language))
    }

    pub(super) fn figures(&self, system: usize, task: usize, language: Language) -> Figures {
        let mut figures = Figures::default();
        let share = 1.0 / self.repeats as f64;
        for &score in self.cell(system, task, language).map_or(&[][..], |cell| &cell.scores) {
            let ratio = self.baseline_scores[task]
                .map_or(f64::INFINITY, |baseline| error_ratio(score, baseline, self.tasks[task].higher_is_better));
            figures.aup += share * ((1.0 - ratio.log2()) / 2.0).clamp(0.0, 1.0);
            figures.beat_rate += share * f64::from(ratio < 1.0);
            figures.pass_rate += share * f64::from(score.is_some());
            figures.coverage += share;
        }
        figures
    }

    /// Every system with a result on one task in one language, ranked as on the board.
    pub fn standings(&self, task: &str, language: Language) -> Vec<Standing> {
        let Some(task) = self.tasks.iter().position(|other| other.name == task) else { return Vec::new() };
        let standing = |system: usize| {
            let cell = self.cell(system, task, language)?;
            let scores: Vec<f64> = cell.scores.iter().flatten().copied().collect();
            Some(Standing {
                rank: None,
                system: self.systems[system].name.clone(),
                score: (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64),
                aup: self.baseline_scores[task].map(|_| self.figures(system, task, language).aup),
                scored: scores.len(),
                repeats: self.repeats as usize,
                attempts: cell.attempts,
            })
        };
        let rows: Vec<Standing> = (0..self.systems.len()).filter_map(standing).collect();
        let ranks = rank(&rows.iter().map(|row| row.aup).collect::<Vec<_>>());
        ranks.into_iter().map(|(index, rank)| Standing { rank, ..rows[index].clone() }).collect()
    }
}
