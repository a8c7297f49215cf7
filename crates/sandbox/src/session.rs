//! One live sandbox: its messages, its watchdog and its end. A message is a line of JSON, then `size` bytes.

use std::io::PipeReader;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use api::{Failure, FailureKind, Limits};
use rustix::process::{Pid, PidfdFlags, Signal};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{Instant, sleep, timeout};

use crate::bubblewrap::ADVICE;
use crate::{Log, usage};

const SAMPLE_EVERY: Duration = Duration::from_millis(20);
const START_WITHIN: Duration = Duration::from_secs(120);
const MAX_HEADER_BYTES: u64 = 8 << 20;
const PIPE_BYTES: usize = 1 << 20;

/// The exchange cannot go on. [`Sandbox::end`] tells whether a limit was the cause.
#[derive(Debug, thiserror::Error)]
pub enum Broken {
    #[error("the process ended early")]
    Closed(#[from] std::io::Error),
    #[error("the process wrote to the grader's channel")]
    Garbled(#[from] serde_json::Error),
    #[error("the answer has {size} bytes, over the limit of {cap}")]
    TooLarge { size: u64, cap: u64 },
}

pub struct Ended {
    pub breach: Option<Failure>,
    /// Set if the process ended by itself; 128 plus the signal if one killed it.
    pub exit_code: Option<i32>,
}

/// Dropping it kills every process inside.
pub struct Sandbox {
    child: Child,
    info: PipeReader,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    log: Log,
    logger: JoinHandle<()>,
    guard: Arc<Guard>,
    watched: Option<(PathBuf, Limits)>,
}

struct Guard {
    /// A handle rather than a number, which another process could come to have.
    process: std::os::fd::OwnedFd,
    breach: OnceLock<Failure>,
}

impl Guard {
    fn stop(&self, breach: Failure) {
        self.breach.get_or_init(|| breach);
        rustix::process::pidfd_send_signal(&self.process, Signal::KILL).ok();
    }
}

impl Sandbox {
    pub(crate) fn attach(mut child: Child, info: PipeReader, limits: Limits) -> Result<Self> {
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(input), Some(output), Some(printed)) = pipes else { bail!("the sandbox has no pipes") };
        // Only for speed, and a user's quota of large pipes may be spent.
        rustix::pipe::fcntl_setpipe_size(&input, PIPE_BYTES).ok();
        let pid = child.id().and_then(|id| Pid::from_raw(id as i32)).context("the sandbox has no process")?;
        let guard = Arc::new(Guard {
            process: rustix::process::pidfd_open(pid, PidfdFlags::empty())?,
            breach: OnceLock::new(),
        });
        let log = Log::default();
        let (filling, stopper) = (log.clone().fill(printed, limits.log_mib << 20), guard.clone());
        let logger = tokio::spawn(async move {
            if !filling.await {
                stopper.stop(Failure::new(
                    FailureKind::Log,
                    format!("the run printed more than its limit of {} MiB", limits.log_mib),
                ));
            }
        });
        Ok(Self { child, info, input, output: BufReader::new(output), log, logger, guard, watched: None })
    }

    pub(crate) fn if_alive(mut self) -> Option<Self> {
        matches!(self.child.try_wait(), Ok(None)).then_some(self)
    }

    /// Waits until the program is ready, then starts the clock and the watchdog.
    pub(crate) async fn begin(mut self, limits: Limits) -> Result<Self> {
        if !matches!(timeout(START_WITHIN, self.receive::<Value>(0)).await, Ok(Ok(_))) {
            let log = self.log();
            self.end(false).await;
            bail!("the sandbox did not start: {}. {ADVICE}", log.open_tail(1000).trim());
        }
        let info = serde_json::Deserializer::from_reader(&self.info).into_iter::<Value>().next().transpose()?;
        let init = info.and_then(|info| info["child-pid"].as_u64()).context("bubblewrap did not name its child")?;
        let root = PathBuf::from(format!("/proc/{init}/root"));
        std::fs::read_dir(root.join("proc")).context("the sandbox cannot be watched, so its limits would not hold")?;
        tokio::spawn(watch(Arc::downgrade(&self.guard), root.clone(), limits));
        self.watched = Some((root, limits));
        Ok(self)
    }

    pub fn log(&self) -> Log {
        self.log.clone()
    }

    pub async fn send(&mut self, header: Value, payload: &[u8]) -> Result<(), Broken> {
        self.announce(header, payload.len() as u64).await?;
        self.write(payload).await
    }

    /// Opens a message whose `size` bytes follow through [`Self::write`].
    pub async fn announce(&mut self, mut header: Value, size: u64) -> Result<(), Broken> {
        header["size"] = size.into();
        self.write(format!("{header}\n").as_bytes()).await
    }

    pub async fn write(&mut self, bytes: &[u8]) -> Result<(), Broken> {
        Ok(self.input.write_all(bytes).await?)
    }

    /// The next message, whose payload may have up to `cap` bytes.
    pub async fn receive<Header: DeserializeOwned>(&mut self, cap: u64) -> Result<(Header, Vec<u8>), Broken> {
        #[derive(serde::Deserialize)]
        struct Sized {
            size: u64,
        }
        let mut line = Vec::new();
        if (&mut self.output).take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).await? == 0 {
            return Err(Broken::Closed(std::io::ErrorKind::UnexpectedEof.into()));
        }
        let Sized { size } = serde_json::from_slice(&line)?;
        if size > cap {
            return Err(Broken::TooLarge { size, cap });
        }
        let mut payload = vec![0; size as usize];
        self.output.read_exact(&mut payload).await?;
        Ok((serde_json::from_slice(&line)?, payload))
    }

    /// Kills the sandbox and waits for its last output. If it `closed` its channel, it gets a moment to exit by itself.
    pub async fn end(mut self, closed: bool) -> Ended {
        if let Some((root, limits)) = self.watched.take()
            && let Ok(Some(breach)) = spawn_blocking(move || usage::breach(&root, limits)).await
        {
            self.guard.stop(breach);
        }
        let exited = if closed { timeout(Duration::from_secs(1), self.child.wait()).await.ok() } else { None };
        let exit_code = exited.and_then(|status| status.ok()?.code());
        self.child.kill().await.ok();
        timeout(Duration::from_secs(5), self.logger).await.ok();
        Ended { breach: self.guard.breach.get().cloned(), exit_code }
    }
}

async fn watch(guard: std::sync::Weak<Guard>, root: PathBuf, limits: Limits) {
    let deadline = Instant::now() + Duration::from_secs(limits.seconds);
    loop {
        sleep(SAMPLE_EVERY).await;
        let (Some(guard), root) = (guard.upgrade(), root.clone()) else { return };
        if Instant::now() >= deadline {
            return guard.stop(Failure::new(
                FailureKind::Timeout,
                format!("the run went over its time limit of {} s", limits.seconds),
            ));
        }
        if let Ok(Some(breach)) = spawn_blocking(move || usage::breach(&root, limits)).await {
            return guard.stop(breach);
        }
    }
}
