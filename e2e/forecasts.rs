//! Forecasts on the command line and by models. The first start's test has them in the browser.

use serde_json::{Value, json};

use crate::endpoint::{Endpoint, says, writes};
use crate::models::row;
use crate::server::{DOUBLE, Machine};

const ADD: &str = "forecast add dropout --metric loss --better lower --current 0.5 --predict -0.25";

#[test]
fn a_kept_receipt_exposes_a_rollback_a_rewrite_and_another_site() {
    let (host, client, elsewhere) = (Machine::new(), Machine::new(), Machine::new());
    let token = host.token("member", "member");
    host.json("verify");
    assert!(
        std::process::Command::new("cp")
            .args(["-r", "sealbench-data", "backup"])
            .current_dir(host.path())
            .status()
            .unwrap()
            .success()
    );
    let server = host.serve("--no-starter --workers 0");
    let remote = |command: &str| client.json(&format!("{command} --url {} --token {token}", server.url));
    let added = remote(ADD);
    assert_eq!(remote(&format!("forecast outcome {} 0.25", added["id"]))["source"], "self_reported");
    assert_eq!(row(&remote("report forecasts"), "member")["by_task"][0]["mean_absolute_error"], 0.5);
    let receipt = remote(&format!("forecast receipt {}", added["forecasts"][0]["sealed"]["entry"]));
    let receipt = client.write("kept.tlog-proof", receipt["receipt"].as_str().unwrap());
    let key = remote("verify --checkpoint kept.tlog-proof --save checkpoint")["key"].take();
    assert_eq!(
        client.json(&format!("verify kept.tlog-proof --key {}", key.as_str().unwrap()))["precedes_outcome"],
        true
    );

    let fault = |machine: &Machine, command: &str| {
        machine.json(&format!("{command} {}", receipt.display()))["error"].to_string()
    };
    assert!(fault(&client, "verify").contains("--key"));
    assert!(fault(&host, "verify --data backup --checkpoint").contains("rolled back"));
    (0..2).for_each(|_| drop(host.json(&format!("{ADD} --data backup"))));
    assert!(fault(&host, "verify --data backup --checkpoint").contains("rewritten"));
    elsewhere.json(ADD);
    assert!(fault(&elsewhere, "verify").contains("another site's"));
}

#[test]
fn models_write_a_tree_forecast_it_and_implement_it_again() {
    let machine = Machine::new();
    machine.write_competition();
    machine.json("import ml2b competitions --suite lines --repeats 1");
    let off_by = |error: usize| DOUBLE.replace("2\n", &format!("2 + {error}\n"));
    machine.write("start.py", &off_by(9));
    let endpoint = Endpoint::start(move |request, earlier| {
        match (request.messages()[0], request.body["model"].as_str().unwrap()) {
            (_, "writer") => says(&format!("Shift by {earlier}.\n```python\n{}```", off_by(earlier))),
            (_, "second") => writes(&off_by(0)),
            (_, "vague") => says("It may help."),
            (prompt, _) => says(&format!(
                "From the diff.\nSCORE: {}",
                prompt.split_once("\n+    return X_val.x * 2 + ").map_or("9", |(_, rest)| &rest[..1])
            )),
        }
    });
    let run = |options: &str| {
        machine.json(&format!("run forecasts --suite tree --base-url {} --model {options}", endpoint.url))
    };
    let propose = "writer --task lines/line --start start.py --propose 4";
    assert_eq!((&run(propose)["written"], &run(propose)["done_before"]), (&json!(4), &json!(4)));
    assert_eq!(endpoint.requests().iter().filter(|request| request.messages()[0].contains("worsen")).count(), 2);

    assert_eq!(run("vague")["gaps"].as_array().unwrap().len(), 4);
    run("seer --context idea_only --reasoning high");
    assert_eq!(
        (
            &run("seer --context with_data --reasoning high")["written"],
            &run("seer --context with_data --reasoning high")["done_before"]
        ),
        (&json!(4), &json!(4))
    );
    let last = endpoint.requests().pop().unwrap();
    assert!(
        last.body["reasoning_effort"] == "high"
            && last.messages()[0].contains("```csv\nx,y\n")
            && !last.messages()[0].contains("worsen")
    );
    machine.json("forecast close --all tree --wait");
    assert_eq!(run("second --reimplement --reasoning low")["written"], 4);
    assert_eq!(run("writer --propose 1 --level 2")["written"], 4);

    let board = machine.json("report forecasts --suite tree");
    assert_eq!(
        [&board["ideas"], &board["open"], &board["implementers"]["exact"]["value"]],
        [&json!(4), &json!(4), &json!(0.25)]
    );
    assert!(
        row(&board, "seer")["skill"].as_f64() > Some(0.999)
            && board["context"][0]["skill_change"]["value"].as_f64() > Some(1.0)
    );
    assert_eq!(machine.json("verify")["valid"], true);
}

#[test]
fn a_real_models_reply_is_a_forecast_or_a_stated_gap() {
    let (machine, (_llama, url)) = (Machine::new(), crate::small_model::start());
    machine.json(ADD);
    let run = machine
        .json(&format!("run forecasts --suite own --model small --base-url {url} --max-tokens 40 --temperature 0"));
    let is_stated =
        |gap: &Value| gap["reason"].as_str().is_some_and(|reason| reason.starts_with("the reply gives no score"));
    assert!(
        run["tokens"]["completion_tokens"].as_u64() > Some(0) && (run["written"] == 1) != is_stated(&run["gaps"][0]),
        "{run}"
    );
}
