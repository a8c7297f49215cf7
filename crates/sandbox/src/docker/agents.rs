//! Container agents in the ML2B authors' convention. They are their owner's own programs, and have a network.

use std::io::{Seek, Write};
use std::path::{Component, Path};
use std::time::Duration;

use anyhow::{Context, Result};
use bollard::models::{ContainerCreateBody, HostConfig};
use bollard::query_parameters::{CreateContainerOptions, DownloadFromContainerOptions, LogsOptions};
use futures::{StreamExt, TryStreamExt};

use super::container::{Container, bytes, card, mount, remove};
use super::{Docker, image};
use crate::backend::{Backend, cores};
use crate::owner::{Owner, random_name};
use crate::{Report, Settings, gpu};

/// ML2B's own limits.
const CPUS: usize = 4;
const MEMORY_MIB: u64 = 16 << 10;
const OUTPUTS: [&str; 3] = ["submission", "logs", "artifacts"];
const PRINTED_LINES: &str = "300";

pub struct Agents {
    docker: Docker,
    owner: Owner,
    settings: Settings,
    image: String,
}

pub struct AgentRun<'a> {
    /// Holds `data` and `instructions.txt`.
    pub input: &'a Path,
    /// Gets the regular files of `submission`, `logs` and `artifacts`.
    pub output: &'a Path,
    pub arguments: &'a [String],
    pub environment: &'a [(String, String)],
    pub network: &'a str,
    pub gpu: bool,
    pub time_limit: Duration,
}

impl Agents {
    /// Builds the folder's Dockerfile, unless an image is named.
    pub async fn prepare(settings: Settings, folder: &Path, image: Option<String>, report: &Report) -> Result<Self> {
        let owner = Owner::new(&std::path::absolute(&settings.cache)?)?;
        let docker = Docker::connect(&settings, &owner).await?;
        docker.sweep(&|other| owner.is_gone(other)).await?;
        let image = match image {
            Some(image) => image,
            None => {
                let mut context = tar::Builder::new(Vec::new());
                context.follow_symlinks(false);
                context.append_dir_all(".", folder)?;
                let tag =
                    format!("sealbench-agent:{}", crate::recipe::short_hash(&folder.canonicalize()?.to_string_lossy()));
                image::build(&docker.client, &tag, context.into_inner()?, "the agent's image", report).await?;
                tag
            }
        };
        let found =
            image::inspect(&docker.client, &image).await.with_context(|| format!("cannot find the image {image}"))?;
        Ok(Self { docker, owner, settings, image: found.id.unwrap_or(image) })
    }

    /// Its exit status, or `None` if it was stopped at the time limit, and the end of what it printed.
    pub async fn run(&self, run: &AgentRun<'_>) -> Result<(Option<i64>, String)> {
        let gpus = if run.gpu { self.settings.gpus.clone().unwrap_or_else(gpu::find) } else { Vec::new() };
        let lease = gpus.iter().find_map(|gpu| gpu.try_lease(&self.settings.cache));
        let inputs = [
            (&*run.input.join("data"), "/home/data"),
            (&*run.input.join("instructions.txt"), "/home/instructions.txt"),
        ];
        let start = "mkdir -p submission logs artifacts && exec bash agent/start.sh \"$@\"";
        let variables = run.environment.iter().map(|(name, value)| format!("{name}={value}"));
        let body = ContainerCreateBody {
            image: Some(self.image.clone()),
            entrypoint: Some(["bash", "-c", start, "start"].map(String::from).into()),
            cmd: Some(run.arguments.to_vec()),
            env: Some(["AGENT_DIR=/home/agent".into()].into_iter().chain(variables).collect()),
            user: Some("root".into()),
            working_dir: Some("/home".into()),
            labels: Some(self.docker.labels.clone()),
            host_config: Some(HostConfig {
                mounts: Some(inputs.map(mount).into()),
                network_mode: Some(run.network.into()),
                security_opt: Some(vec!["no-new-privileges".into()]),
                init: Some(true),
                memory: bytes(MEMORY_MIB),
                shm_size: bytes(1 << 10),
                nano_cpus: Some(CPUS.min(cores()) as i64 * 1_000_000_000),
                device_requests: Some(lease.iter().map(|lease| card(&lease.gpu)).collect()),
                ..Default::default()
            }),
            ..Default::default()
        };
        let container =
            Container { client: self.docker.client.clone(), name: format!("sealbench-agent-{}", random_name()) };
        let Container { client, name } = &container;
        client
            .create_container(Some(CreateContainerOptions { name: Some(name.clone()), ..Default::default() }), body)
            .await?;
        client.start_container(name, None).await?;
        // Asked again and again, since one long request would outlast the client's own time limit.
        let exit = async {
            loop {
                let state = client.inspect_container(name, None).await?.state.unwrap_or_default();
                if state.running != Some(true) {
                    return anyhow::Ok(state.exit_code.unwrap_or(0));
                }
                client.wait_container(name, None).next().await;
            }
        };
        let status = tokio::time::timeout(run.time_limit, exit).await.ok().transpose()?;
        client.kill_container(name, None).await.ok();
        let tail = LogsOptions { stdout: true, stderr: true, tail: PRINTED_LINES.into(), ..Default::default() };
        let printed = client.logs(name, Some(tail)).map_ok(|line| line.to_string()).try_collect().await?;
        for folder in OUTPUTS {
            self.collect(&container, folder, run.output).await?;
        }
        remove(client, name).await?;
        Ok((status, printed))
    }

    /// Links are left behind, since one could lead to any file of this machine.
    async fn collect(&self, Container { client, name }: &Container, folder: &str, output: &Path) -> Result<()> {
        let mut file = tempfile::tempfile_in(self.owner.scratch())?;
        let mut chunks = client
            .download_from_container(name, Some(DownloadFromContainerOptions { path: format!("/home/{folder}") }));
        while let Some(chunk) = chunks.next().await {
            match chunk {
                Err(bollard::errors::Error::DockerResponseServerError { status_code: 404, .. }) => return Ok(()),
                chunk => file.write_all(&chunk?)?,
            }
        }
        file.rewind()?;
        for entry in tar::Archive::new(file).entries()? {
            let mut entry = entry?;
            let path = entry.path()?.into_owned();
            if entry.header().entry_type().is_file()
                && path.components().all(|part| matches!(part, Component::Normal(_)))
            {
                let path = output.join(path);
                std::fs::create_dir_all(path.parent().unwrap_or(output))?;
                std::io::copy(&mut entry, &mut std::fs::File::create(path)?)?;
            }
        }
        Ok(())
    }

    /// Removes the containers that are still running. Call it before the process ends.
    pub async fn close(&self) -> Result<()> {
        self.docker.sweep(&|other| other == self.owner.name).await
    }
}
