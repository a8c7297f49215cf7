//! What a sandbox can see: system libraries, the runtime and two size-limited scratch folders.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result};
use api::Limits;
use command_fds::{CommandFdExt, FdMapping};
use tokio::process::Command;

use crate::{Python, Sandbox, seccomp};

pub(crate) const ADVICE: &str = "Grading needs Linux with bubblewrap 0.7 or later (on Debian or Ubuntu: sudo apt-get install bubblewrap) \
    and the right to create namespaces";
pub(crate) const SCRATCH: [&str; 2] = ["/tmp", "/dev/shm"];
const SYSTEM: [&str; 7] = ["/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/ld.so.cache"];

#[derive(Clone, Copy, Debug)]
pub enum Program {
    Grade,
    Prepare,
}

pub struct Bubblewrap {
    python: Python,
    executable: PathBuf,
    mounts: Vec<OsString>,
    filter: Vec<u8>,
    threads: usize,
}

impl Bubblewrap {
    /// `private` folders stay hidden even if they lie under a system folder. Numerical libraries get `threads` threads.
    pub fn new(python: Python, private: &[PathBuf], threads: usize) -> Result<Self> {
        let search = std::env::var_os("PATH").unwrap_or_default();
        let executable = std::env::split_paths(&search).map(|folder| folder.join("bwrap")).find(|path| path.is_file());
        let executable = executable.with_context(|| format!("bubblewrap is not installed. {ADVICE}"))?;
        Ok(Self { mounts: mounts(&python, private), filter: seccomp::program()?, python, executable, threads })
    }

    pub fn python(&self) -> &Python {
        &self.python
    }

    /// Starts a sandbox and waits until it can take work.
    pub async fn open(&self, program: Program, limits: Limits) -> Result<Sandbox> {
        self.start(program, limits)?.begin(limits).await
    }

    /// Of `limits`, only disk and processes are fixed from here on.
    pub(crate) fn start(&self, program: Program, limits: Limits) -> Result<Sandbox> {
        let (filter, mut filter_writer) = std::io::pipe()?;
        filter_writer.write_all(&self.filter)?;
        drop(filter_writer);
        let (info, info_writer) = std::io::pipe()?;
        let mut command = Command::new(&self.executable);
        command.fd_mappings(vec![
            FdMapping { parent_fd: filter.into(), child_fd: 3 },
            FdMapping { parent_fd: info_writer.into(), child_fd: 4 },
        ])?;
        command.args(["--seccomp", "3", "--info-fd", "4", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
        command.args(["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]);
        command.args(["--hostname", "sandbox", "--proc", "/proc", "--dev", "/dev"]);
        for folder in SCRATCH {
            command.args(["--perms", "1777", "--size", &(limits.disk_mib << 20).to_string(), "--tmpfs", folder]);
        }
        command.args(&self.mounts).args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]);
        if is_real_root() {
            // The kernel exempts root from process limits, even in a user namespace, and counts them by user.
            let user = ((1 << 30) + rand::random_range(0..1u32 << 29)).to_string();
            command.args(["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]);
            command.args(["setpriv", "--reuid", &user, "--regid", &user, "--clear-groups", "--inh-caps=-all"]);
        } else {
            command.args(["--unshare-user", "--uid", "1000", "--gid", "1000"]);
        }
        // The hard stop lies above the limit, so that the watchdog sees the limit passed and can name it.
        command.args(["prlimit", &format!("--nproc={}", limits.processes * 2), "--core=0", "--nofile=1024"]);
        command.args(["choom", "-n", "1000", "--", "nice", "/runtime/bin/python", "-suB"]);
        command.arg(match program {
            Program::Grade => "/sealbench/grade.py",
            Program::Prepare => "/sealbench/prepare.py",
        });
        command.env_clear().envs([("PATH", "/runtime/bin:/usr/bin:/bin"), ("HOME", "/tmp"), ("USER", "sandbox")]);
        command.envs([("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0")]);
        for name in ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT"] {
            command.env(name, self.threads.to_string());
        }
        // Its own process group, so that Ctrl-C at the server's terminal does not end a run as the submission's crash.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        Sandbox::attach(command.spawn().context(ADVICE)?, info, limits)
    }
}

/// Root of the machine, not of a container's user namespace.
fn is_real_root() -> bool {
    let maps_every_user = |map: String| map.split_whitespace().eq(["0", "0", "4294967295"]);
    rustix::process::geteuid().is_root() && fs::read_to_string("/proc/self/uid_map").map_or(true, maps_every_user)
}

fn mounts(python: &Python, private: &[PathBuf]) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = Vec::new();
    let mut add = |option: &str, paths: &[&Path]| {
        arguments.push(option.into());
        arguments.extend(paths.iter().map(OsString::from));
    };
    // Python may live under a home folder, so only its libraries and its executable are mounted.
    let own = [python.base.stdlib.parent().unwrap_or(&python.base.stdlib), &python.base.executable];
    let mut visible: Vec<&Path> = Vec::new();
    for path in SYSTEM.map(Path::new).into_iter().chain(own) {
        if let Ok(target) = fs::read_link(path) {
            add("--symlink", &[&target, path]);
        } else if path.exists() && !visible.iter().any(|folder| path.starts_with(folder)) {
            // Parents that bubblewrap makes by itself are closed to other users.
            add("--dir", &[path.parent().unwrap_or(path)]);
            add("--ro-bind", &[path, path]);
            visible.push(path);
        }
    }
    // The machine's own Python and R packages may hold data sets with their labels.
    let libraries = visible.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let packages = libraries.flat_map(|library| {
        ["site-packages", "dist-packages", "site-library", "library"].map(|name| library.join(name))
    });
    let mut hidden: Vec<PathBuf> = packages.chain(private.iter().cloned()).flat_map(fs::canonicalize).collect();
    hidden.retain(|path| path.is_dir() && visible.iter().any(|folder| path.starts_with(folder)));
    hidden.sort();
    hidden.dedup_by(|inner, outer| inner.starts_with(outer));
    for folder in &hidden {
        add("--tmpfs", &[folder]);
        add("--remount-ro", &[folder]);
    }
    add("--ro-bind", &[&python.environment, Path::new("/runtime")]);
    add("--ro-bind", &[&python.programs, Path::new("/sealbench")]);
    arguments
}
