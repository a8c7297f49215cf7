//! A Python runtime on this machine: a cache, installed on first use and shared between data folders.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::Recipe;
use crate::recipe::{PROGRAMS, WITHHOLD, short_hash};

/// The versions for which every pinned package has wheels. ML2B uses 3.12.
const INTERPRETERS: [&str; 5] = ["python3.12", "python3", "python3.13", "python3.11", "python3.14"];
const DESCRIBE: &str = "import ensurepip, json, os, platform, sys, sysconfig
assert (3, 11) <= sys.version_info[:2] <= (3, 14)
print(json.dumps({'version': platform.python_version(), 'executable': os.path.realpath(sys._base_executable),
    'stdlib': os.path.realpath(sysconfig.get_path('stdlib'))}))";

/// Hears each step of long work.
pub type Report = std::sync::Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Interpreter {
    version: String,
    pub executable: PathBuf,
    pub stdlib: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Python {
    pub(crate) environment: PathBuf,
    pub(crate) programs: PathBuf,
    pub(crate) base: Interpreter,
}

impl Python {
    pub fn executable(&self) -> PathBuf {
        self.environment.join("bin/python")
    }

    /// Blocks, for about a minute the first time.
    pub fn install(cache: &Path, recipe: &Recipe, report: &Report) -> Result<Self> {
        let requirements = recipe.requirements().context("it is an image, which needs the Docker back end")?;
        let folder = std::path::absolute(cache)?.join("runtimes").join(recipe.id());
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        let receipt = folder.join("installed.json");
        let installed = fs::read(&receipt).ok().and_then(|json| serde_json::from_slice::<Interpreter>(&json).ok());
        let installed = installed.filter(|base| base.executable.exists());
        let python = Self {
            environment: folder.join("environment"),
            programs: folder.join(format!("programs-{}", short_hash(&PROGRAMS.map(|(_, source)| source).concat()))),
            base: installed.clone().map_or_else(find_interpreter, Ok)?,
        };
        if installed.is_none() {
            fs::write(folder.join("requirements.txt"), requirements)?;
            python.create(&recipe.name, &folder.join("requirements.txt"), report)?;
            fs::write(receipt, serde_json::to_vec(&python.base)?)?;
        }
        if !python.programs.exists() {
            let draft = folder.join("programs-draft");
            fs::create_dir_all(&draft)?;
            PROGRAMS.iter().try_for_each(|(name, source)| fs::write(draft.join(name), source))?;
            make_readable(&draft)?;
            fs::rename(draft, &python.programs)?;
        }
        Ok(python)
    }

    fn create(&self, name: &str, requirements: &Path, report: &Report) -> Result<()> {
        let purpose = format!("the {name} Python runtime");
        report(&format!("Installing {purpose}"));
        run(Command::new(&self.base.executable).args(["-m", "venv", "--clear"]).arg(&self.environment), |_| {})?;
        // pip compiles bytecode as it installs, which a read-only runtime cannot do later.
        self.pip_install(&purpose, &["--requirement".as_ref(), requirements.as_os_str()], report)?;
        self.run_script(WITHHOLD, &[])?;
        make_readable(&self.environment)
    }

    pub fn pip_install(&self, purpose: &str, arguments: &[&OsStr], report: &Report) -> Result<()> {
        let mut pip = Command::new(self.executable());
        pip.args(["-I", "-m", "pip", "install", "--prefer-binary", "--disable-pip-version-check"]).args(arguments);
        run(&mut pip, |line| report_pip(line, purpose, report))
    }

    /// Runs a script of ours, outside any sandbox.
    pub fn run_script(&self, script: &str, arguments: &[&OsStr]) -> Result<()> {
        run(Command::new(self.executable()).args(["-I", "-c", script]).args(arguments), |_| {})
    }
}

/// Passes on what a line of pip's output says of its progress.
pub(crate) fn report_pip(line: &str, purpose: &str, report: &Report) {
    if let Some(package) = line.strip_prefix("Collecting ").and_then(|rest| rest.split_whitespace().next()) {
        report(&format!("Fetching {purpose}: {package}"));
    } else if line.starts_with("Installing collected") {
        report(&format!("Unpacking {purpose}"));
    }
}

/// A sandbox started by root runs as another user.
fn make_readable(folder: &Path) -> Result<()> {
    run(Command::new("chmod").args(["-R", "a+rX"]).arg(folder), |_| {})
}

fn find_interpreter() -> Result<Interpreter> {
    let describe =
        |name| serde_json::from_slice(&Command::new(name).args(["-I", "-c", DESCRIBE]).output().ok()?.stdout).ok();
    match INTERPRETERS.into_iter().find_map(describe) {
        Some(interpreter) => Ok(interpreter),
        None => {
            bail!("Python 3.11 to 3.14 with venv is needed; on Debian or Ubuntu: sudo apt-get install python3-venv")
        }
    }
}

fn run(command: &mut Command, mut on_line: impl FnMut(&str)) -> Result<()> {
    let (output, writer) = std::io::pipe()?;
    let mut child = command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // The command still holds the writing end, and the output would never close.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let lines: Vec<String> =
        BufReader::new(output).lines().map_while(Result::ok).inspect(|line| on_line(line)).collect();
    ensure!(child.wait()?.success(), "{}", lines[lines.len().saturating_sub(5)..].join("\n"));
    Ok(())
}
