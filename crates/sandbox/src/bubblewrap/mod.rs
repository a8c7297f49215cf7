//! The bubblewrap back end, which needs no daemon and no rights.

mod mounts;
mod process;
mod seccomp;
mod usage;

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use command_fds::{CommandFdExt, FdMapping};
use tokio::process::Command;

use crate::backend::{Backend, Launch, Launcher};
use crate::owner::Owner;
use crate::{Python, Recipe, Report, Sandbox, Settings};

const ADVICE: &str = "Grading needs bubblewrap 0.7 or later (on Debian or Ubuntu: sudo apt-get install bubblewrap) \
    and the right to create namespaces";
const SCRATCH: [&str; 2] = ["/tmp", "/dev/shm"];
const NAMESPACES: [&str; 5] =
    ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"];
const CERTIFICATES: [&str; 4] =
    ["/etc/ssl/certs", "/usr/share/ca-certificates", "/etc/pki/tls/certs", "/etc/pki/ca-trust"];
/// Where CUDA looks for its driver and its cards.
const GPU_FACTS: [&str; 4] = ["/sys/module/nvidia", "/sys/module/nvidia_uvm", "/sys/bus/pci", "/sys/devices"];
const GPU_DRIVER: &str = "/run/nvidia";

struct Bubblewrap {
    executable: PathBuf,
    cache: PathBuf,
    data: PathBuf,
    /// With the owner's name after it, an argument that marks a sandbox as that owner's.
    family_mark: String,
    owner: String,
}

pub(crate) async fn connect(settings: &Settings, data: &Path, owner: &Owner) -> Result<Box<dyn Backend>> {
    let search = std::env::var_os("PATH").unwrap_or_default();
    let executable = std::env::split_paths(&search).map(|folder| folder.join("bwrap")).find(|path| path.is_file());
    let executable = executable.with_context(|| format!("bubblewrap is not installed. {ADVICE}"))?;
    let mut trial = Command::new(&executable);
    let trial = trial
        .args(NAMESPACES)
        .args(["--ro-bind", "/", "/", "--proc", "/proc", "--size", "4096", "--tmpfs", "/tmp", "true"])
        .output()
        .await?;
    ensure!(trial.status.success(), "{}. {ADVICE}", String::from_utf8_lossy(&trial.stderr).trim());
    let (family_mark, owner) = (format!("sealbench-{}-", owner.family), owner.name.clone());
    Ok(Box::new(Bubblewrap { executable, cache: settings.cache.clone(), data: data.into(), family_mark, owner }))
}

#[async_trait]
impl Backend for Bubblewrap {
    async fn install(&self, recipe: &Recipe, report: &Report) -> Result<Box<dyn Launcher>> {
        let (cache, recipe, report) = (self.cache.clone(), recipe.clone(), report.clone());
        let python = tokio::task::spawn_blocking(move || Python::install(&cache, &recipe, &report)).await??;
        Ok(Box::new(Installed {
            executable: self.executable.clone(),
            mark: format!("{}{}", self.family_mark, self.owner),
            mounts: mounts::mounts(&python, &[self.data.clone(), self.cache.clone()]),

            created: fs::metadata(python.environment.join("pyvenv.cfg"))?.modified()?,
        }))
    }

    /// Sandboxes die with their parent, but for one that was just starting.
    async fn sweep(&self, is_gone: &(dyn for<'a> Fn(&'a str) -> bool + Sync)) -> Result<()> {
        process::kill_strays(|argument| argument.strip_prefix(&self.family_mark).is_some_and(is_gone));
        Ok(())
    }
}

struct Installed {
    executable: PathBuf,
    mark: String,
    mounts: Vec<OsString>,

    created: std::time::SystemTime,
}

#[async_trait]
impl Launcher for Installed {
    fn fingerprint(&self) -> String {
        format!("{:?}", self.created)
    }

    async fn start(&self, launch: &Launch<'_>) -> Result<Sandbox> {
        let (filter, mut filter_writer) = std::io::pipe()?;
        filter_writer.write_all(&seccomp::program(launch.gpu.is_some())?)?;
        drop(filter_writer);
        let (info, info_writer) = std::io::pipe()?;
        let mut command = Command::new(&self.executable);
        command.fd_mappings(vec![
            FdMapping { parent_fd: filter.into(), child_fd: 3 },
            FdMapping { parent_fd: info_writer.into(), child_fd: 4 },
        ])?;
        command.args(["--seccomp", "3", "--info-fd", "4", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
        command.args(NAMESPACES).args(["--hostname", "sandbox", "--unsetenv", &self.mark]);
        self.furnish(&mut command, launch);
        if is_real_root() {
            // The kernel exempts root from process limits, even in a user namespace, and counts them by user.
            let user = ((1 << 30) + rand::random_range(0..1u32 << 29)).to_string();
            command.args(["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]);
            command.args(["setpriv", "--reuid", &user, "--regid", &user, "--clear-groups", "--inh-caps=-all"]);
        } else {
            command.args(["--unshare-user", "--uid", "1000", "--gid", "1000"]);
        }
        command.args(["prlimit", &format!("--nproc={}", launch.most_processes()), "--core=0", "--nofile=1024"]);
        command.args(["choom", "-n", "1000", "--", "nice", "/runtime/bin/python"]).args(launch.arguments());
        command.env_clear().env("PATH", "/runtime/bin:/usr/bin:/bin").envs(launch.environment());
        // Its own process group, so that Ctrl-C at the server's terminal does not end a run as the submission's crash.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        process::attach(command.spawn().context(ADVICE)?, info, launch.limits)
    }
}

impl Installed {
    /// Only the scratch folders are writable.
    fn furnish(&self, command: &mut Command, launch: &Launch) {
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        for folder in SCRATCH {
            command.args(["--perms", "1777", "--size", &(launch.limits.disk_mib << 20).to_string(), "--tmpfs", folder]);
        }
        command.args(&self.mounts);
        let mut bind = |option: &str, source: &Path, place: &Path| {
            command.arg("--dir").arg(place.parent().unwrap_or(place)).arg(option).args([source, place]);
        };
        launch.shared().for_each(|(source, place)| bind("--ro-bind", source, place.as_ref()));
        let optional = launch.egress.map(|_| CERTIFICATES).into_iter().chain(launch.gpu.map(|_| GPU_FACTS)).flatten();
        optional.map(Path::new).for_each(|path| bind("--ro-bind-try", path, path));
        launch.gpu.iter().flat_map(|gpu| &gpu.devices).for_each(|device| bind("--dev-bind", device, device));
        if let Some(driver) = launch.gpu.and_then(|gpu| gpu.driver.as_ref()) {
            bind("--ro-bind", driver, GPU_DRIVER.as_ref());
            command.args(["--setenv", "LD_LIBRARY_PATH", GPU_DRIVER]);
        }
        if launch.gpu.is_none() {
            // It reads the same, but cannot be mapped as shared memory.
            command.args(["--dev-bind", "/dev/full", "/dev/zero"]);
        }
        command.args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]);
    }
}

/// Root of the machine, not of a container's user namespace.
fn is_real_root() -> bool {
    let maps_every_user = |map: String| map.split_whitespace().eq(["0", "0", "4294967295"]);
    rustix::process::geteuid().is_root() && fs::read_to_string("/proc/self/uid_map").map_or(true, maps_every_user)
}
