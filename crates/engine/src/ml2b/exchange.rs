//! The conversation with `runtime/grade.py`: code and features go in, predictions come out, and labels stay here.

use std::sync::Arc;
use std::time::{Duration, Instant};

use api::ml2b::Conditions;
use api::{Failure, FailureKind, Mode};
use futures::{StreamExt, stream};
use sandbox::{Broken, Ending, Environment, Needs, Program, Sandbox};
use serde::Deserialize;
use serde_json::{Value, json};
use tracks::ml2b::probe::Plan;
use tracks::ml2b::{Rules, columns};

use super::frames::{Frame, Parcel};
use super::spec::Fold;
use crate::bench::Bench;
use crate::queue::Record;
use crate::{Engine, Error, Result};

const CHUNK_BYTES: u64 = 1 << 20;
/// Lets what `train` printed reach the log before it is sealed.
const LOG_SETTLES: Duration = Duration::from_millis(5);

#[derive(Deserialize)]
#[serde(tag = "message", rename_all = "snake_case")]
pub(super) enum Message {
    NeedFeatures { mode: Mode },
    Probed { sizes: Vec<usize> },
    Predictions,
    Failed { failure: Failure },
}

/// Why an exchange gave no predictions.
pub(super) enum Stop {
    Failed(Failure),
    Broken(Broken),
    Platform(Error),
}

impl From<Broken> for Stop {
    fn from(broken: Broken) -> Self {
        Self::Broken(broken)
    }
}

/// One solution on one fold.
pub(super) struct Script<'a> {
    pub environment: &'a Arc<Environment>,
    pub rules: &'a Rules,
    pub fold: &'a Fold,
    pub code: &'a [u8],
    pub seed: i64,
    pub probe: Option<&'a Plan>,
}

/// How far the probe came.
#[derive(Default)]
pub(super) enum Probed {
    #[default]
    NotBegun,
    Begun,
    /// The encoded predictions of each pass.
    Answered(Vec<Vec<u8>>),
}

pub(super) struct Attempt {
    /// The encoded predictions, or the submission's failure.
    pub answer: Result<Vec<u8>, Failure>,
    pub probed: Probed,
}

impl Engine {
    /// In a fresh sandbox.
    pub(super) async fn execute(&self, script: &Script<'_>, bench: &Bench<'_>, record: &mut Record) -> Result<Attempt> {
        let (train, features, subset) = script.fold.loadings(script.rules);
        let frames = [self.frame(script.environment, train).await?, self.frame(script.environment, features).await?];
        let subset = match subset.zip(script.probe) {
            Some((subset, plan)) => Some((self.frame(script.environment, subset).await?.pickle, plan)),
            None => None,
        };
        let mut sandbox = self.open_sandbox(script.environment, &script.rules.conditions, bench).await?;
        if script.rules.hides_training() {
            sandbox.log().seal();
        }
        let (started, mut mode, mut probed) = (Instant::now(), None, Probed::NotBegun);
        let answer = self.converse(&mut sandbox, script, frames, subset, (&mut mode, &mut probed)).await;
        (record.mode, record.seconds) = (mode, Some(record.seconds.unwrap_or(0.0) + started.elapsed().as_secs_f64()));
        record.runtime = Some(script.environment.contents.runtime.clone());
        (record.sandbox, record.gpu) =
            (Some(self.sandboxes().await?.kind.to_string()), bench.gpu.map(|gpu| gpu.name.clone()));
        let answer = close_sandbox(sandbox, answer, script.code, &mut record.refusals).await?;
        record.sealed_from = bench.logs()[0].sealed_from().map(|offset| offset as u64);
        Ok(Attempt { answer, probed })
    }

    pub(super) async fn open_sandbox(
        &self,
        environment: &Environment,
        conditions: &Conditions,
        bench: &Bench<'_>,
    ) -> Result<Sandbox> {
        let hosts =
            conditions.network.iter().map(|host| host.parse()).collect::<Result<_, _>>().map_err(Error::Invalid)?;
        let needs = Needs { limits: conditions.limits, gpu: bench.gpu, hosts };
        let sandbox =
            self.sandboxes().await?.take(environment, Program::Grade, &needs).await.map_err(Error::unavailable)?;
        bench.logs().push(sandbox.log());
        Ok(sandbox)
    }

    async fn converse(
        &self,
        sandbox: &mut Sandbox,
        script: &Script<'_>,
        [train, features]: [Frame; 2],
        subset: Option<(Parcel, &Plan)>,
        (mode, probed): (&mut Option<Mode>, &mut Probed),
    ) -> Result<Vec<u8>, Stop> {
        sandbox
            .send(json!({"message": "run", "seed": script.seed, "keys": script.rules.loader.keys()}), script.code)
            .await?;
        self.send_frame(sandbox, &train).await?;
        loop {
            match (sandbox.receive(columns::size_cap(script.fold.validation_rows)).await?, &probed) {
                ((Message::NeedFeatures { mode: asked @ (Mode::MonoPredict | Mode::ModularPredict) }, _), _)
                    if mode.is_none() =>
                {
                    *mode = Some(asked);
                    if script.rules.hides_features() {
                        tokio::time::sleep(LOG_SETTLES).await;
                        sandbox.log().seal();
                    }
                    let Some((subset, plan)) = subset.as_ref().filter(|_| asked == Mode::ModularPredict) else {
                        self.send_frame(sandbox, &features).await?;
                        continue;
                    };
                    *probed = Probed::Begun;
                    self.send(sandbox, json!({"message": "images"}), features.images.as_ref()).await?;
                    self.send(sandbox, json!({"message": "frame", "passes": plan.passes()}), Some(subset)).await?;
                }
                ((Message::Probed { sizes }, answers), Probed::Begun) => {
                    let mut rest = &answers[..];
                    let passes = sizes.iter().take(16).map_while(|&size| rest.split_off(..size).map(<[u8]>::to_vec));
                    *probed = Probed::Answered(passes.collect());
                    self.send(sandbox, json!({"message": "frame"}), Some(&features.pickle)).await?;
                }
                ((Message::Predictions, predictions), Probed::NotBegun | Probed::Answered(_)) if mode.is_some() => {
                    return Ok(predictions);
                }
                ((Message::Failed { failure }, _), _) => return Err(Stop::Failed(failure)),
                _ => {
                    return Err(Stop::Failed(Failure::new(
                        FailureKind::Runtime,
                        "the process wrote to the grader's channel",
                    )));
                }
            }
        }
    }

    pub(super) async fn send_frame(&self, sandbox: &mut Sandbox, frame: &Frame) -> Result<(), Stop> {
        self.send(sandbox, json!({"message": "images"}), frame.images.as_ref()).await?;
        self.send(sandbox, json!({"message": "frame"}), Some(&frame.pickle)).await
    }

    async fn send(&self, sandbox: &mut Sandbox, header: Value, parcel: Option<&Parcel>) -> Result<(), Stop> {
        let Some(Parcel { key, size }) = parcel else { return Ok(()) };
        sandbox.announce(header, *size).await?;
        let read = |start| self.blobs.get_range(key, start..(start + CHUNK_BYTES).min(*size));
        let mut chunks = stream::iter((0..*size).step_by(CHUNK_BYTES as usize)).map(read).buffered(2);
        while let Some(chunk) = chunks.next().await {
            sandbox.write(&chunk.map_err(Stop::Platform)?).await?;
        }
        Ok(())
    }
}

/// The answer, or the submission's failure: a limit that it passed, or else what it or its end says.
pub(super) async fn close_sandbox<T>(
    sandbox: Sandbox,
    answer: Result<T, Stop>,
    code: &[u8],
    refusals: &mut Vec<String>,
) -> Result<Result<T, Failure>> {
    let ending = match answer {
        Ok(_) => Ending::Answered,
        Err(Stop::Broken(Broken::Closed(_))) => Ending::Closed,
        Err(_) => Ending::Failed,
    };
    let ended = sandbox.end(ending).await?;
    refusals.extend(ended.refusals);
    Ok(match (answer, ended.breach) {
        (Err(Stop::Platform(error)), _) => return Err(error),
        (_, Some(breach)) => Err(breach),
        (Ok(answer), None) => Ok(answer),
        (Err(Stop::Failed(failure)), None) => Err(believable(failure, code)),
        (Err(Stop::Broken(broken)), None) => Err(explain(&broken, ended.exit_code)),
    })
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
        sandbox
            .send(
                json!({"message": "run", "seed": 1, "keys": [[], []]}),
                include_bytes!("../../../../runtime/probe.py"),
            )
            .await?;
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
