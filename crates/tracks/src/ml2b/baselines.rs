//! A run's error against a baseline's, and files of baseline scores.

use api::Labels;
use table::Table;

use super::cells::Task;
use super::competitions::id_of;

/// A tenth of the reference's error is rare among honest solutions, and easy with the answers.
const TOO_GOOD_RATIO: f64 = 0.1;
/// With fewer mistakes than this to remove, a perfect score can be luck.
const MIN_MISTAKES: f64 = 10.0;
/// On images, any pretrained network is far ahead of the reference.
const MAX_IMAGE_ERROR: f64 = 0.005;

fn error(score: f64, higher_is_better: bool) -> f64 {
    if higher_is_better { (1.0 - score).max(0.0) } else { score }
}

/// A run's error over the baseline's; infinite for a failure.
pub fn error_ratio(score: Option<f64>, baseline: f64, higher_is_better: bool) -> f64 {
    match (score.map(|score| error(score, higher_is_better)), error(baseline, higher_is_better)) {
        (Some(own), baseline) if own == baseline => 1.0,
        (Some(own), baseline) => own / baseline,
        (None, _) => f64::INFINITY,
    }
}

impl Task {
    /// Given the reference baseline's score.
    pub fn is_too_good(&self, score: f64, reference: f64) -> bool {
        let higher_is_better = self.metric.higher_is_better();
        let is_telling = !higher_is_better || error(reference, true) * self.validation_rows as f64 >= MIN_MISTAKES;
        let is_within_reach = self.features.is_none() && error(score, higher_is_better) > MAX_IMAGE_ERROR;
        self.labels == Labels::Public
            && is_telling
            && !is_within_reach
            && error_ratio(Some(score), reference, higher_is_better) < TOO_GOOD_RATIO
    }
}

/// Each row's task, as a place in `tasks`, and its score. A blank score is passed over.
pub fn read_scores(csv: &[u8], tasks: &[Task]) -> Result<Vec<(usize, f64)>, String> {
    let table = Table::read(csv).map_err(|error| error.to_string())?;
    let column = |names: [&str; 3]| {
        let found = names.iter().find_map(|name| table.column(name).ok());
        found.map_or_else(|| table.column(names[0]), Ok).map_err(|error| error.to_string())
    };
    let (names, scores) =
        (column(["task", "competition", "comp_name"])?, column(["score", "baseline_score", "baseline"])?);
    let filled: Vec<usize> = (0..table.rows()).filter(|&row| !scores.cell(row).trim().is_empty()).collect();
    let (names, scores) = (names.select(&filled), scores.select(&filled));
    let values = scores.numbers().map_err(|error| format!("{:.100}: {error}", names.cell(error.row())))?;
    let mut read: Vec<(usize, f64)> = Vec::new();
    for (name, score) in names.cells().map(str::trim).zip(values) {
        let task = tasks.iter().position(|task| {
            [name, id_of(&name.to_lowercase())].iter().any(|name| task.name.eq_ignore_ascii_case(name))
        });
        let task = task.ok_or_else(|| format!("the suite has no task {name:.100?}"))?;
        let (is_possible, range) =
            if tasks[task].metric.higher_is_better() { (score <= 1.0, "above 1") } else { (score >= 0.0, "below 0") };
        if !is_possible || !score.is_finite() {
            return Err(format!(
                "{name}: {score} is not a possible {}, which is never {range}",
                tasks[task].metric.title()
            ));
        } else if read.iter().any(|(earlier, _)| *earlier == task) {
            return Err(format!("{name} has two scores"));
        }
        read.push((task, score));
    }
    if read.is_empty() { Err("the file has no scores".into()) } else { Ok(read) }
}
