//! Grades one file: runs it if it is code, and scores the predictions.

use std::io::Read;

use api::{Failure, FailureKind, Mode, Outcome, Status};
use bytes::Bytes;
use sandbox::Log;
use stats::{ScoreError, Truth};
use table::Table;
use tracks::ml2b::{columns, files};

use super::catalog::Spec;
use super::prepare::truth;
use super::submit::place;
use crate::queue::{Kind, Record, Work};
use crate::runs::LOG_TAIL_BYTES;
use crate::uploads::{self, File};
use crate::worker::Bench;
use crate::{Engine, Error, Report, Result, Viewer, blocking};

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
        let (spec, file, mut bytes) = (&tasks[slots[0].task].spec, &mut upload.files[slots[0].file], Vec::new());
        file.content.read_to_end(&mut bytes)?;
        let lease = match spec.rules.conditions.gpu && file.kind == Kind::Code {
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
        let (score, record) = self.grade_file(spec, file.kind, bytes.into(), 1, &bench).await?;
        let log = bench.log.get().map(Log::bytes).unwrap_or_default();
        let log = String::from_utf8_lossy(&log[log.len().saturating_sub(LOG_TAIL_BYTES as usize)..]).into_owned();
        Ok(record.outcome(
            if score.is_some() { Status::Scored } else { Status::Failed },
            score,
            spec.rules.metric,
            Some(log),
        ))
    }

    /// An error is the platform's fault; the submission's is in the record.
    pub(crate) async fn grade_job(&self, work: &Work, bench: &Bench<'_>) -> Result<(Option<f64>, Record)> {
        let (spec, file) = tokio::try_join!(self.spec(work.version), self.blobs.get(&work.file))?;
        let (score, mut record) = self.grade_file(&spec, work.kind, file, work.seed, bench).await?;
        let log = bench.log.get().map(Log::bytes).unwrap_or_default();
        record.log_bytes = log.len() as u64;
        record.log = Some(self.blobs.put(log.into()).await?);
        Ok((score, record))
    }

    async fn grade_file(
        &self,
        spec: &Spec,
        kind: Kind,
        file: Bytes,
        seed: i64,
        bench: &Bench<'_>,
    ) -> Result<(Option<f64>, Record)> {
        let (metric, rows) = (spec.rules.metric, spec.validation_rows);
        let mut record = Record::default();
        let scored = match (kind, spec.rules.id_column.clone()) {
            (Kind::Predictions, Some(id_column)) => {
                record.mode = Some(Mode::PredictionsFile);
                let features = Table::read(&*self.blobs.get(&spec.features).await?).map_err(anyhow::Error::from)?;
                let ids = features.position(&id_column).map_err(anyhow::Error::from)?;
                self.judge(spec, move |truth| {
                    files::score_table(metric, &features.columns[ids], truth, Table::read(&*file).map_err(malformed)?)
                })
                .await?
            }
            _ => match self.execute(spec, &file, seed, bench, &mut record).await? {
                Ok(encoded) => {
                    self.judge(spec, move |truth| {
                        metric.score(truth, &columns::decode(&encoded, rows).map_err(malformed)?)
                    })
                    .await?
                }
                Err(failure) => Err(failure),
            },
        };
        let score = scored.as_ref().ok().copied();
        record.failure = scored
            .err()
            .map(|failure| Failure { message: failure.message.chars().take(MAX_MESSAGE_CHARS).collect(), ..failure });
        Ok((score, record))
    }

    async fn judge(
        &self,
        spec: &Spec,
        score: impl FnOnce(&Truth) -> Result<f64, ScoreError> + Send + 'static,
    ) -> Result<Result<f64, Failure>> {
        let truth = truth(&spec.rules, &self.blobs.get(&spec.labels).await?, spec.validation_rows)?;
        match blocking(move || score(&truth)).await? {
            Ok(score) => Ok(Ok(score)),
            Err(ScoreError::Predictions(reason)) => Ok(Err(Failure::new(FailureKind::InvalidPrediction, reason))),
            Err(error @ ScoreError::Truth(_)) => Err(Error::Internal(error.into())),
        }
    }
}

fn malformed(error: impl ToString) -> ScoreError {
    ScoreError::Predictions(error.to_string())
}
