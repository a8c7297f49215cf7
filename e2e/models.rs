//! `run ml2b` against model endpoints.

use std::sync::{Arc, Barrier};
use std::time::Duration;

use axum::response::IntoResponse;
use serde_json::{Value, json};

use crate::endpoint::{Endpoint, refuses, says, writes};
use crate::server::{DOUBLE, Machine, Server};

const KEY: &str = "sk-never-to-be-shown";

fn machine(repeats: u8) -> Machine {
    let machine = Machine::new();
    machine.write_competition();
    machine.write("competitions/tasks/French.csv", "competition,description\nline,Prédire y.\n");
    machine.json(&format!("import ml2b competitions --suite lines --repeats {repeats}"));
    machine
}

fn run(endpoint: &Endpoint, options: &str) -> String {
    format!("run ml2b --suite lines --model m --base-url {} {options}", endpoint.url)
}

pub fn row<'a>(summary: &'a Value, system: &str) -> &'a Value {
    summary["rows"].as_array().unwrap().iter().find(|row| row["system"] == system).unwrap()
}

pub async fn fetch(server: &Server, token: &str, path: &str) -> Value {
    let request = reqwest::Client::new().get(format!("{}/api/v1{path}", server.url));
    let request = if token.is_empty() { request } else { request.bearer_auth(token) };
    request.send().await.unwrap().json().await.unwrap()
}

#[test]
fn a_providers_failure_is_a_gap_that_the_next_run_fills() {
    let machine = machine(2);
    let flaky = Endpoint::start(|request, earlier| match earlier {
        0 => ([("retry-after", "2")], refuses(429, "slow down")).into_response(),
        1 => refuses(200, "a gateway's failure"),
        4 => refuses(400, &format!("no luck for {}", request.authorization)),
        _ => writes(DOUBLE),
    });
    let sized = machine.json(&run(&flaky, "--dry-run"));
    assert_eq!((&sized["runs"], flaky.requests().len()), (&json!(4), 0));
    assert!(sized["prompt"].as_str().unwrap().contains("def prepare_val(model, X_val):"));

    let output = machine
        .command(&run(&flaky, "--concurrency 1 --max-tokens 50 --json"))
        .env("OPENAI_API_KEY", KEY)
        .output()
        .unwrap();
    assert!(!format!("{output:?}").contains(KEY));
    let (first, requests): (Value, _) = (serde_json::from_slice(&output.stdout).unwrap(), flaky.requests());
    assert_eq!(
        (&first["written"], &first["submitted"], &first["tokens"]["prompt_tokens"]),
        (&json!(3), &json!(2), &json!(300))
    );
    assert_eq!(first["gaps"][0]["reason"], "the endpoint answered 400 Bad Request: no luck for Bearer [secret]");
    assert_eq!((&row(&first, "m")["coverage"], &row(&first, "m")["pass_rate"]), (&json!(0.5), &json!(0.5)));
    assert!(
        requests[1].at - requests[0].at >= Duration::from_secs(2) && requests[0].body["max_completion_tokens"] == 50
    );
    assert!(requests[4].messages()[1].contains("Prédire y."));

    let sound = Endpoint::start(|_, _| says("I would rather not."));
    let second = machine.json(&run(&sound, "--max-tokens 50"));
    assert_eq!((&second["done_before"], &second["submitted"], sound.requests().len()), (&json!(2), &json!(2), 1));
    assert_eq!((&row(&second, "m")["coverage"], &row(&second, "m")["pass_rate"]), (&json!(1.0), &json!(0.75)));
    assert_eq!(
        machine.json("report ml2b --analysis --system m")["failures_by_language"][1]["kinds"],
        json!([{"kind": "no_file", "runs": 1}])
    );
    assert_eq!((&machine.json(&run(&sound, ""))["done_before"], sound.requests().len()), (&json!(4), 1));
}

#[test]
fn a_wrong_key_stops_the_run_and_a_kill_loses_nothing() {
    let machine = machine(3);
    let locked = Endpoint::start(|_, _| refuses(401, "Invalid API Key"));
    assert!(
        machine.json(&run(&locked, "--concurrency 1"))["error"]
            .as_str()
            .unwrap()
            .contains("401 Unauthorized: Invalid API Key")
    );
    assert_eq!(locked.requests().len(), 1);

    let stalling = Endpoint::start(|_, earlier| {
        std::thread::sleep(Duration::from_secs(if earlier < 4 { 0 } else { 600 }));
        writes(DOUBLE)
    });
    let killed = Server::watch(machine.command(&run(&stalling, "--concurrency 1 --no-wait")));
    while stalling.requests().len() < 5 {
        std::thread::sleep(Duration::from_millis(20));
    }
    drop(killed);
    // It answers only once both calls have come.
    let together = Arc::new(Barrier::new(2));
    let paired = Endpoint::start(move |_, _| (together.wait(), writes(DOUBLE)).1);
    let resumed = machine.json(&run(&paired, ""));
    assert_eq!((&resumed["written"], &row(&resumed, "m")["pass_rate"]), (&json!(2), &json!(1.0)));
}

#[tokio::test]
async fn react_tries_code_on_the_training_data_and_leaves_a_transcript() {
    let (host, client) = (machine(1), Machine::new());
    let (server, token) = (host.serve("--no-starter"), host.token("member", "member"));
    let endpoint = Endpoint::start(|request, _| match request.messages().len() / 2 {
        1 => says("Action: run\n```python\nimport os\nprint(data.shape, os.listdir('.'))\nX_val\n```"),
        2 => says("**Action:** submit\n```python\ndef fn_q0(a): pass\n```"),
        _ => says("Action: submit\n```python\ndef fn_q0(a, b):\n    return b.x * 2\n```"),
    });
    let options =
        format!("--agent react --prompt obfuscated --mono --language fr --url {} --token {token}", server.url);
    let summary = client.json(&run(&endpoint, &options));
    assert_eq!(row(&summary, "m (ReAct, obfuscated, mono)")["pass_rate"], 0.5);
    let last = endpoint.requests().pop().unwrap();
    let [_, prompt, _, observed, _, objected] = last.messages()[..] else { panic!("{}", last.body) };
    assert!(!prompt.contains(['\n', '#']) && !prompt.contains("train_and_predict"), "{prompt}");
    assert!(
        observed.contains("(40, 2) ['solution.py']") && observed.contains("name 'X_val' is not defined"),
        "{observed}"
    );
    assert!(objected.contains("its parameters do not fit"), "{objected}");
    let id = &fetch(&server, &token, "/runs").await["runs"][0]["id"];
    let transcript = fetch(&server, &token, &format!("/runs/{id}/transcript")).await;
    assert_eq!(
        (transcript["messages"].as_array().unwrap().len(), &transcript["tokens"]["completion_tokens"]),
        (7, &json!(30))
    );
    assert!(!client.path().join("sealbench-data").exists());
}

/// It is still loading when the first call comes.
#[tokio::test]
async fn a_real_model_gets_a_result_and_a_transcript() {
    let (machine, (_llama, url)) = (machine(1), crate::small_model::start());
    let options = "--language en --max-tokens 96 --temperature 0";
    let summary = machine.json(&format!("run ml2b --suite lines --model small --base-url {url} {options}"));
    assert_eq!((&summary["submitted"], &row(&summary, "small")["coverage"]), (&json!(1), &json!(0.5)), "{summary}");
    assert!(
        summary["tokens"]["prompt_tokens"].as_u64() > Some(200)
            && summary["tokens"]["completion_tokens"].as_u64() <= Some(96)
    );
    let (server, token) = (machine.serve("--no-starter"), machine.token("host", "host"));
    let id = &fetch(&server, &token, "/runs?system=small").await["runs"][0]["id"];
    assert_eq!(fetch(&server, &token, &format!("/runs/{id}/transcript")).await["messages"][2]["role"], "assistant");
}
