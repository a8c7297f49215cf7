//! Commands that run a campaign, and `agreement`.

mod calls;
mod options;

use anyhow::{Context, Result, anyhow};
use api::translation::{CampaignSettings, Dashboard, Post, Reliability, TextFile, TextTrack, Translated};
use serde_json::json;
use tracks::translation::files::agreement_in;

pub use options::{Agreement, Campaign};

use super::output::{self, Output};
use super::site::{Site, provide_starter};
use super::{Globals, files};
use options::{Settings, Which};

async fn start(site: &Site, Which { track, suite }: Which, settings: Settings, output: &Output) -> Result<i64> {
    if let Site::Local(engine, _) = site {
        match track {
            TextTrack::Ml2b => provide_starter(engine, &suite, output).await?,
            TextTrack::Mtm if suite == engine::STARTER => engine.install_mtm_starter().await?,
            TextTrack::Mtm => {}
        }
    }
    let Settings { languages, ratings, min_bleu, min_ac1, attention_checks, glossary } = settings;
    let glossary = glossary.as_deref().map(files::read_table).transpose()?;
    Ok(site
        .set_campaign(CampaignSettings {
            track,
            suite,
            languages,
            ratings,
            min_bleu,
            min_ac1,
            attention_checks,
            glossary,
        })
        .await?
        .id)
}

async fn export(
    site: &Site,
    campaign: &api::translation::Campaign,
    folder: &std::path::Path,
) -> Result<Vec<std::path::PathBuf>> {
    let (subfolder, mut written) = (if campaign.track == TextTrack::Ml2b { "tasks" } else { "items" }, Vec::new());
    let texts = campaign.text_files().map(|name| (subfolder, name));
    for (subfolder, name) in texts.chain(["ratings.csv", "ratings.jsonl"].map(|name| ("", name.into()))) {
        let (folder, bytes) = (folder.join(subfolder), site.campaign_file(campaign.id, &name).await?);
        let path = folder.join(name);
        std::fs::create_dir_all(folder)
            .and(std::fs::write(&path, bytes))
            .with_context(|| path.display().to_string())?;
        written.push(path);
    }
    Ok(written)
}

fn describe(dashboard: &Dashboard) -> String {
    format!(
        "{}\n{}",
        dashboard.finding,
        String::from_iter(app::translation::sheets(dashboard).iter().map(output::sheet))
    )
}

pub async fn campaign(command: Campaign, globals: &Globals, output: &Output) -> Result<()> {
    let site = if matches!(command, Campaign::Start { .. }) {
        Site::open(globals).await?
    } else {
        Site::open_existing(globals).await?
    };
    let find = async |Which { track, suite }: Which| {
        let found = site.campaigns().await?.into_iter().find(|own| (own.track, &own.suite) == (track, &suite));
        found.with_context(|| format!("the {track} suite {suite:?} has no campaign; `campaign start` begins one"))
    };
    match command {
        Campaign::Start { which, settings } => {
            output.print(&site.dashboard(start(&site, which, settings, output).await?).await?, describe)
        }
        Campaign::Report(which) => output.print(&site.dashboard(find(which).await?.id).await?, describe),
        Campaign::Invite { which, language, adjudicates } => {
            let link = site.invite_annotator(find(which).await?.id, Post { language, adjudicates }).await?;
            output
                .print(&link, |link| format!("For one annotator of {}: {}", language.name(), site.address(&link.path)))
        }
        Campaign::Import { file, which, language, origin, back } => {
            let file = TextFile { csv: files::read_table(&file)?, origin, back };
            output.print(&site.import_texts(find(which).await?.id, language, file).await?, Translated::describe)
        }
        Campaign::Translate(which) => {
            output.print(&site.translate(find(which).await?.id, &output.report).await?, Translated::describe)
        }
        Campaign::Export { which, folder } => {
            let written = export(&site, &find(which).await?, &folder).await?;
            output.print(&json!({"files": written}), |_| {
                format!("Wrote {} files under {}.", written.len(), folder.display())
            })
        }
        Campaign::Publish { suite, name } => {
            let bank = site.publish_corrections(find(Which { track: TextTrack::Mtm, suite }).await?.id, &name).await?;
            output.print(&bank, |_| format!("The suite {name} has the corrected items."))
        }
    }
}

pub fn agreement(Agreement { file, language, categories }: &Agreement, output: &Output) -> Result<()> {
    let read = || agreement_in(&std::fs::read(file)?, *language, categories).map_err(|reason| anyhow!(reason));
    let line = |name: &str, value: Option<f64>, interval: Option<[f64; 2]>| {
        let interval = interval.map(|[low, high]| format!(" (95%: {low:.3} to {high:.3})")).unwrap_or_default();
        format!("{name:<22}{}{interval}\n", value.map_or("undefined".into(), |value| format!("{value:.3}")))
    };
    output.print(&read().with_context(|| file.display().to_string())?, |own: &Reliability| {
        line("Gwet's AC1", own.ac1, own.ac1_interval)
            + &line("Fleiss' kappa", own.kappa, own.kappa_interval)
            + &line("Krippendorff's alpha", own.alpha, own.alpha_interval)
            + &line("Observed agreement", own.percent_agreement, None)
            + &format!("Over {} item(s).", own.items)
    })
}
