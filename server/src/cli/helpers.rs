//! The models that the host chooses to help the site: a judge and a translator.

use std::sync::Arc;
use std::time::Duration;

use agent::mtm::Judge;
use agent::translation::Translator;
use agent::{Client, Endpoint};
use clap::Args;
use engine::{Config, Error, Result};
use reqwest::Url;
use serde_json::{Map, Value};

use super::run::{json_object, key_in};

#[derive(Args)]
#[command(next_help_heading = "For judging MTM responses and translating, on this machine")]
pub struct Helpers {
    /// An OpenAI-compatible endpoint; its key is read from SEALBENCH_JUDGE_KEY
    #[arg(long, global = true, env = "SEALBENCH_JUDGE_URL", hide_env_values = true, value_name = "URL")]
    judge_url: Option<Url>,
    /// Its model, whose name becomes part of the scorer's
    #[arg(long, global = true, env = "SEALBENCH_JUDGE_MODEL", value_name = "NAME")]
    judge_model: Option<String>,
    /// More fields for each request
    #[arg(long, global = true, env = "SEALBENCH_JUDGE_EXTRA", value_name = "JSON", value_parser = json_object)]
    judge_extra: Option<Map<String, Value>>,
    /// An OpenAI-compatible endpoint; its key is read from SEALBENCH_TRANSLATOR_KEY
    #[arg(long, global = true, env = "SEALBENCH_TRANSLATOR_URL", hide_env_values = true, value_name = "URL")]
    translator_url: Option<Url>,
    /// Its model, which is shown as the origin of what it writes
    #[arg(long, global = true, env = "SEALBENCH_TRANSLATOR_MODEL", value_name = "NAME")]
    translator_model: Option<String>,
    /// More fields for each request
    #[arg(long, global = true, env = "SEALBENCH_TRANSLATOR_EXTRA", value_name = "JSON", value_parser = json_object)]
    translator_extra: Option<Map<String, Value>>,
}

fn client(
    role: &str,
    url: Option<&Url>,
    model: Option<&String>,
    extra: Option<&Map<String, Value>>,
) -> Result<Option<Client>> {
    let (base_url, model) = match (url, model) {
        (Some(url), Some(model)) => (url.clone(), model.clone()),
        (None, None) => return Ok(None),
        _ => return Err(Error::invalid(format!("a {role} needs both --{role}-url and --{role}-model"))),
    };
    let options = [("temperature".into(), 0.into())].into_iter().chain(extra.cloned().unwrap_or_default()).collect();
    let (key, timeout) = (key_in(&format!("SEALBENCH_{}_KEY", role.to_uppercase())), Duration::from_secs(120));
    Ok(Some(Client::new(Endpoint { base_url, model, key, options, requests_a_minute: None, timeout })?))
}

impl Helpers {
    pub fn join(&self, config: Config) -> Result<Config> {
        let judge = client("judge", self.judge_url.as_ref(), self.judge_model.as_ref(), self.judge_extra.as_ref())?;
        let translator = client(
            "translator",
            self.translator_url.as_ref(),
            self.translator_model.as_ref(),
            self.translator_extra.as_ref(),
        )?;
        Ok(Config {
            judge: judge.map(Judge).map(Arc::new),
            translator: translator.map(Translator).map(Arc::new),
            ..config
        })
    }
}
