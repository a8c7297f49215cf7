//! The options of `run`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use agent::ml2b::{Prompt, Style};
use agent::{Client, Endpoint};
use anyhow::Context;
use api::Language;
use clap::{Args, ValueEnum};
use serde_json::{Map, Value, json};
use strum::VariantNames;

use crate::cli::forecasts::Forecasting;
use crate::cli::options::{Track, one_of};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Loop {
    /// One call
    Single,
    /// Steps whose code runs in a sandbox on this machine, on the training data
    React,
}

#[derive(Args)]
pub struct Run {
    pub track: Track,
    #[arg(long)]
    pub suite: String,
    /// Only these tasks, separated by commas; for mtm base items or families, and for forecasts each as SUITE/TASK
    #[arg(long, value_delimiter = ',')]
    pub task: Vec<String>,
    /// Only these languages, for mtm of the response, separated by commas
    #[arg(long, value_delimiter = ',')]
    pub language: Vec<Language>,
    /// The name on the board [default: the model's, with any scaffold and prompt]
    #[arg(long)]
    pub system: Option<String>,
    #[arg(long, default_value = "structured", value_parser = one_of::<Style>(Style::VARIANTS))]
    pub prompt: Style,
    /// Ask for train_and_predict in place of the three functions
    #[arg(long)]
    pub mono: bool,
    /// Ask for one argument for each value of a side's dict
    #[arg(long)]
    pub extended_schema: bool,
    /// Solutions that are worked on at once [default: 4, or 1 for a container agent]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub concurrency: Option<u16>,
    /// Size the job and show a prompt, without calling anything
    #[arg(long)]
    pub dry_run: bool,
    /// Return once all is submitted, without waiting for the scores
    #[arg(long)]
    pub no_wait: bool,
    #[command(flatten)]
    pub model: Model,
    #[command(flatten)]
    pub container: Container,
    #[command(flatten)]
    pub forecasting: Forecasting,
}

#[derive(Args)]
#[command(next_help_heading = "For a model")]
pub struct Model {
    #[arg(long, required_unless_present = "container")]
    pub model: Option<String>,
    /// An OpenAI-compatible endpoint, such as https://api.openai.com/v1
    #[arg(long, value_name = "URL", required_unless_present_any = ["container", "dry_run"], conflicts_with = "container")]
    pub base_url: Option<reqwest::Url>,
    /// The environment variable that holds its key
    #[arg(long, value_name = "NAME", default_value = "OPENAI_API_KEY")]
    pub api_key_env: String,
    #[arg(long, default_value = "single")]
    pub agent: Loop,
    /// The most that ReAct may take
    #[arg(long, default_value = "15", value_parser = clap::value_parser!(u32).range(1..=200))]
    pub steps: u32,
    /// For the code of one step
    #[arg(long, default_value = "300", value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    pub step_time_limit: u64,
    /// For one reply [default: the provider's]
    #[arg(long, value_name = "N")]
    pub max_tokens: Option<u32>,
    /// [default: the provider's, or 0 for mtm]
    #[arg(long)]
    pub temperature: Option<f64>,
    /// More fields for each request, such as '{"reasoning_effort": "low"}'
    #[arg(long, value_name = "JSON", value_parser = json_object)]
    pub extra: Option<Map<String, Value>>,
    #[arg(long, value_name = "N")]
    pub requests_a_minute: Option<NonZeroU32>,
    /// For one request
    #[arg(long, default_value = "900", value_name = "SECONDS")]
    pub timeout: u64,
}

#[derive(Args)]
#[group(id = "container_options")]
#[command(next_help_heading = "For a container agent")]
pub struct Container {
    /// A folder with Dockerfile, start.sh and config.yaml
    #[arg(long, value_name = "DIR")]
    pub container: Option<PathBuf>,
    /// The agent's image, if you have built it yourself
    #[arg(long, requires = "container")]
    pub image: Option<String>,
    /// Docker's network for it; `host` reaches an endpoint on this machine
    #[arg(long, default_value = "bridge", value_name = "NAME")]
    pub container_network: String,
    /// Keeps each run's submission, logs and artifacts
    #[arg(long, default_value = "agent-runs", value_name = "DIR")]
    pub out: PathBuf,
}

impl Model {
    /// `temperature` is for when the options give none.
    pub fn connect(&self, temperature: Option<f64>) -> anyhow::Result<Client> {
        let mut fields = Map::from_iter(temperature.map(|usual| ("temperature".into(), json!(usual))));
        fields.extend(self.extra.clone().unwrap_or_default());
        fields.extend(self.max_tokens.map(|most| ("max_completion_tokens".into(), json!(most))));
        fields.extend(self.temperature.map(|temperature| ("temperature".into(), json!(temperature))));
        Client::new(Endpoint {
            base_url: self.base_url.clone().context("--base-url is missing")?,
            model: self.model.clone().unwrap_or_default(),
            key: key_in(&self.api_key_env),
            options: fields,
            requests_a_minute: self.requests_a_minute,
            timeout: Duration::from_secs(self.timeout),
        })
    }
}

pub fn key_in(variable: &str) -> Option<String> {
    std::env::var(variable).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty())
}

pub fn json_object(json: &str) -> serde_json::Result<Map<String, Value>> {
    serde_json::from_str(json)
}

impl Run {
    pub fn prompt(&self) -> Prompt {
        Prompt { style: self.prompt, mono: self.mono, extended_schema: self.extended_schema }
    }

    pub fn refuse_ml2b_choices(&self) -> anyhow::Result<()> {
        let is_plain =
            self.container.container.is_none() && self.model.agent == Loop::Single && self.prompt == Style::Structured;
        anyhow::ensure!(
            is_plain && !self.mono && !self.extended_schema,
            "--container, --agent, --prompt, --mono and --extended-schema are for ml2b"
        );
        Ok(())
    }

    /// Each choice that makes it another system gets into its default name.
    pub fn system(&self) -> String {
        let folder = self.container.container.as_ref().and_then(|folder| folder.canonicalize().ok());
        let agent = folder.and_then(|folder| Some(folder.file_name()?.to_string_lossy().into_owned()));
        let choices = [
            (self.model.agent == Loop::React, "ReAct"),
            (self.prompt == Style::Obfuscated, "obfuscated"),
            (self.mono, "mono"),
            (self.extended_schema, "extended"),
        ];
        let mut words = self
            .model
            .model
            .as_deref()
            .into_iter()
            .chain(agent.as_deref())
            .chain(choices.iter().filter(|(is, _)| *is).map(|(_, word)| *word));
        let (name, rest) = (words.next().unwrap_or_default(), words.collect::<Vec<_>>().join(", "));
        self.system.clone().unwrap_or(if rest.is_empty() { name.into() } else { format!("{name} ({rest})") })
    }
}
