//! One idea: its change, its forecasts, its outcome, and their receipts.

use api::forecasts::{Forecast, Idea, IdeaPage, Recorded, Source, Stage, Stamp};
use api::{Failure, User};
use leptos::prelude::*;

use super::{address, change, describe, sigmas, value};
use crate::format::{count, score};
use crate::parts::{action, fact, time};
use crate::sheet::{Cell, Sheet, text};
use crate::{Notice, Page};

fn verify(stamp: &Stamp) -> String {
    format!("/log/verify?entry={}", stamp.entry)
}

/// Where it stands, in a sentence or two.
pub fn state(IdeaPage { idea, waiting, failure, .. }: &IdeaPage) -> String {
    let (metric, forecasts) = (&idea.proposal.metric, count(idea.forecasts.len() + idea.hidden_forecasts, "forecast"));
    let from = idea.proposal.current.map_or("is".into(), |current| format!("went from {} to", value(current)));
    let stage = match (idea.stage, idea.value()) {
        (Stage::Open, _) => format!("Open, with {forecasts}. Each is hidden from other forecasters until it closes."),
        (Stage::Closed, _) if *waiting > 0 => format!("Closed, and being graded: {} to go.", count(*waiting, "run")),
        (Stage::Closed, _) if idea.source == Source::Graded => {
            "Closed, but the site failed to grade it. Closing it again retries.".into()
        }
        (Stage::Closed, _) => "Closed, and waiting for its outcome to be reported.".into(),
        (_, Some(new)) => format!("{metric} {from} {} ({}).", change(idea, new), idea.source.title()),
        _ if let Some(Failure { line, message, .. }) = failure => {
            format!("A run failed{}: {message}.", line.map(|line| format!(" on line {line}")).unwrap_or_default())
        }
        _ => format!(
            "{}.",
            idea.outcomes
                .last()
                .and_then(|last| last.outcome.note.as_deref())
                .unwrap_or("It has no score")
                .trim_end_matches('.')
        ),
    };
    let earlier = idea.outcomes.iter().rev().skip(1).map(|own| own.outcome.value.map_or("no value".into(), value));
    let superseded =
        (idea.outcomes.len() > 1).then(|| format!(" That supersedes {}.", Vec::from_iter(earlier).join(" and ")));
    stage
        + &superseded.unwrap_or_default()
        + &idea.excluded.as_ref().map(|reason| format!(" No board counts it, since {reason}.")).unwrap_or_default()
}

pub fn forecasts_sheet(idea: &Idea) -> Sheet {
    let who = |own: &Forecast| {
        (own.forecaster.to_lowercase(), own.sealed.as_ref().map(|stamp| stamp.by.clone()), own.forecast.model.is_some())
    };
    let mut seen = std::collections::HashSet::new();
    let row = |own: &Forecast| {
        let (forecast, stamp) = (&own.forecast, own.sealed.as_ref());
        let marks = [
            (!seen.insert(who(own))).then(|| if stamp.is_some() { "revised later" } else { "another setting" }.into()),
            stamp
                .and_then(|stamp| stamp.by.as_ref())
                .filter(|_| forecast.model.is_some())
                .map(|account| format!("run by {account}")),
            stamp.is_some_and(|stamp| stamp.by_host).then(|| "host".into()),
            own.by_writer.then(|| "wrote or added the idea".into()),
            own.after_own_run.then(|| "after running code on the task".into()),
            forecast.reasoning_level.clone(),
            forecast.context.clone(),
        ];
        [
            text(&own.forecaster),
            Cell::Number(Some(forecast.value), value),
            Cell::Number(idea.in_sigmas(forecast.value), sigmas),
            Cell::Number(idea.value().map(|real| forecast.value - real), score),
            text(forecast.reasoning.as_deref().unwrap_or_default()),
            text(Vec::from_iter(marks.into_iter().flatten()).join(" · ")),
            stamp.map_or(text("not sealed here"), |stamp| {
                text(format!("Entry {}", stamp.entry)).linked(Some(verify(stamp)))
            }),
        ]
    };
    let headings = ["Forecaster", "#Forecast", "#In sigmas", "#Error", "Reasoning", "Notes", "Receipt"];
    Sheet::new("forecasts", "Forecasts", "Newest first. Each forecaster's last counts.", &headings)
        .with(idea.forecasts.iter().rev().map(row))
}

fn value_form(step: &'static str, labels: [String; 2], button: &'static str) -> AnyView {
    let [number, words] = labels;
    view! {
        <form id=step class="filters" method="post">
            <label class="wide">
                {number}<input type="number" step="any" name="value" required=step == "forecast" />
            </label>
            <label class="long">{words}<input name="text" autocomplete="off" /></label>
            <button class=(step == "forecast").then_some("primary") name="action" value=step>
                {button}
            </button>
        </form>
    }
    .into_any()
}

fn controls(page: &IdeaPage, user: Option<&User>) -> AnyView {
    let IdeaPage { idea, study, may_close, waiting, .. } = page;
    let forecast = (idea.stage == Stage::Open).then(|| match user {
        None => view! {
            <p>
                <a href=api::url(
                    "/sign-in",
                    &[("next", format!("/forecasts/ideas/{}", idea.id))],
                )>"Sign in to forecast it"</a>
            </p>
        }
        .into_any(),
        Some(user) => {
            let button =
                if idea.own_forecast(Some(&user.name)).is_some() { "Seal a revision" } else { "Seal my forecast" };
            value_form(
                "forecast",
                [format!("{} with this idea", idea.proposal.metric), "Why (optional)".into()],
                button,
            )
        }
    });
    let outcome = (*may_close && idea.source == Source::SelfReported).then(|| {
        let button = if idea.outcomes.is_empty() { "Record the outcome" } else { "Correct the outcome" };
        value_form("outcome", ["What it really came to".into(), "Note, or why there is no value".into()], button)
    });
    let close = match (idea.stage, idea.source) {
        (Stage::Open, Source::Graded) => Some("Close and grade"),
        (Stage::Open, _) => Some("Close to forecasts"),
        (Stage::Closed, Source::Graded) if *waiting == 0 => Some("Grade again"),
        _ => None,
    };
    let board = api::url("/forecasts", &[("suite", &study.name), ("outcomes", &idea.source.to_string())]);
    view! {
        {forecast}
        {outcome}
        <div class="actions">
            {close.filter(|_| *may_close).map(|label| action("close", "", label))}
            {(idea.stage == Stage::Resolved)
                .then(|| {
                    view! {
                        <a class="button" href=board>
                            "See the leaderboard"
                        </a>
                    }
                })}
            {idea
                .value()
                .filter(|_| study.may_add)
                .map(|_| {
                    view! {
                        <a class="button" href=format!("/forecasts/new?parent={}", idea.id)>
                            "Build on it"
                        </a>
                    }
                })}
        </div>
    }
    .into_any()
}

fn history(idea: &Idea) -> AnyView {
    let line = |stamp: &Stamp, text: AnyView| {
        view! {
            <li>
                {text}" "<small>
                    <a href=verify(stamp)>{format!("Entry {}", stamp.entry)}</a>
                    ", "
                    {time(stamp.time)}
                </small>
            </li>
        }
    };
    let by = |verb: &str, stamp: &Option<Stamp>| {
        stamp
            .as_ref()
            .map(|own| line(own, format!("{verb} by {}.", own.by.as_deref().unwrap_or("the host")).into_any()))
    };
    let outcome = |(place, Recorded { sealed, outcome }): (usize, &Recorded)| {
        let (stamp, result) = (sealed.as_ref()?, outcome.value.map_or("no value".into(), value));
        let who = stamp
            .by
            .as_ref()
            .filter(|_| idea.source == Source::SelfReported)
            .map(|name| format!(" by {name}"))
            .unwrap_or_default();
        let text =
            format!("Outcome, {}{who}: {result}. {}", idea.source.title(), outcome.note.as_deref().unwrap_or_default());
        Some(line(
            stamp,
            if place + 1 < idea.outcomes.len() {
                view! {
                    <s>{text}</s>
                    " Superseded."
                }
                .into_any()
            } else {
                text.into_any()
            },
        ))
    };
    view! {
        <h2>"In the log"</h2>
        <ol class="history">
            {by("Added", &idea.added)}{by("Closed", &idea.closed)}
            {idea.outcomes.iter().enumerate().map(outcome).collect_view()}
        </ol>
    }
    .into_any()
}

fn diff(diff: &str) -> AnyView {
    let line = |line: &str| match line.as_bytes() {
        [b'+', b'+', b'+', ..] | [b'-', b'-', b'-', ..] | [b'@', ..] => {
            view! { <span class="quiet">{format!("{line}\n")}</span> }.into_any()
        }
        [b'+', ..] => view! { <ins>{format!("{line}\n")}</ins> }.into_any(),
        [b'-', ..] => view! { <del>{format!("{line}\n")}</del> }.into_any(),
        _ => view! { <span>{format!("{line}\n")}</span> }.into_any(),
    };
    view! {
        <h2>"The change"</h2>
        <pre class="diff" tabindex="0">
            {diff.lines().map(line).collect_view()}
        </pre>
    }
    .into_any()
}

pub fn idea(page: &IdeaPage, user: Option<&User>, notice: Notice) -> Page {
    let (IdeaPage { idea, study, .. }, proposal) = (page, &page.idea.proposal);
    let other = |id: i64| view! { <a href=address(&study.name, idea.source, id)>{format!("Idea {id}")}</a> };
    let task = proposal.task.clone().map(|task| match idea.source {
        Source::Graded => view! { <a href=format!("/ml2b/tasks/{task}")>{task.clone()}</a> }.into_any(),
        _ => task.into_any(),
    });
    let is_stated = proposal.trial.as_ref().is_some_and(|trial| !trial.current_is_graded);
    let stated = if is_stated { ", by its writer's word" } else { "" };
    let scores = idea.outcomes.last().map_or(&[][..], |last| &last.outcome.scores);
    let noise = stats::describe::variance(scores).map(|variance| {
        let in_sigmas =
            idea.sigma.map(|sigma| format!(", or {:.2} sigma", variance.sqrt() / sigma)).unwrap_or_default();
        format!(
            "Standard deviation {}{in_sigmas}, over {}",
            score(variance.sqrt()),
            Vec::from_iter(scores.iter().copied().map(value)).join(", ")
        )
    });
    let rest = Some(proposal.description.strip_prefix(&proposal.title()).unwrap_or(&proposal.description).trim())
        .filter(|rest| !rest.is_empty());
    let elsewhere = (idea.source == Source::Graded).then_some(
        " Its run cannot start before it closes. Anyone who holds the data could have run it elsewhere, so forecasts by the host or its writer are marked.",
    );
    let body = view! {
        <h1 dir="auto">{proposal.title()}</h1>
        <p class="quiet">{format!("Idea {}. {}", idea.id, describe(study))}{elsewhere}</p>
        {rest
            .map(|rest| {
                view! {
                    <p class="lines" dir="auto">
                        {rest.to_owned()}
                    </p>
                }
            })}
        {notice.view()}
        <div id="idea" data-live="">
            <p class="finding sentence" role="status">
                {state(page)}
            </p>
            <dl class="facts">
                {fact("Metric", format!("{}, where {} is better", proposal.metric, proposal.better))}
                {proposal.current.map(|current| fact("Without the idea", value(current) + stated))}
                {task.map(|task| fact("Task", task))} {fact("Writer", proposal.writer.clone())}
                {proposal.parent.map(|id| fact("Builds on", other(id)))}
                {proposal.same_as.map(|id| fact("Implements again", other(id)))}
                {idea.sigma.map(|sigma| fact("One sigma", value(sigma)))}
                {noise.map(|noise| fact("Noise between seeds", noise))}
            </dl>
            {controls(page, user)}
            {(!idea.forecasts.is_empty())
                .then(|| {
                    view! {
                        <h2>{if idea.stage == Stage::Open { "Your forecasts" } else { "Forecasts" }}</h2>
                        <div id="forecasts">{forecasts_sheet(idea).table()}</div>
                    }
                })}
            {proposal.diff.as_deref().map(diff)}
            {idea.added.as_ref().map(|_| history(idea))}
        </div>
        {page
            .code
            .clone()
            .map(|code| {
                view! {
                    <details>
                        <summary>"The whole code"</summary>
                        <pre tabindex="0">{code}</pre>
                    </details>
                }
            })}
    };
    Page::new(proposal.title(), "/forecasts/ideas", body).of_suite(&study.name).refresh_while(page.waiting > 0, 700)
}
