//! The page with the analyses of ML2B's paper.

mod plots;

mod sheets;

use api::ml2b::{Analysis, Board, BoardQuery};
use leptos::prelude::*;

pub use plots::chart as analysis_chart;

pub use sheets::sheets;

use crate::Page;
use crate::format::count;
use crate::islands::{choice, options, view_filters};
use crate::sheet::Sheet;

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
    let section = |sheet: &Sheet| {
        let link = |extension: &str| api::url(&format!("/api/v1/ml2b/analysis/{}.{extension}", sheet.name), view);
        sheet.section(analysis_chart(analysis, sheet.name), link)
    };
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
        {sheets.iter().map(section).collect_view()}
    };
    Page::new("ML2B analysis", "/ml2b/analysis", body)
}
