//! Gets one solution from a container agent.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use agent::ml2b::Solution;
use agent::ml2b::config::Config;
use anyhow::{Context, Result, bail, ensure};
use api::ml2b::Task;
use api::{Message, Speaker, Transcript};
use bytes::Bytes;
use engine::ml2b::IMAGES_SUFFIX;
use engine::{AgentRun, Agents, Report, SandboxSettings};

use super::Run;

/// ML2B's own.
const DEFAULT_SECONDS: u64 = 10_800;
/// The agent's own script keeps the time, and needs some more to start and to save its work.
const GRACE: Duration = Duration::from_secs(120);
const WHERE_THINGS_ARE: &str = "The training data is also in /home/data, to experiment with. \
    Save the file as /home/submission/submission.py.";

pub struct Container {
    pub agents: Agents,
    config: Config,
}

pub fn read_config(folder: &Path) -> Result<(String, Config)> {
    let path = folder.join("config.yaml");
    let read = || {
        let yaml = fs::read_to_string(&path)?;
        Config::read(&yaml, |name| std::env::var(name).ok()).map(|config| (yaml, config))
    };
    read().with_context(|| path.display().to_string())
}

impl Container {
    pub async fn prepare(folder: &Path, options: &Run, settings: SandboxSettings, report: &Report) -> Result<Self> {
        let (_, config) = read_config(folder)?;
        Ok(Self { agents: Agents::prepare(settings, folder, options.container.image.clone(), report).await?, config })
    }

    /// An agent that stops early with no file leaves a gap, whatever its status, since the fault may be its provider's.
    pub async fn solve(&self, options: &Run, task: &Task, files: &[Bytes], repeat: usize) -> Result<Solution> {
        let (input, instructions) =
            (tempfile::tempdir()?, format!("{}\n{WHERE_THINGS_ARE}\n", options.prompt().write(task)));
        let data = input.path().join("data");
        fs::create_dir(&data)?;
        fs::write(input.path().join("instructions.txt"), &instructions)?;
        for (name, bytes) in task.train_files.iter().zip(files) {
            ensure!(tracks::ml2b::is_slug(name), "the site names a file {name:?}");
            match name.ends_with(IMAGES_SUFFIX) {
                true => tar::Archive::new(&bytes[..]).unpack(&data)?,
                false => fs::write(data.join(name), bytes)?,
            }
        }
        ensure!(tracks::ml2b::is_slug(&task.summary.name), "the site names a task {:?}", task.summary.name);
        let system = options.system().replace(|char: char| !char.is_alphanumeric(), "_");
        let cell = format!("{}-{}-python-0", task.summary.name, task.statement.language.name());
        let output =
            options.container.out.join(&options.suite).join(system).join(format!("repeat-{repeat:02}")).join(cell);
        let file = output.join("submission/submission.py");
        // An earlier attempt's file must not pass for this one's.
        fs::remove_file(&file).ok();
        let Config { arguments, environment, secrets } = &self.config;
        let seconds = environment
            .iter()
            .find(|(name, _)| name == "TIME_LIMIT_SECS")
            .and_then(|(_, seconds)| seconds.parse().ok());
        let (started, allowed) = (Instant::now(), Duration::from_secs(seconds.unwrap_or(DEFAULT_SECONDS)));
        let time_limit = allowed.saturating_add(GRACE);
        let (network, gpu) = (&options.container.container_network, task.conditions.gpu);
        let run = AgentRun { input: input.path(), output: &output, arguments, environment, network, gpu, time_limit };
        let (status, printed) = self.agents.run(&run).await?;
        let printed = secrets.hide(&printed[printed.ceil_char_boundary(printed.len().saturating_sub(64 << 10))..]);
        if !file.exists() && started.elapsed() < allowed {
            // Hidden, so that an upload of the output folder does not count it as a failure.
            let gap = output.with_file_name(format!(".gap-{}", output.file_name().unwrap_or_default().display()));
            fs::remove_dir_all(&gap).ok();
            fs::rename(&output, gap).ok();
            let last_line = printed.lines().last().unwrap_or_default();
            bail!("the agent exited with status {} and no file: {last_line:.300}", status.unwrap_or(0));
        }
        let code =
            options.prompt().finish(&secrets.hide(&String::from_utf8_lossy(&fs::read(&file).unwrap_or_default())));
        fs::create_dir_all(output.join("submission")).and(fs::write(file, &code))?;
        let messages = [(Speaker::User, instructions), (Speaker::Assistant, printed)];
        let transcript = Transcript {
            model: options.model.model.clone().unwrap_or(options.system()),
            agent: format!("container agent, {} prompt; the end of its output", options.prompt),
            messages: messages.map(|(role, content)| Message { role, content }).into(),
            ..Transcript::default()
        };
        Ok(Solution { code, transcript })
    }
}
