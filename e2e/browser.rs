//! Headless Chromium, through chromedriver.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(300);

pub struct Browser {
    pub client: Client,
    driver: Child,
    driver_url: String,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub async fn open() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").env("TMPDIR", profile.path()).process_group(0).stdout(Stdio::piped());
        let mut driver = command.spawn().expect("chromedriver is missing; ./dev test installs it");
        let mut printed = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
        let port = printed.find_map(|line| {
            Some(line.unwrap().split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        let driver_url = format!("http://127.0.0.1:{}", port.unwrap());
        let capabilities = json!({
            "goog:chromeOptions": {"args": ["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking", "--window-size=1280,1600"]},
            "goog:loggingPrefs": {"browser": "WARNING"},
        });
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let client =
            builder.capabilities(capabilities.as_object().unwrap().clone()).connect(&driver_url).await.unwrap();
        Self { client, driver, driver_url, _profile: profile }
    }

    pub async fn go(&self, url: &str) {
        self.client.goto(url).await.unwrap();
    }

    pub async fn script(&self, script: &str) -> Value {
        self.client.execute(script, Vec::new()).await.unwrap()
    }

    /// The text of each element that matches.
    pub async fn texts(&self, selector: &str) -> Vec<String> {
        let script = "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent.trim())";
        let texts = self.client.execute(script, vec![selector.into()]).await;
        // A page that is being left has no elements.
        texts.map_or(Vec::new(), |texts| serde_json::from_value(texts).unwrap())
    }

    /// Waits until an element that matches holds `text`.
    pub async fn see(&self, selector: &str, text: &str) {
        let started = Instant::now();
        while !self.texts(selector).await.iter().any(|found| found.contains(text)) {
            assert!(
                started.elapsed() < PATIENCE,
                "never saw {text:?} in {selector}; the page has {:?}",
                self.texts("main").await
            );
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    pub async fn type_into(&self, selector: &str, text: &str) {
        self.client.find(Locator::Css(selector)).await.unwrap().send_keys(text).await.unwrap();
    }

    /// Clicks the link or button with that text.
    pub async fn click(&self, text: &str) {
        let path = format!("//*[self::a or self::button][not(@disabled)][normalize-space() = '{text}']");
        let started = Instant::now();
        // A live region may be replaced between finding the element and clicking it.
        while let Err(error) = async { self.client.find(Locator::XPath(&path)).await?.click().await }.await {
            assert!(started.elapsed() < PATIENCE, "cannot click {text:?}: {error}");
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    pub async fn choose(&self, name: &str, value: &str) {
        self.client
            .find(Locator::Css(&format!("select[name={name}]")))
            .await
            .unwrap()
            .select_by_value(value)
            .await
            .unwrap();
    }

    /// Presses each key, wherever the focus is. Shift and Control are held for the key after them.
    pub async fn press(&self, keys: &str) {
        let (mut actions, mut held) = (KeyActions::new("keyboard".into()), Vec::new());
        for value in keys.chars() {
            actions = actions.then(KeyAction::Down { value });
            held.push(value);
            if ![Key::Shift, Key::Control].map(char::from).contains(&value) {
                actions = held.drain(..).rev().fold(actions, |actions, value| actions.then(KeyAction::Up { value }));
            }
        }
        self.client.perform_actions(actions).await.unwrap();
    }

    /// A command that only chromedriver has.
    async fn command(&self, path: &str, body: Value) -> Value {
        let url = format!("{}/session/{}/{path}", self.driver_url, self.client.session_id().await.unwrap().unwrap());
        let reply = reqwest::Client::new().post(url).json(&body).send().await.unwrap();
        reply.error_for_status().unwrap().json::<Value>().await.unwrap()["value"].take()
    }

    pub async fn set_offline(&self, offline: bool) {
        let conditions = json!({"offline": offline, "latency": 0, "throughput": 0});
        self.command("chromium/network_conditions", json!({"network_conditions": conditions})).await;
    }

    /// Warnings and errors since the last call.
    pub async fn console(&self) -> Value {
        self.command("se/log", json!({"type": "browser"})).await
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        Command::new("sh").args(["-c", &format!("kill -9 -{}", self.driver.id())]).status().unwrap();
        self.driver.wait().unwrap();
    }
}
