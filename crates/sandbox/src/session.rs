//! One live sandbox: its messages, its watchdog and its end. A message is a line of JSON, then `size` bytes.

use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail};
use api::{Failure, Limits};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use crate::backend::Control;
use crate::breach::Limit;
use crate::egress::Egress;
use crate::{Ending, Log};

const START_WITHIN: Duration = Duration::from_secs(120);
const LAST_OUTPUT_WITHIN: Duration = Duration::from_secs(5);
const MAX_HEADER_BYTES: u64 = 8 << 20;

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

#[derive(Default)]
pub struct Ended {
    pub breach: Option<Failure>,
    /// Set if the process ended by itself; 128 plus the signal if one killed it.
    pub exit_code: Option<i32>,
    /// Connections that the proxy refused.
    pub refusals: Vec<String>,
}

pub(crate) struct Streams {
    pub input: Pin<Box<dyn AsyncWrite + Send>>,
    pub output: Pin<Box<dyn AsyncRead + Send>>,
    pub printed: Pin<Box<dyn AsyncRead + Send>>,
}

/// Dropping it kills every process inside.
pub struct Sandbox {
    input: Pin<Box<dyn AsyncWrite + Send>>,
    output: BufReader<Pin<Box<dyn AsyncRead + Send>>>,
    log: Log,
    logger: AbortOnDropHandle<()>,
    guard: Arc<Guard>,
    watchdog: Option<(Limits, AbortOnDropHandle<()>)>,
    egress: Option<Egress>,
}

/// Its control kills the sandbox when it is dropped.
struct Guard {
    control: Box<dyn Control>,
    breach: OnceLock<Failure>,
    stopped: CancellationToken,
}

impl Guard {
    fn stop(&self, breach: Failure) {
        self.breach.get_or_init(|| breach);
        self.control.kill();
        self.stopped.cancel();
    }

    /// So that no exchange can outlast a limit, whatever becomes of the streams.
    async fn unless_stopped<T>(&self, work: impl Future<Output = std::io::Result<T>>) -> std::io::Result<T> {
        self.stopped.run_until_cancelled(work).await.unwrap_or_else(|| Err(std::io::ErrorKind::BrokenPipe.into()))
    }
}

impl Sandbox {
    pub(crate) fn attach(
        Streams { input, output, printed }: Streams,
        control: Box<dyn Control>,
        limits: Limits,
    ) -> Self {
        let guard = Arc::new(Guard { control, breach: OnceLock::new(), stopped: CancellationToken::new() });
        let log = Log::default();
        let (filling, stopper) = (log.clone().fill(printed, limits.log_mib << 20), guard.clone());
        let logger = AbortOnDropHandle::new(tokio::spawn(async move {
            if !filling.await {
                stopper.stop(Limit::Log.passed(limits));
            }
        }));
        Self { input, output: BufReader::new(output), log, logger, guard, watchdog: None, egress: None }
    }

    pub(crate) fn with_egress(self, egress: Option<Egress>) -> Self {
        Self { egress, ..self }
    }

    pub(crate) fn is_alive(&self) -> bool {
        !self.logger.is_finished()
    }

    /// Waits until the program is ready, then starts the clock and the watchdog.
    pub(crate) async fn begin(mut self, limits: Limits) -> Result<Self> {
        if !matches!(timeout(START_WITHIN, self.receive::<Value>(0)).await, Ok(Ok(_))) {
            let log = self.log();
            self.end(Ending::Closed).await?;
            bail!("the sandbox did not start: {}", log.open_tail(1000).trim());
        }
        self.guard.control.arm(limits).await?;
        let guard = self.guard.clone();
        let watchdog = tokio::spawn(async move {
            let watched = timeout(Duration::from_secs(limits.seconds), guard.control.watch(limits)).await;
            guard.stop(watched.unwrap_or_else(|_| Limit::Time.passed(limits)));
        });
        self.watchdog = Some((limits, AbortOnDropHandle::new(watchdog)));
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
        Ok(self.guard.unless_stopped(async { self.input.write_all(bytes).await.and(self.input.flush().await) }).await?)
    }

    /// The next message, whose payload may have up to `cap` bytes.
    pub async fn receive<Header: DeserializeOwned>(&mut self, cap: u64) -> Result<(Header, Vec<u8>), Broken> {
        #[derive(serde::Deserialize)]
        struct Sized {
            size: u64,
        }
        let mut line = Vec::new();
        if self.guard.unless_stopped((&mut self.output).take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)).await? == 0
        {
            return Err(Broken::Closed(std::io::ErrorKind::UnexpectedEof.into()));
        }
        let Sized { size } = serde_json::from_slice(&line)?;
        if size > cap {
            return Err(Broken::TooLarge { size, cap });
        }
        let mut payload = vec![0; size as usize];
        self.guard.unless_stopped(self.output.read_exact(&mut payload)).await?;
        Ok((serde_json::from_slice(&line)?, payload))
    }

    /// Destroys the sandbox and waits for its last output. An error is the platform's fault.
    pub async fn end(self, ending: Ending) -> Result<Ended> {
        let Self { guard, watchdog, logger, egress, mut output, .. } = self;
        let limits = watchdog.map(|(limits, _)| limits);
        // Output that nobody reads would hold up Docker's one stream, and the log with it.
        let _draining =
            AbortOnDropHandle::new(tokio::spawn(
                async move { tokio::io::copy(&mut output, &mut tokio::io::sink()).await },
            ));
        let ended = guard.control.finish(limits, ending).await?;
        timeout(LAST_OUTPUT_WITHIN, logger).await.ok();
        let refusals = egress.as_ref().map(Egress::refusals).unwrap_or_default();
        Ok(Ended { breach: guard.breach.get().cloned().or(ended.breach), refusals, ..ended })
    }
}
