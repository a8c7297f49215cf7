//! Which runs count: a cell (system, task version, language) is its latest graded submission, never its best.

use std::collections::HashMap;

use api::{FailureKind, Finding, Language, Status};
use api::{Labels, Origin, Provenance};
use stats::Metric;

use super::solutions::Reference;

#[derive(Clone)]
pub struct Task {
    pub name: String,
    pub metric: Metric,
    pub labels: Labels,
    pub languages: Vec<Language>,
    /// Those of them whose statements are validated.
    pub validated: Vec<Language>,
    pub validation_rows: usize,
    /// `None` for images.
    pub features: Option<usize>,
    pub published_solutions: Option<bool>,
    /// Its description and data card in English.
    pub english: Option<String>,
}

#[derive(Clone)]
pub struct System {
    pub name: String,
    pub owner: Option<String>,
    pub provenance: Provenance,
}

#[derive(Clone)]
pub struct Baseline {
    pub name: String,
    pub origin: Origin,
    /// One a task. Those of a graded baseline are filled in from its system's first repeats.
    pub scores: Vec<Option<f64>>,
}

/// What a run's findings mean for the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, strum::FromRepr)]
#[repr(i64)]
pub enum Doubt {
    #[default]
    None = 0,
    Flagged = 1,
    Leaks = 2,
}

impl Doubt {
    pub fn of(findings: &[Finding]) -> Self {
        match findings {
            _ if findings.iter().any(|finding| finding.kind.is_leak()) => Self::Leaks,
            _ if findings.iter().any(|finding| finding.kind.flags_run()) => Self::Flagged,
            _ => Self::None,
        }
    }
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
    pub failure: Option<FailureKind>,
    pub doubt: Doubt,
    /// Equal for identical work.
    pub job: i64,
    /// Its statement has changed since its system read it.
    pub is_outdated: bool,
}

#[derive(Clone)]
pub(super) struct Cell {
    /// One a graded repeat, in order.
    pub runs: Vec<Run>,
    pub attempts: usize,
    pub same_code: bool,
}

#[derive(Clone)]
pub struct Suite {
    pub name: String,
    pub repeats: i64,
    pub tasks: Vec<Task>,
    pub systems: Vec<System>,
    /// The default one first.
    pub baselines: Vec<Baseline>,
}

/// A suite's counted results.
pub struct Results {
    pub(super) suite: Suite,
    pub(super) pending: usize,
    cells: Vec<HashMap<(usize, Language), Cell>>,
}

impl Results {
    pub fn count(suite: Suite, mut runs: Vec<Run>) -> Self {
        // Cancelling some repeats must not bring back an earlier, better submission; they are simply lacking.
        runs.retain(|run| run.status != Status::Cancelled);
        runs.sort_unstable_by_key(|run| (run.system, run.task, run.language, run.submission, run.repeat));
        let mut cells: Vec<HashMap<_, Cell>> = suite.systems.iter().map(|_| HashMap::new()).collect();
        let graded = |run: &Run| matches!(run.status, Status::Scored | Status::Failed);
        for of_task in runs.chunk_by(|a, b| (a.system, a.task) == (b.system, b.task)) {
            let mut counted: Vec<(Language, Cell)> = Vec::new();
            for of_cell in of_task.chunk_by(|a, b| a.language == b.language) {
                let attempts =
                    || of_cell.chunk_by(|a, b| a.submission == b.submission).filter(|runs| runs.iter().all(graded));
                let Some(latest) = attempts().next_back() else { continue };
                let mut cell = Cell { runs: latest.to_vec(), attempts: attempts().count(), same_code: false };
                let is_shared =
                    |run: &Run| run.failure != Some(FailureKind::NoFile) && latest.iter().any(|own| own.job == run.job);
                for (_, other) in counted.iter_mut().filter(|(_, other)| other.runs.iter().any(is_shared)) {
                    (other.same_code, cell.same_code) = (true, true);
                }
                counted.push((of_cell[0].language, cell));
            }
            cells[of_task[0].system]
                .extend(counted.into_iter().map(|(language, cell)| ((of_task[0].task, language), cell)));
        }
        let mut results = Self { suite, pending: runs.iter().filter(|run| !run.status.is_final()).count(), cells };
        for place in 0..results.suite.baselines.len() {
            if results.suite.baselines[place].origin == Origin::Graded {
                results.suite.baselines[place].scores = results.first_scores(&results.suite.baselines[place].name);
            }
        }
        results.flag_too_good();
        results
    }

    /// As if the other statements did not exist, and the runs that read older revisions were lacking.
    pub(super) fn only_validated(&self) -> Self {
        let mut suite = self.suite.clone();
        suite.tasks.iter_mut().for_each(|task| task.languages.clone_from(&task.validated));
        let counts = |&(&(task, language), cell): &(&(usize, Language), &Cell)| {
            suite.tasks[task].validated.contains(&language) && !cell.runs.iter().any(|run| run.is_outdated)
        };
        let cells =
            self.cells.iter().map(|own| own.iter().filter(counts).map(|(&key, cell)| (key, cell.clone())).collect());
        Self { cells: cells.collect(), pending: self.pending, suite }
    }

    fn first_scores(&self, system: &str) -> Vec<Option<f64>> {
        let system = self.system_named(system);
        let score = |(index, task): (usize, &Task)| {
            task.languages.iter().find_map(|&language| self.cell(system?, index, language)?.runs[0].score)
        };
        self.suite.tasks.iter().enumerate().map(score).collect()
    }

    fn flag_too_good(&mut self) {
        let references = self.first_scores(Reference::BASELINE.name());
        for run in self.cells.iter_mut().flat_map(HashMap::values_mut).flat_map(|cell| &mut cell.runs) {
            let is_too_good = |(score, reference)| self.suite.tasks[run.task].is_too_good(score, reference);
            if run.doubt == Doubt::None && run.score.zip(references[run.task]).is_some_and(is_too_good) {
                run.doubt = Doubt::Flagged;
            }
        }
    }

    pub(super) fn system_named(&self, name: &str) -> Option<usize> {
        self.suite.systems.iter().position(|system| system.name.to_lowercase() == name.trim().to_lowercase())
    }

    pub(super) fn cell(&self, system: usize, task: usize, language: Language) -> Option<&Cell> {
        self.cells[system].get(&(task, language))
    }
}
