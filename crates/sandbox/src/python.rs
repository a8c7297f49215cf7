//! The pinned Python runtime: a cache, installed on first use and shared between data folders.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

const REQUIREMENTS: &str = include_str!("../../../runtime/requirements.txt");
const PROGRAMS: [(&str, &str); 4] = [
    ("wire.py", include_str!("../../../runtime/wire.py")),
    ("columns.py", include_str!("../../../runtime/columns.py")),
    ("grade.py", include_str!("../../../runtime/grade.py")),
    ("prepare.py", include_str!("../../../runtime/prepare.py")),
];
/// The versions for which every pinned package has wheels. ML2B uses 3.12.
const INTERPRETERS: [&str; 5] = ["python3.12", "python3", "python3.13", "python3.11", "python3.14"];
const DESCRIBE: &str = "import ensurepip, json, os, platform, sys, sysconfig
assert (3, 11) <= sys.version_info[:2] <= (3, 14)
print(json.dumps({'version': platform.python_version(), 'executable': os.path.realpath(sys._base_executable),
    'stdlib': os.path.realpath(sysconfig.get_path('stdlib'))}))";
/// scikit-learn ships data sets with their labels.
const LABELLED_DATA: [&str; 3] = ["sklearn/datasets/data", "sklearn/datasets/images", "sklearn/datasets/tests"];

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
    /// Changes with the pinned packages.
    pub fn id() -> String {
        format!("default-{}", short_hash(REQUIREMENTS))
    }

    pub fn packages() -> Vec<String> {
        REQUIREMENTS.lines().map(str::to_owned).collect()
    }

    pub fn describe(&self) -> api::Runtime {
        api::Runtime { id: Self::id(), python: self.base.version.clone(), packages: Self::packages() }
    }

    pub fn executable(&self) -> PathBuf {
        self.environment.join("bin/python")
    }

    /// Blocks, for about a minute the first time.
    pub fn install(cache: &Path, report: &Report) -> Result<Self> {
        let folder = cache.join("runtimes").join(Self::id());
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
            python.create(report).context("cannot install the Python runtime")?;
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

    fn create(&self, report: &Report) -> Result<()> {
        report("Installing the Python runtime");
        run(Command::new(&self.base.executable).args(["-m", "venv", "--clear"]).arg(&self.environment), |_| {})?;
        // pip compiles bytecode as it installs, which a read-only runtime cannot do later.
        self.pip_install("the Python runtime", &Self::packages(), None, report)?;
        let packages = self.environment.join("lib").join(self.base.stdlib.file_name().unwrap_or_default());
        LABELLED_DATA.iter().try_for_each(|data| fs::remove_dir_all(packages.join("site-packages").join(data)))?;
        make_readable(&self.environment)
    }

    /// Installs exactly `packages`, into the runtime or else into `target`.
    pub fn pip_install(
        &self,
        purpose: &str,
        packages: &[String],
        target: Option<&Path>,
        report: &Report,
    ) -> Result<()> {
        let mut pip = Command::new(self.executable());
        pip.args(["-I", "-m", "pip", "install", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"])
            .args(packages);
        if let Some(target) = target {
            pip.args(["--no-compile", "--target"]).arg(target);
        }
        let mut fetched = 0;
        run(&mut pip, |line| {
            if let Some(package) = line.strip_prefix("Collecting ") {
                fetched += 1;
                report(&format!("Fetching {purpose}: {package} ({fetched} of {})", packages.len()));
            } else if line.starts_with("Installing collected") {
                report(&format!("Unpacking {purpose}"));
            }
        })
    }

    /// Runs a script of ours, outside any sandbox.
    pub fn run_script(&self, script: &str, arguments: &[&std::ffi::OsStr]) -> Result<()> {
        run(Command::new(self.executable()).args(["-I", "-c", script]).args(arguments), |_| {})
    }
}

fn short_hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..12].into()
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
