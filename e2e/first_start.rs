//! A newcomer's path through a fresh site.

use serde_json::json;

use crate::browser::Browser;
use crate::server::{DOUBLE, Machine, Server};

const SOLUTION: &str = include_str!("digits_solution.py");
const SYSTEM: &str = "svm <b>&\"</b>";
const SYSTEMS: &str = ".board tbody th a";
pub const AWAKE: &str = "[data-awake] form";

pub async fn enter(browser: &Browser, link: &str, name: &str, button: &str) {
    browser.go(link).await;
    browser.type_into("[name=name]", name).await;
    browser.type_into("[name=password]", "a long password").await;
    browser.click(button).await;
    browser.see("nav.account", name).await;
}

/// The solution's score by scikit-learn alone, on its own copy of the data and its own split.
fn scikit_learn_score(machine: &Machine) -> f64 {
    let run = |arguments: &[&str]| {
        let python = machine.json("doctor")["python"].as_str().unwrap().to_owned();
        let output = std::process::Command::new(python).args(arguments).current_dir(machine.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    // The runtime has had its data sets removed, so the package is fetched whole.
    run(&["-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--target", ".", "scikit-learn==1.7.2"]);
    run(&["solution.py"]).trim().parse().unwrap()
}

#[tokio::test]
async fn from_the_first_start_to_a_row_on_the_board() {
    let machine = Machine::new();
    let (mut server, browser) = (machine.serve(""), Browser::open().await);
    let setup_link = server.next_link();
    enter(&browser, &setup_link, "host", "Create the host").await;

    // The board fills by itself, with no reload from here.
    browser.click("Leaderboard").await;
    browser.see("#progress", "Grading").await;
    browser.see("#progress:not(:has(p))", "").await;
    browser.see(".finding", "Language matters most to reference-keyword-agent").await;
    assert_eq!(browser.texts(".board td:last-child span").await, ["100%"; 4]);

    browser.click("Tasks").await;
    browser.click("Handwritten digits").await;
    browser.click("العربية").await;
    browser.see("article[dir=rtl] h1", "الأرقام").await;
    browser.see("main", "Model-written; not yet validated").await;
    browser.click("Upload a solution").await;
    browser.see(AWAKE, "").await;
    browser.type_into("[name=file]", machine.write("solution.py", SOLUTION).to_str().unwrap()).await;
    browser.type_into("[name=system]", SYSTEM).await;
    browser.click("Upload and grade").await;

    browser.see("#verdict", "running").await;
    browser.see("#log", "training on 1437 rows").await;
    browser.see("#verdict", "scored").await;
    let shown = browser.script("return Number(document.querySelector('.score').value)").await;
    assert!((shown.as_f64().unwrap() - scikit_learn_score(&machine)).abs() < 1e-12, "{shown}");

    browser.click("See it on the board").await;
    browser.see(".board .chosen", SYSTEM).await;
    browser.see("#by-system svg title", &format!("{SYSTEM} in Arabic: AUP")).await;
    assert_eq!(browser.texts("#by-task svg title").await.len(), 1);
    sort_and_filter(&browser).await;
    forecast_close_and_verify(&browser).await;
    let console = browser.console().await;
    assert!(
        console
            .as_array()
            .unwrap()
            .iter()
            .all(|line| line["source"] == "network" && line["message"].to_string().contains("/forecasts/new")),
        "{console}"
    );
}

async fn forecast_close_and_verify(browser: &Browser) {
    browser.click("Forecasts").await;
    browser.see("#board", "12 counted, 0 closed but unresolved, 4 open").await;
    browser.see(".board tbody tr", "reference-keywords").await;
    browser.click("Forecast the open ones").await;
    browser.click("Let a leaf hold a single row").await;
    browser.see(".diff ins", "MIN_LEAF_ROWS = 1").await;
    assert!(browser.texts("#forecasts").await.is_empty(), "even the host sees no open forecast");
    browser.type_into("#forecast [name=value]", "0.8125\n").await;
    browser.see("#forecasts", "0.8125").await;
    browser.click("Close and grade").await;
    browser.see(".finding", "(graded here)").await;
    browser.see(".facts", "Noise between seeds").await;

    browser.click("See the leaderboard").await;
    browser.see("#in-place [data-awake]", "").await;
    browser.choose("system", "host").await;
    browser.see("#scatter svg title", "skipped").await;
    let point =
        "return [...document.querySelectorAll('#scatter svg a')].find(a => a.textContent.includes('predicted'))";
    browser.script(&format!("{point}.dispatchEvent(new MouseEvent('click'))")).await;
    browser.see("h1", "Let a leaf hold a single row").await;
    browser.click(&browser.texts("#forecasts a").await[0]).await;
    browser.see("#verified", "host forecast 0.8125").await;
    browser.see("#verified", "sealed before the idea closed, and before its outcome").await;
    browser.type_into("textarea", "A").await;
    browser.see("#verified", "Not verified").await;

    browser.click("Forecasts").await;
    browser.click("Log an idea").await;
    browser.type_into("[name=description]", "</textarea><b>Relabel").await;
    browser.type_into("[name=metric]", "recall").await;
    browser.choose("better", "higher").await;
    browser.type_into("[name=predict]", "0.7\n").await;
    browser.see("[role=alert]", "the current value").await;
    browser.type_into("[name=current]", "0.6\n").await;
    browser.see("h1", "</textarea><b>Relabel").await;
    for value in ["65", "0.65"] {
        browser.type_into("#outcome [name=value]", &format!("{value}\n")).await;
        browser.see(".finding", &format!("went from 0.6 to {value},")).await;
    }
    browser.see(".history s", "self-reported by host: 65").await;
}

async fn sort_and_filter(browser: &Browser) {
    browser.see(AWAKE, "").await;
    browser.script("window.samePage = true").await;
    let by_name =
        ["reference-boosted-trees", "reference-constant", "reference-keyword-agent", "reference-linear", SYSTEM];
    assert_ne!(browser.texts(SYSTEMS).await, by_name);
    browser.click("System").await;
    assert_eq!(browser.texts(SYSTEMS).await, by_name);
    browser.click("System").await;
    browser.type_into("[name=q]", "REFERENCE-").await;
    let filtered: Vec<&str> = by_name[..4].iter().rev().copied().collect();
    assert_eq!(browser.texts(SYSTEMS).await, filtered);
    assert_eq!(browser.script("return window.samePage").await, true, "WASM did it, without loading a page");

    browser.client.refresh().await.unwrap();
    assert_eq!(browser.texts(SYSTEMS).await, filtered, "the URL holds the state");
    browser.see(AWAKE, "").await;
    browser.choose("provenance", "self-reported").await;
    browser.see(".board", "No system matches").await;
    browser.choose("labels", "sealed").await;
    browser.see(".finding", "over 2 tasks").await;
}

#[tokio::test]
async fn an_invited_member_drops_files_and_learns_what_went_wrong() {
    let machine = Machine::new();
    machine.write_competition();
    machine.json("import ml2b competitions --suite lines --repeats 1");
    let (mut server, browser) = (machine.serve("--no-starter"), Browser::open().await);
    enter(&browser, &server.next_link(), "host", "Create the host").await;
    browser.click("Members").await;
    browser.click("Make an invitation link").await;
    browser.see(".secret", "/join/").await;
    let invitation = browser.texts(".secret").await.remove(0);
    browser.click("host").await;
    browser.click("Sign out").await;
    browser.see("nav.account", "Sign in").await;
    enter(&browser, &invitation, "member", "Create my account").await;

    browser.click("Upload").await;
    browser.see(AWAKE, "").await;
    browser.type_into("[name=system]", "model").await;
    machine.write("answers/line/de/solution.py", DOUBLE);
    browser.type_into("[webkitdirectory]", machine.path().join("answers").to_str().unwrap()).await;
    browser.see(".drop", "answers/line/de/solution.py").await;
    browser.click("Upload and grade").await;
    browser.see("[role=alert]", "\"de\" is not a task, a language or a repeat").await;

    let drop = "const dataTransfer = new DataTransfer();
        for (const [name, code] of arguments) dataTransfer.items.add(new File([code], name));
        document.querySelector('.drop').dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));";
    browser.client.execute(drop, vec![json!(["line_en.py", DOUBLE]), json!(["line_fr.py", "\n1 / 0"])]).await.unwrap();
    browser.see("#precheck", "Checked 2 files in your browser, with nothing sent: 1 will fail").await;
    browser.click("Upload anyway").await;
    browser.see("#verdict", "1 scored, 1 failed, 0 waiting").await;
    browser.click("Run 4").await;
    browser.see("#verdict", "Line 2: ZeroDivisionError").await;
}

#[tokio::test]
async fn the_host_steers_the_queue() {
    let machine = Machine::new();
    machine.write_competition();
    machine.json("import ml2b competitions --suite lines --repeats 1");
    machine.write("solution.py", DOUBLE);
    let run = machine.json("submit solution.py --suite lines --system model")["id"].clone();
    let (mut server, browser) = (machine.serve("--no-starter --workers 0"), Browser::open().await);
    enter(&browser, &server.next_link(), "host", "Create the host").await;
    browser.click("Status").await;
    browser.see(".finding", "No worker online. 0 jobs running and 2 queued").await;
    browser.click("Pause grading").await;
    browser.see(".finding", "The host has paused grading").await;
    let _worker = Server::watch(machine.command("worker"));
    browser.see(".finding", "1 worker online. 0 jobs running").await;

    browser.go(&format!("{}/runs/{run}", server.url)).await;
    browser.see("#verdict", "Number 1 in the queue, and waiting: the host has paused grading").await;
    browser.click("Cancel").await;
    browser.see("#verdict", "cancelled").await;
    browser.click("Rerun").await;
    browser.see("#verdict", "queued").await;
    browser.click("Status").await;
    browser.click("Resume grading").await;
    browser.see("#queue", "Nothing is waiting").await;
    assert_eq!(machine.json("submit solution.py --suite lines --system model")["score"], 0.0);
    assert_eq!(browser.console().await, json!([]));
}
