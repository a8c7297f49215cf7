//! A leaderboard's rows, as a page's table and as a sheet.

use api::mtm::{Entry, Family, Measure};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::format::{MISSING, count, percent};
use crate::sheet::{Cell, PLAIN, Sheet, text, whole};

const FIRST_ROWS: usize = 100;

/// The table's part of the URL.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Order {
    pub sort: Option<Measure>,
    pub q: Option<String>,
    pub provenance: Option<api::Provenance>,
    pub all: Option<bool>,
}

fn about(entry: &Entry) -> String {
    let notes = [
        entry.owner.as_ref().map(|owner| format!("by {owner}")),
        entry.provenance.map(|provenance| provenance.to_string()),
        Some(entry.origin.to_string()),
        (entry.attempts > 1).then(|| count(entry.attempts, "attempt")),
        (entry.unjudged > 0).then(|| format!("{} unjudged", entry.unjudged)),
        entry
            .copies_gold
            .then(|| format!("flagged: {} copied word for word", count(entry.verbatim_gold, "gold answer"))),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(" · ")
}

pub fn board_sheet(rows: &[Entry]) -> Sheet {
    let headings = ["#rank", "system", "#JS", "#SC", "#LC", "#CC", "#CTR", "#coverage", "#unjudged", "scorer", "about"];
    let row = |entry: &Entry| {
        let scores = Measure::ALL.iter().map(|&measure| Cell::Estimate(entry.scores.get(measure), PLAIN));
        let rest = [
            Cell::Number(Some(entry.coverage), percent),
            whole(entry.unjudged),
            text(&entry.scorer),
            text(about(entry)),
        ];
        let rank = Cell::Number(entry.rank.map(f64::from), |rank| rank.to_string());
        Vec::from_iter([rank, text(&entry.system)].into_iter().chain(scores).chain(rest))
    };
    Sheet::new("board", "Leaderboard", "Ranked by JS, among the rows of one scorer.", &headings)
        .with(rows.iter().map(row))
        .or_else("Nothing has been submitted yet.")
}

pub fn result_sheet(entry: &Entry) -> Sheet {
    let measures =
        Measure::ALL.iter().map(|&measure| (format!("{} ({measure})", measure.title()), entry.scores.get(measure)));
    let families = Family::ALL.iter().map(|family| format!("JS in family {}", family.title())).zip(entry.families);
    let rows = measures.chain(families).map(|(name, estimate)| [text(name), Cell::Estimate(estimate, PLAIN)]);
    Sheet::new(
        "result",
        "Scores",
        format!("Scored by {}: {}.", entry.scorer, about(entry)),
        &["Metric", "#With its 95% interval"],
    )
    .with(rows)
}

/// The address of a row's responses that fail a measure, or are in a family.
type Behind<'a> = &'a dyn Fn(&Entry, Option<Measure>, Option<Family>) -> Option<String>;

/// `address` gives the page in another order.
pub fn table(rows: &[Entry], order: &Order, address: Option<&dyn Fn(&Order) -> String>, behind: Behind) -> AnyView {
    let wanted = order.q.as_deref().unwrap_or_default().trim().to_lowercase();
    let is_named = |entry: &Entry| {
        [&entry.system].into_iter().chain(&entry.owner).any(|name| name.to_lowercase().contains(&wanted))
    };
    let mut rows = Vec::from_iter(
        rows.iter()
            .filter(|entry| is_named(entry) && order.provenance.is_none_or(|only| entry.provenance == Some(only))),
    );
    let sorted = order.sort.unwrap_or_default();
    let merit = |entry: &Entry| {
        entry.scores.get(sorted).value.map_or(-2.0, |value| if sorted == Measure::Ctr { -value } else { value })
    };
    rows.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let shown = if order.all == Some(true) { rows.len() } else { FIRST_ROWS };
    let heading = |&measure: &Measure| {
        let label = view! { <abbr title=measure.title()>{measure.to_string()}</abbr> };
        let direction = (measure == sorted).then_some(if measure == Measure::Ctr { "ascending" } else { "descending" });
        let label = match address {
            Some(address) => view! {
                <a
                    data-swap=""
                    href=address(
                        &Order {
                            sort: Some(measure),
                            ..order.clone()
                        },
                    )
                >
                    {label}
                </a>
            }
            .into_any(),
            None => label.into_any(),
        };
        view! {
            <th scope="col" class="number" aria-sort=direction>
                {label}
            </th>
        }
    };
    let line = |entry: &&Entry| {
        let score = |&measure: &Measure| {
            Cell::Estimate(entry.scores.get(measure), PLAIN).linked(behind(entry, Some(measure), None)).view(false)
        };
        let family = |(&family, own)| Cell::Estimate(own, PLAIN).linked(behind(entry, None, Some(family))).view(false);
        let close = entry
            .within_noise_of
            .as_ref()
            .map(|other| view! { <abbr title=format!("Within noise of {other}")>"≈"</abbr> });
        let name = match entry.submission {
            Some(id) => view! {
                <a href=format!("/mtm/submissions/{id}") dir="auto">
                    {entry.system.clone()}
                </a>
            }
            .into_any(),
            None => entry.system.clone().into_any(),
        };
        view! {
            <tr>
                <td class="number rank">{close}{entry.rank.map_or(MISSING.into(), |rank| rank.to_string())}</td>
                <th scope="row">{name}<small class:flag=entry.copies_gold>{about(entry)}</small></th>
                {Measure::ALL.iter().map(score).collect_view()}
                {Family::ALL.iter().zip(entry.families).map(family).collect_view()}
                <td class="number">{percent(entry.coverage)}</td>
            </tr>
        }
    };
    let last = match address {
        _ if rows.is_empty() => Some("No system matches these filters.".into_any()),
        Some(address) if rows.len() > shown => Some(
            view! {
                <a
                    data-swap=""
                    href=address(
                        &Order {
                            all: Some(true),
                            ..order.clone()
                        },
                    )
                >
                    {format!("Show all {} systems", rows.len())}
                </a>
            }
            .into_any(),
        ),
        _ => None,
    };
    let family = |family: &Family| {
        view! {
            <th scope="col" class="number">
                <abbr title=format!("JS in family {}", family.title())>{format!("JS {family}")}</abbr>
            </th>
        }
    };
    view! {
        <div class="scroll" tabindex="0" role="region" aria-label="Leaderboard">
            <table class="board">
                <thead>
                    <tr>
                        <th scope="col" class="number">
                            "Rank"
                        </th>
                        <th scope="col">"System"</th>
                        {Measure::ALL.iter().map(heading).collect_view()}
                        {Family::ALL.iter().map(family).collect_view()}
                        <th scope="col" class="number">
                            "Coverage"
                        </th>
                    </tr>
                </thead>
                <tbody>
                    {rows.iter().take(shown).map(line).collect_view()}
                    {last
                        .map(|last| {
                            view! {
                                <tr>
                                    <td colspan="11" class="quiet">
                                        {last}
                                    </td>
                                </tr>
                            }
                        })}
                </tbody>
            </table>
        </div>
    }
    .into_any()
}
