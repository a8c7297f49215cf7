//! The responses behind a figure.

use api::mtm::{Exchange, Leaderboard, Measure, Mismatch, ResponsePage, ResponseQuery};
use leptos::prelude::*;

use super::exchange::{CHECKS, checks, gold, response, tag};
use super::{carry, code, or_all, select, select_family};
use crate::Page;
use crate::format::count;
use crate::islands::choice;
use crate::parts::suite_tabs;

fn card(row: &Exchange) -> AnyView {
    let check = |((_, name), (passed, reason)): ((_, &'static str), (Option<bool>, String))| {
        view! {
            <li>
                <b>{name}</b>
                {tag(passed)}
                <span>{reason}</span>
            </li>
        }
    };
    let verdicts = row.verdict.as_ref().map(|verdict| {
        let notes = [
            verdict.ctr.map(|ctr| format!("CTR {ctr:.2}")),
            verdict.verbatim_gold.then(|| "the gold, word for word".into()),
            verdict.reasons.is_none().then(|| "imported labels".into()),
        ];
        view! {
            <ul class="checks">{CHECKS.into_iter().zip(checks(verdict)).map(check).collect_view()}</ul>
            <small>{Vec::from_iter(notes.into_iter().flatten()).join(" · ")}</small>
        }
    });
    view! {
        <article class="exchange">
            <div>
                <small>
                    <b dir="auto">{row.system.clone()}</b>
                    {format!(" · {} · {}", row.prompt.item_id, row.prompt.triplet)}
                </small>
                {response(row)}
                {gold(row)}
                <details>
                    <summary>"Prompt"</summary>
                    <p class="prompt">{row.prompt.prompt.clone()}</p>
                </details>
            </div>
            <div>{verdicts}</div>
        </article>
    }
    .into_any()
}

/// `query` names its suite.
pub fn responses(page: &ResponsePage, query: &ResponseQuery, board: &Leaderboard, suites: &[String]) -> Page {
    let language = |label, name, selected: Option<api::Language>| {
        let languages = board.bank.languages.iter().map(|language| choice(language.code(), language.name()));
        select("only", label, name, or_all("Any", languages), selected.map(code))
    };
    let systems = or_all("All systems", board.rows.iter().map(|entry| choice(&entry.system, &entry.system)));
    let classes = or_all("Any", Mismatch::ALL.iter().map(|class| choice(code(class), class.title())));
    let failing = or_all(
        "All responses",
        Measure::ALL.iter().map(|measure| choice(code(measure), format!("Those that fail {measure}"))),
    );
    let turn = |to: usize, label: &'static str| {
        (1..=page.pages).contains(&to).then(|| {
            view! {
                <a
                    class="button"
                    href=api::url(
                        "/mtm/responses",
                        &ResponseQuery {
                            page: Some(to),
                            ..query.clone()
                        },
                    )
                >
                    {label}
                </a>
            }
        })
    };
    let body = view! {
        <h1>"Responses"</h1>
        <p class="lede">
            "What each system wrote, with its verdicts and their reasons. Foreign words are "<mark>"marked"</mark>"."
        </p>
        {suite_tabs("/mtm/responses", suites, &board.bank.suite)}
        <form class="filters" action="/mtm/responses" data-swap="">
            {carry("suite", query.suite.clone())}
            {carry("scorer", query.scorer.clone())}
            {select("only", "System", "system", systems, query.system.clone())}
            {select_family("only", query.family)}
            {language("Instruction", "instruction", query.instruction)}
            {language("Content", "content", query.content)}
            {language("Response", "response", query.response)}
            {select("only", "Mismatch", "class", classes, query.class.map(code))}
            {select("only", "Show", "failing", failing, query.failing.map(code))}
            <button class="until-awake">"Apply"</button>
        </form>
        <p class="exports">
            <span role="status">
                {format!("{}; page {} of {}.", count(page.total, "response"), page.page, page.pages.max(1))}
            </span>
            <a href=api::url("/api/v1/mtm/responses", query)>"JSON"</a>
        </p>
        {page.rows.is_empty().then(|| view! { <p class="empty">"No response matches these filters."</p> })}
        {page.rows.iter().map(card).collect_view()}
        <p class="actions">{turn(page.page - 1, "Previous page")}{turn(page.page.saturating_add(1), "Next page")}</p>
    };
    Page::new("Responses", "/mtm/responses", body).in_place().of_suite(&board.bank.suite)
}
