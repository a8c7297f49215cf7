//! The host's part of a campaign's page.

use api::Language;
use api::translation::{Campaign, Contribution, Dashboard, TextTrack};
use leptos::prelude::*;

use super::home;
use crate::format::{MISSING, count};
use crate::islands::{choice, options};
use crate::parts::{action_at, table, textarea};

fn language_choice(campaign: &Campaign) -> AnyView {
    let languages = campaign.rules.languages.iter().map(|own| choice(own.code(), own.name()));
    view! { <label>"Language"<select name="language">{options(languages, "")}</select></label> }.into_any()
}

fn people(campaign: &Campaign, annotators: &[Contribution]) -> AnyView {
    let row = |own: &Contribution| {
        view! {
            <tr>
                <th scope="row" dir="auto">
                    {own.name.clone()}
                </th>
                <td>
                    {own.post.language.name()}{own.post.adjudicates.then_some(", and adjudicates")}
                    {(own.hidden_tasks > 0)
                        .then(|| {
                            view! {
                                <small class="flag">
                                    {format!(
                                        "Cannot see {}; name them on each task's page",
                                        count(own.hidden_tasks, "private task"),
                                    )}
                                </small>
                            }
                        })}
                </td>
                <td class="number">{own.ratings}</td>
                <td class="number">
                    {if own.checks == 0 { MISSING.into() } else { format!("{} of {}", own.checks_passed, own.checks) }}
                </td>
                <td>
                    {action_at(
                        home(campaign),
                        "remove",
                        format!("{}/{}", own.post.language.code(), own.name),
                        "Remove",
                    )}
                </td>
            </tr>
        }
    };
    let headings = ["Annotator", "Language", "#Ratings", "#Attention checks passed", "Post"];
    view! {
        <h2>"Annotators"</h2>
        {(!annotators.is_empty()).then(|| table("Annotators", &headings, annotators.iter().map(row)))}
        <form id="invite" class="filters" method="post" action=home(campaign)>
            {language_choice(campaign)}
            <label class="check">
                <input type="checkbox" name="adjudicates" value="true" />
                "They also adjudicate"
            </label>
            <button class="primary" name="action" value="invite">
                "Make an invitation link"
            </button>
        </form>
    }
    .into_any()
}

fn sources(Dashboard { campaign, translator, .. }: &Dashboard) -> AnyView {
    let machine = match translator {
        Some(model) => view! {
            <p>
                {format!("The site's translator, {model}, can supply each missing translation and back-translation.")}
            </p>
            {action_at(home(campaign), "translate", "", "Translate what is missing")}
        }
        .into_any(),
        None => view! {
            <p>
                "To have a model supply them, start the site with "<code>"--translator-url"</code>" and "
                <code>"--translator-model"</code>"."
            </p>
        }
        .into_any(),
    };
    view! {
        <h2>"Translations and back-translations"</h2>
        {machine}
        <p>"Or import a CSV file laid out as the exports below are."</p>
        <form id="import" class="filters" method="post" action=home(campaign) + "/import" enctype="multipart/form-data">
            {language_choice(campaign)}
            <label>
                "It holds"
                <select name="back">
                    {options([choice(true, "Back-translations"), choice("", "Translations")], "true")}
                </select>
            </label>
            <label>"Who or what made them"<input name="origin" required maxlength="100" /></label>
            <label class="wide">"File"<input type="file" name="file" required /></label>
            <button>"Import"</button>
        </form>
    }
    .into_any()
}

fn exports(campaign: &Campaign) -> AnyView {
    let files = ["ratings.csv".into(), "ratings.jsonl".into()].into_iter().chain(campaign.text_files());
    let link =
        |file: String| view! { <a href=format!("/api/v1/campaigns/{}/files/{file}", campaign.id)>{file.clone()}</a> };
    let publish = (campaign.track == TextTrack::Mtm).then(|| {
        view! {
            <p>"Systems have answered this suite's prompts as they are, so its corrections go into a new suite."</p>
            <form class="filters" method="post" action=home(campaign)>
                <label>"The new suite's name"<input name="value" required /></label>
                <button name="action" value="publish">
                    "Publish the corrected items"
                </button>
            </form>
        }
    });
    view! {
        <h2>"Export"</h2>
        <p class="actions">{files.map(link).collect_view()}</p>
        {publish}
    }
    .into_any()
}

fn settings(campaign @ Campaign { rules, .. }: &Campaign, glossary: &str) -> AnyView {
    let language = |own: &Language| {
        view! {
            <label>
                <input type="checkbox" name="languages" value=own.code() checked=rules.languages.contains(own) />
                {own.name()}
            </label>
        }
    };
    let gate = |label: &'static str, name: &'static str, value: f64| view! { <label>{label}<input type="number" name=name value=value min="0" max="0.999" step="any" required /></label> };
    view! {
        <h2>"Settings"</h2>
        <form id="settings" class="stack" method="post" action=home(campaign)>
            <fieldset class="language-choices" aria-label="Languages">
                {Language::ALL[1..].iter().map(language).collect_view()}
            </fieldset>
            <div class="filters">
                <label>
                    "Ratings for each text"
                    <input type="number" name="ratings" value=rules.ratings min="1" max="10" required />
                </label>
                {gate("Mean BLEU above", "min_bleu", rules.min_bleu)}
                {gate("AC1 above", "min_ac1", rules.min_ac1)}
                <label class="check">
                    <input type="checkbox" name="attention_checks" value="true" checked=rules.attention_checks />
                    "Attention checks"
                </label>
            </div>
            <label>
                "Glossary"{textarea("glossary", 4, glossary)}
                <small>"CSV. Separate a term's accepted translations with |."</small>
            </label>
            <div>
                <button name="action" value="settings">
                    "Save"
                </button>
            </div>
        </form>
    }
    .into_any()
}

pub fn controls(dashboard: &Dashboard, annotators: &[Contribution], glossary: &str) -> AnyView {
    let campaign = &dashboard.campaign;
    (people(campaign, annotators), sources(dashboard), exports(campaign), settings(campaign, glossary)).into_any()
}
