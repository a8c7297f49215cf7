//! The pages on which translations are validated.

mod campaigns;
mod dashboard;
mod hosting;
mod language;
mod text;

use api::Language;
use api::translation::{Campaign, TextState};
use leptos::prelude::*;

pub use campaigns::campaigns;
pub use dashboard::{dashboard, sheets};
pub use language::{language, workbench};
pub use text::text;

const SECTION: &str = "/translations";

fn home(campaign: &Campaign) -> String {
    format!("{SECTION}/{}", campaign.id)
}

pub fn address(campaign: i64, language: Language) -> String {
    format!("{SECTION}/{campaign}/{}", language.code())
}

pub fn text_address(campaign: i64, language: Language, name: &str) -> String {
    api::url(&format!("{}/text", address(campaign, language)), &[("name", name)])
}

fn title(campaign: &Campaign) -> String {
    format!("{} on {}", campaign.track.title(), campaign.suite)
}

fn trail(campaign: &Campaign, language: Option<Language>) -> AnyView {
    let language = language.map(|own| {
        view! {
            " / "
            <a href=address(campaign.id, own)>{own.name()}</a>
        }
    });
    view! {
        <p class="quiet trail">
            <a href=home(campaign)>{title(campaign)}</a>
            {language}
        </p>
    }
    .into_any()
}

fn state_tag(state: TextState) -> AnyView {
    view! {
        <span class="tag" class:scored=state == TextState::Approved class:failed=state == TextState::Disputed>
            {state.to_string()}
        </span>
    }
    .into_any()
}

/// A button for each language that the visitor annotates.
fn own_work(campaign: &Campaign, only: Option<Language>) -> AnyView {
    let languages = campaign.posts.iter().map(|post| post.language).filter(|&own| only.is_none_or(|only| only == own));
    let links = languages.map(|own| {
        view! {
            <a class="button primary" href=format!("{}/work", address(campaign.id, own))>
                {format!("Rate {} texts", own.name())}
            </a>
        }
    });
    let links = Vec::from_iter(links);
    (!links.is_empty()).then(|| view! { <p class="actions">{links}</p> }).into_any()
}
