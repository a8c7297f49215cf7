//! Container agents, in real Docker.

use serde_json::json;

use crate::models::{fetch, row};
use crate::server::Machine;

const CONFIG: &str = "start: start.sh\nkwargs:\n  factor: 2\nenv_vars:\n  KEY: ${{ secrets.SEALBENCH_DOCKER_BASE }}\n";
const START: &str = r#"set -e
grep -q Prédire /home/instructions.txt && echo "no provider" && exit 3
echo "$AGENT_DIR $(ls data) $(wc -l <data/train.csv) $KEY" && ! touch data/new
echo 'print(1)' >logs/best_solution.py && ln -s /etc/hostname artifacts/link.py
printf 'def train_and_predict(data, X_val):\n    return X_val.x * %s\n' "$2" >submission/submission.py
"#;

#[tokio::test]
async fn an_agent_is_built_and_run_and_its_output_can_be_uploaded_as_it_is() {
    let machine = Machine::new();
    machine.write_competition();
    machine.write("competitions/tasks/French.csv", "competition,description\nline,Prédire y.\n");
    machine.json("import ml2b competitions --suite lines --repeats 2");
    machine.write("doubler/Dockerfile", "FROM sealbench-test-base\nCOPY . /home/agent\n");
    machine.write("doubler/config.yaml", CONFIG);
    machine.write("doubler/start.sh", START);
    let summary = machine.json("run ml2b --suite lines --container doubler --container-network none");
    assert_eq!((&summary["submitted"], &row(&summary, "doubler")["pass_rate"]), (&json!(2), &json!(0.5)), "{summary}");
    assert_eq!(summary["gaps"][0]["reason"], "the agent exited with status 3 and no file: no provider");

    let kept = machine.path().join("agent-runs/lines/doubler/repeat-01/line-English-python-0");
    assert!(kept.join("logs/best_solution.py").exists() && kept.join("artifacts/link.py").symlink_metadata().is_err());
    let uploaded = machine.json("submit agent-runs --suite lines --system again --wait");
    assert_eq!((&uploaded["score"], uploaded["runs"].as_array().unwrap().len()), (&json!(0.0), 2));

    let (server, token) = (machine.serve("--no-starter"), machine.token("host", "host"));
    let id = &fetch(&server, &token, "/runs?system=doubler").await["runs"][0]["id"];
    let printed = fetch(&server, &token, &format!("/runs/{id}/transcript")).await["messages"][1]["content"].to_string();
    assert!(printed.contains("/home/agent train.csv 41 [secret]") && printed.contains("Read-only"), "{printed}");
}
