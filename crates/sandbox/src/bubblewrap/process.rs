//! Watches and ends one bubblewrap process.

use std::io::PipeReader;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use api::{Failure, Limits};
use async_trait::async_trait;
use rustix::process::{Pid, PidfdFlags, Signal};
use serde_json::Value;
use tokio::process::Child;
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};

use super::usage;
use crate::backend::Control;
use crate::session::Streams;
use crate::{Ended, Ending, Sandbox};

const SAMPLE_EVERY: Duration = Duration::from_millis(20);
const PIPE_BYTES: usize = 1 << 20;

struct Process {
    child: Mutex<Child>,
    /// A handle rather than a number, which another process could come to have.
    handle: OwnedFd,
    info: PipeReader,
    /// The sandbox's file system, as the host sees it.
    root: OnceLock<PathBuf>,
}

pub(super) fn attach(mut child: Child, info: PipeReader, limits: Limits) -> Result<Sandbox> {
    let (Some(input), Some(output), Some(printed)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        bail!("the sandbox has no pipes")
    };
    // Only for speed, and a user's quota of large pipes may be spent.
    rustix::pipe::fcntl_setpipe_size(&input, PIPE_BYTES).ok();
    let pid = child.id().and_then(|id| Pid::from_raw(id as i32)).context("the sandbox has no process")?;
    let process = Process {
        handle: rustix::process::pidfd_open(pid, PidfdFlags::empty())?,
        child: child.into(),
        info,
        root: OnceLock::new(),
    };
    let streams = Streams { input: Box::pin(input), output: Box::pin(output), printed: Box::pin(printed) };
    Ok(Sandbox::attach(streams, Box::new(process), limits))
}

impl Process {
    async fn sample(&self, limits: Option<Limits>) -> Option<Failure> {
        let (root, limits) = (self.root.get()?.clone(), limits?);
        Some(tokio::task::spawn_blocking(move || usage::breach(&root, limits)).await.ok()??.passed(limits))
    }
}

impl Drop for Process {
    /// The whole group: in its first moments, bubblewrap's inner process would not die with the outer one.
    fn drop(&mut self) {
        if let Some(group) = self.child.get_mut().id().and_then(|id| Pid::from_raw(id as i32)) {
            rustix::process::kill_process_group(group, Signal::KILL).ok();
        }
    }
}

/// Kills each process with an argument that `is_stray`.
pub(super) fn kill_strays(is_stray: impl Fn(&str) -> bool) {
    for process in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        let Some(pid) = process.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?)) else {
            continue;
        };
        if std::fs::read_to_string(process.path().join("cmdline")).is_ok_and(|line| line.split('\0').any(&is_stray)) {
            rustix::process::kill_process(pid, Signal::KILL).ok();
        }
    }
}

#[async_trait]
impl Control for Process {
    async fn arm(&self, _: Limits) -> Result<()> {
        let info = serde_json::Deserializer::from_reader(&self.info).into_iter::<Value>().next().transpose()?;
        let init = info.and_then(|info| info["child-pid"].as_u64()).context("bubblewrap did not name its child")?;
        let root = self.root.get_or_init(|| format!("/proc/{init}/root").into());
        std::fs::read_dir(root.join("proc")).context("the sandbox cannot be watched, so its limits would not hold")?;
        Ok(())
    }

    async fn watch(&self, limits: Limits) -> Failure {
        loop {
            sleep(SAMPLE_EVERY).await;
            if let Some(breach) = self.sample(Some(limits)).await {
                return breach;
            }
        }
    }

    fn kill(&self) {
        rustix::process::pidfd_send_signal(&self.handle, Signal::KILL).ok();
    }

    async fn finish(&self, limits: Option<Limits>, ending: Ending) -> Result<Ended> {
        let (breach, mut child) = (self.sample(limits).await, self.child.lock().await);
        let exited =
            if ending == Ending::Closed { timeout(Duration::from_secs(1), child.wait()).await.ok() } else { None };
        child.kill().await.ok();
        Ok(Ended { breach, exit_code: exited.and_then(|status| status.ok()?.code()), ..Ended::default() })
    }
}
