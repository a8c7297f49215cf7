//! Takes jobs from the queue and grades them.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use api::{DEFAULT_RUNTIME, Equipment, Worker};
use futures::FutureExt;
use futures::future::join_all;
use sandbox::{Environment, Kind, Needs, Program, Sandboxes};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::bench::Bench;
use crate::queue::{Job, Scope};
use crate::{Engine, Error, Report, Result, blobs, blocking};

const POLL: Duration = Duration::from_millis(500);
/// Also how soon a worker learns that its run is cancelled.
const HEARTBEAT: Duration = Duration::from_millis(500);
const ROUNDS: Duration = Duration::from_secs(2);
const AFTER_A_FAULT: Duration = Duration::from_secs(2);
const RETRY_SETUP: Duration = Duration::from_secs(15);
const LIVE_LOG_BYTES: usize = 16 << 10;

fn log_failure(outcome: Result<()>) {
    outcome.unwrap_or_else(|error| tracing::error!("a worker failed: {error}"));
}

impl Engine {
    /// Background work, until `stop`: sets up grading and the starter suite, and grades whatever is queued.
    pub async fn work(&self, starter: bool, report: Report, stop: CancellationToken) {
        let sweep_drafts = async {
            // By then, those of a process that was killed just before this one started are old enough.
            sleep(blobs::ABANDONED_AFTER).await;
            let folder = self.config.data.join("blobs");
            log_failure(blocking(move || blobs::sweep_drafts(&folder)).await);
        };
        let mtm = async {
            if starter {
                log_failure(self.install_mtm_starter().await);
            }
            while self.config.judge.is_some() {
                let mut changes = self.changes.subscribe();
                log_failure(self.mtm_judge_waiting(None, &crate::silent()).await);
                _ = timeout(ROUNDS, changes.changed()).await;
            }
        };
        tokio::join!(
            stop.run_until_cancelled(mtm),
            self.set_up_and_grade(starter, report, &stop),
            self.reclaim(&stop),
            stop.run_until_cancelled(sweep_drafts)
        );
    }

    /// Also in a server with no workers, so that a dead worker's run does not seem to run for ever.
    async fn reclaim(&self, stop: &CancellationToken) {
        while !stop.is_cancelled() {
            log_failure(self.reclaim_expired().await);
            stop.run_until_cancelled(sleep(ROUNDS)).await;
        }
    }

    async fn set_up_and_grade(&self, starter: bool, report: Report, stop: &CancellationToken) {
        if self.config.sandbox.workers == 0 && !starter {
            return;
        }
        let setup = self.setup.clone();
        let report: Report = Arc::new(move |step| {
            setup.send_modify(|status| status.activity = Some(step.into()));
            report(step);
        });
        report("Starting the sandbox");
        let Some(sandboxes) = stop.run_until_cancelled(self.persist(|| self.start_grading(&report))).await else {
            return;
        };
        let fill = async {
            self.persist(|| async { if starter { self.fill_starter(&report).await } else { Ok(()) } }).await;
            self.setup.send_replace(Default::default());
            if starter {
                log_failure(self.fill_starter_study().await);
            }
        };
        tokio::join!(stop.run_until_cancelled(fill), self.run_workers(sandboxes, &Scope::All, stop));
    }

    async fn start_grading(&self, report: &Report) -> Result<&Sandboxes> {
        let sandboxes = self.sandboxes().await?;
        sandboxes.sweep().await?;
        let environment = self.try_sandbox(report).await?;
        for _ in 0..self.config.sandbox.workers {
            sandboxes.add_spare(&environment).await?;
        }
        Ok(sandboxes)
    }

    /// Shows that a sandbox can be started now.
    async fn try_sandbox(&self, report: &Report) -> Result<Arc<Environment>> {
        let (sandboxes, environment) = (self.sandboxes().await?, self.environment(DEFAULT_RUNTIME, report).await?);
        sandboxes.take(&environment, Program::Prepare, &Needs::default()).await.map_err(Error::unavailable)?;
        Ok(environment)
    }

    /// Tries until it works, and shows the problem meanwhile.
    async fn persist<T, Step: Future<Output = Result<T>>>(&self, step: impl Fn() -> Step) -> T {
        loop {
            let problem = match step().await {
                Ok(value) => {
                    self.setup.send_modify(|status| status.problem = None);
                    return value;
                }
                Err(error) => error.to_string(),
            };
            let before =
                self.setup.send_replace(api::SiteStatus { problem: Some(problem.clone()), ..Default::default() });
            if before.problem.as_ref() != Some(&problem) {
                tracing::error!("{problem}");
            }
            sleep(RETRY_SETUP).await;
        }
    }

    /// Grades the runs in `scope`, until `stop`. For a data folder that no server is working on.
    pub async fn work_on(&self, scope: &Scope, report: &Report, stop: &CancellationToken) -> Result<()> {
        self.environment(DEFAULT_RUNTIME, report).await?;
        let sandboxes = self.sandboxes().await?;
        tokio::join!(self.run_workers(sandboxes, scope, stop), self.reclaim(stop));
        Ok(())
    }

    async fn run_workers(&self, sandboxes: &Sandboxes, scope: &Scope, stop: &CancellationToken) {
        let settings = &self.config.sandbox;
        let slot = |_| async move {
            let mut changes = self.changes.subscribe();
            while !stop.is_cancelled() {
                match self.take_turn(sandboxes, scope, stop).await {
                    Ok(true) => {}
                    Ok(false) => _ = stop.run_until_cancelled(timeout(POLL, changes.changed())).await,
                    Err(error) => {
                        log_failure(Err(error));
                        stop.run_until_cancelled(sleep(AFTER_A_FAULT)).await;
                    }
                }
            }
        };
        let rounds = async {
            let gpus = sandboxes.gpus.iter().map(|gpu| gpu.name.clone()).collect();
            let (name, sandbox) = (self.worker_id.clone(), sandboxes.kind.to_string());
            let worker = Worker {
                name,
                sandbox,
                slots: settings.workers,
                gpus,
                weights: settings.weights.is_some(),
                running: 0,
            };
            while settings.workers > 0 && !stop.is_cancelled() {
                log_failure(self.report_for_duty(&worker).await);
                // Another worker of this machine may have been killed, with its containers still running.
                log_failure(sandboxes.sweep().await.map_err(Error::unavailable));
                stop.run_until_cancelled(sleep(ROUNDS)).await;
            }
            log_failure(self.leave_duty().await);
        };
        tokio::join!(rounds, join_all((0..settings.workers).map(slot)));
    }

    /// False if there was nothing to do.
    async fn take_turn(&self, sandboxes: &Sandboxes, scope: &Scope, stop: &CancellationToken) -> Result<bool> {
        let lease = sandboxes.lease_gpu();
        let has = Equipment { gpu: lease.is_some(), docker: sandboxes.kind == Kind::Docker };
        let Some(job) = self.claim(scope, has).await? else { return Ok(false) };
        let lease = lease.filter(|_| job.work.needs.gpu);
        let (step, steps) = watch::channel(String::new());
        let bench = Bench::new(
            lease.as_ref().map(|lease| &lease.gpu),
            Arc::new(move |text| drop(step.send_replace(text.into()))),
        );
        let grading = AssertUnwindSafe(self.grade_job(&job.work, &bench)).catch_unwind();
        let graded = tokio::select! {
            graded = grading => graded.unwrap_or_else(|_| Err(anyhow::anyhow!("grading panicked").into())),
            () = self.keep_lease(&job, &bench, &steps) => return Ok(true),
            () = stop.cancelled() => return self.release(&job).await.map(|()| false),
        };
        match graded {
            Ok((score, record)) => self.finish(&job, score, &record).await?,
            Err(error) if self.try_sandbox(&bench.report).await.is_ok() => {
                return self.fault(&job).await.and(Err(error));
            }
            Err(error) => {
                // The machine is at fault, not this job. Going on would use up the attempts of the whole queue.
                self.release(&job).await?;

                stop.run_until_cancelled(self.persist(|| self.try_sandbox(&bench.report))).await;
                return Err(error);
            }
        }
        // Only now, so that the next sandbox's imports do not compete with this run.
        if let Some(environment) = bench.environment.get().filter(|_| !matches!(scope, Scope::Submission(_))) {
            sandboxes.add_spare(environment).await?;
        }
        Ok(true)
    }

    /// Returns once the lease is lost. Until the run has a log, `steps` tells how its runtime's installation goes.
    async fn keep_lease(&self, job: &Job, bench: &Bench<'_>, steps: &watch::Receiver<String>) {
        loop {
            sleep(HEARTBEAT).await;
            let tail = bench.logs().last().map_or_else(|| steps.borrow().clone(), |log| log.open_tail(LIVE_LOG_BYTES));
            if matches!(self.heartbeat(job, &tail).await, Ok(false)) {
                return;
            }
        }
    }
}
