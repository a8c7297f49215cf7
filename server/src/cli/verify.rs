//! `verify`: checks a receipt, or audits a whole log.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use api::log::{Entry, Head, Range};
use clap::Args;
use ledger::{Audit, Audited};
use reqwest::Method;
use serde_json::json;

use super::Globals;
use super::files::read_text;
use super::output::Output;
use super::remote::call;
use super::site::Site;

#[derive(Args)]
pub struct Verify {
    /// Without one, the site's whole log is audited
    receipt: Option<PathBuf>,
    /// The site's verifier key, or a file with it; a receipt then needs no site [default: the one that the site gives]
    #[arg(long)]
    key: Option<String>,
    /// A checkpoint or a receipt that you kept, which the log must still extend
    #[arg(long, value_name = "FILE", conflicts_with = "receipt")]
    checkpoint: Option<PathBuf>,
    /// Keep the audited checkpoint there, for next time
    #[arg(long, value_name = "FILE", conflicts_with = "receipt")]
    save: Option<PathBuf>,
}

impl Site {
    async fn log_head(&self) -> Result<Head> {
        match self {
            Self::Local(engine, _) => Ok(engine.log_head().await?),
            Self::Remote(remote) => call(remote.request(Method::GET, "/log")).await,
        }
    }

    async fn log_entries(&self, range: Range) -> Result<Vec<Entry>> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.log_entries(viewer, range).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, "/log/entries").query(&range)).await,
        }
    }

    /// `None` unless the caller is a host.
    async fn log_discrepancies(&self) -> Result<Option<Vec<String>>> {
        match self {
            Self::Local(engine, viewer) => Ok(Some(engine.log_discrepancies(viewer).await?)),
            Self::Remote(remote) => match remote.request(Method::GET, "/log/discrepancies").send().await? {
                reply if matches!(reply.status().as_u16(), 401 | 403) => Ok(None),
                reply => Ok(Some(reply.error_for_status()?.json().await?)),
            },
        }
    }
}

pub async fn verify(
    Verify { receipt, key, checkpoint, save }: Verify,
    globals: &Globals,
    output: &Output,
) -> Result<()> {
    let key = key
        .map(|key| if key.contains('+') && !Path::new(&key).is_file() { Ok(key) } else { read_text(key.as_ref()) })
        .transpose()?;
    let Some(receipt) = receipt else { return audit(key, checkpoint, save, globals, output).await };
    let (receipt, advice) = (read_text(&receipt)?, "give the site's key with --key; its page /log shows it");
    let key = match key {
        Some(key) => key,
        None => Site::open_existing(globals).await.context(advice)?.log_head().await.context(advice)?.key,
    };
    let mut proven = json!(ledger::verify_receipt(&key, &receipt).map_err(Error::msg)?);
    (proven["valid"], proven["key"]) = (json!(true), json!(key.trim()));
    output.print(&proven, |proven| {
        let findings = proven["findings"].as_array().into_iter().flatten().filter_map(|line| line.as_str());
        format!("The receipt is valid under the key {}\n{}", key.trim(), Vec::from_iter(findings).join("\n"))
    })
}

async fn audit(
    key: Option<String>,
    kept: Option<PathBuf>,
    save: Option<PathBuf>,
    globals: &Globals,
    output: &Output,
) -> Result<()> {
    // So that one command serves from the first time on.
    let kept = kept.filter(|path| path.exists() || save.as_ref() != Some(path));
    let (site, kept) = (Site::open_existing(globals).await?, kept.as_deref().map(read_text).transpose()?);
    let head = site.log_head().await?;
    let mut audit = Audit::new(key.as_ref().unwrap_or(&head.key), &head, kept.as_deref()).map_err(Error::msg)?;
    let every_entry = async {
        while let std::ops::Range { start, end } = audit.remaining()
            && start < end
        {
            let entries = site.log_entries(Range { from: Some(start as i64), to: Some(end as i64) }).await?;
            ensure!(!entries.is_empty(), "entry {start} is missing");
            entries.iter().try_for_each(|entry| audit.add(entry)).map_err(Error::msg)?;
            (output.report)(&format!("Checked {} of {end} entries", audit.remaining().start));
        }
        audit.finish().map_err(Error::msg)
    };
    let (audited, discrepancies) = tokio::join!(every_entry, site.log_discrepancies());
    let (Audited { entries, sealed, extends }, discrepancies) = (audited?, discrepancies?);
    let listed = discrepancies.as_ref().map(|all| all.join("\n")).unwrap_or_default();
    ensure!(listed.is_empty(), "the database differs from its log:\n{listed}");
    if let Some(path) = &save {
        std::fs::write(path, &head.checkpoint).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let answer = json!({
        "valid": true, "entries": entries, "sealed": sealed, "extends": extends,
        "database_checked": discrepancies.is_some(), "key": head.key, "checkpoint": head.checkpoint,
    });
    output.print(&answer, |_| {
        let database = if discrepancies.is_some() { " The stored results agree with it." } else { "" };
        let history = match extends {
            Some(size) => format!("It extends the kept checkpoint of {size} entries."),
            None => "That does not rule out a rewrite. Keep a checkpoint with --save, and give it as --checkpoint next time.".into(),
        };
        format!("The log's {entries} entries match its signed checkpoint; {sealed} are sealed from you.{database}\n{history}\nKey: {}", head.key)
    })
}
