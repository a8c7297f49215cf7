//! The checks and the analysis, in the browser, the API and the command line alike.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::endpoint::{Endpoint, says, writes};
use crate::first_start::{AWAKE, enter};
use crate::models::fetch;
use crate::server::Machine;

const LEAKY: &str = "def train(data):
    return None
def prepare_val(model, X_val):
    rows = X_val.x
    return 3 * rows - rows.mean()
def predict(model, rows):
    return rows
";

#[tokio::test]
async fn the_browser_checks_a_file_before_it_is_sent() {
    let machine = Machine::new();
    machine.write_competition();
    machine.json("import ml2b competitions --suite lines --repeats 1");
    let (mut server, browser) = (machine.serve("--no-starter"), Browser::open().await);
    enter(&browser, &server.next_link(), "host", "Create the host").await;
    let fetched = async || {
        browser
            .script("return performance.getEntriesByType('resource').map(entry => entry.name).join()")
            .await
            .to_string()
    };
    browser.click("Leaderboard").await;
    browser.see(AWAKE, "").await;
    assert!(!fetched().await.contains("checker"), "only the upload page loads the parser");

    browser.click("Upload").await;
    browser.see(AWAKE, "").await;
    let broken = machine.write("broken.py", "import xgboost\n\ndef train_and_predict(data):  # <b>\n    pass\n");
    browser.type_into("[name=file]", broken.to_str().unwrap()).await;
    browser.see("#precheck", "it will fail as it is").await;
    assert_eq!(browser.texts("#precheck .tag").await, ["Missing import", "Wrong signature"]);
    assert_eq!(browser.texts("#precheck .cause").await, ["1import xgboost", "3def train_and_predict(data):  # <b>"]);
    browser.see("button.primary", "Upload anyway").await;
    assert!(!fetched().await.contains("/api/"));

    browser.client.refresh().await.unwrap();
    browser.see(AWAKE, "").await;
    browser.type_into("[name=file]", machine.write("leaky.py", LEAKY).to_str().unwrap()).await;
    browser.see("#precheck", "Preprocessing leak").await;
    let in_browser = browser.texts("#precheck .path b").await;
    browser.type_into("[name=system]", "leaky").await;
    browser.click("Upload and grade").await;
    browser.see("#findings", "Depends on other rows").await;
    assert_eq!(browser.texts("#findings .path b").await, in_browser);
    assert_eq!(browser.texts(".source .cause").await, ["return 3 * rows - rows.mean()"]);

    let checked = machine.json("check leaky.py --suite lines");
    let lines: Vec<String> =
        checked["findings"][0]["path"].as_array().unwrap().iter().map(|step| step["line"].to_string()).collect();
    assert_eq!((&checked["findings"][0]["kind"], lines), (&json!("preprocessing_leak"), in_browser));
    let request = reqwest::Client::new()
        .post(format!("{}/api/v1/ml2b/checks", server.url))
        .bearer_auth(machine.token("member", "member"));
    assert_eq!(request.body(LEAKY).send().await.unwrap().json::<Value>().await.unwrap(), checked);

    browser.click("See it on the board").await;
    browser.see(".board .chosen", "1 flagged run").await;
    assert_eq!(browser.texts(".chosen td:nth-child(n + 6) > span").await, ["50%", "100%", "50%"]);
    browser.see(AWAKE, "").await;
    browser.choose("clean", "true").await;
    browser.see(".exports", "Flagged runs count as failed").await;
    assert_eq!(browser.console().await, json!([]));
}

#[tokio::test]
async fn two_commands_give_the_study() {
    let machine = Machine::new();
    let tasks = ["a", "b", "c", "d"];
    let settings = tasks.map(|task| (task.to_owned(), json!({"metric": "mean_absolute_error", "target_col": "y"})));
    machine.write("suite/competitions.json", &Value::Object(settings.into_iter().collect()).to_string());
    for task in tasks {
        machine.write(
            &format!("suite/data/{task}/train.csv"),
            &(0..50).fold("x,y\n".to_owned(), |csv, x| csv + &format!("{x},{}\n", 2 * x + x % 3 * 4)),
        );
    }
    for language in ["English", "Kazakh"] {
        let rows: String = tasks.iter().map(|task| format!("{task},In {language}.\n")).collect();
        machine.write(&format!("suite/tasks/{language}.csv"), &format!("competition,description\n{rows}"));
    }
    let endpoint = Endpoint::start(|request, _| match request.messages()[1].contains("In English") {
        true => writes("def train_and_predict(data, X_val):\n    return 2 * X_val.x + 4\n"),
        false => says("Кешіріңіз <i>"),
    });
    machine.json("import ml2b suite --suite lines --repeats 1");
    machine.json(&format!("run ml2b --suite lines --model m<i> --base-url {}", endpoint.url));
    machine.json("mark a b --suite lines --published-solutions yes");

    let (mut server, browser) = (machine.serve("--no-starter"), Browser::open().await);
    enter(&browser, &server.next_link(), "host", "Create the host").await;
    browser.go(&format!("{}/ml2b/tasks/lines/c", server.url)).await;
    browser.choose("value", "false").await;
    browser.click("Save the mark").await;
    browser.see(".notice", "The mark is saved").await;
    browser.click("Analysis").await;
    browser.see(".finding", "The gap is widest in Kazakh, at 1.000 of AUP").await;
    browser.see("#profiles svg", "m<i>").await;
    browser.see("#failures thead", "No code").await;
    assert_eq!(browser.texts("#solutions tbody tr:first-child td:nth-child(odd)").await, ["2", "1"]);
    browser.see("#legacy", "rewards failure").await;
    let (analysis, csv) =
        (fetch(&server, "", "/ml2b/analysis").await, format!("{}/api/v1/ml2b/analysis/languages.csv", server.url));
    assert_eq!(
        (&analysis["languages"][0]["aup"]["value"], &machine.json("report ml2b --analysis")),
        (&json!(-1.0), &analysis)
    );
    assert!(reqwest::get(csv).await.unwrap().text().await.unwrap().contains("\nKazakh,Low,-1,-1,-1,4,"));

    browser.click("Tasks").await;
    browser.type_into("[name=name]", "paper").await;
    browser.type_into("[name=csv]", "task,score\na,\nb,").await;
    browser.click("Add the scores").await;
    browser.see("[role=alert]", "the file has no scores").await;
    browser.type_into("[name=csv]", "0.5").await;
    browser.click("Add the scores").await;
    browser.click("Make it the default").await;
    browser.see("[aria-label=Baselines] tbody tr:first-child", "paper").await;
    browser.click("Leaderboard").await;
    browser.see(".exports", "cover the 1 with a baseline score. Baseline: paper (imported)").await;
    browser.see(AWAKE, "").await;
    browser.choose("baseline", "reference-boosted-trees").await;
    browser.see(".finding", "over 4 tasks").await;
    assert_eq!(machine.json("baseline --suite lines")["baselines"][0]["name"], "paper");

    browser.click("m<i>").await;
    browser.click("Run 10").await;
    browser.see("#transcript", "single shot, structured prompt. 100 prompt and 10 completion tokens").await;
    assert_eq!(browser.console().await, json!([]));
}
