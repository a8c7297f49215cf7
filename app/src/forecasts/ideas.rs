//! A study's ideas, each open one with a field for a forecast.

use api::User;
use api::forecasts::{Idea, IdeaList, IdeaQuery, Stage};
use leptos::prelude::*;

use super::{address, change, describe, value};
use crate::filters::{or_all, select};
use crate::format::{MISSING, count};
use crate::islands::choice;
use crate::parts::table;
use crate::sheet::{Cell, Sheet, text, whole};
use crate::{Notice, Page};

fn outcome(idea: &Idea) -> String {
    match idea.value() {
        Some(new) => change(idea, new),
        None if idea.stage == Stage::Resolved => "no score".into(),
        None => idea.stage.to_string(),
    }
}

pub fn ideas_sheet(ideas: &[Idea]) -> Sheet {
    let row = |idea: &Idea| {
        let (own, forecasts) = (&idea.proposal, whole(idea.forecasts.len() + idea.hidden_forecasts));
        [
            text(idea.id),
            text(own.title()),
            text(&own.metric),
            Cell::Number(own.current, value),
            forecasts,
            text(outcome(idea)),
        ]
    };
    Sheet::new(
        "ideas",
        "Ideas",
        count(ideas.len(), "idea"),
        &["Idea", "Title", "Metric", "#Current", "#Forecasts", "Outcome"],
    )
    .with(ideas.iter().map(row))
    .or_else("There is none.")
}

fn list(list: &IdeaList, query: &IdeaQuery, user: Option<&User>) -> AnyView {
    let at = |page| api::url("/forecasts/ideas", &IdeaQuery { page: Some(page), ..query.clone() });
    let row = |idea: &Idea| {
        let (proposal, own) = (&idea.proposal, user.and_then(|user| idea.own_forecast(Some(&user.name))));
        let facts = [
            proposal.task.clone(),
            Some(format!("by {}", proposal.writer)),
            Some(count(idea.forecasts.len() + idea.hidden_forecasts, "forecast")),
        ];
        let field = (idea.stage == Stage::Open && user.is_some()).then(|| {
            view! {
                <form class="inline" method="post" action=at(list.page) data-swap="">
                    <input type="hidden" name="idea" value=idea.id />
                    <input
                        id=format!("value-{}", idea.id)
                        type="number"
                        step="any"
                        name="value"
                        required
                        aria-label=format!("Your forecast for idea {}", idea.id)
                    />
                    <button>{if own.is_some() { "Revise" } else { "Seal" }}</button>
                </form>
            }
        });
        view! {
            <tr>
                <th scope="row" class="name">
                    <a href=address(&list.study.name, idea.source, idea.id) dir="auto">
                        {proposal.title()}
                    </a>
                    <small>{Vec::from_iter(facts.into_iter().flatten()).join(" · ")}</small>
                </th>
                <td class="number">
                    {proposal.current.map_or(MISSING.into(), value)}
                    <small>{format!("{:.30}, {} is better", proposal.metric, proposal.better)}</small>
                </td>
                <td>{field}{own.map(|own| view! { <small class="own">{change(idea, own.forecast.value)}</small> })}</td>
                <td>{outcome(idea)}<small>{idea.value().map(|_| idea.source.title())}</small></td>
            </tr>
        }
    };
    if list.ideas.is_empty() {
        return view! { <p class="empty">"No idea matches. "<a href="/forecasts/new">"Log one"</a>"."</p> }.into_any();
    }
    let link = |page: usize, label| (1..=list.pages).contains(&page).then(|| view! { <a href=at(page)>{label}</a> });
    let sign_in = api::url("/sign-in", &[("next", at(list.page))]);
    view! {
        <div id="ideas">
            {table(
                "Ideas",
                &["Idea", "#Current", if user.is_some() { "Your forecast" } else { "" }, "Outcome"],
                list.ideas.iter().map(row),
            )}
        </div>
        <p class="exports">
            <span>
                {format!("{}; page {} of {}. ", count(list.total, "idea"), list.page, list.pages)}
                {user.is_none().then(|| view! { <a href=sign_in>"Sign in to forecast"</a> })}
            </span>
            {link(list.page - 1, "Previous")}
            {link(list.page.saturating_add(1), "Next")}
            <a href=api::url("/api/v1/forecasts/ideas", query)>"JSON"</a>
        </p>
    }
    .into_any()
}

pub fn ideas(
    found: Option<&IdeaList>,
    query: IdeaQuery,
    studies: &[String],
    user: Option<&User>,
    notice: Notice,
) -> Page {
    let query = IdeaQuery { suite: found.map(|list| list.study.name.clone()), ..query };
    let stages = or_all(
        "All ideas",
        [choice(Stage::Open, "Open"), choice(Stage::Closed, "Closed, unresolved"), choice(Stage::Resolved, "Resolved")],
    );
    let orders = or_all("Newest first", user.map(|_| choice(true, "What I expect most of")));
    let body = view! {
        <h1>"Ideas"</h1>
        <p class="lede">
            "Say what each will do to its metric. Nobody sees your forecast until the idea closes. "
            {found.map(|list| describe(&list.study))}
        </p>
        <form class="filters" action="/forecasts/ideas" data-swap="">
            {select(
                "ideas",
                "Study",
                "suite",
                studies.iter().map(|name| choice(name, name)).collect(),
                query.suite.clone(),
            )}
            {select("ideas", "Show", "stage", stages, query.stage.map(|stage| stage.to_string()))}
            {select("ideas", "Order", "by_expectation", orders, query.by_expectation.map(|flag| flag.to_string()))}
            <button class="until-awake">"Apply"</button>
        </form>
        {notice.view()}
        {match found {
            Some(found) => list(found, &query, user),
            None => {
                view! {
                    <p class="empty">
                        "There is no study yet. "<a href="/forecasts/new">"Log an idea"</a>" to begin one."
                    </p>
                }
                    .into_any()
            }
        }}
    };
    query.suite.iter().fold(Page::new("Ideas", "/forecasts/ideas", body).in_place(), |page, suite| page.of_suite(suite))
}
