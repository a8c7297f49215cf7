//! Workers, GPUs, the queue and quotas.

use api::{Queue, Quotas, RunPage, SiteStatus, Worker};
use leptos::prelude::*;

use super::runs::run_table;
use crate::Page;
use crate::format::count;
use crate::parts::{progress, table};

fn finding(queue: &Queue) -> String {
    let workers = match queue.workers.len() {
        0 => "No worker online".into(),
        online => format!("{} online", count(online, "worker")),
    };
    let paused = if queue.paused { " The host has paused grading." } else { "" };
    let gpu = if queue.need_gpu > 0 { format!(", {} of them for a GPU", queue.need_gpu) } else { String::new() };
    format!("{workers}. {} running and {} queued{gpu}.{paused}", count(queue.running as usize, "job"), queue.queued)
}

fn workers(workers: &[Worker]) -> AnyView {
    let row = |worker: &Worker| {
        view! {
            <tr>
                <th scope="row">{worker.name.clone()}</th>
                <td>{worker.sandbox.clone()}</td>
                <td>{if worker.gpus.is_empty() { "none".into() } else { worker.gpus.join(", ") }}</td>
                <td>{if worker.weights { "at /weights" } else { "none" }}</td>
                <td class="number">{format!("{} of {}", worker.running, worker.slots)}</td>
            </tr>
        }
    };
    if workers.is_empty() {
        return view! { <p class="empty">"Uploads are kept until the host starts "<code>"sealbench worker"</code>"."</p> }
            .into_any();
    }
    table("Workers", &["Worker", "Sandbox", "GPUs", "Model weights", "#Busy"], workers.iter().map(row))
}

fn quota_form(quotas: Quotas) -> AnyView {
    let field = |label: &'static str, name: &'static str, value: u32| {
        view! { <label>{label}<input type="number" min="0" required name=name value=value /></label> }
    };
    view! {
        <form class="filters" method="post" action="/status/quotas">
            {field("Runs", "runs", quotas.runs)}
            {field("Failed runs", "failures", quotas.failures)}
            {field("Runs a sealed task", "runs_a_sealed_task", quotas.runs_a_sealed_task)}
            {field("Files of responses", "response_files", quotas.response_files)}
            {field("Log entries", "log_entries", quotas.log_entries)}
            {field("Uploads", "uploads", quotas.uploads)}
            {field("MiB of uploads", "upload_mib", quotas.upload_mib)}
            <button>"Save quotas"</button>
        </form>
    }
    .into_any()
}

pub fn status(queue: &Queue, site: &SiteStatus, waiting: &RunPage, is_host: bool) -> Page {
    let Quotas { runs, failures, runs_a_sealed_task, response_files, log_entries, uploads, upload_mib } = queue.quotas;
    let quotas = format!(
        "In any 24 hours a member may have {runs} runs and {failures} failed runs besides, at most {runs_a_sealed_task} \
        on any one sealed task, in {uploads} uploads of {upload_mib} MiB in all. Identical work, platform faults and \
        runs cancelled before they start do not count as runs. For MTM-Bench, a member may send {response_files} files of responses, \
        and for forecasts add {log_entries} entries a day to the log."
    );
    let (paused, switch) = if queue.paused { ("false", "Resume grading") } else { ("true", "Pause grading") };
    let switch = is_host.then(|| {
        view! {
            <form method="post" action="/status/pause">
                <button name="paused" value=paused>
                    {switch}
                </button>
            </form>
        }
    });
    let listed = match waiting.runs.as_slice() {
        [] => view! { <p class="empty">"Nothing is waiting."</p> }.into_any(),
        runs => run_table(runs),
    };
    let more = waiting.next.map(|_| {
        view! {
            <p class="exports">
                <a href="/runs?waiting=true">"All waiting runs"</a>
            </p>
        }
    });
    let body = view! {
        <div class="heading">
            <h1>"Status"</h1>
            {switch}
        </div>
        {progress(
            &SiteStatus {
                stalled: None,
                waiting: 0,
                ..site.clone()
            },
        )}
        <div id="queue" data-live="">
            <p class="finding">{finding(queue)}</p>
            <h2>"Workers"</h2>
            {workers(&queue.workers)}
            <h2>"Queue"</h2>
            <p>"Members take turns, so a large upload does not hold up a small one. Identical runs share one job."</p>
            {listed}
            {more}
        </div>
        <h2>"Quotas"</h2>
        <p>{quotas}</p>
        {is_host.then(|| quota_form(queue.quotas))}
    };
    Page::new("Status", "/status", body).refresh_while(true, 2000)
}
