use std::time::Duration;

use serde_json::json;

use crate::server::{DOUBLE, Machine, Server};

fn import_submit_and_report(machine: &Machine, host: &str, member: &str) {
    machine.write_competition();
    machine.write("solution.py", DOUBLE);
    let imported = machine.json(&format!("import ml2b competitions --suite lines {host}"));
    assert_eq!((&imported["tasks"], &imported["statements"]), (&json!(1), &json!(2)));
    let run = machine
        .json(&format!("submit solution.py --suite lines --task line --language French --system one --wait {member}"));
    assert_eq!(
        (&run["status"], &run["score"], &run["language"], &run["findings"]),
        (&json!("scored"), &json!(0.0), &json!("fr"), &json!([]))
    );
    assert_eq!(run["runs"].as_array().unwrap().len(), 3);

    machine.write("many/line/en/run 1.py", DOUBLE);
    machine.write("many/line/fr/run 2.py", DOUBLE);
    machine.write("many/résumé.txt", "");
    let many = machine.json(&format!("submit many --suite lines --system two --wait {member}"));
    assert_eq!((many["runs"].as_array().unwrap().len(), &many["ignored"]), (2, &json!(["many/résumé.txt"])));
    let board = machine.json(&format!("report ml2b --suite lines --language fr {member}"));
    let pass_rate = |system: &str| {
        board["rows"].as_array().unwrap().iter().find(|row| row["system"] == system).unwrap()["pass_rate"]
            .as_f64()
            .unwrap()
    };
    assert!(pass_rate("one") == 1.0 && (pass_rate("two") - 1.0 / 3.0).abs() < 1e-9);
    let refused = machine.json(&format!("submit solution.py --suite lines --task curve --system one {member}"));
    assert_eq!(refused["error"], "there is no task \"curve\"; the suite has: line");
}

#[test]
fn on_a_data_folder() {
    let machine = Machine::new();
    import_submit_and_report(&machine, "", "");
    let before = machine.json("report ml2b");
    machine.write("broken.py", "def train_and_predict(data):\n    pass\n");
    let run = machine.json("grade broken.py --suite lines");
    assert_eq!(
        (&run["status"], &run["failure"]["kind"], &run["findings"][0]["line"]),
        (&json!("failed"), &json!("signature"), &json!(1))
    );
    assert_eq!(machine.json("report ml2b"), before, "grade stores nothing");
}

#[test]
fn against_a_server() {
    let (host, client) = (Machine::new(), Machine::new());
    let server = host.serve("--no-starter");
    let with = |token: &str| format!("--url {} --token {token}", server.url);
    let as_host = with(&host.token("host", "host"));
    let as_member = with(client.json(&format!("user add member {as_host}"))["token"].as_str().unwrap());
    assert_eq!(client.json(&format!("user invite {as_member}"))["error"], "only the host may do this");
    import_submit_and_report(&client, &as_host, &as_member);
    assert!(!client.path().join("sealbench-data").exists());
}

#[test]
fn score_needs_only_two_files() {
    let machine = Machine::new();
    machine.write("truth.csv", "id,y\na,0\nb,1\nc,1\nd,0\n");
    machine.write("all.csv", "Y;id\n0,8;c\n0,3;b\n0,1;a\n0,4;d\n");
    machine.write("short.csv", "id,y\na,0.1\n");
    assert_eq!(machine.json("score truth.csv all.csv --metric roc_auc_score")["score"], 0.75);
    assert_eq!(
        machine.json("score truth.csv short.csv --metric roc_auc_score")["error"],
        "short.csv: 3 id(s) have no row, such as \"b\""
    );
}

#[test]
fn docker_stands_in_for_bubblewrap() {
    let machine = Machine::new();
    let doctor = |path: &str| -> serde_json::Value {
        let output =
            machine.command("doctor --json").env_remove("SEALBENCH_SANDBOX").env("PATH", path).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let usual = doctor(&std::env::var("PATH").unwrap());
    assert!(
        usual["sandbox"] == "bubblewrap" && usual["checks"].as_array().unwrap().iter().all(|check| check["ok"] == true),
        "{usual}"
    );
    let without = doctor("");
    assert_eq!((&without["sandbox"], &without["ok"]), (&json!("docker"), &json!(true)));
    let unknown = machine.command("doctor --sandbox docker --oci-runtime nonesuch").output().unwrap();
    assert!(!unknown.status.success() && String::from_utf8_lossy(&unknown.stdout).contains("nonesuch"));
}

#[test]
fn with_no_sandbox_the_site_serves_and_says_what_to_install() {
    let machine = Machine::new();
    let doctor = machine.command("doctor").env("PATH", "").output().unwrap();
    assert!(!doctor.status.success() && String::from_utf8_lossy(&doctor.stdout).contains("apt-get install bubblewrap"));
    let mut serve = machine.command("serve --listen 127.0.0.1:0");
    serve.env("PATH", "");
    let server = Server::start(serve);
    let advised =
        async || reqwest::get(&server.url).await.unwrap().text().await.unwrap().contains("apt-get install bubblewrap");
    let runtime = tokio::runtime::Runtime::new().unwrap();
    assert!((0..300).inspect(|_| std::thread::sleep(Duration::from_millis(100))).any(|_| runtime.block_on(advised())));
}

#[test]
fn a_run_survives_its_server_being_killed() {
    let machine = Machine::new();
    machine.write_competition();
    machine.json("import ml2b competitions --suite lines --repeats 1");
    machine.write("slow.py", &format!("import time\ntime.sleep(3)\n{DOUBLE}"));
    let submit = "submit slow.py --suite lines --system slow";
    let server = machine.serve("--no-starter");
    assert!(
        (0..300)
            .inspect(|_| std::thread::sleep(Duration::from_millis(100)))
            .any(|_| machine.json(submit)["status"] == "running")
    );
    drop(server);
    assert_eq!(machine.json(&format!("{submit} --wait"))["score"], 0.0);
}
