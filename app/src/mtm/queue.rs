//! The queue that annotators work through.

use api::mtm::{AuditQueue, Exchange};
use leptos::prelude::*;

use super::exchange::{CHECKS, checks, gold, response, tag};
use crate::Page;

fn row_form(row: &Exchange, queue: &AuditQueue, here: String) -> AnyView {
    let given = queue.label.as_ref().map(|label| [label.sc, label.lc, label.cc]);
    let check = |(at, (passed, reason)): (usize, (Option<bool>, String))| {
        let ((name, label), key) = (CHECKS[at], (at + 1).to_string());
        let is_ticked = given.map_or(passed == Some(true), |given| given[at]);
        view! {
            <label class="ruling">
                <kbd>{key.clone()}</kbd>
                <input type="checkbox" name=name value="true" checked=is_ticked data-key=key />
                <b>{label}" is right"</b>
                <small>"The scorer: "{tag(passed)}" "{reason}</small>
            </label>
        }
    };
    view! {
        <form class="exchange" method="post" action=here data-swap="">
            <input type="hidden" name="submission" value=row.submission />
            <input type="hidden" name="item_id" value=row.prompt.item_id.clone() />
            <div>
                <small>{format!("{} · {}", row.prompt.item_id, row.prompt.triplet)}</small>
                <p class="prompt">{row.prompt.prompt.clone()}</p>
                {gold(row)}
            </div>
            <div>
                <small>"Response"</small>
                {response(row)}
                {row.verdict.iter().flat_map(checks).enumerate().map(check).collect_view()}
                <button class="primary" data-key="Enter">
                    "Confirm "
                    <kbd>"Enter"</kbd>
                </button>
            </div>
        </form>
    }
    .into_any()
}

pub fn queue(queue: &AuditQueue, suite: &str, skipped: usize) -> Page {
    let here = |skipped: usize| api::url("/mtm/audit/queue", &[("suite", suite), ("skipped", &skipped.to_string())]);
    let back = queue.previous.as_ref().map(|label| {
        let row = api::url("", &[("submission", &label.submission.to_string()), ("item_id", &label.item_id)])
            .replacen('?', "&", 1);
        view! {
            <a class="button" data-swap="" data-key="ArrowLeft" href=here(skipped) + &row>
                "Back "
                <kbd>"←"</kbd>
            </a>
        }
    });
    let next = here(skipped.saturating_add(queue.label.is_none().into()));
    let body = view! {
        <div class="heading">
            <h1>"Audit queue"</h1>
            <p class="quiet" role="status">
                {format!("{} done, {} waiting", queue.done, queue.waiting)}
            </p>
        </div>
        <p class="quiet">
            "Tick what is right, with 1, 2 and 3, and confirm. You are not told which system wrote a response, nor why it is here."
        </p>
        {match &queue.row {
            Some(row) => row_form(row, queue, here(skipped)),
            None => {
                view! {
                    <p class="empty">"Nothing waits in your languages. Rows arrive as members upload responses."</p>
                }
                    .into_any()
            }
        }}
        <p class="actions">
            {back}
            {queue
                .row
                .is_some()
                .then(|| {
                    view! {
                        <a class="button" data-swap="" data-key="ArrowRight" href=next>
                            "Skip "
                            <kbd>"→"</kbd>
                        </a>
                    }
                })} <a href=api::url("/mtm/audit", &[("suite", suite)])>"Agreement so far"</a>
        </p>
    };
    Page::new("Audit queue", "/mtm/audit", body).in_place().of_suite(suite)
}
