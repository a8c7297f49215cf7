//! Chat completions, with the retries and pauses that providers ask for.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, SystemTime};

use anyhow::{Context, ensure};
use api::{Message, Tokens};
use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{StatusCode, Url};
use serde_json::{Map, Value, json};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};

const TRIES: u32 = 6;
const FIRST_BACKOFF: Duration = Duration::from_millis(400);
/// A provider that asks for longer is left for the next run.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(600);
/// After this many calls in a row are given up, each gets one try until one succeeds.
const OUTAGE_AFTER: u32 = 8;
const MAX_REPLY_BYTES: usize = 4 << 20;
/// Shorter keys are placeholders for local servers, and may well occur in code.
const MIN_SECRET_BYTES: usize = 8;

pub struct Endpoint {
    pub base_url: Url,
    pub model: String,
    pub key: Option<String>,
    /// More fields for each request's body.
    pub options: Map<String, Value>,
    pub requests_a_minute: Option<NonZeroU32>,
    pub timeout: Duration,
}

/// Why there is no reply. None of these is the model's failure.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// Every other call would fail too.
    #[error("{0}")]
    Fatal(String),
    #[error("{0}")]
    Gap(String),
    /// The conversation does not fit in the model's context.
    #[error("{0}")]
    TooLong(String),
}

/// Texts that may not appear in a message, a transcript or a solution.
#[derive(Default)]
pub struct Secrets(pub Vec<String>);

impl Secrets {
    pub fn hide(&self, text: &str) -> String {
        let secrets = self.0.iter().filter(|secret| secret.len() >= MIN_SECRET_BYTES);
        secrets.fold(text.into(), |text, secret| text.replace(secret, "[secret]"))
    }
}

pub struct Client {
    pub(crate) endpoint: Endpoint,
    http: reqwest::Client,
    url: Url,
    secrets: Secrets,
    /// No request starts before this. All calls share it, so one Retry-After holds them all.
    next_start: Mutex<Instant>,
    given_up: AtomicU32,
    usage: Mutex<Usage>,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub tokens: Tokens,
    /// Replies that ended at the token limit.
    pub cut_off: usize,
}

enum Failed {
    Again(String),
    Finally(Fault),
}

impl Client {
    pub fn new(endpoint: Endpoint) -> anyhow::Result<Self> {
        let mut url = endpoint.base_url.clone();
        ensure!(matches!(url.scheme(), "http" | "https"), "the base URL must start with http:// or https://");
        url.set_path(&format!(
            "{}/chat/completions",
            url.path().trim_end_matches('/').trim_end_matches("/chat/completions")
        ));
        let in_url =
            url.password().map(str::to_owned).into_iter().chain(url.query_pairs().map(|(_, value)| value.into()));
        let secrets = Secrets(endpoint.key.iter().cloned().chain(in_url).collect());
        let http = reqwest::Client::builder().connect_timeout(Duration::from_secs(30)).timeout(endpoint.timeout);
        let http = http.build().context("cannot set up an HTTP client")?;
        let next_start = Mutex::new(Instant::now());
        Ok(Self { endpoint, http, url, secrets, next_start, given_up: AtomicU32::new(0), usage: Mutex::default() })
    }

    /// Of all calls so far.
    pub async fn usage(&self) -> Usage {
        *self.usage.lock().await
    }

    /// The reply's text, which is empty if the model wrote none.
    pub async fn complete(&self, messages: &[Message]) -> Result<(String, Tokens), Fault> {
        let mut body = self.endpoint.options.clone();
        body.extend([("model".into(), json!(self.endpoint.model)), ("messages".into(), json!(messages))]);
        let (mut tried, tries) = (0, if self.given_up.load(Ordering::Relaxed) >= OUTAGE_AFTER { 1 } else { TRIES });
        loop {
            self.wait_for_turn().await;
            tried += 1;
            match self.attempt(&body).await {
                Ok((text, tokens)) => {
                    self.given_up.store(0, Ordering::Relaxed);
                    self.usage.lock().await.tokens += tokens;
                    return Ok((self.secrets.hide(&text), tokens));
                }
                Err(Failed::Finally(fault)) => return Err(fault),
                Err(Failed::Again(reason)) if tried == tries => {
                    self.given_up.fetch_add(1, Ordering::Relaxed);
                    return Err(Fault::Gap(reason));
                }
                Err(Failed::Again(_)) => {
                    sleep((FIRST_BACKOFF * (1 << (tried - 1))).mul_f64(rand::random_range(0.75..1.25))).await
                }
            }
        }
    }

    async fn wait_for_turn(&self) {
        let spacing =
            self.endpoint.requests_a_minute.map_or(Duration::ZERO, |rate| Duration::from_secs(60) / rate.get());
        loop {
            let mut next_start = self.next_start.lock().await;
            let due = *next_start;
            if due <= Instant::now() {
                *next_start = Instant::now() + spacing;
                return;
            }
            drop(next_start);
            sleep_until(due).await;
        }
    }

    async fn attempt(&self, body: &Map<String, Value>) -> Result<(String, Tokens), Failed> {
        let lost = |error: reqwest::Error| {
            Failed::Again(
                self.secrets
                    .hide(&format!("no reply from the endpoint: {:#}", anyhow::Error::from(error.without_url()))),
            )
        };
        let request =
            self.endpoint.key.iter().fold(self.http.post(self.url.clone()), reqwest::RequestBuilder::bearer_auth);
        let (mut reply, mut bytes) = (request.json(body).send().await.map_err(lost)?, Vec::new());
        while let Some(chunk) = reply.chunk().await.map_err(lost)? {
            bytes.extend(chunk);
            if bytes.len() > MAX_REPLY_BYTES {
                return Err(Failed::Finally(Fault::Gap(format!(
                    "the reply has more than {} MiB",
                    MAX_REPLY_BYTES >> 20
                ))));
            }
        }
        let (status, json) = (reply.status(), serde_json::from_slice::<Value>(&bytes).unwrap_or_default());
        let choice = &json["choices"][0];
        // Some gateways report a failure with status 200, in place of the choices or inside one.
        if status.is_success() && choice["message"].is_object() && choice["finish_reason"] != "error" {
            if choice["finish_reason"] == "content_filter" {
                return Err(Failed::Finally(Fault::Gap("the provider's content filter withheld the reply".into())));
            }
            self.usage.lock().await.cut_off += usize::from(choice["finish_reason"] == "length");
            return Ok((
                text_of(&choice["message"]["content"]),
                serde_json::from_value(json["usage"].clone()).unwrap_or_default(),
            ));
        }
        let said = json["error"]["message"].as_str().map_or_else(|| String::from_utf8_lossy(&bytes), Into::into);
        let reason = format!("the endpoint answered {status}: {:.300}", self.secrets.hide(said.trim()));
        if let Some(pause) = retry_after(reply.headers()) {
            if pause > MAX_RETRY_AFTER {
                return Err(Failed::Finally(Fault::Fatal(format!(
                    "{reason}; it asks for a pause of {} s",
                    pause.as_secs()
                ))));
            }
            let mut next_start = self.next_start.lock().await;
            *next_start = (*next_start).max(Instant::now() + pause);
        }
        Err(classify(status, &json["error"], reason))
    }
}

/// A string, or a list of typed parts.
fn text_of(content: &Value) -> String {
    match content.as_array() {
        Some(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        None => content.as_str().unwrap_or_default().into(),
    }
}

fn classify(status: StatusCode, error: &Value, reason: String) -> Failed {
    let details = format!("{error} {reason}").to_lowercase();
    let is_too_long = ["context_length", "context length", "context size", "context window", "too long"];
    Failed::Finally(match status.as_u16() {
        429 if details.contains("insufficient_quota") => Fault::Fatal(reason),
        200..300 | 408 | 409 | 429 | 500.. => return Failed::Again(reason),
        401 | 402 => Fault::Fatal(reason),
        404 | 405 => Fault::Fatal(format!(
            "{reason}; check the model's name, and that the base URL ends as the provider's does, usually in /v1"
        )),
        _ if is_too_long.iter().any(|phrase| details.contains(phrase)) => Fault::TooLong(reason),
        _ => Fault::Gap(reason),
    })
}

/// In seconds or as a date, or in OpenAI's own header of milliseconds.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let seconds = |name, unit: f64| Duration::try_from_secs_f64(text(name)?.parse::<f64>().ok()? * unit).ok();
    let until_date =
        || httpdate::parse_http_date(text(RETRY_AFTER.as_str())?).ok()?.duration_since(SystemTime::now()).ok();
    seconds("retry-after-ms", 0.001).or(seconds(RETRY_AFTER.as_str(), 1.0)).or_else(until_date)
}
