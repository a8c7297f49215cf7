//! A prompt and its response, with the foreign spans marked.

use api::mtm::{Exchange, Span, Verdict};
use leptos::prelude::*;

/// Of a response, in bytes. The rest is in the JSON.
const SHOWN: usize = 4_000;

pub const CHECKS: [(&str, &str); 3] = [("sc", "Meaning (SC)"), ("lc", "Language (LC)"), ("cc", "Form (CC)")];

pub fn response(row: &Exchange) -> AnyView {
    let Some(Verdict { response, .. }) = &row.verdict else {
        return view! { <p class="answer quiet">"No response."</p> }.into_any();
    };
    let mut room = SHOWN;
    let span = |Span { text, foreign }: &Span| {
        let shown =
            text[..text.floor_char_boundary(room)].to_owned() + if text.len() > room && room > 0 { "…" } else { "" };
        room = room.saturating_sub(text.len());
        if *foreign && !shown.is_empty() { view! { <mark>{shown}</mark> }.into_any() } else { shown.into_any() }
    };
    let empty = response.is_empty().then(|| view! { <span class="quiet">"Empty."</span> });
    view! {
        <p class="answer" lang=row.prompt.triplet.response.code()>
            {response.iter().map(span).collect_view()}
            {empty}
        </p>
    }
    .into_any()
}

pub fn gold(row: &Exchange) -> AnyView {
    view! {
        <p class="gold">
            <b>"Gold "</b>
            <span lang=row.prompt.triplet.response.code()>{row.gold.clone()}</span>
        </p>
    }
    .into_any()
}

/// SC, LC and CC, each with its reason.
pub fn checks(verdict: &Verdict) -> [(Option<bool>, String); 3] {
    let marks = [verdict.sc, Some(verdict.lc), Some(verdict.cc)];
    std::array::from_fn(|at| {
        (
            marks[at].map(|mark| mark == 1),
            verdict.reasons.as_ref().map(|reasons| reasons[at].clone()).unwrap_or_default(),
        )
    })
}

pub fn tag(passed: Option<bool>) -> AnyView {
    let (class, word) = passed
        .map_or(("tag", "unjudged"), |passed| if passed { ("tag scored", "passes") } else { ("tag failed", "fails") });
    view! { <span class=class>{word}</span> }.into_any()
}
