//! One container: how it is confined, watched and removed.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, bail};
use api::{Failure, Limits};
use async_trait::async_trait;
use bollard::Docker;
use bollard::container::{AttachContainerResults, LogOutput};
use bollard::errors::Error::DockerResponseServerError;
use bollard::models::{
    ContainerCreateBody, ContainerUpdateBody, DeviceRequest, HostConfig, HostConfigLogConfig, Mount, MountType,
    ResourcesUlimits,
};
use bollard::query_parameters::{
    AttachContainerOptions, CreateContainerOptions, EventsOptions, RemoveContainerOptions, StatsOptions,
};
use futures::StreamExt;
use tokio::io::AsyncWriteExt;
use tokio::time::{sleep, timeout};

use crate::backend::{Control, Launch, Launcher};
use crate::breach::Limit;
use crate::owner::random_name;
use crate::session::Streams;
use crate::{Ended, Ending, Sandbox};

const NOBODY: &str = "65534:65534";
/// Just below the kernel's stop a container thrashes and is never killed, so the stop lies this far above the limit.
const HEADROOM_MIB: u64 = 128;
const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Image {
    pub client: Docker,
    pub id: String,
    pub labels: HashMap<String, String>,
}

pub(super) fn bytes(mib: u64) -> Option<i64> {
    Some((mib << 20) as i64)
}

pub(super) fn mount((source, place): (&std::path::Path, &str)) -> Mount {
    Mount {
        typ: Some(MountType::BIND),
        source: Some(source.to_string_lossy().into()),
        target: Some(place.into()),
        read_only: Some(true),
        ..Default::default()
    }
}

pub(super) fn card(gpu: &crate::Gpu) -> DeviceRequest {
    DeviceRequest {
        driver: Some("nvidia".into()),
        device_ids: Some(vec![gpu.uuid.clone()]),
        capabilities: Some(vec![vec!["gpu".into()]]),
        ..Default::default()
    }
}

fn confinement(launch: &Launch) -> HostConfig {
    let ulimit = |name: &str, value| ResourcesUlimits { name: Some(name.into()), soft: Some(value), hard: Some(value) };
    HostConfig {
        cap_drop: Some(vec!["ALL".into()]),
        security_opt: Some(vec!["no-new-privileges".into()]),
        readonly_rootfs: Some(true),
        network_mode: Some("none".into()),
        init: Some(true),
        runtime: launch.settings.oci_runtime.clone(),
        memory: bytes(launch.limits.memory_mib + HEADROOM_MIB),
        memory_swap: bytes(launch.limits.memory_mib + HEADROOM_MIB),
        nano_cpus: Some(launch.settings.threads() as i64 * 1_000_000_000),
        pids_limit: Some(launch.most_processes() as i64),
        tmpfs: Some(
            [("/tmp".into(), format!("rw,exec,nosuid,nodev,mode=1777,size={}m", launch.limits.disk_mib))].into(),
        ),
        shm_size: bytes(launch.limits.disk_mib),
        ulimits: Some(vec![ulimit("core", 0), ulimit("nofile", 1024)]),
        oom_score_adj: Some(1000),
        // The worker keeps the log. The engine's own copy would hold predictions too, without a limit.
        log_config: Some(HostConfigLogConfig { typ: Some("none".into()), config: None }),
        mounts: Some(launch.shared().map(mount).collect()),
        device_requests: Some(launch.gpu.into_iter().map(card).collect()),
        ..Default::default()
    }
}

#[async_trait]
impl Launcher for Image {
    fn fingerprint(&self) -> String {
        self.id.clone()
    }

    async fn start(&self, launch: &Launch<'_>) -> Result<Sandbox> {
        let container = Container { client: self.client.clone(), name: format!("sealbench-{}", random_name()) };
        let body = ContainerCreateBody {
            image: Some(self.id.clone()),
            entrypoint: Some(vec!["python3".into()]),
            cmd: Some(launch.arguments().map(String::from).into()),
            env: Some(launch.environment().iter().map(|(name, value)| format!("{name}={value}")).collect()),
            user: Some(NOBODY.into()),
            hostname: Some("sandbox".into()),
            working_dir: Some("/tmp".into()),
            open_stdin: Some(true),
            stdin_once: Some(true),
            labels: Some(self.labels.clone()),
            host_config: Some(confinement(launch)),
            ..Default::default()
        };
        let limits = launch.limits;
        // A task of its own: if the caller gave up halfway, the container could appear after its removal.
        let start = async move {
            let Container { client, name } = &container;
            client
                .create_container(Some(CreateContainerOptions { name: Some(name.clone()), ..Default::default() }), body)
                .await?;
            let all =
                AttachContainerOptions { stream: true, stdin: true, stdout: true, stderr: true, ..Default::default() };
            let streams = separate(client.attach_container(name, Some(all)).await?);
            client.start_container(name, None).await?;
            Ok(Sandbox::attach(streams, Box::new(container), limits))
        };
        tokio::spawn(start).await?
    }
}

/// Docker sends both outputs in one stream.
fn separate(AttachContainerResults { input, mut output }: AttachContainerResults) -> Streams {
    let ((mut to_output, from_output), (mut to_log, from_log)) =
        (tokio::io::duplex(BUFFER_BYTES), tokio::io::duplex(BUFFER_BYTES));
    tokio::spawn(async move {
        while let Some(Ok(chunk)) = output.next().await {
            let destination = if matches!(chunk, LogOutput::StdErr { .. }) { &mut to_log } else { &mut to_output };
            destination.write_all(chunk.as_ref()).await.ok();
        }
    });
    Streams { input, output: Box::pin(from_output), printed: Box::pin(from_log) }
}

/// Returns once it is gone, even if someone else is removing it.
pub(super) async fn remove(client: &Docker, container: &str) -> Result<()> {
    for _ in 0..300 {
        match client
            .remove_container(container, Some(RemoveContainerOptions { force: true, v: true, link: false }))
            .await
        {
            Ok(()) | Err(DockerResponseServerError { status_code: 404, .. }) => return Ok(()),
            Err(DockerResponseServerError { status_code: 409, .. }) => sleep(Duration::from_millis(100)).await,
            Err(error) => return Err(error.into()),
        }
    }
    bail!("the container {container} cannot be removed")
}

/// Removed when dropped.
pub(super) struct Container {
    pub client: Docker,
    pub name: String,
}

impl Container {
    /// Looks once, or about once a second until the container ends.
    async fn sample(&self, limits: Limits, once: bool) -> Option<Limit> {
        let mut samples = self.client.stats(&self.name, Some(StatsOptions { stream: !once, one_shot: once }));
        while let Some(Ok(sample)) = samples.next().await {
            let memory = sample.memory_stats.unwrap_or_default();
            let parts = memory.stats.unwrap_or_default();
            let cached: u64 = ["active_file", "inactive_file"].iter().filter_map(|part| parts.get(*part)).sum();
            if sample.pids_stats.and_then(|pids| pids.current) > Some(limits.processes) {
                return Some(Limit::Processes);
            } else if memory.usage > Some((limits.memory_mib << 20) + cached) {
                return Some(Limit::Memory);
            }
        }
        None
    }

    async fn exit(&self) {
        // A status other than 0 comes as an error.
        self.client.wait_container(&self.name, None).next().await;
    }
}

#[async_trait]
impl Control for Container {
    async fn arm(&self, limits: Limits) -> Result<()> {
        let stop = bytes(limits.memory_mib + HEADROOM_MIB);
        let memory = ContainerUpdateBody { memory: stop, memory_swap: stop, ..Default::default() };
        Ok(self.client.update_container(&self.name, memory).await?)
    }

    async fn watch(&self, limits: Limits) -> Failure {
        // The kernel may kill only a child, and leave its parent waiting.
        let filters =
            HashMap::from([("container".into(), vec![self.name.clone()]), ("event".into(), vec!["oom".into()])]);
        let mut out_of_memory =
            self.client.events(Some(EventsOptions { filters: Some(filters), ..Default::default() }));
        tokio::select! {
            Some(Ok(_)) = out_of_memory.next() => Limit::Memory.passed(limits),
            Some(limit) = self.sample(limits, false) => limit.passed(limits),
            else => std::future::pending().await,
        }
    }

    fn kill(&self) {
        let (client, name) = (self.client.clone(), self.name.clone());
        tokio::spawn(async move { client.kill_container(&name, None).await });
    }

    async fn finish(&self, limits: Option<Limits>, ending: Ending) -> Result<Ended> {
        let sampled = match limits {
            Some(limits) if ending == Ending::Failed => self.sample(limits, true).await,
            _ => None,
        };
        let exited = ending == Ending::Closed && timeout(Duration::from_secs(2), self.exit()).await.is_ok();
        // It fails if the container has already stopped.
        self.client.kill_container(&self.name, None).await.ok();
        self.exit().await;
        let state = self.client.inspect_container(&self.name, None).await?.state.unwrap_or_default();
        remove(&self.client, &self.name).await?;
        let passed = if state.oom_killed == Some(true) { Some(Limit::Memory) } else { sampled };
        let exit_code = state.exit_code.filter(|_| exited).map(|code| code as i32);
        Ok(Ended {
            breach: passed.zip(limits).map(|(limit, limits)| limit.passed(limits)),
            exit_code,
            ..Ended::default()
        })
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        let (client, name) = (self.client.clone(), self.name.clone());
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(async move {
                while remove(&client, &name).await.is_err() {
                    sleep(Duration::from_secs(5)).await;
                }
            });
        }
    }
}
