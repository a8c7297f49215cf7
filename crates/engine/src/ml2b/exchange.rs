//! The conversation with `runtime/grade.py`: code and features go in, predictions come out, and labels stay here.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use api::{Failure, FailureKind, Mode};
use futures::{StreamExt, stream};
use sandbox::{Broken, Ending, Environment, Needs, Program, Sandbox};
use serde::Deserialize;
use serde_json::json;
use tracks::ml2b::columns;

use super::catalog::Spec;
use super::prepare::{Preparer, frame_key};
use crate::queue::Record;
use crate::worker::Bench;
use crate::{Engine, Error, Result};

const CHUNK_BYTES: u64 = 1 << 20;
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

/// A cached DataFrame.
struct Frame {
    key: String,
    size: u64,
}

struct Script<'a> {
    spec: &'a Spec,
    code: &'a [u8],
    seed: i64,
    train: Frame,
    features: Frame,
}

impl Engine {
    /// The encoded predictions, or the submission's failure.
    pub(super) async fn execute(
        &self,
        spec: &Spec,
        code: &[u8],
        seed: i64,
        bench: &Bench<'_>,
        record: &mut Record,
    ) -> Result<Result<Vec<u8>, Failure>> {
        let (sandboxes, conditions) = (self.sandboxes().await?, &spec.rules.conditions);
        let environment = self.environment(&conditions.runtime, &bench.report).await?;
        let environment = bench.environment.get_or_init(|| environment);
        let script = Script {
            spec,
            code,
            seed,
            train: self.frame(environment, &spec.train).await?,
            features: self.frame(environment, &spec.features).await?,
        };
        let hosts =
            conditions.network.iter().map(|host| host.parse()).collect::<Result<_, _>>().map_err(Error::Invalid)?;
        let needs = Needs { limits: conditions.limits, gpu: bench.gpu, hosts };
        let mut sandbox = sandboxes.take(environment, Program::Grade, &needs).await.map_err(Error::unavailable)?;
        let (log, started) = (bench.log.get_or_init(|| sandbox.log()), Instant::now());
        let answer = self.converse(&mut sandbox, &script, &mut record.mode).await;
        record.seconds = Some(started.elapsed().as_secs_f64());
        let ending = match answer {
            Ok(_) => Ending::Answered,
            Err(Stop::Broken(Broken::Closed(_))) => Ending::Closed,
            Err(_) => Ending::Failed,
        };
        let ended = sandbox.end(ending).await?;
        (record.runtime, record.sandbox) = (Some(environment.runtime.clone()), Some(sandboxes.kind.to_string()));
        (record.gpu, record.refusals) = (bench.gpu.map(|gpu| gpu.name.clone()), ended.refusals);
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
        script: &Script<'_>,
        mode: &mut Option<Mode>,
    ) -> Result<Vec<u8>, Stop> {
        sandbox.send(json!({"message": "run", "seed": script.seed}), script.code).await?;
        self.send_frame(sandbox, &script.train).await?;
        loop {
            match sandbox.receive(columns::size_cap(script.spec.validation_rows)).await? {
                (Message::NeedFeatures { mode: asked @ (Mode::MonoPredict | Mode::ModularPredict) }, _)
                    if mode.is_none() =>
                {
                    *mode = Some(asked);
                    if script.spec.rules.hides_features() {
                        tokio::time::sleep(LOG_SETTLES).await;
                        sandbox.log().seal();
                    }
                    self.send_frame(sandbox, &script.features).await?;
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

    /// The DataFrame of a CSV blob, which is made the first time that a runtime needs it.
    async fn frame(&self, environment: &Arc<Environment>, csv: &str) -> Result<Frame> {
        let key = frame_key(environment, csv);
        let mut size = self.blobs.size(&key).await?;
        if size.is_none() {
            self.cache_frame(
                &mut Preparer::new(self.sandboxes().await?, environment.clone()),
                &self.blobs.get(csv).await?,
            )
            .await?;
            size = self.blobs.size(&key).await?;
        }
        Ok(Frame { key, size: size.context("a task's data does not match its hash")? })
    }

    async fn send_frame(&self, sandbox: &mut Sandbox, Frame { key, size }: &Frame) -> Result<(), Stop> {
        sandbox.announce(json!({"message": "frame"}), *size).await?;
        let read = |start| self.blobs.get_range(key, start..(start + CHUNK_BYTES).min(*size));
        let mut chunks = stream::iter((0..*size).step_by(CHUNK_BYTES as usize)).map(read).buffered(2);
        while let Some(chunk) = chunks.next().await {
            sandbox.write(&chunk.map_err(Stop::Platform)?).await?;
        }
        Ok(())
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
