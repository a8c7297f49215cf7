//! Reads leaks off the record of what was fitted and evaluated on which rows.

use std::rc::Rc;

use api::{Finding, FindingKind, Step};
use ruff_text_size::TextSize;

use crate::flow::data::{Learns, Statistic};
use crate::flow::rows::{FIRST, How, Part, VALIDATION};
use crate::flow::values::Fit;
use crate::flow::{Evaluation, Trace};
use crate::source::Source;

const MAX_STEPS: usize = 8;
/// Each is compared with all the others. Later ones are the final ones.
const MAX_EVALUATIONS: usize = 256;

struct Reporter<'a> {
    trace: &'a Trace<'a>,
    source: &'a Source<'a>,
}

impl Reporter<'_> {
    /// A finding on the first of `ending`, whose path follows `rows` and then goes through `ending`.
    fn finding(&self, kind: FindingKind, message: String, rows: &Part, ending: &[(TextSize, &str)]) -> Finding {
        let steps = &self.trace.steps;
        let mut way: Vec<_> = std::iter::successors(Some(&steps[rows.trail]), |step| Some(&steps[step.previous?]))
            .map(|step| (step.at, step.note.as_str()))
            .collect();
        way.reverse();
        way.drain(1..way.len().saturating_sub(MAX_STEPS - 1).max(1));
        let step = |&(at, note): &(TextSize, &str)| Step { line: self.source.line(at), note: note.into() };
        Finding {
            path: way.iter().chain(ending).map(step).collect(),
            ..self.source.finding(kind, ending[0].0, message)
        }
    }

    fn preprocessing(&self, statistic: &Statistic, rows: &Part, used_at: TextSize) -> Finding {
        let what = &statistic.what;
        let message = format!(
            "`{what}` is computed over evaluation rows and feeds the model; compute it on the training rows alone"
        );
        let ending =
            [(statistic.at, &*format!("`{what}` runs across them")), (used_at, "the result reaches the predictions")];
        self.finding(FindingKind::PreprocessingLeak, message, rows, &ending)
    }

    fn overlap(&self, fit: &Fit, rows: &Part, evaluated_at: TextSize) -> Finding {
        let ending = [(fit.own.at, "the model is fitted on them"), (evaluated_at, "the model is evaluated on them")];
        self.finding(
            FindingKind::OverlapLeak,
            "the model is trained on rows that it is evaluated on".into(),
            rows,
            &ending,
        )
    }
}

/// The part of a statistic's rows that holds some of `held_out`.
fn leaking<'a>(statistic: &'a Statistic, held_out: &[Part]) -> Option<&'a Part> {
    // Listing the categories of all rows tells nothing of any. Listing those of held-out rows alone changes the codes.
    let is_held_out = |part: &Part| held_out.iter().any(|held_out| part.is_within(held_out));
    let matters = statistic.learns == Learns::Statistics || statistic.rows.iter().all(is_held_out);
    statistic.rows.iter().find(|part| matters && held_out.iter().any(|held_out| part.meets(held_out)))
}

fn fitted<'a>(trace: &'a Trace) -> Vec<(&'a Evaluation, &'a Fit)> {
    let all = trace.evaluations.iter().filter(|evaluation| !evaluation.input.rows.is_empty());
    let mut all: Vec<_> = all.filter_map(|evaluation| Some((evaluation, &**evaluation.fit.as_ref()?))).collect();
    all.drain(..all.len().saturating_sub(MAX_EVALUATIONS));
    all
}

fn validation_parts(rows: &[Part]) -> Vec<Part> {
    rows.iter().filter(|part| part.source == VALIDATION).cloned().collect()
}

/// Only the validation rows are evaluation data: what a solution does within its training rows is its own affair.
pub fn in_contract(trace: &Trace, source: &Source) -> Vec<Finding> {
    let (reporter, mut findings) = (Reporter { trace, source }, Vec::new());
    let mut examine = |statistics: &[Rc<Statistic>], held_out: &[Part], at| {
        let leaks = statistics.iter().filter_map(|statistic| Some((statistic, leaking(statistic, held_out)?)));
        findings.extend(leaks.map(|(statistic, rows)| reporter.preprocessing(statistic, rows, at)));
    };
    let evaluations = fitted(trace);
    for (evaluation, fit) in &evaluations {
        let held_out = validation_parts(&evaluation.input.rows);
        examine(&[&evaluation.input.statistics[..], &fit.earlier].concat(), &held_out, evaluation.at);
    }
    if let Some((answer, at)) = &trace.answer {
        let mut held_out = validation_parts(&answer.rows);
        held_out.extend(held_out.is_empty().then(|| Part { source: VALIDATION, cuts: Vec::new(), trail: 0 }));
        examine(&answer.statistics, &held_out, *at);
    }
    for (evaluation, fit) in &evaluations {
        let held_out = validation_parts(&evaluation.input.rows);
        let trained = fit.own.rows.iter().find(|part| held_out.iter().any(|held_out| part.meets(held_out)));
        findings.extend(trained.map(|rows| reporter.overlap(fit, rows, evaluation.at)));
    }
    findings
}

/// How an evaluation's rows stand to those that its model was fitted on.
#[derive(PartialEq)]
enum Standing<'a> {
    HeldOut,
    /// The training rows themselves, as when a training score is printed.
    Training,
    Overlapping(&'a Part),
    Copied(&'a Part, TextSize),
}

fn standing<'a>(evaluation: &'a Evaluation, fit: &'a Fit) -> Standing<'a> {
    let (rows, trained) = (&evaluation.input.rows, &fit.own.rows);
    let pairs = || trained.iter().flat_map(|part| rows.iter().map(move |held_out| (part, held_out)));
    let is_training_side =
        |part: &Part| part.cuts.last().is_some_and(|cut| cut.how == How::Random && cut.side == FIRST);
    match pairs().find(|(part, held_out)| part.meets(held_out)) {
        Some(_) if trained.iter().all(|part| rows.iter().any(|own| part.is_within(own))) => Standing::Training,
        Some((_, held_out)) if is_training_side(held_out) => Standing::Training,
        Some((part, _)) => Standing::Overlapping(part),
        None => pairs()
            .find_map(|(part, held_out)| Some(Standing::Copied(held_out, part.shares_copies(held_out)?.at)))
            .unwrap_or(Standing::HeldOut),
    }
}

fn meets(rows: &[Part], held_out: &[Part]) -> bool {
    rows.iter().any(|part| held_out.iter().any(|held_out| part.meets(held_out)))
}

/// A leak inside the training rows does no harm where a scored test lies outside them.
pub fn in_script(trace: &Trace, source: &Source) -> Vec<Finding> {
    let (reporter, mut findings) = (Reporter { trace, source }, Vec::new());
    let all: Vec<_> = fitted(trace).into_iter().map(|(own, fit)| (own, fit, standing(own, fit))).collect();
    let held_out = || all.iter().filter(|(.., standing)| *standing == Standing::HeldOut).map(|(own, ..)| *own);
    let is_tested_outside = |rows: &[Part]| held_out().any(|test| test.is_scored && !meets(rows, &test.input.rows));
    for (evaluation, fit, standing) in all.iter().filter(|(.., standing)| *standing != Standing::Training) {
        let rows = &evaluation.input.rows;
        for statistic in evaluation.input.statistics.iter().chain(&fit.earlier) {
            let is_inner = meets(&statistic.rows, &fit.own.rows) && is_tested_outside(&statistic.rows);
            let leak = leaking(statistic, rows).filter(|_| !is_inner);
            findings.extend(leak.map(|rows| reporter.preprocessing(statistic, rows, evaluation.at)));
        }
        match *standing {
            _ if is_tested_outside(&[&rows[..], &fit.own.rows].concat()) => {}
            Standing::Overlapping(part) if evaluation.is_scored || rows.iter().all(|part| part.cuts.is_empty()) => {
                findings.push(reporter.overlap(fit, part, evaluation.at));
            }
            Standing::Copied(part, at) => {
                let message = "rows are copied or blended before the split, so both sides get them; split first".into();
                let ending = [
                    (at, "they are copied or blended"),
                    (fit.own.at, "the model is fitted on some of the copies"),
                    (evaluation.at, "it is evaluated on others"),
                ];
                findings.push(reporter.finding(FindingKind::OverlapLeak, message, part, &ending));
            }
            _ => {}
        }
    }
    findings.extend(no_independent_test(&all, &reporter));
    findings
}

fn no_independent_test(all: &[(&Evaluation, &Fit, Standing)], reporter: &Reporter) -> Option<Finding> {
    // A choice can only bias the scores that come with it or after it.
    let selected_at = |place: usize| {
        let mut earlier = all[..=place].iter().rev().map(|(own, ..)| own);
        earlier.find_map(|own| own.selects_at.filter(|_| meets(&own.input.rows, &all[place].0.input.rows)))
    };
    // An overlap is a finding of its own.
    if (0..all.len()).any(|place| all[place].2 != Standing::Training && selected_at(place).is_none()) {
        return None;
    }
    let place = all.iter().rposition(|(own, ..)| own.is_scored)?;
    let (last, fit, _) = all[place];
    let (message, used) = match selected_at(place) {
        Some(at) => ("the rows that choose the model also give its score", (at, "their score chooses the model")),
        None => {
            ("the model is scored only on rows that it was trained on", (fit.own.at, "the model is fitted on them"))
        }
    };
    let (message, ending) = (format!("{message}; hold out a test set"), [used, (last.at, "they give the last score")]);
    Some(reporter.finding(FindingKind::NoIndependentTest, message, &last.input.rows[0], &ending))
}
