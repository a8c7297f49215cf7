//! One submission, and lists of runs.

use api::ml2b::BoardQuery;
use api::{Control, FailureKind, RunPage, RunQuery, RunSummary, Status, Submission};
use leptos::prelude::*;
use stats::Metric;

use crate::Page;
use crate::format::{MISSING, count, score};

use crate::parts::{action, table, time};

pub(super) fn badge(status: Status, failure: Option<FailureKind>) -> AnyView {
    view! {
        <span class=format!(
            "tag status {status}",
        )>{failure.map_or(status.to_string(), |kind| kind.title().into())}</span>
    }
    .into_any()
}

pub(super) fn metric_title(name: &str) -> &'static str {
    name.parse().map_or("Score", Metric::title)
}

pub(super) fn board_link(suite: &str, system: &str) -> AnyView {
    let view = BoardQuery { suite: Some(suite.into()), system: Some(system.into()), ..BoardQuery::default() };
    view! {
        <a class="button" href=api::url("/ml2b", &view)>
            "See it on the board"
        </a>
    }
    .into_any()
}

pub(super) fn controls(controls: &[Control]) -> AnyView {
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
                <td>
                    {badge(run.status, run.failure)}" "
                    {run.flagged.then(|| view! { <span class="tag failed">"flagged"</span> })}
                </td>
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
