//! Annotators in the browser, and campaigns on the command line.

use fantoccini::key::Key;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::endpoint::{Endpoint, refuses, says};
use crate::first_start::enter;
use crate::server::{DOUBLE, Machine};

const ENGLISH: [&str; 2] = ["Predict the price of each house.", "Predict the weight of each fish."];
const ARABIC: [&str; 2] = ["تَنَبَّأْ بسعر كل منزل من المنازل.", "تنبأ بوزن كل سمكة من الأسماك."];
const CHINESE: [&str; 2] = ["预测每栋房屋的价格。", "预测每条鱼的长度。"];
const CORRECTED: &str = "预测每条鱼的重量。";
const COMMENT: &str = "=1+1 <b>weight</b>";

fn statements([houses, weights]: [&str; 2]) -> String {
    format!("competition,domain,description,data_card\nhouses,,{houses},\nweights,,{weights},\n")
}

fn with_two_tasks() -> Machine {
    let (machine, task) = (Machine::new(), json!({"metric": "mean_absolute_error", "target_col": "y"}));
    machine.write("competitions/competitions.json", &json!({"houses": task, "weights": task}).to_string());
    for name in ["houses", "weights"] {
        let rows = String::from_iter((0..50).map(|x| format!("{x},{}\n", 2 * x + x % 3)));
        machine.write(&format!("competitions/data/{name}/train.csv"), &format!("x,y\n{rows}"));
    }
    for (language, texts) in [("English", ENGLISH), ("Arab", ARABIC), ("Chinese", CHINESE)] {
        machine.write(&format!("competitions/tasks/{language}.csv"), &statements(texts));
    }
    machine.json("import ml2b competitions --suite own --repeats 1");
    machine
}

async fn hand_in(browser: &Browser, keys: &str, score: u8) {
    browser.press(&format!("{}{keys}s{score}{}{}", Key::Escape, Key::Control, Key::Enter)).await;
}

/// Approves `waiting` texts, but has `objection` deal with the one that holds its first part.
async fn rate(browser: &Browser, done: usize, waiting: usize, objection: Option<(&str, String)>) {
    for step in 0..waiting {
        browser.see("#tally", &format!("{} done, {} to go", done + step, waiting - step)).await;
        let shown = browser.texts("#pair").await.concat();
        match objection.as_ref().filter(|(text, _)| shown.contains(text)) {
            Some((_, keys)) => {
                browser.press(keys).await;
                hand_in(browser, "", 40).await;
            }
            None => hand_in(browser, "13", 95).await,
        }
    }
    browser.see("#workbench", "Nothing waits for you").await;
}

async fn marks(browser: &Browser, site: &str) -> Vec<String> {
    browser.go(&format!("{site}/ml2b")).await;
    let titles = browser.texts("#by-task svg a title").await;
    titles
        .iter()
        .filter_map(|title| Some(format!("{}: {}", title.split_once(':')?.0, title.split_once("; ")?.1)))
        .collect()
}

async fn sign_in(browser: &Browser, site: &str, name: &str) {
    browser.client.delete_all_cookies().await.unwrap();
    browser.go(&format!("{site}/sign-in")).await;
    browser.type_into("[name=name]", name).await;
    browser.type_into("[name=password]", "a long password\n").await;
    browser.see("nav.account", name).await;
}

/// Gwet's formula, from each item's answers of yes and no.
fn ac1(items: &[[f64; 2]]) -> f64 {
    let mean = |of: fn(&[f64; 2]) -> f64| items.iter().map(of).sum::<f64>() / items.len() as f64;
    let observed = mean(|[yes, no]| (yes * (yes - 1.0) + no * (no - 1.0)) / ((yes + no) * (yes + no - 1.0)));
    let share = mean(|[yes, no]| yes / (yes + no));
    let chance = 2.0 * share * (1.0 - share);
    (observed - chance) / (1.0 - chance)
}

#[tokio::test]
async fn three_annotators_disagree_and_a_correction_reaches_the_board() {
    let machine = with_two_tasks();
    machine.write("solution.py", DOUBLE);
    let (mut server, browser) = (machine.serve("--no-starter"), Browser::open().await);
    machine.json("submit solution.py --suite own --system model --task all --language all --wait");
    enter(&browser, &server.next_link(), "host", "Create the host").await;
    let site = &server.url;
    browser.go(&format!("{site}/ml2b")).await;
    browser.see("#by-task svg a title", "weights in Chinese").await;
    browser.see("#progress:not(:has(p))", "").await;
    assert_eq!(marks(&browser, site).await.len(), 4);

    browser.click("Translations").await;
    browser.script("document.querySelector('[name=ratings]').value = 3").await;
    browser.click("Start").await;
    browser.see(".finding", "0 of 4 texts are approved").await;
    let campaign = browser.client.current_url().await.unwrap();
    browser.type_into("[name=origin]", "a test").await;
    browser.type_into("[name=file]", machine.write("back.csv", &statements(ENGLISH)).to_str().unwrap()).await;
    browser.script("document.querySelector('#import select').value = 'ar'").await;
    browser.click("Import").await;
    browser.see(".notice", "2 back-translation(s)").await;
    let mut links = Vec::new();
    for language in ["ar", "zh"].repeat(3) {
        browser.go(campaign.as_str()).await;
        browser.choose("language", language).await;
        browser.click("Make an invitation link").await;
        browser.see(".secret", "/join/").await;
        links.extend(browser.texts(".secret").await);
    }

    let (left, right, shift, escape, all) =
        (Key::Left, Key::Right, Key::Shift, Key::Escape, format!("{}a", Key::Control));
    for (place, links) in links.chunks(2).enumerate() {
        browser.client.delete_all_cookies().await.unwrap();
        enter(&browser, &links[0], &format!("rater{place}"), "Create my account").await;
        browser.go(&links[1]).await;
        browser.click("Accept the invitation").await;
        browser.click("Rate Arabic texts").await;
        browser.see("#saving", "All saved").await;
        browser.see("#tally", "2 to go").await;
        browser.set_offline(place == 1).await;
        rate(&browser, 0, 2, (place == 2).then(|| ("منزل", format!("{left}m14")))).await;
        if place == 1 {
            browser.see("#saving", "No connection. Your work on 2 text(s) is kept").await;
            browser.set_offline(false).await;
        }
        browser.see("#saving", "All saved").await;

        browser.go(&format!("{campaign}/zh/work")).await;
        browser.see("#tally", "2 to go").await;
        browser.press("n").await;
        browser.press(&format!("draft{escape}")).await;
        browser.client.refresh().await.unwrap();
        browser.see("#saving", "All saved").await;
        browser.see("#tally", "2 to go").await;
        assert_eq!(browser.script("return document.querySelector('#comment').value").await, "draft");
        let select = format!("{}{shift}{right}j", right.repeat(7));
        rate(
            &browser,
            0,
            2,
            (place == 0).then(|| ("鱼", format!("{select}23n{all}{COMMENT}{escape}e{all}{CORRECTED}"))),
        )
        .await;
        browser.see("#saving", "All saved").await;
    }

    browser.click("Back to the last one").await;
    browser.press("2").await;
    browser.see("#saving", "is incomplete, so it stands as you handed it in").await;
    browser.press("1namended").await;
    browser.see("#saving", "All saved").await;

    sign_in(&browser, site, "host").await;
    browser.go(&format!("{campaign}/ar")).await;
    browser.click("Adjudicate 1 text").await;
    assert_eq!(browser.texts(".rating .minor").await, ["تَنَبَّأْ"]);
    browser.click("Approve it as it is").await;
    browser.see(".finding", "Arabic is validated").await;
    browser.go(&format!("{campaign}/zh")).await;
    browser.click("Adjudicate 1 text").await;
    assert_eq!(browser.texts(".rating .major").await, ["长度"]);
    browser.see(".rating .lines", COMMENT).await;
    browser.click("Accept the correction by rater0").await;
    browser.see(".finding", "1 of 2 texts approved, and 0 disputed").await;
    assert_eq!(
        marks(&browser, site).await,
        ["weights in Chinese: translation not validated; statement changed since the run"]
    );

    for (name, waiting) in [("rater0", 0), ("rater1", 1), ("rater2", 1)] {
        sign_in(&browser, site, name).await;
        browser.go(&format!("{campaign}/zh/work")).await;
        rate(&browser, 2, waiting, None).await;
        browser.see("#saving", "All saved").await;
    }
    assert_eq!(marks(&browser, site).await, ["weights in Chinese: statement changed since the run"]);
    browser.go(campaign.as_str()).await;
    let expected = ac1(&[[3.0, 0.0], [2.0, 1.0], [2.0, 0.0]]);
    let row = browser.texts("#agreement tbody tr").await.into_iter().find(|row| row.starts_with("Chinese"));
    assert!(row.as_ref().unwrap().starts_with(&format!("Chinese3{expected:.3}")), "{row:?}");
    browser.see(".finding", "Arabic is validated. Chinese is below the gates").await;
    let console = browser.console().await;
    assert!(
        console.as_array().unwrap().iter().all(|line| line["message"].to_string().contains("DISCONNECTED")),
        "{console}"
    );

    machine.json("campaign export competitions --suite own");
    let read = |path: &str| std::fs::read_to_string(machine.path().join(path)).unwrap();
    let (texts, ratings) = (read("competitions/tasks/Chinese.csv"), read("competitions/ratings.csv"));
    assert!(texts.contains(CORRECTED) && !texts.contains(CHINESE[1]), "{texts}");
    assert!(ratings.contains(&format!("'{COMMENT}")) && ratings.contains("amended"), "{ratings}");
    let agreement = machine.json("agreement competitions/ratings.csv --language zh");
    assert!((agreement["ac1"].as_f64().unwrap() - expected).abs() < 1e-12);
    let before = machine.json("campaign report --suite own");
    machine.json("import ml2b competitions --suite own");
    assert_eq!(machine.json("campaign report --suite own"), before);
    machine.json("import ml2b competitions --suite copy");
    machine.json("campaign start --suite copy");
    machine.json("campaign export again --suite copy");
    for file in ["English", "Arab", "Chinese"] {
        assert_eq!(read(&format!("again/tasks/{file}.csv")), read(&format!("competitions/tasks/{file}.csv")));
    }
}

#[test]
fn the_translator_supplies_what_is_missing_and_is_named() {
    let (machine, client) = (with_two_tasks(), Machine::new());
    let endpoint = Endpoint::start(|request, _| match request.messages()[..] {
        [_, text] if text == CHINESE[1] => refuses(400, "no"),
        [brief, text] if brief.contains("into French") => says(&format!("fr {text}")),
        [_, text] => says(text.trim_start_matches("fr ")),
        _ => unreachable!(),
    });
    let token = machine.token("host", "host");
    let server =
        machine.serve(&format!("--no-starter --workers 0 --translator-url {} --translator-model parrot", endpoint.url));
    let remote =
        |command: &str| client.json(&format!("campaign {command} --suite own --url {} --token {token}", server.url));
    assert!(remote("report")["error"].to_string().contains("campaign start"));
    assert_eq!(remote("start --language fr")["languages"][0]["texts"][0]["state"], "missing");
    assert!(machine.json("campaign translate --suite own")["error"].to_string().contains("--translator-url"));
    let counts = |done: Value| [done["translations"].clone(), done["back_translations"].clone()];
    assert_eq!(
        (counts(remote("translate")), counts(remote("translate"))),
        ([json!(2), json!(2)], [json!(0), json!(0)])
    );
    let french = remote("report")["languages"][0].take();
    assert_eq!(
        (&french["texts"][0]["origin"], &french["passes_bleu"]),
        (&json!("Machine-translated by parrot"), &json!(true))
    );
    remote("start --language zh");
    assert!(remote("translate").to_string().contains("400"));
}

#[test]
fn a_real_model_translates_back() {
    let (machine, (_llama, url)) = (with_two_tasks(), crate::small_model::start());
    machine.json("campaign start --suite own --language zh");
    let model = format!("--translator-url {url} --translator-model small --translator-extra {{\"max_tokens\":40}}");
    let done = machine.json(&format!("campaign translate --suite own {model}"));
    assert_eq!(done["back_translations"], 2, "{done}");
    assert!(machine.json("campaign report --suite own")["languages"][0]["chrf"]["value"].is_f64());
}
