//! One run, one submission, and lists of runs.

use api::ml2b::BoardQuery;
use api::{Control, FailureKind, Outcome, Run, RunPage, RunQuery, RunSummary, SiteStatus, Status, Submission};
use leptos::prelude::*;
use stats::Metric;

use crate::Page;
use crate::format::{MISSING, count, score};
use crate::ml2b::task_url;
use crate::parts::{action, fact, table, time};

fn badge(status: Status, failure: Option<FailureKind>) -> AnyView {
    view! {
        <span class=format!(
            "tag status {status}",
        )>{failure.map_or(status.to_string(), |kind| kind.title().into())}</span>
    }
    .into_any()
}

fn metric_title(name: &str) -> &'static str {
    name.parse().map_or("Score", Metric::title)
}

fn board_link(suite: &str, system: &str) -> AnyView {
    let view = BoardQuery { suite: Some(suite.into()), system: Some(system.into()), ..BoardQuery::default() };
    view! {
        <a class="button" href=api::url("/ml2b", &view)>
            "See it on the board"
        </a>
    }
    .into_any()
}

fn controls(controls: &[Control]) -> AnyView {
    let button = |&control: &Control| {
        let label = match control {
            Control::Cancel => "Cancel",
            Control::Rerun => "Rerun",
            Control::Publish => "Publish the submission's code and logs",
            Control::Unpublish => "Unpublish code and logs",
        };
        action(control, "", label)
    };
    view! {
        <div id="controls" class="actions" data-live="">
            {controls.iter().map(button).collect_view()}
        </div>
    }
    .into_any()
}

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
            )} {fact("Repeat and seed", run.repeat)}
            {fact(
                "Submitted",
                view! { <a href=format!("/submissions/{}", run.submission)>{time(run.submitted_at)}</a> },
            )} {run.outcome.mode.map(|mode| fact("Contract", mode.to_string()))}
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

/// `code` is there for those who may see it.
pub fn run(run: &Run, code: Option<String>, site: &SiteStatus) -> Page {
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
    let source = code.map(|code| {
        let lines = code.lines().map(|line| view! { <span>{format!("{line}\n")}</span> }).collect_view();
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
        <h2>"Log"</h2>
        <div id="log" data-live="">
            {log}
        </div>
        {source}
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
    };
    Page::new(format!("Run {}", run.id), "/runs", body).refresh_while(!run.outcome.status.is_final(), 400)
}

pub(super) fn run_table(runs: &[RunSummary]) -> AnyView {
    let row = |run: &RunSummary| {
        view! {
            <tr>
                <th scope="row">
                    <a href=format!("/runs/{}", run.id)>{format!("Run {}", run.id)}</a>
                </th>
                <td class="name" dir="auto">
                    {run.system.clone()}
                </td>
                <td class="name">{run.task.clone()}</td>
                <td>
                    {run.language.name()}" "
                    {run
                        .same_code
                        .then(|| {
                            view! {
                                <span class="tag" title="The same file was submitted in another language">
                                    "same code"
                                </span>
                            }
                        })}
                </td>
                <td class="number">{run.repeat}</td>
                <td>{badge(run.status, run.failure)}</td>
                <td class="number">{run.score.map_or(MISSING.into(), score)}</td>
                <td class="quiet">{metric_title(&run.metric)}</td>
                <td class="quiet">{time(run.submitted_at)}</td>
            </tr>
        }
    };
    table(
        "Runs",
        &["Run", "System", "Task", "Language", "#Repeat", "State", "#Score", "Metric", "Submitted"],
        runs.iter().map(row),
    )
}

pub fn submission(submission: &Submission) -> Page {
    let with = |status| submission.runs.iter().filter(|run| run.status == status).count();
    let (total, waiting) = (submission.runs.len(), with(Status::Queued) + with(Status::Running));
    let mut state = format!(
        "{} by {}: {} scored, {} failed, {waiting} waiting.",
        count(total, "run"),
        submission.system,
        with(Status::Scored),
        with(Status::Failed) + with(Status::Error)
    );
    if with(Status::Cancelled) > 0 {
        state += &format!(" {} cancelled.", with(Status::Cancelled));
    }
    if submission.missing_repeats > 0 {
        state += &format!(" It lacks {}, counted as failed.", count(submission.missing_repeats, "repeat"));
    }
    let ignored = (!submission.ignored.is_empty()).then(|| {
        view! {
            <details>
                <summary>
                    {format!("{} left out, as neither code nor predictions", count(submission.ignored.len(), "file"))}
                </summary>
                {submission.ignored.join(", ")}
            </details>
        }
    });
    let next = match waiting {
        0 => board_link(&submission.suite, &submission.system),
        _ => view! { <progress aria-label="Grading" max=total value=total - waiting></progress> }.into_any(),
    };
    let title = format!("Submission {}", submission.id);
    let body = view! {
        <h1>{title.clone()}</h1>
        <div id="verdict" data-live="" role="status">
            <div class="verdict">
                <p>{state}</p>
                {next}
            </div>
        </div>
        {controls(&submission.controls)}
        {ignored}
        <div id="runs" data-live="">
            {run_table(&submission.runs)}
        </div>
    };
    Page::new(title, "/runs", body).refresh_while(waiting > 0, 1000)
}

pub fn list(query: &RunQuery, page: &RunPage) -> Page {
    let filters = [
        query.waiting.filter(|&waiting| waiting).map(|_| " that is waiting".into()),
        query.system.as_ref().map(|system| format!(" by {system}")),
        query.task.as_ref().map(|task| format!(" on {task}")),
        query.language.map(|language| format!(" in {}", language.name())),
        query.suite.as_ref().map(|suite| format!(", from the suite {suite}")),
    ];
    let scope: String = filters.into_iter().flatten().collect();
    let runs = match page.runs.as_slice() {
        [] => {
            view! { <p class="empty">"No runs here yet. "<a href="/upload">"Upload a solution"</a>" to add one."</p> }
                .into_any()
        }
        runs => run_table(runs),
    };
    let older = page.next.map(|before| {
        view! {
            <p>
                <a
                    class="button"
                    href=api::url(
                        "/runs",
                        &RunQuery {
                            before: Some(before),
                            ..query.clone()
                        },
                    )
                >
                    "Older runs"
                </a>
            </p>
        }
    });
    let body = view! {
        <h1>"Runs"</h1>
        <p class="lede">
            {format!("Every attempt{scope}, newest first. On the board, each task and language counts its latest.")}
        </p>
        <div id="runs" data-live="">
            {runs}
            {older}
        </div>
    };
    Page::new("Runs", "/runs", body).refresh_while(page.runs.iter().any(|run| !run.status.is_final()), 2000)
}
