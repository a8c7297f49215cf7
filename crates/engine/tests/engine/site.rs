use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use api::ml2b::{ImportOptions, Imported};
use api::{Destination, FailureKind, NewUser, Outcome, Role, Run, Submission};
use engine::uploads::File;
use engine::{Config, Engine, Report, Result, SandboxKind, Viewer};
use futures::TryStreamExt;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_util::sync::{CancellationToken, DropGuard};

pub const WAIT: Duration = Duration::from_secs(60);
/// On the `line` task, where y is twice x, this is perfect.
pub const DOUBLE: &str = "def train_and_predict(data, X_val):\n    return X_val.x * 2\n";

pub struct Site {
    pub engine: Engine,
    pub config: Config,
    pub folder: TempDir,
}

pub fn docker(arguments: &[&str]) -> String {
    let output = std::process::Command::new("docker").args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub async fn eventually(what: &str, holds: impl AsyncFn() -> bool) {
    for _ in 0..1200 {
        if holds().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("it never came to be that {what}");
}

/// Whether a process on this machine, in a sandbox or not, is `sleep SECONDS`.
pub fn is_sleeping(seconds: u32) -> bool {
    let mut commands =
        fs::read_dir("/proc").unwrap().flatten().flat_map(|process| fs::read(process.path().join("cmdline")));
    commands.any(|command| command == format!("sleep\0{seconds}\0").as_bytes())
}

/// A MONO solution with this body.
pub fn mono(body: &str) -> String {
    format!(
        "import os, subprocess, sys, time\ndef train_and_predict(data, X_val):\n    {}\n",
        body.replace('\n', "\n    ")
    )
}

pub fn assert_fails(outcome: &Outcome, kind: FailureKind, cause: &str) {
    let failure = outcome.failure.as_ref().unwrap_or_else(|| panic!("expected {kind}: {outcome:?}"));
    assert!(
        failure.kind == kind && failure.message.contains(cause) && outcome.score.is_none(),
        "expected {kind}: {failure:?}"
    );
}

pub fn quiet() -> Report {
    Arc::new(|_| {})
}

pub fn file(path: &str, content: impl AsRef<[u8]>) -> File {
    File { path: path.into(), bytes: content.as_ref().to_vec().into() }
}

pub fn shared(path: &str) -> Vec<u8> {
    fs::read(Path::new("../../../shared/data").join(path)).unwrap()
}

pub fn line_csv(rows: usize) -> String {
    (0..rows).fold("x,y\n".into(), |csv, x| csv + &format!("{x},{}\n", 2 * x))
}

impl Site {
    pub async fn on(database_url: Option<String>) -> Self {
        Self::in_sandbox(SandboxKind::Bubblewrap, |config| config.database_url = database_url).await
    }

    pub async fn in_sandbox(kind: SandboxKind, adjust: impl FnOnce(&mut Config)) -> Self {
        let folder = TempDir::new().unwrap();
        let mut config = Config::new(folder.path().join("my data #1?%20"));
        (config.sandbox.backend, config.sandbox.workers, config.sandbox.gpus) = (Some(kind), 2, Some(Vec::new()));
        if kind == SandboxKind::Docker {
            // `./dev test` makes the image. A cache of its own tells this site's containers from the others'.
            (config.sandbox.docker_base, config.sandbox.cache) =
                ("sealbench-test-base".into(), folder.path().join("cache"));
        }
        adjust(&mut config);
        Self { engine: Engine::open(config.clone()).await.unwrap(), config, folder }
    }

    pub async fn assert_nothing_is_left(&self) {
        let owners = self.config.sandbox.cache.join("owners");
        if self.config.sandbox.backend == Some(SandboxKind::Docker) {
            let filter = format!("label=sealbench.family={}", fs::read_to_string(owners.join("family")).unwrap());
            eventually("the containers are gone", async || docker(&["ps", "-aq", "--filter", &filter]).is_empty())
                .await;
            let scratch = walkdir::WalkDir::new(owners).min_depth(2).into_iter().flatten();
            assert_eq!(scratch.map(|entry| entry.file_name().to_owned()).collect::<Vec<_>>(), ["lock"]);
        }
        let mut data =
            fs::read_dir(&self.config.data).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        assert!(
            data.all(|name| ["blobs", "sealbench.db", "migration.lock"].iter().any(|known| name.starts_with(known)))
        );
    }

    /// On SQLite, with the suite `suite` and its one task, `line`.
    pub async fn with_line(options: ImportOptions) -> Self {
        let site = Self::on(None).await;
        site.add_line(options).await;
        site
    }

    pub async fn add_line(&self, options: ImportOptions) {
        self.write_task("line", json!({"metric": "mean_absolute_error", "target_col": "y"}), &line_csv(50));
        self.import(options).await.unwrap();
    }

    pub fn source(&self) -> PathBuf {
        self.folder.path().join("competitions")
    }

    pub fn write(&self, path: impl AsRef<Path>, content: &str) {
        let path = self.source().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// In the authors' layout, with statements in English and French.
    pub fn write_task(&self, name: &str, settings: Value, csv: &str) {
        let index = fs::read(self.source().join("competitions.json"));
        let mut index: Value = index.map_or(json!({}), |json| serde_json::from_slice(&json).unwrap());
        index[name] = settings;
        self.write("competitions.json", &index.to_string());
        self.write(format!("data/{name}/train.csv"), csv);
        let rows: String = index.as_object().unwrap().keys().map(|name| format!("{name},Predict y.\n")).collect();
        for language in ["English", "French"] {
            self.write(format!("tasks/{language}.csv"), &format!("competition,description\n{rows}"));
        }
    }

    pub async fn import(&self, options: ImportOptions) -> Result<Imported> {
        let options = ImportOptions { suite: "suite".into(), repeats: options.repeats.or(Some(1)), ..options };
        self.engine.import_ml2b(&Viewer::Operator, self.folder.path(), &options, &quiet()).await
    }

    pub async fn user(&self, name: &str, role: Role) -> Viewer {
        let created = self.engine.add_user(&Viewer::Operator, NewUser { name: name.into(), role }).await.unwrap();
        self.engine.token_holder(&created.token).await.unwrap()
    }

    /// Grades the queue until the guard is dropped.
    pub fn work(&self, starter: bool) -> DropGuard {
        let (engine, stop) = (self.engine.clone(), CancellationToken::new());
        let guard = stop.clone().drop_guard();
        tokio::spawn(async move { engine.work(starter, quiet(), stop).await });
        guard
    }

    pub async fn idle(&self) {
        for _ in 0..3000 {
            tokio::time::sleep(Duration::from_millis(200)).await;
            let status = self.engine.status().await.unwrap();
            assert_eq!(status.problem, None);
            if status.waiting == 0 && status.activity.is_none() {
                return;
            }
        }
        panic!("the queue never emptied");
    }

    pub async fn submit(&self, viewer: &Viewer, system: &str, files: Vec<File>) -> Result<Submission> {
        self.engine
            .submit(
                viewer,
                &Destination { suite: "suite".into(), system: system.into(), ..Default::default() },
                self.engine.upload_of(files).await?,
            )
            .await
    }

    pub async fn download(&self, viewer: &Viewer, suite: &str, task: &str, name: &str) -> Result<bytes::Bytes> {
        let chunks: Vec<_> = self.engine.task_file(viewer, suite, task, name).await?.try_collect().await?;
        Ok(chunks.concat().into())
    }

    pub async fn first_run(&self, viewer: &Viewer, submission: &Submission, wait: Duration) -> Run {
        self.engine.run(viewer, submission.runs[0].id, wait).await.unwrap()
    }

    pub async fn grade(&self, task: &str, code: &str) -> Outcome {
        self.engine.grade("suite", Some(task), file("solution.py", code), &quiet()).await.unwrap()
    }

    /// Runs `script` in the source folder with the runtime's Python, outside the sandbox, and returns the JSON that
    /// it prints.
    pub fn python(&self, script: &str) -> Value {
        let python =
            sandbox::Python::install(&self.config.sandbox.cache, &Default::default(), &quiet()).unwrap().executable();
        fs::create_dir_all(self.source()).unwrap();
        let output =
            std::process::Command::new(python).args(["-c", script]).current_dir(self.source()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Changes the database behind the engine's back, as time or a crash would.
    pub async fn sql(&self, statement: &'static str) {
        let sqlite = url::Url::from_file_path(self.config.data.join("sealbench.db")).unwrap();
        let url = self.config.database_url.clone().unwrap_or(format!("sqlite://{}", sqlite.path()));
        let pool = sqlx::AnyPool::connect(&url).await.unwrap();
        sqlx::query(statement).execute(&pool).await.unwrap();
    }
}
