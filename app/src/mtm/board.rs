//! The leaderboard page, and its summary for the home page.

use api::mtm::{Breakdown, Entry, Leaderboard, Measure, OUR_SCORER, Published, ResponseQuery, View};
use api::{Labels, Origin, Provenance};
use leptos::prelude::*;

use super::ranking::{Order, table};
use super::{carry, code, describe, figures, no_bank, or_all, published_figures, select, select_family};
use crate::format::count;
use crate::islands::choice;
use crate::parts::fact;
use crate::{Figure, Page};

const TERMS: [(&str, &str); 5] = [
    (
        "JS, joint success",
        "The share of prompts whose response passes SC, LC and CC at once. A missing response fails.",
    ),
    ("SC, semantic correctness", "The meaning is right, whatever the language or the form."),
    (
        "LC, language correctness",
        "No word is in another language than the one asked for. Numbers and names are neutral.",
    ),
    (
        "CC, constraint correctness",
        "The form is the one asked for: yes or no first, one sentence, or the answer alone.",
    ),
    (
        "CTR, contamination ratio",
        "The share of a response's words and Han characters that are foreign. Lower is better.",
    ),
];

pub(crate) fn summary(published: &Published) -> AnyView {
    let chart = published_figures(published).into_iter().next().and_then(|figure| figure.chart);
    view! {
        <p class="finding">{published.finding.clone()}</p>
        <div class="sheet">
            <div
                class="scroll chart"
                tabindex="0"
                role="img"
                aria-label="What each language role costs"
                inner_html=chart
            ></div>
        </div>
        <p class="quiet">{format!("Published by {}.", published.citation)}</p>
        <p>
            <a href="/mtm">"This site's results, in all 27 language triplets"</a>
        </p>
    }
    .into_any()
}

fn sections(figures: Vec<Figure>, view: &View) -> AnyView {
    let section = |Figure { sheet, chart }| {
        sheet.section(chart, |extension| api::url(&format!("/api/v1/mtm/exports/{}.{extension}", sheet.name), view))
    };
    figures.into_iter().map(section).collect_view().into_any()
}

fn rankings(board: &Leaderboard, view: &View, order: &Order) -> AnyView {
    let address = |order: &Order| api::url("/mtm", view) + &api::url("", order).replacen('?', "&", 1);
    let behind = |entry: &Entry, failing, family: Option<_>| {
        let (suite, scorer, system) = (view.suite.clone(), Some(entry.scorer.clone()), Some(entry.system.clone()));
        let query = ResponseQuery {
            suite,
            scorer,
            system,
            failing,
            family: family.or(view.family),
            ..ResponseQuery::default()
        };
        (board.bank.labels == Labels::Public).then(|| api::url("/mtm/responses", &query))
    };
    let groups = Vec::from_iter(board.rows.chunk_by(|a, b| a.scorer == b.scorer));
    let ranking = |rows: &&[Entry]| {
        let is_unjudged = rows.iter().any(|entry| entry.unjudged > 0);
        let unjudged =
            " Families A and C need a judge here. A row that it has not judged in full has no SC, JS or rank.";
        let caption = format!("Scored by {}.{}", rows[0].scorer, if is_unjudged { unjudged } else { "" });
        view! {
            <p class="quiet scorer">{caption}</p>
            {table(rows, order, Some(&address), &behind)}
        }
    };
    let is_split =
        board.rows.iter().any(|entry| entry.origin == Origin::Imported) && groups.len() > 1 && view.scorer.is_none();
    let together = api::url("/mtm", &View { scorer: Some(OUR_SCORER.into()), ..view.clone() });
    view! {
        {groups
            .is_empty()
            .then(|| {
                view! {
                    <p class="empty">
                        "Nothing has been scored here yet. "
                        <a href=api::url("/mtm/upload", &[("suite", &view.suite)])>"Upload responses"</a>" to fill it."
                    </p>
                }
            })}
        {groups.iter().map(ranking).collect_view()}
        {is_split
            .then(|| {
                view! {
                    <p class="quiet scorer">
                        "Rows rank together only under one scorer. "<a data-swap="" href=together>
                            "Score all with this site's"
                        </a>"."
                    </p>
                }
            })}
    }
    .into_any()
}

fn results(board: &Leaderboard, breakdown: &Breakdown, view: &View, order: &Order, suites: &[String]) -> AnyView {
    let named = |names: &[String]| Vec::from_iter(names.iter().map(|name| choice(name, name)));
    let scorers = or_all("As submitted", [choice(OUR_SCORER, "This site's")].into_iter().chain(named(&board.scorers)));
    let kinds = or_all(
        "All systems",
        [choice(Provenance::HostRun, "Host-run"), choice(Provenance::SelfReported, "Self-reported")],
    );
    let metrics = Measure::ALL
        .iter()
        .map(|measure| choice(code(measure), format!("{measure}: {}", measure.title().to_lowercase())));
    let systems = or_all("All systems", board.rows.iter().map(|entry| choice(&entry.system, &entry.system)));
    let judging = (board.judging > 0).then(|| {
        format!("The judge is working on {}. Their figures will fill in.", count(board.judging, "submission"))
    });
    let analysis = (!breakdown.systems.is_empty()).then(|| {
        view! {
            <form class="filters sticky" action="/mtm" data-swap="">
                {carry("suite", view.suite.clone())}
                {carry("scorer", view.scorer.clone())}
                {select("analysis", "Metric", "metric", metrics.collect(), Some(code(breakdown.metric)))}
                {select_family("analysis", view.family)}
                {select("analysis", "System", "system", systems, view.system.clone())}
                <button class="until-awake">"Apply"</button>
            </form>
            {sections(figures(breakdown, view, Some(board.bank.labels)), view)}
        }
    });
    view! {
        <form class="filters" action="/mtm" data-swap="">
            {select("board", "Suite", "suite", named(suites), view.suite.clone())}
            {select(
                "board",
                "Scorer",
                "scorer",
                if matches!(board.scorers.len(), 0 | 1) { Vec::new() } else { scorers },
                view.scorer.clone(),
            )}
            {select_family("board", view.family)}
            {select("board", "Run by", "provenance", kinds, order.provenance.map(|kind| kind.to_string()))}
            <label class="wide">
                "Find"<input id="board-q" type="search" name="q" placeholder="System or owner" value=order.q.clone() />
            </label>
            <button class="until-awake">"Apply"</button>
        </form>
        <div id="board" data-live="">
            {judging
                .map(|text| {
                    view! {
                        <p class="notice" role="status">
                            {text}
                        </p>
                    }
                })}
            {rankings(board, view, order)}
        </div>
        <p class="exports">
            <span>
                {describe(&board.bank)}
                " Small figures are 95% intervals over base items; ≈ is within noise of the next better rank."
            </span>
            <a href=api::url("/api/v1/mtm/exports/board.csv", view)>"CSV"</a>
            <a href=api::url("/api/v1/mtm/board", view)>"JSON"</a>
        </p>
        <dl class="facts terms">{TERMS.map(|(term, text)| fact(term, text)).collect_view()}</dl>
        <div id="analysis" data-live="">
            {analysis}
        </div>
    }
    .into_any()
}

/// `view` names its suite, if the site has one.
pub fn board(
    own: Option<(&Leaderboard, &Breakdown)>,
    published: &Published,
    view: &View,
    order: &Order,
    suites: &[String],
) -> Page {
    let finding = own.and_then(|(_, breakdown)| breakdown.finding.clone());
    let body = view! {
        <h1>"MTM-Bench leaderboard"</h1>
        <p class="lede">
            "Whether a model gives the right answer, in the right language and form, when instruction, content and response are each in a language of their own."
        </p>
        <div id="finding" data-live="">
            <p class="finding">
                {finding.map(|finding| finding + " ")}
                <span class="published">
                    {published.finding.clone()}" "<a href="#published">"See the published results"</a>"."
                </span>
            </p>
        </div>
        {own.map_or_else(no_bank, |(board, breakdown)| results(board, breakdown, view, order, suites))}
        <section id="published">
            <h2>"Published results"</h2>
            <p>
                {format!(
                    "The authors' figures for {}, on their items and with their scorer. From {}.",
                    count(published.rows.len(), "model"),
                    published.citation,
                )}
            </p>
            {table(&published.rows, &Order::default(), None, &|_, _, _| None)}
            <p class="exports">
                <span>"The paper gives no intervals for single models."</span>
                <a href="/api/v1/mtm/exports/published.csv">"CSV"</a>
                <a href="/api/v1/mtm/published">"JSON"</a>
            </p>
        </section>
        {sections(published_figures(published), &View::default())}
    };
    let page = Page::new("MTM-Bench leaderboard", "/mtm", body)
        .in_place()
        .refresh_while(own.is_some_and(|(board, _)| board.judging > 0), 3000);
    view.suite.iter().fold(page, |page, suite| page.of_suite(suite))
}
