//! Grades one file: checks and runs it if it is code, and scores the predictions.

use std::io::Read;

use api::{Checked, Failure, FailureKind, Finding, FindingKind, Mode, Outcome, Probe, Status};
use bytes::Bytes;
use stats::{ScoreError, Truth};
use table::Table;
use tracks::ml2b::probe::Plan;
use tracks::ml2b::{Rules, columns, failures, files};

use super::exchange::{Attempt, Probed, Script};
use super::spec::{Fold, Spec};
use super::submit::place;
use crate::bench::Bench;
use crate::queue::{Kind, Record, Work, essence};
use crate::runs::LOG_TAIL_BYTES;
use crate::uploads::{self, File};
use crate::{Action, Engine, Error, Report, Result, Viewer, blocking};

const MAX_MESSAGE_CHARS: usize = 2000;

impl Engine {
    /// Grades a file on the spot, and stores nothing.
    pub async fn grade(&self, suite: &str, task: Option<&str>, file: File, report: &Report) -> Result<Outcome> {
        let suite = self.suite_row(suite).await?;
        let tasks = self.stored_tasks(&Viewer::Operator, &suite).await?;
        let mut upload = uploads::unpack(self.upload_of(vec![file]).await?).await?;
        let slots = place(&suite, &tasks, &mut upload, task, Some("all"))?;
        if slots.iter().any(|slot| (slot.task, slot.file) != (slots[0].task, slots[0].file)) {
            return Err(Error::invalid("grade takes one file and one task; use submit for more"));
        }
        let (task, file, mut bytes) = (&tasks[slots[0].task], &mut upload.files[slots[0].file], Vec::new());
        file.content.read_to_end(&mut bytes)?;
        let conditions = &task.spec.rules.conditions;
        let work = Work::new(task.version_id, conditions, file.kind, file.hash.clone(), 1);
        let lease = match work.needs.gpu {
            true => Some(
                self.sandboxes()
                    .await?
                    .lease_gpu()
                    .ok_or(Error::Unavailable("the task takes a GPU, and none is free here".into()))?,
            ),
            false => None,
        };
        report("Grading");
        let bench = Bench::new(lease.as_ref().map(|lease| &lease.gpu), report.clone());
        let (score, record) = self.grade_file(&task.spec, &work, bytes.into(), &bench).await?;
        let (status, log) =
            (if score.is_some() { Status::Scored } else { Status::Failed }, bench.log_tail(LOG_TAIL_BYTES as usize));
        let mut outcome = record.outcome(status, score, task.spec.rules.metric, Some(log));
        self.flag_if_too_good(task.version_id, &mut outcome).await?;
        Ok(outcome)
    }

    /// Checks code without running it: against one task, or else as any solution or script.
    pub async fn check(&self, viewer: &Viewer, task: Option<(&str, &str)>, code: Bytes) -> Result<Checked> {
        viewer.require(Action::Participate)?;
        let contract = match task {
            Some((suite, task)) => Some(self.task(viewer, suite, task, None).await?.contract),
            None => None,
        };
        Ok(Checked { findings: blocking(move || pycheck::check(&code, contract.as_ref())).await? })
    }

    /// An error is the platform's fault; the submission's is in the record.
    pub(crate) async fn grade_job(&self, work: &Work, bench: &Bench<'_>) -> Result<(Option<f64>, Record)> {
        let (spec, file) = tokio::try_join!(self.spec(work.version), self.blobs.get(&work.file))?;
        let (score, mut record) = self.grade_file(&spec, work, file, bench).await?;
        let log = bench.whole_log();
        record.log_bytes = log.len() as u64;
        record.log = Some(self.blobs.put(log.into()).await?);
        Ok((score, record))
    }

    async fn grade_file(
        &self,
        spec: &Spec,
        work: &Work,
        file: Bytes,
        bench: &Bench<'_>,
    ) -> Result<(Option<f64>, Record)> {
        let (rules, mut record) = (&spec.rules, Record::default());
        let scored = match (work.kind, &rules.id_column) {
            (Kind::Predictions, Some(id_column)) => {
                record.mode = Some(Mode::PredictionsFile);
                let (fold, metric) = (&spec.folds[0], rules.metric);
                let features =
                    Table::read(&*self.blobs.get(fold.features.tables()[0]).await?).map_err(anyhow::Error::from)?;
                let ids = features.position(id_column).map_err(anyhow::Error::from)?;
                let score = move |truth: &Truth| {
                    files::score_table(metric, &features.columns[ids], truth, Table::read(&*file).map_err(malformed)?)
                };
                self.judge(rules, fold, score).await?
            }
            _ if file.trim_ascii().is_empty() => Err(Failure::new(FailureKind::NoFile, "there is no code to run")),
            _ => self.grade_code(spec, work, file, bench, &mut record).await?,
        };
        let score = scored.as_ref().ok().copied();
        record.failure = scored
            .err()
            .map(|failure| Failure { message: failure.message.chars().take(MAX_MESSAGE_CHARS).collect(), ..failure });
        Ok((score, record))
    }

    /// The mean score over the folds. Whatever the checks find, the sandbox decides.
    async fn grade_code(
        &self,
        spec: &Spec,
        work: &Work,
        code: Bytes,
        bench: &Bench<'_>,
        record: &mut Record,
    ) -> Result<Result<f64, Failure>> {
        let environment = self.environment(&work.runtime, &bench.report).await?;
        let (environment, rules) = (bench.environment.get_or_init(|| environment), &spec.rules);
        let (contract, source) = (spec.contract(Some(&environment.contents)), code.clone());
        (record.findings, record.essence) =
            blocking(move || (pycheck::check(&source, Some(&contract)), Some(essence(&source)))).await?;
        let mut scores = Vec::new();
        for fold in &spec.folds {
            let probe = fold.probe.as_ref().filter(|_| scores.is_empty());
            match self
                .grade_fold(Script { environment, rules, fold, code: &code, seed: work.seed, probe }, bench, record)
                .await?
            {
                Ok(score) => scores.push(score),
                Err(failure) => {
                    let is_new = |kind: &FindingKind| record.findings.iter().all(|finding| finding.kind != *kind);
                    // What a sandbox says after hidden data has reached it is not for the owner.
                    let seen = failure.kind.finding().filter(is_new).filter(|_| record.sealed_from.is_none());
                    record
                        .findings
                        .extend(seen.map(|kind| Finding::new(kind, failure.line, format!("{:.500}", failure.message))));
                    return Ok(Err(failures::classify(failure, &record.findings)));
                }
            }
        }
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        record.fold_scores = if scores.len() > 1 { scores } else { Vec::new() };
        Ok(Ok(mean))
    }

    async fn grade_fold(
        &self,
        script: Script<'_>,
        bench: &Bench<'_>,
        record: &mut Record,
    ) -> Result<Result<f64, Failure>> {
        let mut attempt = self.execute(&script, bench, record).await?;
        let rows = script.fold.validation_rows;
        let is_misshapen = |encoded| {
            columns::decode(encoded, rows).is_ok_and(|all| all.columns.iter().any(|column| column.rows() != rows))
        };
        // The passes take time and memory, and may leave something behind, such as a cache in a file.
        let probe_may_be_at_fault = match (&attempt.probed, &attempt.answer) {
            (Probed::NotBegun, _) => false,
            (Probed::Answered(passes), Err(failure)) => !passes.is_empty() || failure.phase.is_none(),
            (Probed::Answered(_), Ok(encoded)) => is_misshapen(encoded),
            (Probed::Begun, _) => true,
        };
        if probe_may_be_at_fault {
            (*bench.logs(), record.seconds, record.probe) = (Vec::new(), None, Some(Probe::Inconclusive));
            attempt = self.execute(&Script { probe: None, ..script }, bench, record).await?;
        }
        let (encoded, probed) = match attempt {
            Attempt { answer: Ok(encoded), probed } => (encoded, probed),
            Attempt { answer: Err(failure), .. } => return Ok(Err(failure)),
        };
        let (metric, plan) = (script.rules.metric, script.probe.cloned());
        let score = move |truth: &Truth| {
            let predictions = columns::decode(&encoded, rows).map_err(malformed)?;
            Ok((metric.score(truth, &predictions)?, plan.and_then(|plan| verdict(&plan, probed, &predictions))))
        };
        Ok(self.judge(script.rules, script.fold, score).await?.map(|(score, probe)| {
            record.probe = record.probe.or(probe);
            let message = "the probe predicted the same rows among different others, and their answers changed";
            record.findings.extend(
                (probe == Some(Probe::Dependent)).then(|| Finding::new(FindingKind::RowDependence, None, message)),
            );
            score
        }))
    }

    async fn judge<T: Send + 'static>(
        &self,
        rules: &Rules,
        fold: &Fold,
        score: impl FnOnce(&Truth) -> Result<T, ScoreError> + Send + 'static,
    ) -> Result<Result<T, Failure>> {
        let truth = self.truth(rules, fold).await?;
        match blocking(move || score(&truth)).await? {
            Ok(score) => Ok(Ok(score)),
            Err(ScoreError::Predictions(reason)) => Ok(Err(Failure::new(FailureKind::InvalidPrediction, reason))),
            Err(error @ ScoreError::Truth(_)) => Err(Error::Internal(error.into())),
        }
    }
}

fn verdict(plan: &Plan, probed: Probed, whole: &stats::Frame) -> Option<Probe> {
    let Probed::Answered(passes) = probed else { return None };
    let answers: Vec<_> = passes.iter().filter_map(|pass| columns::decode(pass, plan.rows.len()).ok()).collect();
    Some(plan.judge(&answers, whole))
}

fn malformed(error: impl ToString) -> ScoreError {
    ScoreError::Predictions(error.to_string())
}
