//! Takes jobs from the queue and grades them.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::FutureExt;
use futures::future::join_all;
use sandbox::{Bubblewrap, Log, Pool, Program, Python};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::queue::Job;
use crate::{Config, Engine, Error, Report, Result, blocking, cores};

const POLL: Duration = Duration::from_millis(500);
const HEARTBEAT: Duration = Duration::from_secs(1);
const RETRY_SETUP: Duration = Duration::from_secs(30);
const LIVE_LOG_BYTES: usize = 16 << 10;

pub(crate) async fn install_python(config: &Config, report: &Report) -> Result<Python> {
    let (cache, report) = (config.cache.clone(), report.clone());
    blocking(move || Python::install(&std::path::absolute(cache)?, &report)).await?.map_err(unavailable)
}

pub(crate) fn backend(config: &Config, python: Python) -> Result<Bubblewrap> {
    let threads = (cores() / config.workers).max(1);
    Bubblewrap::new(python, &[config.data.clone(), config.cache.clone()], threads).map_err(unavailable)
}

pub(crate) fn unavailable(error: anyhow::Error) -> Error {
    Error::Unavailable(format!("{error:#}"))
}

impl Engine {
    /// Installs the runtime on first use.
    pub(crate) async fn sandboxes(&self, report: &Report) -> Result<&Pool> {
        let create = || async {
            Ok(Pool::new(backend(&self.config, install_python(&self.config, report).await?)?, self.config.workers))
        };
        self.sandboxes.get_or_try_init(create).await
    }

    /// A server's background work, until `stop`: sets up grading and the starter suite, and grades whatever is queued.
    pub async fn work(&self, starter: bool, report: Report, stop: CancellationToken) {
        let setup = self.setup.clone();
        let report: Report = Arc::new(move |step| {
            setup.send_modify(|status| status.activity = Some(step.into()));
            report(step);
        });
        report("Starting the sandbox");
        let Some(pool) = stop.run_until_cancelled(self.persist(|| self.start_grading(&report))).await else { return };
        let fill = self.persist(|| async { if starter { self.fill_starter(&report).await } else { Ok(()) } });
        let fill = async {
            fill.await;
            self.setup.send_replace(Default::default());
        };
        tokio::join!(stop.run_until_cancelled(fill), self.run_workers(pool, None, &stop));
    }

    async fn start_grading(&self, report: &Report) -> Result<&Pool> {
        let pool = self.sandboxes(report).await?;
        pool.backend.open(Program::Prepare, api::Limits::default()).await.map_err(unavailable)?;
        pool.refill()?;
        Ok(pool)
    }

    /// Tries until it works, and shows the problem meanwhile.
    async fn persist<T, Step: Future<Output = Result<T>>>(&self, step: impl Fn() -> Step) -> T {
        loop {
            let outcome = step().await;
            let problem = outcome.as_ref().err().map(Error::to_string);
            if let Some(problem) = problem.as_ref().filter(|_| self.setup.borrow().problem != problem) {
                tracing::error!("{problem}");
            }
            self.setup.send_modify(|status| {
                (status.activity, status.problem) = (status.activity.take().filter(|_| problem.is_none()), problem)
            });
            match outcome {
                Ok(value) => return value,
                Err(_) => sleep(RETRY_SETUP).await,
            }
        }
    }

    /// Grades one submission's runs, until `stop`. For a data folder that no server is working on.
    pub async fn work_on(&self, submission: i64, report: &Report, stop: &CancellationToken) -> Result<()> {
        self.run_workers(self.sandboxes(report).await?, Some(submission), stop).await;
        Ok(())
    }

    async fn run_workers(&self, pool: &Pool, submission: Option<i64>, stop: &CancellationToken) {
        let worker = |_| async move {
            let mut changes = self.changes.subscribe();
            while !stop.is_cancelled() {
                match self.take_turn(pool, submission, stop).await {
                    Ok(true) => continue,
                    Ok(false) => {}
                    Err(error) => tracing::error!("a worker failed: {error}"),
                }
                stop.run_until_cancelled(timeout(POLL, changes.changed())).await;
            }
        };
        join_all((0..self.config.workers).map(worker)).await;
    }

    /// False if nothing was queued.
    async fn take_turn(&self, pool: &Pool, submission: Option<i64>, stop: &CancellationToken) -> Result<bool> {
        let Some(job) = self.claim(submission).await? else {
            self.reclaim_expired().await?;
            return Ok(false);
        };
        let log = OnceLock::new();
        let grade = self.grade_job(pool, &job.work, &log);
        let graded = tokio::select! {
            graded = AssertUnwindSafe(grade).catch_unwind() => graded.unwrap_or_else(|_| Err(anyhow::anyhow!("grading panicked").into())),
            () = self.keep_lease(&job, &log) => return Ok(true),
            () = stop.cancelled() => return self.release(&job).await.map(|()| false),
        };
        match graded {
            Ok((score, record)) => self.finish(&job, score, &record).await?,
            Err(error) => return self.fault(&job).await.and(Err(error)),
        }
        // Only now, so that the next sandbox's imports do not compete with this run.
        if submission.is_none() {
            pool.refill()?;
        }
        self.reclaim_expired().await?;
        Ok(true)
    }

    /// Returns once the lease is lost.
    async fn keep_lease(&self, job: &Job, log: &OnceLock<Log>) {
        loop {
            sleep(HEARTBEAT).await;
            let tail = log.get().map(|log| log.open_tail(LIVE_LOG_BYTES)).unwrap_or_default();
            if matches!(self.heartbeat(job, &tail).await, Ok(false)) {
                return;
            }
        }
    }
}
