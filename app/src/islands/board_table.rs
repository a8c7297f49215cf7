//! The leaderboard's table. Sorting and filtering rows happen here; language and labels change the figures, and so
//! reload.

use api::Provenance;
use api::ml2b::{BoardQuery, Row};
use api::{Language, RunQuery};
use leptos::ev::{Event, MouseEvent};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use super::{choice, options, view_filters};
use crate::format::{MISSING, count, percent};

const FIRST_ROWS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Column {
    System,
    Aup,
    BeatRate,
    PassRate,
    LeakRate,
    Coverage,
}

/// The table's part of the URL.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TableState {
    sort: Option<Column>,
    reverse: Option<bool>,
    q: Option<String>,
    provenance: Option<Provenance>,
    all: Option<bool>,
}

impl TableState {
    fn column(&self) -> Column {
        self.sort.unwrap_or(Column::Aup)
    }

    fn reversed(&self) -> bool {
        self.reverse == Some(true)
    }

    fn sorted_by(&self, column: Column) -> Self {
        Self {
            sort: Some(column),
            reverse: (self.column() == column && !self.reversed()).then_some(true),
            ..self.clone()
        }
    }

    /// Missing figures come last in either direction.
    fn apply<'a>(&self, rows: &'a [Row]) -> Vec<&'a Row> {
        let wanted = self.q.as_deref().unwrap_or_default().trim().to_lowercase();
        let named = |row: &Row| {
            [Some(&row.system), row.owner.as_ref()]
                .into_iter()
                .flatten()
                .any(|name| name.to_lowercase().contains(&wanted))
        };
        let mut rows: Vec<&Row> =
            rows.iter().filter(|row| named(row) && self.provenance.is_none_or(|only| only == row.provenance)).collect();
        let figure = |row: &Row| match self.column() {
            Column::System => Some(0.0),
            Column::Aup => row.aup,
            Column::BeatRate => row.beat_rate,
            Column::PassRate => row.pass_rate,
            Column::LeakRate => row.leak_rate,
            Column::Coverage => Some(row.coverage),
        };
        rows.sort_by(|a, b| {
            let order = match (figure(a), figure(b)) {
                _ if self.column() == Column::System => a.system.to_lowercase().cmp(&b.system.to_lowercase()),
                (Some(a), Some(b)) => b.total_cmp(&a),
                (a, b) => return b.is_some().cmp(&a.is_some()),
            };
            if self.reversed() { order.reverse() } else { order }
        });
        rows
    }
}

#[island]
pub fn BoardTable(
    rows: Vec<Row>,
    query: BoardQuery,
    initial: TableState,
    suites: Vec<String>,
    languages: Vec<Language>,
    baselines: Vec<String>,
) -> impl IntoView {
    let (rows, view, state) = (StoredValue::new(rows), StoredValue::new(query.clone()), RwSignal::new(initial.clone()));
    let address =
        move |state: &TableState| api::url("/ml2b", &view.get_value()) + &api::url("", state).replacen('?', "&", 1);
    let go = move |next: TableState| {
        window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address(&next))))
            .ok();
        state.set(next);
    };
    let follow = move |event: MouseEvent, next: TableState| {
        event.prevent_default();
        go(next);
    };
    let form = NodeRef::<leptos::html::Form>::new();
    let reload = move |_: Event| drop(form.get().map(|form| form.submit()));
    let search = move |event| {
        go(TableState { q: Some(event_target_value(&event)).filter(|text| !text.is_empty()), ..state.get() })
    };
    let provenances = [Provenance::HostRun, Provenance::SelfReported];
    let filter = move |event| {
        let provenance =
            provenances.into_iter().find(|provenance| provenance.to_string() == event_target_value(&event));
        go(TableState { provenance, ..state.get() });
    };
    let heading = move |column: Column, label: &'static str| {
        let order = move || {
            let ascending = state.read().reversed() != (column == Column::System);
            (state.read().column() == column).then_some(if ascending { "ascending" } else { "descending" })
        };
        view! {
            <th scope="col" class=(column != Column::System).then_some("number") aria-sort=order>
                <a
                    href=move || address(&state.read().sorted_by(column))
                    on:click=move |event| follow(event, state.get().sorted_by(column))
                >
                    {label}
                </a>
            </th>
        }
    };
    let body = move || {
        let (rows, state) = (rows.read_value(), state.read());
        let matching = state.apply(&rows);
        let shown = if state.all == Some(true) { matching.len() } else { FIRST_ROWS };
        let everything = TableState { all: Some(true), ..state.clone() };
        let mut lines: Vec<AnyView> = matching.iter().take(shown).map(|row| line(row, &view.read_value())).collect();
        if matching.is_empty() {
            lines.push(
                view! {
                    <tr>
                        <td colspan="8" class="quiet">
                            "No system matches these filters."
                        </td>
                    </tr>
                }
                .into_any(),
            );
        } else if matching.len() > shown {
            let (href, label) = (address(&everything), format!("Show all {} systems", matching.len()));
            lines.push(
                view! {
                    <tr>
                        <td colspan="8">
                            <a href=href on:click=move |event| follow(event, everything.clone())>
                                {label}
                            </a>
                        </td>
                    </tr>
                }
                .into_any(),
            );
        }
        lines
    };
    let text = |value: Option<String>| value.unwrap_or_default();
    let kinds =
        [choice("", "All systems"), choice(provenances[0], "Host-run"), choice(provenances[1], "Self-reported")];
    view! {
        <form class="filters" action="/ml2b" node_ref=form>
            {view_filters(&query, &suites, &languages, &baselines, reload)}
            <label>
                "Run by"<select name="provenance" on:change=filter>
                    {options(kinds, &text(initial.provenance.map(|kind| kind.to_string())))}
                </select>
            </label>
            <label>
                "Find"
                <input type="search" name="q" placeholder="System or owner" value=text(initial.q) on:input=search />
            </label>
            <button class="until-awake">"Apply"</button>
        </form>
        <div class="scroll" tabindex="0" role="region" aria-label="Leaderboard">
            <table class="board">
                <thead>
                    <tr>
                        <th scope="col" class="number">
                            "Rank"
                        </th>
                        {heading(Column::System, "System")}
                        {heading(Column::Aup, "AUP")}
                        <th scope="col" class="plot">
                            <span>
                                <span>"0"</span>
                                <span>"baseline"</span>
                                <span>"1"</span>
                            </span>
                        </th>
                        {heading(Column::BeatRate, "Beat rate")}
                        {heading(Column::PassRate, "Pass rate")}
                        {heading(Column::LeakRate, "Leak rate")}
                        {heading(Column::Coverage, "Coverage")}
                    </tr>
                </thead>
                <tbody>{body}</tbody>
            </table>
        </div>
    }
}

fn line(row: &Row, view: &BoardQuery) -> AnyView {
    let runs = RunQuery {
        suite: view.suite.clone(),
        system: Some(row.system.clone()),
        language: view.language,
        ..RunQuery::default()
    };
    let mut about = Vec::from_iter(row.owner.as_ref().map(|owner| format!("by {owner}")));
    about.extend([row.provenance.to_string(), row.origin.to_string()]);
    about.extend(
        (row.same_code_cells > 0)
            .then(|| format!("same code across languages in {}", count(row.same_code_cells, "cell"))),
    );
    about.extend((row.flagged_runs > 0).then(|| count(row.flagged_runs, "flagged run")));
    let close =
        row.within_noise_of.as_ref().map(|other| view! { <abbr title=format!("Within noise of {other}")>"≈"</abbr> });
    view! {
        <tr class=(view.system.as_ref() == Some(&row.system)).then_some("chosen")>
            <td class="number rank">{close}{row.rank.map_or(MISSING.into(), |rank| rank.to_string())}</td>
            <th scope="row">
                <a href=api::url("/runs", &runs) dir="auto">
                    {row.system.clone()}
                </a>
                <small>{about.join(" · ")}</small>
            </th>
            {figure(row.aup, row.aup_interval, |value| format!("{value:.3}"))}
            <td class="plot">{row.aup.map(|aup| whisker(aup, row.aup_interval.unwrap_or([aup; 2])))}</td>
            {figure(row.beat_rate, row.beat_rate_interval, percent)}
            {figure(row.pass_rate, row.pass_rate_interval, percent)}
            {figure(row.leak_rate, row.leak_rate_interval, percent)}
            <td class="number">
                <span>{percent(row.coverage)}</span>
                <small>{count(row.attempts, "attempt")}</small>
            </td>
        </tr>
    }
    .into_any()
}

fn figure(value: Option<f64>, interval: Option<[f64; 2]>, format: fn(f64) -> String) -> impl IntoView {
    let interval = interval.map(|[low, high]| view! { <small>{format!("{}–{}", format(low), format(high))}</small> });
    view! {
        <td class="number">
            <span>{value.map_or(MISSING.into(), format)}</span>
            {interval}
        </td>
    }
}

fn whisker(value: f64, [low, high]: [f64; 2]) -> impl IntoView {
    let at = |value: f64| format!("{:.1}%", value * 100.0);
    view! {
        <svg height="28" aria-hidden="true">
            <line class="axis" x2="100%" y1="14" y2="14" />
            <line class="axis" x1="50%" x2="50%" y2="28" />
            <line x1=at(low) x2=at(high) y1="14" y2="14" />
            <circle cx=at(value) cy="14" r="4" />
        </svg>
    }
}
