//! Grades one file. The sandbox (`runtime/grade.py`) gets code and features and returns predictions; labels stay here.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Context;
use api::{Failure, FailureKind, Mode, Outcome, Status};
use bytes::Bytes;
use futures::{StreamExt, stream};
use sandbox::{Broken, Log, Pool, Sandbox};
use serde::Deserialize;
use serde_json::json;
use stats::{ScoreError, Truth};
use table::Table;
use tracks::ml2b::{columns, files};

use super::catalog::Spec;
use super::prepare::{Preparer, frame_key, truth};
use super::submit::place;
use crate::queue::{Kind, Record, Work};
use crate::runs::LOG_TAIL_BYTES;
use crate::uploads::{self, File};
use crate::worker::unavailable;
use crate::{Engine, Error, Report, Result, blocking};

const CHUNK_BYTES: u64 = 1 << 20;
const MAX_MESSAGE_CHARS: usize = 2000;
/// Lets what `train` printed reach the log before it is sealed.
const LOG_SETTLES: Duration = Duration::from_millis(5);

#[derive(Deserialize)]
#[serde(tag = "message", rename_all = "snake_case")]
enum Message {
    NeedFeatures { mode: Mode },
    Predictions,
    Failed { failure: Failure },
}

/// Why an exchange gave no predictions.
enum Stop {
    Failed(Failure),
    Broken(Broken),
    Platform(Error),
}

impl From<Broken> for Stop {
    fn from(broken: Broken) -> Self {
        Self::Broken(broken)
    }
}

struct Graded {
    score: Option<f64>,
    record: Record,
    log: Vec<u8>,
}

impl Engine {
    /// Grades a file on the spot, and stores nothing.
    pub async fn grade(&self, suite: &str, task: Option<&str>, file: File, report: &Report) -> Result<Outcome> {
        let suite = self.suite_row(suite).await?;
        let (tasks, upload) = (self.stored_tasks(&suite).await?, uploads::unpack(vec![file])?);
        let slots = place(&suite, &tasks, &upload, task, None)?;
        if slots.iter().any(|slot| (slot.task, slot.file) != (slots[0].task, slots[0].file)) {
            return Err(Error::invalid("grade takes one file and one task; use submit for more"));
        }
        let (spec, (kind, file)) = (&tasks[slots[0].task].spec, &upload.files[slots[0].file]);
        let pool = self.sandboxes(report).await?;
        report("Grading");
        let Graded { score, record, log } =
            self.grade_file(pool, spec, *kind, file.bytes.clone(), 1, &OnceLock::new()).await?;
        let log = String::from_utf8_lossy(&log[log.len().saturating_sub(LOG_TAIL_BYTES as usize)..]).into_owned();
        Ok(record.outcome(
            if score.is_some() { Status::Scored } else { Status::Failed },
            score,
            spec.rules.metric,
            Some(log),
        ))
    }

    /// An error is the platform's fault; the submission's is in the record.
    pub(crate) async fn grade_job(
        &self,
        pool: &Pool,
        work: &Work,
        live: &OnceLock<Log>,
    ) -> Result<(Option<f64>, Record)> {
        let (spec, file) = tokio::try_join!(self.spec(work.version), self.blobs.get(&work.file))?;
        let Graded { score, mut record, log } = self.grade_file(pool, &spec, work.kind, file, work.seed, live).await?;
        record.log_bytes = log.len() as u64;
        record.log = Some(self.blobs.put(log.into()).await?);
        Ok((score, record))
    }

    async fn grade_file(
        &self,
        pool: &Pool,
        spec: &Spec,
        kind: Kind,
        file: Bytes,
        seed: i64,
        live: &OnceLock<Log>,
    ) -> Result<Graded> {
        let (metric, rows) = (spec.rules.metric, spec.validation_rows);
        let mut record = Record::default();
        let scored = match (kind, &spec.rules.id_column) {
            (Kind::Predictions, Some(id_column)) => {
                record.mode = Some(Mode::PredictionsFile);
                let (features, truth, id_column) =
                    (self.blobs.get(&spec.features).await?, self.truth(spec).await?, id_column.clone());
                let score = move || {
                    let features = Table::read(&*features).map_err(|error| ScoreError::Truth(error.to_string()))?;
                    let ids = features.column(&id_column).map_err(|error| ScoreError::Truth(error.to_string()))?;
                    files::score_table(
                        metric,
                        ids,
                        &truth,
                        Table::read(&*file).map_err(|error| ScoreError::Predictions(error.to_string()))?,
                    )
                };
                judge(blocking(score).await?)?
            }
            _ => match self.execute(pool, spec, &file, seed, live, &mut record).await? {
                Ok(predictions) => {
                    let truth = self.truth(spec).await?;
                    let score = move || {
                        metric.score(
                            &truth,
                            &columns::decode(&predictions, rows)
                                .map_err(|error| ScoreError::Predictions(error.to_string()))?,
                        )
                    };
                    judge(blocking(score).await?)?
                }
                Err(failure) => Err(failure),
            },
        };
        let score = scored.as_ref().ok().copied();
        record.failure = scored
            .err()
            .map(|failure| Failure { message: failure.message.chars().take(MAX_MESSAGE_CHARS).collect(), ..failure });
        Ok(Graded { score, record, log: live.get().map(Log::bytes).unwrap_or_default() })
    }

    async fn truth(&self, spec: &Spec) -> Result<Truth> {
        truth(&spec.rules, &self.blobs.get(&spec.labels).await?, spec.validation_rows)
    }

    /// The encoded predictions, or the submission's failure.
    async fn execute(
        &self,
        pool: &Pool,
        spec: &Spec,
        code: &[u8],
        seed: i64,
        live: &OnceLock<Log>,
        record: &mut Record,
    ) -> Result<Result<Vec<u8>, Failure>> {
        let frames = [self.frame(pool, &spec.train).await?, self.frame(pool, &spec.features).await?];
        let mut sandbox = pool.take(spec.rules.limits).await.map_err(unavailable)?;
        let (log, started) = (live.get_or_init(|| sandbox.log()), Instant::now());
        let answer = self.converse(&mut sandbox, spec, code, seed, &frames, &mut record.mode).await;
        record.seconds = Some(started.elapsed().as_secs_f64());
        let ended = sandbox.end(matches!(answer, Err(Stop::Broken(Broken::Closed(_))))).await;
        record.runtime = Some(pool.backend.python().describe());
        record.sealed_from = log.sealed_from().map(|offset| offset as u64);
        Ok(match (answer, ended.breach) {
            (Err(Stop::Platform(error)), _) => return Err(error),
            (_, Some(breach)) => Err(breach),
            (Ok(predictions), None) => Ok(predictions),
            (Err(Stop::Failed(failure)), None) => Err(believable(failure, code)),
            (Err(Stop::Broken(broken)), None) => Err(explain(&broken, ended.exit_code)),
        })
    }

    async fn converse(
        &self,
        sandbox: &mut Sandbox,
        spec: &Spec,
        code: &[u8],
        seed: i64,
        [train, features]: &[(String, u64); 2],
        mode: &mut Option<Mode>,
    ) -> Result<Vec<u8>, Stop> {
        sandbox.send(json!({"message": "run", "seed": seed}), code).await?;
        self.send_frame(sandbox, train).await?;
        loop {
            match sandbox.receive(columns::size_cap(spec.validation_rows)).await? {
                (Message::NeedFeatures { mode: asked @ (Mode::MonoPredict | Mode::ModularPredict) }, _)
                    if mode.is_none() =>
                {
                    *mode = Some(asked);
                    if spec.rules.hides_features() {
                        tokio::time::sleep(LOG_SETTLES).await;
                        sandbox.log().seal();
                    }
                    self.send_frame(sandbox, features).await?;
                }
                (Message::Predictions, predictions) if mode.is_some() => return Ok(predictions),
                (Message::Failed { failure }, _) => return Err(Stop::Failed(failure)),
                _ => {
                    return Err(Stop::Failed(Failure::new(
                        FailureKind::Runtime,
                        "the process wrote to the grader's channel",
                    )));
                }
            }
        }
    }

    /// The key and size of a CSV blob's cached DataFrame, which is made again if the runtime has changed.
    async fn frame(&self, pool: &Pool, csv: &str) -> Result<(String, u64)> {
        let key = frame_key(csv);
        let mut size = self.blobs.size(&key).await?;
        if size.is_none() {
            self.cache_frame(&mut Preparer::new(&pool.backend), &self.blobs.get(csv).await?).await?;
            size = self.blobs.size(&key).await?;
        }
        Ok((key, size.context("a task's data does not match its hash")?))
    }

    async fn send_frame(&self, sandbox: &mut Sandbox, (key, size): &(String, u64)) -> Result<(), Stop> {
        sandbox.announce(json!({"message": "frame"}), *size).await?;
        let read = |start| self.blobs.get_range(key, start..(start + CHUNK_BYTES).min(*size));
        let mut chunks = stream::iter((0..*size).step_by(CHUNK_BYTES as usize)).map(read).buffered(2);
        while let Some(chunk) = chunks.next().await {
            sandbox.write(&chunk.map_err(Stop::Platform)?).await?;
        }
        Ok(())
    }
}

fn judge(scored: Result<f64, ScoreError>) -> Result<Result<f64, Failure>> {
    match scored {
        Ok(score) => Ok(Ok(score)),
        Err(ScoreError::Predictions(reason)) => Ok(Err(Failure::new(FailureKind::InvalidPrediction, reason))),
        Err(error @ ScoreError::Truth(_)) => Err(Error::Internal(error.into())),
    }
}

/// A sandbox may not blame the platform, nor pass data off as a line number.
fn believable(failure: Failure, code: &[u8]) -> Failure {
    let lines = code.split(|&byte| byte == b'\n').count();
    let kind = if failure.kind == FailureKind::Platform { FailureKind::Runtime } else { failure.kind };
    Failure { kind, line: failure.line.filter(|&line| line as usize <= lines), ..failure }
}

fn explain(broken: &Broken, exit_code: Option<i32>) -> Failure {
    match (broken, exit_code) {
        (Broken::TooLarge { .. }, _) => Failure::new(FailureKind::InvalidPrediction, broken.to_string()),
        (_, Some(code @ 129..=192)) => {
            Failure::new(FailureKind::Runtime, format!("the process was killed by signal {}", code - 128))
        }
        (_, Some(code)) => Failure::new(
            FailureKind::Runtime,
            format!("the process exited with status {code} before it returned predictions"),
        ),
        (_, None) => Failure::new(FailureKind::Runtime, broken.to_string()),
    }
}

/// Runs `runtime/probe.py` as a submission.
pub(crate) async fn probe(mut sandbox: Sandbox) -> Result<()> {
    const PICKLED_NONE: &[u8] = b"N.";
    let exchange = async {
        sandbox.send(json!({"message": "run", "seed": 1}), include_bytes!("../../../../runtime/probe.py")).await?;
        sandbox.send(json!({"message": "frame"}), PICKLED_NONE).await?;
        sandbox.receive(0).await
    };
    match exchange.await {
        Ok((Message::Failed { failure }, _)) => {
            Err(Error::Unavailable(format!("the probe failed: {}", failure.message)))
        }
        Ok(_) => Ok(()),
        Err(broken) => Err(Error::Unavailable(format!("the probe failed: {broken}"))),
    }
}
