//! Plants distinctive secrets, and looks for them in everything that each kind of visitor can fetch.

use std::collections::{BTreeSet, HashSet};

use reqwest::{Client, Method};
use serde_json::{Value, json};

use crate::server::Machine;

/// Each is `zq` and its name, put together only where it is meant to appear.
const SECRETS: [&str; 11] = [
    "code",
    "error",
    "file",
    "label",
    "log",
    "private_data",
    "private_name",
    "private_statement",
    "private_system",
    "sealed",
    "transcript",
];
const TELLTALE: &str = "# zqcode
def train(data):
    global zqcode
    zqcode = print('zq' + 'log')
def prepare_val(model, rows): pass
def predict(model, rows): raise ValueError('zq' + 'error')
";
const EXFILTRATING: &str = "import sys
def train_and_predict(data, rows):
    print('zq' + 'sealed', rows, file=sys.stderr)
    raise ValueError('zq' + 'sealed')
";

struct Visitor<'a> {
    url: &'a str,
    token: Option<String>,
    client: Client,
}

impl Visitor<'_> {
    async fn send(&self, method: Method, path: &str, body: Option<Value>) -> String {
        let request =
            self.token.iter().fold(self.client.request(method, format!("{}{path}", self.url)), |request, token| {
                request.bearer_auth(token)
            });
        body.iter().fold(request, |request, body| request.json(body)).send().await.unwrap().text().await.unwrap()
    }

    /// Follows every link, from the home page and from every GET route of the API. Pages hold their hydration payloads.
    async fn finds(&self) -> Vec<&'static str> {
        let document: Value = serde_json::from_str(&self.send(Method::GET, "/api/openapi.json", None).await).unwrap();
        let routes = document["paths"]
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, route)| route.get("get").is_some())
            .map(|(path, _)| path.as_str());
        let mut waiting = Vec::new();
        for route in routes.chain([
            "/",
            "/ml2b",
            "/ml2b/analysis",
            "/upload",
            "/runs/{id}",
            "/submissions/{id}",
            "/ml2b/tasks/{suite}/{task}",
        ]) {
            for (suite, task) in [("lines", "line"), ("lines", "zqprivate_name"), ("starter", "pump-failure")] {
                let route = route.replace("{suite}", suite).replace("{task}", task).replace("{file}", "train.csv");
                waiting.extend((1..=12).map(|id| format!("{}?suite={suite}", route.replace("{id}", &id.to_string()))));
            }
        }
        let (mut seen, mut found) = (HashSet::new(), BTreeSet::new());
        while let Some(path) = waiting.pop() {
            if !seen.insert(path.clone()) {
                continue;
            }
            // Asked for by name, a hidden task is said not to exist, in the asker's own words.
            let text = self
                .send(Method::GET, &path, None)
                .await
                .replace("no task \\\"zqprivate_name", "")
                .replace("no task \"zqprivate_name", "");
            found.extend(SECRETS.into_iter().filter(|secret| text.contains(&format!("zq{secret}"))));
            let links = text
                .split("href=\"/")
                .skip(1)
                .map(|rest| format!("/{}", rest.split(['"', '#']).next().unwrap().replace("&amp;", "&")));
            waiting.extend(
                links.filter(|link| {
                    !link.starts_with("/assets") && !link.contains("language=") && !link.contains("sort=")
                }),
            );
        }
        found.into_iter().collect()
    }
}

#[tokio::test]
async fn each_visitor_finds_only_the_secrets_that_are_theirs() {
    let machine = Machine::new();
    machine.write_competition();
    machine.json("import ml2b competitions --suite lines --repeats 1");
    machine
        .write("private/competitions.json", r#"{"zqprivate_name": {"metric": "accuracy_score", "target_col": "y"}}"#);
    machine.write("private/tasks/English.csv", "competition,description\nzqprivate_name,zqprivate_statement\n");
    // Of ten rows, ML2B's split holds out rows 1 and 8.
    let rows: String = (0..10)
        .map(|row| format!("zqprivate_data,{}\n", if [1, 8].contains(&row) { "zqlabel" } else { "plain" }))
        .collect();
    machine.write("private/data/zqprivate_name/train.csv", &format!("x,y\n{rows}"));
    machine.json("import ml2b private --suite lines --private");

    let [owner, named, member, host] =
        [("owner", "member"), ("named", "member"), ("member", "member"), ("host", "host")]
            .map(|(name, role)| machine.token(name, role));
    machine.write("upload/line.py", TELLTALE);
    machine.write("upload/zqfile.txt", "");
    machine.write("upload/line.transcript.json", r#"{"model": "zqtranscript", "agent": "", "messages": []}"#);
    machine.write("pump-failure.py", EXFILTRATING);
    let telltale = machine.json(&format!("submit upload --suite lines --system model --wait --token {owner}"));
    let sealed = machine.json(&format!("submit pump-failure.py --suite starter --system model --wait --token {owner}"));
    assert_eq!((&sealed["failure"]["kind"], &sealed["failure"]["line"]), (&json!("runtime"), &json!(4)));

    let server = machine.serve("--no-starter");
    let visitor = |token: Option<&String>| Visitor { url: &server.url, token: token.cloned(), client: Client::new() };
    let access = json!({"private": true, "members": ["named"]});
    assert_eq!(
        visitor(Some(&host))
            .send(Method::PUT, "/api/v1/ml2b/suites/lines/tasks/zqprivate_name/access", Some(access))
            .await,
        ""
    );
    machine.write("guess.py", "def train_and_predict(data, rows): return ['plain'] * len(rows)");
    let guess = |token: &str| {
        machine.json(&format!(
            "submit guess.py --suite lines --task zqprivate_name --system zqprivate_system --wait --token {token}"
        ))
    };
    assert!(guess(&member)["error"].as_str().unwrap().ends_with("the suite has: line"));
    assert_eq!(guess(&named)["score"], 0.0);

    let private = ["private_data", "private_name", "private_statement", "private_system"];
    assert_eq!(visitor(None).finds().await, [""; 0]);
    assert_eq!(visitor(Some(&member)).finds().await, [""; 0]);
    assert_eq!(visitor(Some(&named)).finds().await, private);
    assert_eq!(visitor(Some(&owner)).finds().await, ["code", "error", "file", "log", "transcript"]);
    assert_eq!(
        visitor(Some(&host)).finds().await,
        SECRETS.into_iter().filter(|secret| *secret != "label").collect::<Vec<_>>()
    );

    for run in [&telltale, &sealed] {
        let publish = format!("/api/v1/runs/{}/publish", run["id"]);
        assert!(visitor(Some(&host)).send(Method::POST, &publish, None).await.contains("belongs to someone else"));
        visitor(Some(&owner)).send(Method::POST, &publish, None).await;
    }
    assert_eq!(visitor(None).finds().await, ["code", "error", "log", "transcript"]);
}
