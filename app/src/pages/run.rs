//! One run: its result, what the checks found, its log, its code and its transcript.

use api::{Finding, FindingKind, Message, Outcome, Probe, Run, RunQuery, SiteStatus, Status, Transcript};
use leptos::prelude::*;
use stats::Metric;

use super::runs::{badge, board_link, controls, metric_title};
use crate::format::score;
use crate::ml2b::task_url;
use crate::parts::{fact, time};
use crate::{Page, findings};

fn verdict(run: &Run, site: &SiteStatus) -> AnyView {
    let Outcome { status, score: value, metric, failure, .. } = &run.outcome;
    let detail = match (value, failure, run.queue_position, site.problem.as_ref().or(run.held_up.as_ref())) {
        (Some(value), ..) => {
            let better = if metric.parse().is_ok_and(Metric::higher_is_better) { "higher" } else { "lower" };
            view! {
                <p>
                    <data class="score" value=*value>
                        {score(*value)}
                    </data>
                    {format!(" {}, {better} is better", metric_title(metric))}
                </p>
            }
            .into_any()
        }
        (_, Some(failure), ..) => {
            let line = failure.line.map_or(String::new(), |line| format!("Line {line}: "));
            view! { <p class="failure sentence">{format!("{line}{}", failure.message)}</p> }.into_any()
        }
        (_, _, Some(place), Some(reason)) => {
            view! { <p>{format!("Number {place} in the queue, and waiting: {reason}.")}</p> }.into_any()
        }
        _ if *status == Status::Cancelled => view! { <p>"It was stopped before it had a result."</p> }.into_any(),
        (_, _, Some(place), None) => {
            view! { <p>{format!("Number {place} in the queue. This page updates by itself.")}</p> }.into_any()
        }
        _ => view! { <p>"In the sandbox now. "<progress aria-label="Running"></progress></p> }.into_any(),
    };
    let compare = task_url(&run.suite, &run.task, Some(run.language)) + "#results";
    let board = matches!(status, Status::Scored | Status::Failed).then(|| {
        view! {
            <a class="button" href=compare>
                "Compare on this task"
            </a>
            {board_link(&run.suite, &run.system)}
        }
    });
    view! { <div class="verdict">{badge(*status, failure.as_ref().map(|failure| failure.kind))}{detail}{board}</div> }
        .into_any()
}

fn facts(run: &Run) -> AnyView {
    let of_system =
        RunQuery { suite: Some(run.suite.clone()), system: Some(run.system.clone()), ..RunQuery::default() };
    let attempts = RunQuery { task: Some(run.task.clone()), language: Some(run.language), ..of_system.clone() };
    let twins: Vec<&str> = run.same_code_in.iter().map(|language| language.name()).collect();
    let runtime = run.outcome.runtime.as_ref().map(|runtime| {
        let title = format!("Python {}", runtime.python);
        fact(
            "Runtime",
            view! {
                <details>
                    <summary>{title}</summary>
                    {format!("{}: {}", runtime.id, runtime.packages.join(", "))}
                </details>
            },
        )
    });
    view! {
        <dl class="facts">
            {fact(
                "System",
                view! {
                    <a href=api::url("/runs", &of_system) dir="auto">
                        {run.system.clone()}
                    </a>
                },
            )}
            {fact(
                "Task",
                view! {
                    <a href=task_url(
                        &run.suite,
                        &run.task,
                        Some(run.language),
                    )>{format!("{}/{}", run.suite, run.task)}</a>
                    {format!(", version {}", run.task_version)}
                },
            )}
            {fact(
                "Language",
                view! {
                    {run.language.name()}
                    " · "
                    <a href=api::url("/runs", &attempts)>"all attempts"</a>
                },
            )}
            {run
                .statement_revision
                .map(|revision| fact(
                    "Statement",
                    format!(
                        "Revision {revision}{}",
                        if run.statement_changed { ", which has changed since" } else { "" },
                    ),
                ))} {fact("Repeat and seed", run.repeat)}
            {fact(
                "Submitted",
                view! { <a href=format!("/submissions/{}", run.submission)>{time(run.submitted_at)}</a> },
            )} {run.outcome.mode.map(|mode| fact("Contract", mode.to_string()))}
            {run
                .outcome
                .failure
                .as_ref()
                .and_then(|failure| failure.phase)
                .map(|phase| fact("Failed in", phase.to_string()))}
            {(!run.outcome.fold_scores.is_empty())
                .then(|| fact(
                    "Each fold",
                    Vec::from_iter(run.outcome.fold_scores.iter().copied().map(score)).join(", "),
                ))} {run.outcome.probe.map(|probe| fact("Probe", describe_probe(probe)))}
            {run.outcome.seconds.map(|seconds| fact("Time in the sandbox", format!("{seconds:.2} s")))} {runtime}
            {run.outcome.sandbox.clone().map(|sandbox| fact("Sandbox", sandbox))}
            {run.outcome.gpu.clone().map(|gpu| fact("GPU", gpu))}
            {run.published.then(|| fact("Code and log", "Published by the owner"))}
            {(!run.outcome.refusals.is_empty()).then(|| fact("Connections refused", run.outcome.refusals.join("; ")))}
            {run
                .reused
                .then(|| fact("Graded once", "An earlier run asked for identical work, and both share its result."))}
            {(!twins.is_empty()).then(|| fact("Same code in", twins.join(", ")))}
        </dl>
    }
    .into_any()
}

fn describe_probe(probe: Probe) -> &'static str {
    match probe {
        Probe::Independent => "A row's answer did not depend on the other rows",
        Probe::Random => "Answers vary by chance, but not with the other rows",
        Probe::Dependent => "A row's answer depends on the other rows",
        Probe::Inconclusive => "It could not be run on a subset of the rows",
    }
}

fn checks(outcome: &Outcome, code: &str) -> AnyView {
    let too_good = outcome
        .flags
        .contains(&FindingKind::TooGood)
        .then(|| Finding::new(FindingKind::TooGood, None, findings::TOO_GOOD));
    let all: Vec<Finding> = outcome.findings.iter().cloned().chain(too_good).collect();
    let flagged = (!outcome.flags.is_empty()).then(
        || view! { <p>"This run is flagged. Its score stands, and readers of the board can count it as failed."</p> },
    );
    (!all.is_empty())
        .then(|| {
            view! {
                <h2>"Findings"</h2>
                {flagged}
                {findings::list(&all, code)}
            }
        })
        .into_any()
}

fn conversation(transcript: Transcript, address: String) -> AnyView {
    let Transcript { model, agent, messages, tokens, .. } = transcript;
    let last = messages.len().saturating_sub(1);
    let message = |(place, Message { role, content })| {
        view! {
            <details open=place == last>
                <summary>{format!("{role}: {:.90}", content.lines().next().unwrap_or_default())}</summary>
                <pre tabindex="0" dir="auto">
                    {content}
                </pre>
            </details>
        }
    };
    let counted = (tokens.prompt_tokens > 0)
        .then(|| format!(" {} prompt and {} completion tokens.", tokens.prompt_tokens, tokens.completion_tokens));
    view! {
        <section id="transcript">
            <h2>"Transcript"</h2>
            <p>{format!("{model}: {agent}.")}{counted}" It is the submitter's record."</p>
            {messages.into_iter().enumerate().map(message).collect_view()}
            <p class="exports">
                <a href=address>"JSON"</a>
            </p>
        </section>
    }
    .into_any()
}

/// `code` and `transcript` are there for those who may see them.
pub fn run(run: &Run, code: Option<String>, transcript: Option<Transcript>, site: &SiteStatus) -> Page {
    let file = |name| format!("/api/v1/runs/{}/{name}", run.id);
    let log = match run.outcome.log.clone() {
        None => view! { <p class="quiet">"The log and the code are for the run's owner and the host."</p> }.into_any(),
        Some(log) if log.is_empty() => view! { <p class="quiet">"No output to show."</p> }.into_any(),
        Some(log) => view! {
            <div class="log" tabindex="0">
                <pre>{log}</pre>
            </div>
            <p class="exports">
                <a href=file("log")>"Whole log"</a>
            </p>
        }
        .into_any(),
    };
    let checks = checks(&run.outcome, code.as_deref().unwrap_or_default());
    let source = code.map(|code| {
        let is_marked = |number| run.outcome.findings.iter().any(|finding| finding.line == Some(number));
        let line = |(number, text)| view! { <span class:cause=is_marked(number)>{format!("{text}\n")}</span> };
        let lines = (1..).zip(findings::lines(&code)).map(line).collect_view();
        view! {
            <h2>"Code"</h2>
            <pre class="source" tabindex="0">
                {lines}
            </pre>
        }
    });
    let body = view! {
        <h1>{format!("Run {}", run.id)}</h1>
        <div id="verdict" data-live="" role="status">
            {verdict(run, site)}
        </div>
        <div id="facts" data-live="">
            {facts(run)}
        </div>
        {controls(&run.controls)}
        <div id="findings" data-live="">
            {checks}
        </div>
        <h2>"Log"</h2>
        <div id="log" data-live="">
            {log}
        </div>
        <div id="source" data-live="">
            {source}
        </div>
        {run
            .outcome
            .log
            .is_some()
            .then(|| {
                view! {
                    <p class="exports">
                        <a href=file("file")>"Download the submitted file"</a>
                    </p>
                }
            })}
        {transcript.map(|transcript| conversation(transcript, file("transcript")))}
    };
    Page::new(format!("Run {}", run.id), "/runs", body).refresh_while(!run.outcome.status.is_final(), 400)
}
