use std::time::Duration;

use api::Language;
use api::translation::{CampaignSettings, Decision, Post, TextState, TextTrack};
use app::Notice;
use axum::extract::{Multipart, Path};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::{Form, Query};
use engine::{Action, Error};
use serde::Deserialize;
use tracks::translation::files::write_glossary;

use super::{Html, notice};
use crate::web::error::Refusal;
use crate::web::{Result, Visitor, upload};

/// Under a proxy's usual time limit.
const TRANSLATOR_WAIT: Duration = Duration::from_secs(20);

pub async fn campaigns(visitor: Visitor) -> Result<Html> {
    show_campaigns(&visitor, Notice::None).await
}

async fn show_campaigns(visitor: &Visitor, notice: Notice) -> Result<Html> {
    let (Visitor { engine, viewer, .. }, mut all, mut startable) = (visitor, Vec::new(), Vec::new());
    for campaign in engine.campaigns(viewer).await? {
        all.push(engine.dashboard(viewer, campaign.id).await?);
    }
    if viewer.may(Action::Administer) {
        startable.extend(engine.suite_names().await?.into_iter().map(|name| (TextTrack::Ml2b, name)));
        startable.extend(engine.mtm_suite_names().await?.into_iter().map(|name| (TextTrack::Mtm, name)));
        startable.retain(|(track, suite)| {
            all.iter().all(|own| (own.campaign.track, &own.campaign.suite) != (*track, suite))
        });
    }
    Ok(visitor.page(|| app::translation::campaigns(&all, &startable, notice)))
}

#[derive(Deserialize)]
pub struct Start {
    /// After its track and a slash.
    suite: String,
    ratings: Option<u8>,
}

pub async fn start(visitor: Visitor, Form(Start { suite, ratings }): Form<Start>) -> Result<Response> {
    let (track, suite) = suite.split_once('/').unwrap_or_default();
    let settings = CampaignSettings {
        track: track.parse().map_err(Error::invalid)?,
        suite: suite.into(),
        ratings,
        ..CampaignSettings::default()
    };
    Ok(match visitor.engine.set_campaign(&visitor.viewer, settings).await {
        Ok(campaign) => Redirect::to(&format!("/translations/{}", campaign.id)).into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, show_campaigns(&visitor, notice(Err(error))?).await?).into_response(),
    })
}

pub async fn dashboard(visitor: Visitor, Path(id): Path<i64>) -> Result<Html> {
    show_dashboard(&visitor, id, None, Notice::None).await
}

/// `typed` is a glossary that may have been refused, and is not to be lost.
async fn show_dashboard(visitor: &Visitor, id: i64, typed: Option<String>, notice: Notice) -> Result<Html> {
    let dashboard = visitor.engine.dashboard(&visitor.viewer, id).await?;
    let glossary = typed.unwrap_or_else(|| write_glossary(&dashboard.campaign.rules.glossary));
    Ok(visitor.page(|| app::translation::dashboard(&dashboard, &glossary, notice)))
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Invite,
    Remove,
    Translate,
    Publish,
    Settings,
}

#[derive(Deserialize)]
pub struct Change {
    action: Step,
    #[serde(default)]
    value: String,
    #[serde(default)]
    language: Language,
    #[serde(default)]
    adjudicates: bool,
    #[serde(default)]
    languages: Vec<Language>,
    ratings: Option<u8>,
    min_bleu: Option<f64>,
    min_ac1: Option<f64>,
    #[serde(default)]
    attention_checks: bool,
    glossary: Option<String>,
}

pub async fn change(visitor: Visitor, Path(id): Path<i64>, Form(change): Form<Change>) -> Result<Html> {
    let Visitor { engine, viewer, origin, .. } = &visitor;
    let Change {
        action,
        value,
        language,
        adjudicates,
        languages,
        ratings,
        min_bleu,
        min_ac1,
        attention_checks,
        glossary,
    } = change;
    let done = match action {
        Step::Invite => {
            let link = engine.invite_annotator(viewer, id, Post { language, adjudicates }).await?;
            let about = format!("Send this link to one annotator of {}. It lasts a week.", language.name());
            return show_dashboard(
                &visitor,
                id,
                None,
                Notice::Secret { about, value: format!("{origin}{}", link.path) },
            )
            .await;
        }
        Step::Remove => {
            let (language, name) = value.split_once('/').unwrap_or_default();
            let ended = engine.end_post(viewer, id, language.parse().map_err(Error::invalid)?, name).await;
            ended.map(|()| format!("{name} is removed. Their ratings stay."))
        }
        Step::Translate => match tokio::time::timeout(TRANSLATOR_WAIT, engine.translate_unattended(viewer, id)).await {
            Ok(done) => done.map(|done| done.describe()),
            Err(_) => Ok("The translator is at work. Come back to this page to see how far it is.".into()),
        },
        Step::Publish => {
            engine.publish_corrections(viewer, id, &value).await.map(|_| format!("The suite {value} is ready."))
        }
        Step::Settings => {
            let campaign = engine.campaign(viewer, id).await?;
            let (languages, attention_checks, glossary) =
                (Some(languages), Some(attention_checks), Some(glossary.clone().unwrap_or_default()));
            let settings = CampaignSettings {
                track: campaign.track,
                suite: campaign.suite,
                languages,
                ratings,
                min_bleu,
                min_ac1,
                attention_checks,
                glossary,
            };
            engine.set_campaign(viewer, settings).await.map(|_| "The settings are saved.".into())
        }
    };
    show_dashboard(&visitor, id, glossary, notice(done)?).await
}

pub async fn import(visitor: Visitor, Path(id): Path<i64>, form: Multipart) -> Result<Html> {
    let (language, file) = upload::texts(&visitor, form).await?;
    let done = visitor.engine.import_texts(&visitor.viewer, id, language, file).await;
    show_dashboard(&visitor, id, None, notice(done.map(|done| done.describe()))?).await
}

pub async fn language(visitor: Visitor, Path((id, language)): Path<(i64, Language)>) -> Result<Html> {
    let (campaign, progress) = visitor.engine.language_progress(&visitor.viewer, id, language).await?;
    let appointed = campaign.appoints(language);
    Ok(visitor.page(|| {
        app::translation::language(&campaign, &progress, visitor.viewer.may(Action::Adjudicate { appointed }))
    }))
}

pub async fn workbench(visitor: Visitor, Path((id, language)): Path<(i64, Language)>) -> Result<Html> {
    let campaign = visitor.engine.annotated_campaign(&visitor.viewer, id, language).await?;
    Ok(visitor.page(|| app::translation::workbench(&campaign, language, visitor.viewer.name())))
}

#[derive(Deserialize)]
pub struct Named {
    name: String,
}

pub async fn text(
    visitor: Visitor,
    Path((id, language)): Path<(i64, Language)>,
    Query(Named { name }): Query<Named>,
) -> Result<Html> {
    show_text(&visitor, id, language, &name, None, Notice::None).await
}

async fn show_text(
    visitor: &Visitor,
    id: i64,
    language: Language,
    name: &str,
    attempt: Option<&[String]>,
    notice: Notice,
) -> Result<Html> {
    let Visitor { engine, viewer, .. } = visitor;
    let (campaign, page) = (engine.campaign(viewer, id).await?, engine.text(viewer, id, language, name).await?);
    Ok(visitor.page(|| app::translation::text(&campaign, &page, attempt, notice)))
}

#[derive(Deserialize)]
pub struct Choice {
    revision: i64,
    turn: i64,
    accept: Option<String>,
    #[serde(default)]
    texts: Vec<String>,
}

/// It leads on to the next disputed text.
pub async fn decide(
    visitor: Visitor,
    Path((id, language)): Path<(i64, Language)>,
    Query(Named { name }): Query<Named>,
    Form(Choice { revision, turn, accept, texts }): Form<Choice>,
) -> Result<Response> {
    let (Visitor { engine, viewer, .. }, texts) = (&visitor, Some(texts).filter(|own| !own.is_empty()));
    let decision = Decision { text: name.clone(), revision, turn, accept, texts: texts.clone() };
    if let Err(Refusal { status, message, .. }) =
        engine.decide(viewer, id, language, decision).await.map_err(Refusal::from)
    {
        return Ok((
            status,
            show_text(&visitor, id, language, &name, texts.as_deref(), Notice::Refused(message)).await?,
        )
            .into_response());
    }
    let (_, progress) = engine.language_progress(viewer, id, language).await?;
    let next = progress.texts.iter().find(|text| text.state == TextState::Disputed && text.name != name);
    let address = next.map_or(app::translation::address(id, language), |text| {
        app::translation::text_address(id, language, &text.name)
    });
    Ok(Redirect::to(&address).into_response())
}
