//! The log, and the page that checks a receipt.

use api::log::{Entry, Head, Statement};
use leptos::prelude::*;

use crate::Page;
use crate::islands::Verifier;
use crate::parts::{table, time};

fn limits() -> AnyView {
    view! {
        <h2>"What it proves"</h2>
        <p>
            "That an entry is in a log that this site signed, and in what order entries came. Graded code cannot start before its idea closes."
        </p>
        <h2>"What it cannot"</h2>
        <p>
            "The host holds the key, and could rewrite the log and sign it anew. Only someone who kept an earlier checkpoint or receipt can catch that, so keep one."
        </p>
        <p>
            "Nor does it prove the times, that a self-reported outcome is true, or that nobody ran an idea elsewhere first."
        </p>
    }
    .into_any()
}

pub fn log(head: &Head, entries: &[Entry]) -> Page {
    let row = |Entry { index, leaf, statement }: &Entry| {
        let statement = statement.as_ref().and_then(|json| serde_json::from_str::<Statement>(json).ok());
        let text = match (&statement, &Vec::from_iter(leaf.split(' '))[..]) {
            (Some(own @ Statement { idea: Some(idea), .. }), _) => {
                view! { <a href=format!("/forecasts/ideas/{idea}")>{own.describe()}</a> }.into_any()
            }
            (Some(own), _) => own.describe().into_any(),
            (_, [kind, idea, _]) => {
                view! { <span class="quiet">{format!("A sealed {kind} on idea {idea}.")}</span> }.into_any()
            }
            _ => view! { <span class="quiet">"Private."</span> }.into_any(),
        };
        view! {
            <tr>
                <td class="number">{*index}</td>
                <td class="name">{text}<small>{statement.as_ref().map(|own| time(own.time))}</small></td>
                <td>{statement.map(|_| view! { <a href=format!("/log/verify?entry={index}")>"Verify"</a> })}</td>
            </tr>
        }
    };
    let older = entries.first().map(|entry| entry.index).filter(|index| *index > 0);
    let list = match entries {
        [] => view! { <p class="empty">"Nothing is logged yet. Entries come with the first graded run or idea."</p> }
            .into_any(),
        _ => table("Entries", &["#Entry", "What it records", "Receipt"], entries.iter().rev().map(row)),
    };
    let body = view! {
        <h1>"The log"</h1>
        <p class="lede">
            {format!(
                "Every graded result, idea, forecast, close and outcome on this site, in order: {} entries so far. No page or API changes or deletes one.",
                head.size,
            )}
        </p>
        <p class="actions">
            <a class="button primary" href="/api/v1/log/checkpoint">
                "Keep a checkpoint"
            </a>
            <a class="button" href="/log/verify">
                "Verify a receipt"
            </a>
        </p>
        <div class="columns">
            <div>
                {list} <p class="exports">
                    <span>{older.map(|index| view! { <a href=format!("/log?to={index}")>"Older entries"</a> })}</span>
                    <a href="/api/v1/log/entries">"JSON"</a>
                </p>
            </div>
            <aside>
                {limits()} <h2>"Audit it"</h2>
                <pre tabindex="0">"sealbench verify --url URL \\\n  --checkpoint FILE"</pre> <h2>"The site's key"</h2>
                <p>
                    <code class="secret">{head.key.clone()}</code>
                </p>
            </aside>
        </div>
    };
    Page::new("The log", "/log", body)
}

/// `receipt` is that of `entry`, or empty.
pub fn verify(site_key: String, entry: Option<i64>, receipt: String) -> Page {
    let download = entry.map(|entry| {
        view! {
            <p class="actions">
                <a class="button" href=format!("/api/v1/log/receipts/{entry}")>
                    "Download this receipt"
                </a>
            </p>
        }
    });
    let body = view! {
        <h1>"Verify a receipt"</h1>
        <p class="lede">
            "Its signature, that its entries are in the log, and that a forecast came before its outcome."
        </p>
        {download}
        <div class="columns">
            <div>
                <Verifier site_key receipt />
            </div>
            <aside>
                {limits()} <h2>"Without this site"</h2>
                <p>"This page's code comes from the site that it checks. For a check of your own:"</p>
                <pre tabindex="0">"sealbench verify FILE --key KEY"</pre>
            </aside>
        </div>
    };
    Page::new("Verify a receipt", "/log", body)
}
