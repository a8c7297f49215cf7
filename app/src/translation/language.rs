//! One language of a campaign: its texts, and the annotator's workbench.

use api::Language;
use api::translation::{Campaign, Progress, TextState, TextSummary};
use leptos::prelude::*;

use super::{SECTION, address, own_work, state_tag, text_address, trail};
use crate::Page;
use crate::format::{MISSING, count};
use crate::parts::table;

pub fn language(campaign: &Campaign, progress: &Progress, adjudicates: bool) -> Page {
    let (language, mut texts) = (progress.language, Vec::from_iter(&progress.texts));
    texts.sort_by_key(|text| (text.state != TextState::Disputed, !text.suspect));
    let link = |text: &TextSummary| text_address(campaign.id, language, &text.name);
    let figure = |value: Option<f64>, digits: usize| value.map_or(MISSING.into(), |value| format!("{value:.digits$}"));
    let row = |text: &&TextSummary| {
        view! {
            <tr>
                <th scope="row" dir="auto">
                    <a href=link(text)>{text.name.clone()}</a>
                </th>
                <td>
                    {state_tag(text.state)}
                    {text
                        .suspect
                        .then(|| view! { <small class="flag">"Scores drop here, so it is rated first"</small> })}
                </td>
                <td class="number">{format!("{} of {}", text.ratings, text.needed)}</td>
                <td class="number">{figure(text.score, 0)}</td>
                <td class="number">{figure(text.bleu, 3)}</td>
                <td class="number">{text.revision}</td>
                <td dir="auto">{text.origin.clone()}</td>
            </tr>
        }
    };
    let (approved, disputed) = (progress.count(TextState::Approved), progress.count(TextState::Disputed));
    let queue = texts.first().filter(|_| adjudicates && disputed > 0).map(|first| {
        view! {
            <p class="actions">
                <a class="button primary" href=link(first)>
                    {format!("Adjudicate {}", count(disputed, "text"))}
                </a>
            </p>
        }
    });
    let body = view! {
        {trail(campaign, None)}
        <h1>{language.name()}</h1>
        <p class="finding">
            {format!(
                "{} is {}: {approved} of {} approved, and {disputed} disputed.",
                language.name(),
                progress.status,
                count(texts.len(), "text"),
            )}
        </p>
        {own_work(campaign, Some(language))}
        {queue}
        {table(
            "Texts",
            &["Text", "State", "#Ratings", "#Mean score", "#BLEU", "#Revision", "Origin"],
            texts.iter().map(row),
        )}
    };
    Page::new(language.name(), SECTION, body)
}

pub fn workbench(campaign: &Campaign, language: Language, user: &str) -> Page {
    let path = address(campaign.id, language).replacen(SECTION, "/api/v1/campaigns", 1);
    let checks = campaign.rules.attention_checks.then(|| {
        view! {
            <p class="quiet">
                "Some texts have a planted error, as a check of attention. The back-translation may not show it."
            </p>
        }
    });
    let body = view! {
        {trail(campaign, Some(language))}
        <div id="workbench" data-path=path data-user=user.to_owned() data-language=language.code()>
            <p class="empty">"Opening the workbench, which needs JavaScript and WebAssembly…"</p>
        </div>
        {checks}
    };
    Page::new(format!("Rate {} texts", language.name()), SECTION, body)
}
