//! SmolLM2-135M-Instruct behind llama.cpp, which `./dev test` sets up.

use std::process::{Command, Stdio};

use crate::server::Server;

/// With its base URL.
pub fn start() -> (Server, String) {
    let folder = std::env::var("SEALBENCH_TEST_MODEL").expect("./dev test sets up the model");
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut llama = Command::new(format!("{folder}/server/bin/llama-server"));
    let options = format!("--port {port} --ctx-size 4096 --parallel 1 --threads 1 --offline --log-disable");
    llama.args(["--model", &format!("{folder}/model.gguf")]).args(options.split(' ')).stdin(Stdio::null());
    (Server::watch(llama), format!("http://127.0.0.1:{port}/v1"))
}
