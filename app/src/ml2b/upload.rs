use std::collections::BTreeMap;

use api::ml2b::Suite;
use api::{Contract, Destination, MAX_UPLOAD_BYTES};
use leptos::prelude::*;

use crate::Page;
use crate::format::count;
use crate::islands::{TaskChoice, Uploader};
use crate::parts::{error_notice, suite_tabs};

/// `systems` are the member's own, newest first.
pub fn upload(
    suite: Suite,
    suites: &[String],
    systems: Vec<String>,
    contracts: &BTreeMap<String, Contract>,
    mut initial: Destination,
    error: Option<String>,
) -> Page {
    initial.suite.clone_from(&suite.name);
    if initial.system.is_empty() {
        initial.system = systems.first().cloned().unwrap_or_default();
    }
    let example = suite.tasks.first().map_or("task", |task| &task.name);
    let repeats = if suite.repeats > 1 { format!("\n{example}/zh/1.py\n{example}/zh/2.py") } else { String::new() };
    let layout = format!("{example}/en.py\n{example}/French/solution.py{repeats}");
    let counted = format!(
        "This suite counts {} for each task and language. A file that names no repeat is used for every one.",
        count(suite.repeats as usize, "run")
    );
    let tasks: Vec<_> = suite.tasks.into_iter().map(|task| TaskChoice { name: task.name, title: task.title }).collect();
    let contracts = serde_json::to_string(contracts).expect("plain data");
    let body = view! {
        <h1>"Upload a solution"</h1>
        <p class="lede">
            "It runs in a sandbox and its score goes on the public board. Your code and log stay between you and the host until you publish them."
        </p>
        {suite_tabs("/upload", suites, &suite.name)}
        {error_notice(error)}
        <div class="columns">
            <div>
                <Uploader initial tasks languages=suite.languages systems contracts />
            </div>
            <aside>
                <h2>"One task"</h2>
                <p>
                    "A Python file that defines "<code>"train_and_predict"</code>", or "<code>"train"</code>", "
                    <code>"prepare_val"</code>" and "<code>"predict"</code>". "
                    <a href=api::url("/ml2b/tasks", &[("suite", &suite.name)])>"Each task"</a>" has a template."
                </p>
                <h2>"Checked first"</h2>
                <p>
                    "Your browser checks each file against the contract and for leaks, before anything is sent. That costs no quota."
                </p>
                <h2>"Many at once"</h2>
                <p>
                    {format!(
                        "A zip or folder of up to {} MiB, whose paths name task, language and repeat:",
                        MAX_UPLOAD_BYTES >> 20,
                    )}
                </p>
                <pre tabindex="0">{layout}</pre>
                <p>{counted}" The output folders of container agents can go in as they are."</p>
                <h2>"What counts"</h2>
                <p>"Your latest submission to a task and language, even if an earlier one scored better."</p>
            </aside>
        </div>
    };
    Page::new("Upload a solution", "/upload", body)
}
