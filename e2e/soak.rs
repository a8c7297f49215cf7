//! 500 mixed runs on both back ends, while the server and its workers are killed 20 times. `./dev soak` runs it.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::server::{Machine, Server};

const UPLOADS: usize = 50;
const REPEATS: usize = 10;
const KILLS: usize = 20;
const BOUND: Duration = Duration::from_secs(1200);
/// What a run does, and the kind of failure that must come of it.
const MIX: [(&str, Option<&str>); 10] = [
    ("return X_val.x * 2", None),
    ("return X_val.x", None),
    ("time.sleep(0.5); return X_val.x", None),
    ("subprocess.Popen(['sleep', '86398']); return X_val.x", None),
    ("subprocess.Popen(['sleep', '86398']); time.sleep(99)", Some("timeout")),
    ("return 1 / 0", Some("runtime")),
    ("os._exit(1)", Some("runtime")),
    ("return [1]", Some("invalid_prediction")),
    ("print('x' * 10**7)", Some("log")),
    ("hoard = b'x' * 2**30; time.sleep(99)", Some("memory")),
];

fn printed(program: &str, arguments: &[&str]) -> String {
    String::from_utf8(Command::new(program).args(arguments).output().unwrap().stdout).unwrap()
}

fn sql(machine: &Machine, statement: &str) -> Value {
    let script = "import json, sqlite3, sys\nwith sqlite3.connect(sys.argv[1], 60) as db: print(json.dumps(db.execute(sys.argv[2]).fetchall()))";
    serde_json::from_str(&printed(
        "python3",
        &["-c", script, machine.path().join("sealbench-data/sealbench.db").to_str().unwrap(), statement],
    ))
    .unwrap()
}

#[test]
#[ignore = "takes about five minutes"]
fn every_run_ends_exactly_once_and_nothing_is_left() {
    let (machine, started) = (Machine::new(), Instant::now());
    machine.write_competition();
    machine.json("import ml2b competitions --suite lines --repeats 10 --time-limit 3 --memory-limit 500");
    sql(&machine, "CREATE TABLE endings (job BIGINT)");
    sql(
        &machine,
        "CREATE TRIGGER count AFTER UPDATE OF finished_at ON jobs BEGIN INSERT INTO endings VALUES (NEW.id); END",
    );
    let (token, address) =
        (machine.token("member", "member"), std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let commands =
        [format!("serve --no-starter --listen {address}"), "worker".into(), "worker --sandbox docker".into()];
    let start = |role: usize| Server::watch(machine.command(&format!("{} --workers 1", commands[role])));
    let mut processes = [0, 1, 2].map(|role| Some(start(role)));

    let upload = |index: usize| {
        for (repeat, (body, _)) in MIX.iter().enumerate() {
            let code =
                format!("import os, subprocess, time\ndef train_and_predict(data, X_val):\n    {body} # {index}\n");
            machine.write(&format!("upload{index}/line/{}.py", repeat + 1), &code);
        }
        let mut submit = machine.command(&format!(
            "submit upload{index} --suite lines --system model{index} --url http://{address} --token {token}"
        ));
        while !submit.output().unwrap().status.success() {
            assert!(started.elapsed() < BOUND);
            sleep(Duration::from_millis(100));
        }
        sleep(Duration::from_secs(3));
    };
    std::thread::scope(|scope| {
        scope.spawn(|| (0..UPLOADS).for_each(upload));
        let mut random = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..KILLS {
            sleep(Duration::from_millis(random.random_range(2000..14_000)));
            let role = random.random_range(0..3);
            processes[role] = None;
            processes[role] = Some(start(role));
        }
    });
    while machine.json("report ml2b")["pending"] != 0 {
        assert!(started.elapsed() < BOUND);
        sleep(Duration::from_secs(5));
    }

    let results = "SELECT r.repeat, j.status, json_extract(j.record, '$.failure.kind'), COUNT(*) FROM runs r JOIN jobs j ON j.id = r.job_id
        WHERE j.payer > 0 GROUP BY 1, 2, 3";
    let expected = (1..=REPEATS)
        .zip(MIX)
        .map(|(repeat, (_, kind))| json!([repeat, if kind.is_some() { "failed" } else { "scored" }, kind, UPLOADS]));
    assert_eq!(sql(&machine, results), expected.collect::<Value>());
    assert_eq!(
        sql(&machine, "SELECT id FROM jobs WHERE (SELECT COUNT(*) FROM endings WHERE job = id) <> 1"),
        json!([])
    );
    let summary =
        "SELECT json_extract(record, '$.sandbox'), COUNT(*), SUM(attempts > 1) FROM jobs WHERE payer > 0 GROUP BY 1";
    println!("sandbox, runs, of them retried: {} in {:.0?}", sql(&machine, summary), started.elapsed());

    // One more start, which sweeps, and then a proper stop.
    processes[0] = None;
    processes[0] = Some(start(0));
    sleep(Duration::from_secs(20));
    for process in processes.iter_mut().flatten() {
        printed("sh", &["-c", &format!("kill {}", process.process.id())]);
        assert!(process.process.wait().unwrap().success());
    }
    assert_eq!(printed("docker", &["ps", "-aq", "--filter", "label=sealbench.owner"]), "");
    assert_eq!(printed("pgrep", &["-af", "^sleep 86398|/sealbench/(grade|prepare).py"]), "");
    assert_eq!(
        printed(
            "find",
            &[machine.path().join("sealbench-data").to_str().unwrap(), "-name", "*#*", "-o", "-name", ".tmp*"]
        ),
        ""
    );
}
