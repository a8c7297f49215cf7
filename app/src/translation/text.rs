//! One text, with its ratings, an adjudicator's choices and its history.

use api::Language;
use api::translation::{BackTranslation, Campaign, ErrorSpan, Field, GivenRating, Piece, Revision, TextPage};
use leptos::prelude::*;
use proofread::{align, diff};

use super::{SECTION, state_tag, trail};
use crate::parts::{textarea, time};
use crate::{Notice, Page};

fn pair(fields: &[Field], language: Language) -> AnyView {
    let field = |Field { name, source, text }: &Field| {
        let row = |[left, right]: [std::ops::Range<usize>; 2]| {
            let part = |text: &str, range: std::ops::Range<usize>| {
                String::from_iter(text.chars().take(range.end).skip(range.start))
            };
            view! {
                <p lang="en">{part(source, left)}</p>
                <p lang=language.code() dir=language.direction()>
                    {part(text, right)}
                </p>
            }
        };
        view! {
            <h3>{name.replace('_', " ")}</h3>
            {align(source, text).into_iter().map(row).collect_view()}
        }
    };
    view! {
        <div class="pair">
            {fields.iter().filter(|own| !own.source.is_empty() || !own.text.is_empty()).map(field).collect_view()}
        </div>
    }
    .into_any()
}

fn changes(pieces: Vec<Piece>, language: Language) -> AnyView {
    let piece = |piece| match piece {
        Piece::Same(text) => text.into_any(),
        Piece::Removed(text) => view! { <del>{text}</del> }.into_any(),
        Piece::Added(text) => view! { <ins>{text}</ins> }.into_any(),
    };
    view! {
        <p class="changes" lang=language.code() dir=language.direction()>
            {pieces.into_iter().map(piece).collect_view()}
        </p>
    }
    .into_any()
}

fn edits(before: &[String], after: &[String], language: Language) -> AnyView {
    before
        .iter()
        .zip(after)
        .filter(|(old, new)| old != new)
        .map(|(old, new)| changes(diff(old, new), language))
        .collect_view()
        .into_any()
}

/// The form names what its sender has seen, so that it cannot decide on a text that has changed since.
fn decision(page: &TextPage, content: impl IntoAny) -> AnyView {
    view! {
        <form class="stack" method="post">
            <input type="hidden" name="revision" value=page.summary.revision />
            <input type="hidden" name="turn" value=page.turn />
            {content.into_any()}
        </form>
    }
    .into_any()
}

fn rating(page: &TextPage, GivenRating { rater, revision, rating }: &GivenRating) -> AnyView {
    let answer = |yes| if yes == Some(true) { "yes" } else { "no" };
    let summary = format!(
        ": same meaning, {}; natural, {}; score {}.",
        answer(rating.same_meaning),
        answer(rating.natural),
        rating.score.unwrap_or_default()
    );
    let span = |ErrorSpan { text, category, major, .. }: &ErrorSpan| {
        let severity = if *major { "major" } else { "minor" };
        view! {
            <p>
                <bdi class=severity>{text.clone()}</bdi>
                " "
                <small>{format!("{category}, {severity}")}</small>
            </p>
        }
    };
    let rated = page.history.iter().find(|own| own.revision == *revision);
    let accept = || {
        decision(
            page,
            view! {
                <div>
                    <button class="primary" name="accept" value=rater.clone()>
                        {format!("Accept the correction by {rater}")}
                    </button>
                </div>
            },
        )
    };
    let correction = rating.correction.as_ref().zip(rated).map(|(texts, rated)| {
        (edits(&rated.texts, texts, page.language), (*revision == page.summary.revision).then(accept))
    });
    view! {
        <div class="rating">
            <p>
                <strong>
                    <bdi>{rater.clone()}</bdi>
                </strong>
                {summary}
            </p>
            {rating.spans.iter().map(span).collect_view()}
            {(!rating.comment.is_empty())
                .then(|| {
                    view! {
                        <p class="lines" dir="auto">
                            {rating.comment.clone()}
                        </p>
                    }
                })}
            {rating
                .dismissed
                .iter()
                .map(|own| {
                    view! {
                        <p class="quiet">{format!("Dismissed “{}”: ", own.check)}<bdi>{own.reason.clone()}</bdi></p>
                    }
                })
                .collect_view()}
            {correction}
        </div>
    }
    .into_any()
}

fn ratings(page: &TextPage, revision: i64) -> AnyView {
    page.ratings.iter().filter(|own| own.revision == revision).map(|own| rating(page, own)).collect_view().into_any()
}

fn adjudication(page: &TextPage, attempt: Option<&[String]>) -> AnyView {
    let area = |(place, field): (usize, &Field)| {
        let text = attempt.and_then(|texts| texts.get(place)).unwrap_or(&field.text);
        view! { <label>{field.name.replace('_', " ")}{textarea("texts", 2 + text.len().min(1200) / 90, text)}</label> }
    };
    let own = view! {
        {page.fields.iter().enumerate().map(area).collect_view()}
        <div>
            <button>"Save as a new revision"</button>
        </div>
    };
    view! {
        <section id="ratings">
            <h2>"Ratings"</h2>
            {ratings(page, page.summary.revision)}
            <h2>"Decide"</h2>
            <p>"A correction becomes a new revision, which others than its author then rate."</p>
            {decision(
                page,
                view! {
                    <div>
                        <button>"Approve it as it is"</button>
                    </div>
                },
            )}
            <details open=attempt.is_some()>
                <summary>"Write your own correction"</summary>
                {decision(page, own)}
            </details>
        </section>
    }
    .into_any()
}

fn history(page: &TextPage) -> AnyView {
    let revision = |(place, own): (usize, &Revision)| {
        let accepted = own.accepted_by.as_ref().map(|name| format!(", accepted by {name}")).unwrap_or_default();
        let when = if own.time > 0 { format!(", {}", time(own.time)) } else { String::new() };
        view! {
            <li>
                <strong>{format!("Revision {}", own.revision)}</strong>
                {format!(": {}{accepted}{when}.", own.origin)}
                {page.history[..place].last().map(|before| edits(&before.texts, &own.texts, page.language))}
                {(own.revision < page.summary.revision).then(|| ratings(page, own.revision))}
            </li>
        }
    };
    view! {
        <h2>"History"</h2>
        <ul class="history">{page.history.iter().enumerate().rev().map(revision).collect_view()}</ul>
    }
    .into_any()
}

/// `attempt` is a correction that was refused, so that it is not lost.
pub fn text(campaign: &Campaign, page: &TextPage, attempt: Option<&[String]>, notice: Notice) -> Page {
    let summary = &page.summary;
    let back = |BackTranslation { origin, bleu, chrf, diff }: BackTranslation| {
        view! {
            <h2>"Back-translation against the source"</h2>
            <p class="quiet">{format!("{origin}. BLEU {bleu:.3}, chrF {chrf:.3}.")}</p>
            {changes(diff, Language::En)}
        }
    };
    let kept = page.kept_by.as_ref().map(|name| format!(" Approved as it is by {name}."));
    let unsent = attempt.filter(|_| !page.may_decide).map(|texts| view! { <pre dir="auto">{texts.join("\n\n")}</pre> });
    let body = view! {
        {trail(campaign, Some(page.language))}
        <h1>{summary.name.clone()}" "{state_tag(summary.state)}</h1>
        {notice.view()}
        {unsent}
        <p>{format!("It has {} of the {} rating(s) that it needs.", summary.ratings, summary.needed)}{kept}</p>
        {page
            .awaits_yours
            .then(|| {
                view! {
                    <p class="notice">"You have begun to rate this text. Hand that in first, in the workbench."</p>
                }
            })}
        {pair(&page.fields, page.language)}
        {page.may_decide.then(|| adjudication(page, attempt))}
        {page.back.clone().map(back)}
        {(!page.history.is_empty()).then(|| history(page))}
    };
    Page::new(summary.name.clone(), SECTION, body)
}
