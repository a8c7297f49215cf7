//! The leaderboard page, and its summary for the home page.

use api::ml2b::{Board, BoardQuery, HeatmapRow};
use api::{Language, SiteStatus};
use leptos::prelude::*;

use super::Chart;
use crate::Page;
use crate::format::{MISSING, count};
use crate::islands::{BoardTable, TableState};
use crate::parts::{fact, progress, table};

fn finding(board: &Board) -> AnyView {
    let text = match &board.finding {
        Some(finding) => finding.clone(),
        None if board.tasks == 0 => "No task of this suite matches these filters.".into(),
        None => {
            format!(
                "Nothing can be ranked until the baseline, {}, has a score on one of these tasks. Its runs say whether it waits or has failed.",
                board.baseline
            )
        }
    };
    view! { <p class="finding">{text}</p> }.into_any()
}

fn chart(chart: Chart, board: &Board, view: &BoardQuery) -> AnyView {
    let label = format!("Heatmap of AUP by {} and language", chart.subject().to_lowercase());
    view! {
        <div
            class="scroll chart"
            tabindex="0"
            role="group"
            aria-label=label
            inner_html=chart.svg(board, Some(view))
        ></div>
    }
    .into_any()
}

pub(crate) fn summary(board: &Board) -> AnyView {
    let view = BoardQuery { suite: Some(board.suite.clone()), ..BoardQuery::default() };
    let mut top = Board { rows: Vec::new(), ..board.clone() };
    top.system_by_language.rows.truncate(8);
    let more = format!("All {} on the {} suite, with intervals", count(board.rows.len(), "system"), board.suite);
    view! {
        {finding(board)}
        {board.finding.is_some().then(|| chart(Chart::Systems, &top, &view))}
        <p>
            <a href=api::url("/ml2b", &view)>{more}</a>
        </p>
    }
    .into_any()
}

/// A chart with its table equivalent and its download.
fn figure(kind: Chart, board: &Board, view: &BoardQuery) -> AnyView {
    let row = |heat: &HeatmapRow| {
        let cell = |(cell, &language): (&Option<_>, &Language)| match cell {
            Some(cell) => view! {
                <td>
                    <a href=kind.runs_url(board, view, &heat.name, language)>{kind.describe(cell)}</a>
                </td>
            }
            .into_any(),
            None => view! { <td>{MISSING}</td> }.into_any(),
        };
        view! {
            <tr>
                <th scope="row" dir="auto">
                    {heat.name.clone()}
                </th>
                {heat.cells.iter().zip(&board.languages).map(cell).collect_view()}
            </tr>
        }
    };
    let headings: Vec<&str> =
        [kind.subject()].into_iter().chain(board.languages.iter().map(|language| language.name())).collect();
    let download =
        if kind == Chart::Systems { "/api/v1/ml2b/board/systems.svg" } else { "/api/v1/ml2b/board/tasks.svg" };
    view! {
        {chart(kind, board, view)}
        <p class="exports beside">
            <a href=api::url(download, view)>"Download SVG"</a>
        </p>
        <details>
            <summary>"As a table"</summary>
            {table(kind.subject(), &headings, kind.heatmap(board).rows.iter().map(row))}
        </details>
    }
    .into_any()
}

fn heatmaps(board: &Board, view: &BoardQuery) -> AnyView {
    let tab = |system: Option<&String>| {
        let href = api::url("/ml2b", &BoardQuery { system: system.cloned(), ..view.clone() }) + "#by-task";
        view! {
            <a href=href dir="auto" aria-current=(system == view.system.as_ref()).then_some("true")>
                {system.map_or("Mean of systems".into(), Clone::clone)}
            </a>
        }
    };
    let systems = board.system_by_language.rows.iter().map(|heat| Some(&heat.name));
    let shown = board.system_by_language.rows.len();
    let cut = if shown < board.rows.len() {
        format!(" It shows {shown} of {} systems, from the top.", board.rows.len())
    } else {
        String::new()
    };
    view! {
        <section id="by-system">
            <h2>"Does the language of the task matter?"</h2>
            <p>
                {format!(
                    "Each system's AUP by the language of the statement that it read. A cell leads to its runs; a dash means none.{cut}",
                )}
            </p>
            {figure(Chart::Systems, board, view)}
        </section>
        <section id="by-task">
            <h2>"On which tasks?"</h2>
            <p>"AUP by task and language. The mean is over the systems that answered a task in every language."</p>
            <nav class="tabs" aria-label="System shown">
                {[None].into_iter().chain(systems).map(tab).collect_view()}
            </nav>
            {figure(Chart::Tasks, board, view)}
        </section>
    }
    .into_any()
}

/// `view` names its suite.
pub fn board(board: &Board, view: BoardQuery, state: TableState, suites: Vec<String>, status: &SiteStatus) -> Page {
    let mut scope = format!(
        "{} ({} with sealed labels) in {}, {} each.",
        count(board.tasks, "task"),
        board.sealed_tasks,
        count(board.languages.len(), "language"),
        count(board.repeats as usize, "run")
    );
    if board.tasks_with_baseline < board.tasks {
        scope += &format!(" AUP and beat rate cover the {} with a baseline score.", board.tasks_with_baseline);
    }
    let origin =
        board.baselines.iter().find(|baseline| baseline.name == board.baseline).map(|baseline| baseline.origin);
    scope +=
        &format!(" Baseline: {}{}.", board.baseline, origin.map_or(String::new(), |origin| format!(" ({origin})")));
    if view.clean == Some(true) {
        scope += " Flagged runs count as failed.";
    }
    if view.validated == Some(true) {
        scope += " Only English and validated translations count, in runs that read them as they are now.";
    }
    let body = view! {
        <h1>"ML2B leaderboard"</h1>
        <p class="lede">
            "How well a system turns a task statement, in any of 14 languages, into a working ML pipeline."
        </p>
        {progress(status)}
        <div id="board" data-live="">
            {finding(board)}
            <BoardTable
                rows=board.rows.clone()
                query=view.clone()
                initial=state
                suites
                languages=board.suite_languages.clone()
                baselines=board.baselines.iter().map(|baseline| baseline.name.clone()).collect()
            />
            <p class="exports">
                <span>{scope}" Small figures are 95% intervals; ≈ is within noise of the next better rank."</span>
                <a href=api::url("/ml2b/analysis", &view)>"Analysis"</a>
                <a href=api::url("/api/v1/ml2b/board.csv", &view)>"CSV"</a>
                <a href=api::url("/api/v1/ml2b/board", &view)>"JSON"</a>
            </p>
        </div>
        <dl class="facts terms">
            {fact(
                "AUP",
                format!(
                    "Area under the performance profile. A run earns 0.5 for the error of the baseline ({}), 1 for half that error, and 0 for double or a failure.",
                    board.baseline,
                ),
            )} {fact("Beat rate", "The share of runs with a smaller error than the baseline's.")}
            {fact("Pass rate", "The share of runs that gave valid predictions within the limits.")}
            {fact(
                "Leak rate",
                "The share of its runs in which validation rows shape the model. Leaks, embedded data and scores too good to be true flag a run.",
            )}
            {fact(
                "Coverage",
                "The share of this view that has a result. The rest counts as failed; filter by language to compare systems that cover less.",
            )}
        </dl>
        <div id="heatmaps" data-live="">
            {board.finding.is_some().then(|| heatmaps(board, &view))}
        </div>
    };
    Page::new("ML2B leaderboard", "/ml2b", body).refresh_while(status.activity.is_some() || board.pending > 0, 2000)
}
