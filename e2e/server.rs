use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const DOUBLE: &str = "def train_and_predict(data, X_val):\n    return X_val.x * 2\n";

/// A scratch folder to run the binary in. Its data folder is the default one there.
pub struct Machine(TempDir);

pub struct Server {
    pub url: String,
    pub process: Child,
    printed: std::io::Lines<BufReader<std::process::ChildStdout>>,
}

impl Machine {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, path: &str, content: &str) -> PathBuf {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The folder `competitions`, with the task `line`, on which y is twice x.
    pub fn write_competition(&self) {
        self.write(
            "competitions/competitions.json",
            r#"{"line": {"metric": "mean_absolute_error", "target_col": "y"}}"#,
        );
        self.write(
            "competitions/data/line/train.csv",
            &(0..50).fold("x,y\n".to_owned(), |csv, x| csv + &format!("{x},{}\n", 2 * x)),
        );
        for language in ["English", "French"] {
            self.write(
                &format!("competitions/tasks/{language}.csv"),
                "competition,description\nline,Predict <b>y</b>.\n",
            );
        }
    }

    /// `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sealbench"));
        for setting in ["DATA", "DATABASE_URL", "URL", "TOKEN", "PUBLIC_URL"] {
            command.env_remove(format!("SEALBENCH_{setting}"));
        }
        command.env("SEALBENCH_SANDBOX", "bubblewrap").env("SEALBENCH_DOCKER_BASE", "sealbench-test-base");
        command.env_remove("OPENAI_API_KEY").current_dir(self.path()).args(arguments.split_whitespace());
        command
    }

    /// What the command prints with `--json`. It must fail exactly when that is an error.
    pub fn json(&self, arguments: &str) -> Value {
        let output = self.command(arguments).arg("--json").output().unwrap();
        let printed: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{arguments}: {output:?}"));
        assert_eq!(output.status.success(), printed.get("error").is_none(), "{arguments}: {printed}");
        printed
    }

    pub fn token(&self, name: &str, role: &str) -> String {
        self.json(&format!("user add {name} --role {role}"))["token"].as_str().unwrap().into()
    }

    pub fn serve(&self, options: &str) -> Server {
        Server::start(self.command(&format!("serve --listen 127.0.0.1:0 {options}")))
    }
}

impl Server {
    /// Any long-running command, such as a worker. It is killed when dropped.
    pub fn watch(mut command: Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { url: String::new(), printed: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    pub fn start(command: Command) -> Self {
        let mut server = Self::watch(command);
        server.url = server.next_link();
        server
    }

    /// The next address that the server prints.
    pub fn next_link(&mut self) -> String {
        self.printed
            .find_map(|line| line.unwrap().split(' ').find(|word| word.starts_with("http")).map(str::to_owned))
            .unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
