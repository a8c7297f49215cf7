//! The host's choice of a judge.

use std::sync::Arc;
use std::time::Duration;

use agent::mtm::Judge;
use agent::{Client, Endpoint};
use clap::Args;
use serde_json::{Map, Value};

use crate::cli::run::{json_object, key_in};

#[derive(Args)]
#[command(next_help_heading = "For judging MTM responses on this machine")]
pub struct JudgeOptions {
    /// An OpenAI-compatible endpoint; its key is read from SEALBENCH_JUDGE_KEY
    #[arg(long, global = true, env = "SEALBENCH_JUDGE_URL", hide_env_values = true, value_name = "URL")]
    judge_url: Option<reqwest::Url>,
    /// Its model, whose name becomes part of the scorer's
    #[arg(long, global = true, env = "SEALBENCH_JUDGE_MODEL", value_name = "NAME")]
    judge_model: Option<String>,
    /// More fields for each request
    #[arg(long, global = true, env = "SEALBENCH_JUDGE_EXTRA", value_name = "JSON", value_parser = json_object)]
    judge_extra: Option<Map<String, Value>>,
}

impl JudgeOptions {
    pub fn connect(&self) -> engine::Result<Option<Arc<Judge>>> {
        let (base_url, model) = match (self.judge_url.clone(), self.judge_model.clone()) {
            (Some(url), Some(model)) => (url, model),
            (None, None) => return Ok(None),
            _ => return Err(engine::Error::invalid("a judge needs both --judge-url and --judge-model")),
        };
        let options = [("temperature".into(), 0.into())]
            .into_iter()
            .chain(self.judge_extra.clone().unwrap_or_default())
            .collect();
        let (key, timeout) = (key_in("SEALBENCH_JUDGE_KEY"), Duration::from_secs(120));
        let client = Client::new(Endpoint { base_url, model, key, options, requests_a_minute: None, timeout })?;
        Ok(Some(Arc::new(Judge(client))))
    }
}
