//! What a file of responses came to.

use api::Labels;
use api::mtm::{Entry, ResponseQuery, ScoredFile, View};
use leptos::prelude::*;

use super::describe;
use super::ranking::{Order, table};
use crate::Page;
use crate::format::{MISSING, count};

pub fn submission(file: &ScoredFile) -> Page {
    let ScoredFile { bank, entry, receipt, is_latest, .. } = file;
    let (suite, system) = (Some(bank.suite.clone()), Some(entry.system.clone()));
    let is_shown = *is_latest && bank.labels == Labels::Public;
    let behind = |_: &Entry, failing, family| {
        let query =
            ResponseQuery { suite: suite.clone(), system: system.clone(), failing, family, ..ResponseQuery::default() };
        is_shown.then(|| api::url("/mtm/responses", &query))
    };
    let state = match &file.problem {
        _ if !file.status.is_final() => "The judge is working on it. LC, CC and family B are final.".into(),
        Some(problem) => format!(
            "{} unjudged, since {problem}. SC and JS stay unknown until all are judged.",
            count(entry.unjudged, "response")
        ),
        None => format!("Joint success, as scored by {}.", entry.scorer),
    };
    let board = api::url("/mtm", &View { suite: suite.clone(), system: system.clone(), ..View::default() });
    let body = view! {
        <h1 dir="auto">{entry.system.clone()}</h1>
        <p class="lede">{describe(bank)}</p>
        {(!is_latest).then(|| view! { <p class="notice">"A later submission has replaced this one on the board."</p> })}
        <div id="result" data-live="">
            <div class="verdict">
                <span class="score">{file.score.map_or(MISSING.into(), |score| format!("{score:.3}"))}</span>
                <p role="status">{state}</p>
            </div>
            <p id="receipt">{receipt.describe().join(" ")}</p>
            <div class="unranked">{table(std::slice::from_ref(entry), &Order::default(), None, &behind)}</div>
        </div>
        <p class="exports">
            <span>"Small figures are 95% intervals over base items."</span>
            <a href=format!("/api/v1/mtm/submissions/{}", file.id.unwrap_or_default())>"JSON"</a>
        </p>
        <p class="actions">
            {is_latest
                .then(|| {
                    view! {
                        <a class="button primary" href=board>
                            "Its rank, and what each language costs it"
                        </a>
                    }
                })}
            {behind(entry, Some(api::mtm::Measure::Js), None)
                .map(|address| {
                    view! {
                        <a class="button" href=address>
                            "The responses that fail"
                        </a>
                    }
                })}
        </p>
    };
    Page::new(entry.system.clone(), "/mtm", body).of_suite(&bank.suite).refresh_while(!file.status.is_final(), 1500)
}
