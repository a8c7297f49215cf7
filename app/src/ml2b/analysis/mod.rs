//! The page with the analyses of ML2B's paper.

mod plots;
mod sheet;
mod sheets;

use api::ml2b::{Analysis, Board, BoardQuery};
use leptos::prelude::*;

pub use plots::chart as analysis_chart;
pub use sheet::Sheet;
pub use sheets::sheets;

use crate::Page;
use crate::format::count;
use crate::islands::{choice, options, view_filters};
use crate::parts::table;
use sheet::Cell;

fn section(sheet: &Sheet, analysis: &Analysis, view: &BoardQuery) -> AnyView {
    let cell = |(column, cell): (usize, &Cell)| match (cell.parts(), cell) {
        ((text, _), _) if column == 0 => view! {
            <th scope="row" class="name" dir="auto">
                {text}
            </th>
        }
        .into_any(),
        ((text, _), Cell::Text(_)) => view! { <td class="name">{text}</td> }.into_any(),
        ((value, interval), _) => {
            view! { <td class="number">{value}{interval.map(|text| view! { <small>{text}</small> })}</td> }.into_any()
        }
    };
    let rows = sheet.rows.iter().map(|row| view! { <tr>{row.iter().enumerate().map(cell).collect_view()}</tr> });
    let table = table(sheet.title, &Vec::from_iter(sheet.headings.iter().map(String::as_str)), rows);
    let link = |extension: &str| api::url(&format!("/api/v1/ml2b/analysis/{}.{extension}", sheet.name), view);
    let body = match analysis_chart(analysis, sheet.name) {
        _ if sheet.rows.is_empty() => view! { <p class="empty">{sheet.when_empty}</p> }.into_any(),
        Some(svg) => view! {
            <div class="scroll chart" tabindex="0" role="img" aria-label=sheet.title inner_html=svg></div>
            <p class="exports beside">
                <a href=link("svg")>"SVG"</a>
                <a href=link("csv")>"CSV"</a>
            </p>
            <details>
                <summary>"As a table"</summary>
                {table}
            </details>
        }
        .into_any(),
        None => view! {
            {table}
            <p class="exports">
                <span></span>
                <a href=link("csv")>"CSV"</a>
            </p>
        }
        .into_any(),
    };
    view! {
        <section id=sheet.name class="sheet">
            <h2>{sheet.title}</h2>
            {(!sheet.rows.is_empty()).then(|| view! { <p>{sheet.about.clone()}</p> })}
            {body}
        </section>
    }
    .into_any()
}

/// `view` names its suite.
pub fn analysis(analysis: &Analysis, board: &Board, view: &BoardQuery, suites: &[String]) -> Page {
    let sheets = sheets(analysis);
    let baselines: Vec<String> = board.baselines.iter().map(|baseline| baseline.name.clone()).collect();
    let systems = |none: &str, chosen: &Option<String>| {
        let all = board.rows.iter().map(|row| choice(&row.system, &row.system));
        options([choice("", none)].into_iter().chain(all), chosen.as_deref().unwrap_or_default())
    };
    let waiting = (analysis.pending > 0)
        .then(|| format!("{} still to be graded; these figures will change.", count(analysis.pending, "run")));
    let tab = |sheet: &Sheet| view! { <a href=format!("#{}", sheet.name)>{sheet.title}</a> };
    let body = view! {
        <h1>"ML2B analysis"</h1>
        <p class="lede">
            "What the language of a task costs, where systems fail, and how they compare: the paper's study, on this site's results."
        </p>
        {analysis.finding.clone().map(|finding| view! { <p class="finding">{finding}</p> })}
        {waiting.map(|text| view! { <p class="notice">{text}</p> })}
        <form class="filters" action="/ml2b/analysis">
            {view_filters(view, suites, &board.suite_languages, &baselines, |_| ())}
            <label>"System"<select name="system">{systems("All systems", &view.system)}</select></label>
            <label>"Beside"<select name="versus">{systems("The best other", &view.versus)}</select></label>
            <button>"Apply"</button>
        </form>
        <p class="exports">
            <span>{format!("Against {}. Small figures are 95% intervals over tasks.", analysis.baseline)}</span>
            <a href=api::url("/ml2b", view)>"Leaderboard"</a>
            <a href=api::url("/api/v1/ml2b/analysis", view)>"JSON"</a>
        </p>
        <nav class="tabs contents" aria-label="Sections">
            {sheets.iter().map(tab).collect_view()}
        </nav>
        {sheets.iter().map(|sheet| section(sheet, analysis, view)).collect_view()}
    };
    Page::new("ML2B analysis", "/ml2b/analysis", body)
}
