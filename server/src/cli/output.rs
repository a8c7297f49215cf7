//! Results go to standard output, as text or JSON; progress goes to standard error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use api::ml2b::{Analysis, Baseline, Board, Imported};
use api::{Finding, FindingKind, Outcome, Submission};
use app::Sheet;
use comfy_table::{Table, presets};
use indicatif::{ProgressBar, ProgressFinish};

pub struct Output {
    json: bool,
    spinner: ProgressBar,
    pub report: engine::Report,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let (shown, last) = (spinner.clone(), Mutex::new(String::new()));
        let report = Arc::new(move |step: &str| {
            let repeated =
                std::mem::replace(&mut *last.lock().unwrap_or_else(PoisonError::into_inner), step.into()) == step;
            if std::io::stderr().is_terminal() {
                if shown.is_finished() {
                    shown.reset();
                }
                shown.set_message(step.to_owned());
                shown.enable_steady_tick(Duration::from_millis(120));
            } else if !repeated {
                eprintln!("{step}");
            }
        });
        Self { json, spinner, report }
    }

    pub fn end_progress(&self) {
        self.spinner.disable_steady_tick();
        self.spinner.finish_and_clear();
    }

    pub fn print<T: serde::Serialize>(&self, result: &T, text: impl FnOnce(&T) -> String) -> Result<()> {
        // A log or a name from a server is someone else's text, and must not steer the terminal.
        let printable = |char: &char| !char.is_control() || char.is_whitespace();
        let text = if self.json {
            serde_json::to_string_pretty(result)?
        } else {
            text(result).chars().filter(printable).collect()
        };
        self.end_progress();
        write(format!("{}\n", text.trim_end()).as_bytes())
    }
}

pub fn write(bytes: &[u8]) -> Result<()> {
    match std::io::stdout().write_all(bytes) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.end_progress();
    }
}

fn table<const WIDTH: usize>(header: [&str; WIDTH], rows: impl Iterator<Item = [String; WIDTH]>) -> String {
    Table::new().load_preset(presets::NOTHING).set_header(header).add_rows(rows).trim_fmt()
}

pub fn findings(findings: &[Finding]) -> String {
    let describe = |finding: &Finding| {
        let place = finding.line.map_or(String::new(), |line| format!("line {line}: "));
        let path: String = finding.path.iter().map(|step| format!("    line {}: {}\n", step.line, step.note)).collect();
        format!("{place}{}: {}\n{path}", finding.kind, finding.message)
    };
    findings.iter().map(describe).collect()
}

pub fn baselines(baselines: &[Baseline]) -> String {
    let row = |own: &Baseline| {
        [
            own.name.clone(),
            own.origin.to_string(),
            own.tasks.to_string(),
            if own.is_default { "default" } else { "" }.into(),
        ]
    };
    table(["baseline", "origin", "tasks with a score", ""], baselines.iter().map(row))
}

pub fn sheet(sheet: &Sheet) -> String {
    let rows = sheet.rows.iter().map(|row| row.iter().map(ToString::to_string));
    let headings = sheet.headings.iter().map(|text| text.trim_start_matches('#'));
    match Table::new().load_preset(presets::NOTHING).set_header(headings).add_rows(rows).trim_fmt() {
        _ if sheet.rows.is_empty() => format!("\n{}\n{}\n", sheet.title, sheet.when_empty),
        table => format!("\n{}\n{}\n{table}\n", sheet.title, sheet.about),
    }
}

pub fn analysis(analysis: &Analysis) -> String {
    let sheets: String = app::ml2b::sheets(analysis).iter().map(sheet).collect();
    format!(
        "{}\nAgainst {}. In brackets: 95% intervals over tasks.\n{}{sheets}",
        analysis.finding.as_deref().unwrap_or_default(),
        analysis.baseline,
        waiting(analysis.pending)
    )
}

pub fn outcome(outcome: &Outcome) -> String {
    let verdict = match (outcome.score, &outcome.failure) {
        (Some(score), _) => format!("scored: {} = {score}", outcome.metric),
        (_, Some(failure)) => {
            let line = failure.line.map_or(String::new(), |line| format!(" on line {line}"));
            format!("{} ({}){line}: {}", outcome.status, failure.kind, failure.message)
        }
        _ => outcome.status.to_string(),
    };
    let refusals: String = outcome.refusals.iter().map(|refusal| format!("refused: {refusal}\n")).collect();
    let too_good = outcome.flags.contains(&FindingKind::TooGood).then(|| format!("too_good: {}\n", app::TOO_GOOD));
    let notes = findings(&outcome.findings) + &too_good.unwrap_or_default();
    format!("{}\n{refusals}{notes}{verdict}", outcome.log.as_deref().unwrap_or_default().trim_end())
        .trim_start_matches('\n')
        .into()
}

pub fn submission(submission: &Submission) -> String {
    let rows = submission.runs.iter().map(|run| {
        let result = run.score.map(app::score).or(run.failure.map(|kind| kind.to_string())).unwrap_or_default();
        let language = format!("{}{}", run.language.code(), if run.same_code { " (same code)" } else { "" });
        [run.id.to_string(), run.task.clone(), language, run.repeat.to_string(), run.status.to_string(), result]
    });
    let ignored: String = submission.ignored.iter().map(|path| format!("left out: {path}\n")).collect();
    let missing = if submission.missing_repeats > 0 {
        format!("{} repeat(s) are missing, and count as failed\n", submission.missing_repeats)
    } else {
        String::new()
    };
    ignored + &missing + &table(["run", "task", "language", "repeat", "state", "result"], rows)
}

pub fn imported(imported: &Imported) -> String {
    let Imported { suite, tasks, new, updated, unchanged, statements, skipped, notes } = imported;
    let remarks = notes.iter().map(|note| ("note", note)).chain(skipped.iter().map(|skip| ("skipped", skip)));
    let remarks: String =
        remarks.map(|(kind, remark)| format!("{kind}: {}: {}\n", remark.subject, remark.message)).collect();
    format!(
        "{remarks}{suite}: {tasks} task(s) ({new} new, {updated} updated, {unchanged} unchanged), {statements} statement(s), {} skipped",
        skipped.len()
    )
}

pub fn board(board: &Board) -> String {
    let figure = |value: Option<f64>, interval: Option<[f64; 2]>, format: fn(f64) -> String| {
        let interval = interval.map_or(String::new(), |[low, high]| format!(" ({}-{})", format(low), format(high)));
        value.map_or("-".into(), format) + &interval
    };
    let rows = board.rows.iter().map(|row| {
        [
            row.rank
                .map_or("-".into(), |rank| format!("{rank}{}", if row.within_noise_of.is_some() { " ≈" } else { "" })),
            row.system.clone(),
            figure(row.aup, row.aup_interval, |aup| format!("{aup:.3}")),
            figure(row.beat_rate, row.beat_rate_interval, app::percent),
            figure(row.pass_rate, row.pass_rate_interval, app::percent),
            figure(row.leak_rate, None, app::percent),
            app::percent(row.coverage),
            format!("{}, {}", row.provenance, row.origin),
        ]
    });
    let table = table(["rank", "system", "AUP", "beat rate", "pass rate", "leak rate", "coverage", "origin"], rows);
    let finding = board.finding.clone().unwrap_or(match board.tasks {
        0 => "No task of this suite matches these filters.".into(),
        _ => format!("Nothing can be ranked until the baseline, {}, has a score.", board.baseline),
    });
    let Board { baseline, tasks, tasks_with_baseline, pending, .. } = board;
    format!(
        "{finding}\n\n{table}\n\nAUP and beat rate are against {baseline}, on {tasks_with_baseline} of {tasks} task(s).\n\
         In brackets: 95% intervals over tasks. ≈: within noise of the row above.\n{}",
        waiting(*pending)
    )
}

fn waiting(runs: usize) -> String {
    match runs {
        0 => String::new(),
        _ => format!("{runs} run(s) are waiting for a server or a worker, so these figures will change.\n"),
    }
}
