//! A container agent's `config.yaml`, in the ML2B authors' convention.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_yaml_ng::{Mapping, Value};

use crate::Secrets;

#[derive(Deserialize)]
struct File {
    kwargs: Option<Mapping>,
    env_vars: Option<Mapping>,
    kwargs_type: Option<String>,
}

/// How `start.sh` is called.
pub struct Config {
    pub arguments: Vec<String>,
    pub environment: Vec<(String, String)>,
    pub secrets: Secrets,
}

/// As Python prints it.
fn text(value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Bool(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Null => "None".into(),
        _ => bail!("kwargs and env_vars take plain values; write a nested key with dots, as in agent.steps"),
    })
}

impl Config {
    /// `${{ secrets.NAME }}` is looked up with `variable`. The settings may stand under the agent's name.
    pub fn read(yaml: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let mut all: Value = serde_yaml_ng::from_str(yaml.trim_start_matches('\u{feff}'))?;
        all.apply_merge()?;
        let is_agent = |value: &&Value| ["start", "kwargs", "env_vars"].iter().any(|key| value.get(key).is_some());
        let named = all.as_mapping().into_iter().flat_map(Mapping::values);
        let file: File = match Vec::from_iter([&all].into_iter().chain(named).filter(is_agent))[..] {
            [only] => serde_yaml_ng::from_value(only.clone())?,
            _ => bail!("it must describe one agent, with start, kwargs and env_vars"),
        };
        let mut secrets = Secrets::default();
        let mut pairs = |mapping: Option<Mapping>| {
            let pair = |(key, value): (&Value, &Value)| {
                let (key, mut value) = (text(key)?, text(value)?);
                let inner = value.trim().strip_prefix("${{").and_then(|rest| rest.strip_suffix("}}"));
                if let Some(name) = inner.and_then(|inner| inner.trim().strip_prefix("secrets.")) {
                    value = variable(name).with_context(|| format!("it needs the environment variable {name}"))?;
                    secrets.0.push(value.clone());
                }
                Ok((key, value))
            };
            mapping.unwrap_or_default().iter().map(pair).collect::<Result<Vec<_>>>()
        };
        let (keywords, environment) = (pairs(file.kwargs)?.into_iter(), pairs(file.env_vars)?);
        let arguments = match file.kwargs_type.as_deref().unwrap_or("argparse") {
            "argparse" => keywords.flat_map(|(key, value)| [format!("--{key}"), value]).collect(),
            "omegaconf" => keywords.map(|(key, value)| format!("{key}={value}")).collect(),
            other => bail!("kwargs_type is argparse or omegaconf, not {other:?}"),
        };
        Ok(Self { arguments, environment, secrets })
    }
}
