//! A study's leaderboard page, and the track's summary for the home page.

use api::Provenance;
use api::forecasts::{Figures, Forecaster, PublishedStudy, Source, Standings, Study, StudyView};
use leptos::prelude::*;

use super::{describe, figures, published_figure};
use crate::filters::{or_all, select};
use crate::format::{MISSING, count};
use crate::islands::choice;
use crate::parts::{fact, table};
use crate::sheet::{Cell, PLAIN, Sheet, text, whole};
use crate::{Figure, Page};

const SHOWN_ROWS: usize = 200;
const TERMS: [&str; 5] = [
    "1 is perfect, 0 is as good as knowing the average change, and less is worse. It decides the rank.",
    "How closely forecasts follow outcomes along some line. It overlooks bias and scale, even a backwards line.",
    "How much of a real change shows in the forecast. Even a calibrated forecaster's is below 1.",
    "How much of a forecast change comes true. 1 is calibrated, and less is overconfident.",
    "Whether ideas are put in the right order, by Spearman's correlation.",
];

fn about(row: &Forecaster) -> String {
    let notes = [
        row.owner.as_ref().map(|owner| format!("run by {owner}")),
        match row.provenance {
            Some(Provenance::HostRun) => Some("sealed here · from the host".into()),
            Some(_) => Some("sealed here".into()),
            None => Some(format!("{} · not sealed here", row.origin)),
        },
        (row.own_ideas > 0).then(|| count(row.own_ideas, "own idea")),
        (row.after_own_runs > 0)
            .then(|| format!("{} after running code on the task", count(row.after_own_runs, "forecast"))),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(" · ")
}

fn headings(last: &[&str]) -> Vec<String> {
    let figures = Figures::TITLES.iter().map(|title| format!("#{title}"));
    ["#Rank".into(), "Forecaster".into()]
        .into_iter()
        .chain(figures)
        .chain(last.iter().map(|&text| text.into()))
        .collect()
}

pub fn board_sheet(rows: &[Forecaster]) -> Sheet {
    let row = |row: &Forecaster| {
        let (rank, figures) = (Cell::Number(row.rank.map(f64::from), |rank| rank.to_string()), row.figures.all());
        let rest = [whole(row.forecasts), whole(row.unresolved), text(about(row))];
        Vec::from_iter(
            [rank, text(&row.system)]
                .into_iter()
                .chain(figures.map(|figure| Cell::Estimate(figure, PLAIN)))
                .chain(rest),
        )
    };
    let about = format!(
        "Ranked by skill, with 95% intervals over ideas. A skipped idea counts as no change; {MISSING} is not enough data."
    );
    Sheet {
        headings: headings(&["#Forecasts", "#Unresolved", "About"]),
        ..Sheet::new("board", "Leaderboard", about, &[])
    }
    .with(rows.iter().map(row))
    .or_else("No closed idea has a forecast yet.")
}

pub fn finding(board: &Standings) -> String {
    let lacking = "Not enough data to rank forecasters yet. That takes three outcomes that differ.";
    board.finding.clone().unwrap_or(lacking.into())
}

pub fn counts(board: &Standings) -> String {
    let excluded = board.excluded.iter().map(|own| format!(" Left out, since {}: {}.", own.reason, own.ideas));
    let stated = (board.ungraded_baselines > 0)
        .then(|| format!(" Counted from a current value that is the writer's word: {}.", board.ungraded_baselines));
    format!(
        "Ideas whose outcomes are {}: {} counted, {} closed but unresolved, {} open.{}",
        board.outcomes.title(),
        board.ideas,
        board.unresolved,
        board.open,
        String::from_iter(excluded.chain(stated))
    )
}

/// `behind` gives the address of a row's scatter.
fn ranking(rows: &[Forecaster], shown: Option<&String>, behind: impl Fn(&Forecaster) -> Option<String>) -> AnyView {
    let line = |row: &Forecaster| {
        let close = row
            .within_noise_of
            .as_ref()
            .map(|other| view! { <abbr title=format!("Within noise of {other}")>"≈"</abbr> });
        let name = match behind(row) {
            Some(address) => view! {
                <a href=address data-swap="" dir="auto">
                    {row.system.clone()}
                </a>
            }
            .into_any(),
            None => row.system.clone().into_any(),
        };
        view! {
            <tr class=(shown == Some(&row.system)).then_some("chosen")>
                <td class="number rank">{close}{row.rank.map_or(MISSING.into(), |rank| rank.to_string())}</td>
                <th scope="row">{name}<small>{about(row)}</small></th>
                {row.figures.all().map(|figure| Cell::Estimate(figure, PLAIN).view(false)).collect_view()}
                <td class="number">
                    {format!("{} of {}", row.forecasts, row.figures.n)}
                    {(row.unresolved > 0).then(|| view! { <small>{format!("{} unresolved", row.unresolved)}</small> })}
                </td>
            </tr>
        }
    };
    let headings = headings(&["#Forecasts"]);
    view! {
        <div class="board">
            {table(
                "Leaderboard",
                &Vec::from_iter(headings.iter().map(String::as_str)),
                rows.iter().take(SHOWN_ROWS).map(line),
            )}
        </div>
    }
    .into_any()
}

fn filters(board: &Standings, view: &StudyView, studies: &[String]) -> AnyView {
    let named = |names: &[String]| Vec::from_iter(names.iter().map(|name| choice(name, name)));
    let several = |all, names: &[String]| if names.len() > 1 { or_all(all, named(names)) } else { Vec::new() };
    let (choices, systems) = (&board.choices, Vec::from_iter(board.rows.iter().map(|row| row.system.clone())));
    let sources = choices.outcomes.iter().map(|source| choice(source, source.title())).collect();
    view! {
        <form class="filters" action="/forecasts" data-swap="">
            {select("board", "Study", "suite", named(studies), view.suite.clone())}
            {select("board", "Outcomes", "outcomes", sources, Some(board.outcomes.to_string()))}
            {select("board", "Task", "task", several("All tasks", &choices.tasks), view.task.clone())}
            {select(
                "board",
                "Reasoning",
                "reasoning",
                several("Last used", &choices.reasoning),
                view.reasoning.clone(),
            )}
            {select("board", "Context", "context", several("Last used", &choices.context), view.context.clone())}
            {select("board", "Scatter of", "system", several("The best", &systems), view.system.clone())}
            <button class="until-awake">"Apply"</button>
        </form>
    }
    .into_any()
}

fn results(study: &Study, board: &Standings, view: &StudyView) -> AnyView {
    let export = |file: &str| api::url(&format!("/api/v1/forecasts/exports/{file}"), view);
    let section =
        |Figure { sheet, chart }| sheet.section(chart, |extension| export(&format!("{}.{extension}", sheet.name)));
    let mut figures = if board.rows.is_empty() { Vec::new() } else { figures(board, view) };
    // They are all that a young study has, and a footnote to an older one.
    figures.sort_by_key(|figure| (figure.sheet.name == "errors") == board.finding.is_some());
    let trust = match board.outcomes {
        Source::Graded => {
            "The log proves that forecasts came before this site's runs, but anyone who holds the data could have run an idea elsewhere."
        }
        Source::SelfReported => {
            "These outcomes are self-reported. The log proves only that forecasts came before the reports."
        }
        Source::Imported => "",
    };
    let behind = |row: &Forecaster| {
        Some(api::url("/forecasts", &StudyView { system: Some(row.system.clone()), ..view.clone() }))
    };
    let open = api::url("/forecasts/ideas", &[("suite", study.name.as_str()), ("stage", "open")]);
    let rows = match board.rows.is_empty() {
        true => view! {
            <p class="empty">
                "No closed idea has a forecast yet. "<a href=open.clone()>"Forecast one"</a>
                ", close it, and its outcome lands here."
            </p>
        }
        .into_any(),
        false => ranking(&board.rows, board.system.as_ref(), behind),
    };
    view! {
        <div id="board" data-live="">
            {rows}
            <p class="exports">
                <span>
                    {counts(board)}" "
                    {(board.open > 0)
                        .then(|| {
                            view! {
                                <a href=open>"Forecast the open ones"</a>
                                ". "
                            }
                        })}
                    {format!(
                        "{} {trust} Small figures are 95% intervals over ideas, ≈ is within noise of the next better rank, and {MISSING} is not enough data. A skipped idea counts as a forecast of no change.",
                        describe(study),
                    )}
                </span>
                <a href=export("board.csv")>"CSV"</a>
                <a href=api::url("/api/v1/forecasts/board", view)>"JSON"</a>
            </p>
        </div>
        <dl class="facts terms">
            {Figures::TITLES.into_iter().zip(TERMS).map(|(term, text)| fact(term, text)).collect_view()}
        </dl>
        <div id="analysis" data-live="">
            {figures.into_iter().map(section).collect_view()}
        </div>
    }
    .into_any()
}

fn published_chart(published: &PublishedStudy) -> AnyView {
    view! {
        <div class="sheet">
            <div
                class="scroll chart"
                tabindex="0"
                role="img"
                aria-label="R² against slope, as published"
                inner_html=published_figure(published).chart
            ></div>
        </div>
    }
    .into_any()
}

pub(crate) fn summary(published: &PublishedStudy) -> AnyView {
    view! {
        <p class="finding">{published.finding.clone()}</p>
        {published_chart(published)}
        <p class="quiet">{format!("From the data of {}.", published.citation)}</p>
        <p>
            <a href="/forecasts">"This site's forecasts, each sealed before its outcome"</a>
        </p>
    }
    .into_any()
}

/// `view` names its study, if the visitor may see one.
pub fn board(
    own: Option<(&Study, &Standings)>,
    published: &PublishedStudy,
    view: &StudyView,
    studies: &[String],
    is_grading: bool,
) -> Page {
    let none = || {
        view! { <p class="empty">"There is no study yet. "<a href="/forecasts/new">"Log an idea"</a>" to begin one."</p> }.into_any()
    };
    let body = view! {
        <h1>"Forecasts leaderboard"</h1>
        <p class="lede">
            "Who can tell how far an idea will move a score before it is run. Changes are in sigmas, the spread of real changes on each task."
        </p>
        <div id="finding" data-live="">
            <p class="finding">
                {own.map(|(_, board)| finding(board) + " ")}
                <span class="published">
                    "On the paper's data: "{published.finding.clone()}" "
                    <a href="#published">"See the published results"</a> "."
                </span>
            </p>
        </div>
        {own
            .map_or_else(
                none,
                |(study, board)| (filters(board, view, studies), results(study, board, view)).into_any(),
            )}
        <section id="published">
            <h2>"Published results"</h2>
            <p>{format!("From {}.", published.citation)}</p>
            {ranking(&published.rows, None, |_| None)}
            <p class="exports">
                <span></span>
                <a href="/api/v1/forecasts/exports/published.svg">"SVG"</a>
                <a href="/api/v1/forecasts/exports/published.csv">"CSV"</a>
                <a href="/api/v1/forecasts/published">"JSON"</a>
            </p>
            {published_chart(published)}
            <ul>{published.notes.iter().map(|note| view! { <li>{note.clone()}</li> }).collect_view()}</ul>
        </section>
    };
    let is_filling = is_grading && own.is_none_or(|(_, board)| board.outcomes == Source::Graded);
    let page = Page::new("Forecasts leaderboard", "/forecasts", body).in_place().refresh_while(is_filling, 1500);
    view.suite.iter().fold(page, |page, suite| page.of_suite(suite))
}
