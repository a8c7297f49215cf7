//! The upload form, with drag and drop, a check of the code, and progress.

use api::{Destination, Language, MAX_UPLOAD_BYTES, Problem, Submission};
use js_sys::Promise;
use leptos::ev::{DragEvent, Event, SubmitEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FormData, HtmlFormElement, HtmlInputElement, ProgressEvent, XmlHttpRequest};

use super::precheck::Precheck;
use super::{choice, dropped, options, system_field};
use crate::format::count;

#[derive(Clone, Serialize, Deserialize)]
pub struct TaskChoice {
    pub name: String,
    pub title: String,
}

#[island]
pub fn Uploader(
    initial: Destination,
    tasks: Vec<TaskChoice>,
    languages: Vec<Language>,
    systems: Vec<String>,
    /// JSON, which only the checker reads.
    contracts: String,
) -> impl IntoView {
    let input = NodeRef::<leptos::html::Input>::new();
    let (chosen, error) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let (hovering, sent) = (RwSignal::new(false), RwSignal::new(None::<f64>));
    let files = move || dropped::files(input.get_untracked().and_then(|input| input.files()));
    let (task, contracts) = (NodeRef::<leptos::html::Select>::new(), StoredValue::new(contracts));
    let (precheck, checks) = (RwSignal::new(Precheck::Done(Vec::new())), StoredValue::new(0));
    let describe = move || {
        chosen.set(summary(&files()));
        checks.update_value(|count| *count += 1);
        let (own, task) = (checks.get_value(), task.get_untracked().map(|task| task.value()).unwrap_or_default());
        precheck.set(if files().is_empty() { Precheck::Done(Vec::new()) } else { Precheck::Working });
        spawn_local(async move {
            let checked = Precheck::of(files(), &contracts.get_value(), &task).await;
            if own == checks.get_value() {
                precheck.set(checked);
            }
        });
    };
    // A file may have been chosen before the island woke.
    Effect::new(describe);
    let take = move |files: Result<Vec<File>, JsValue>| match (
        files.and_then(|files| dropped::to_list(&files)),
        input.get_untracked(),
    ) {
        (Ok(list), Some(input)) => {
            input.set_files(list.as_ref());
            error.set(None);
            describe();
        }
        _ => error.set(Some("the browser could not read those files".into())),
    };
    let hover = move |event: DragEvent| {
        event.prevent_default();
        hovering.set(event.type_() == "dragover");
    };
    let on_drop = move |event: DragEvent| {
        if let Some(reading) = event.data_transfer().as_ref().map(dropped::from_drop) {
            spawn_local(async move { take(reading.await) });
        }
        hover(event);
    };
    let on_folder = move |event: Event| take(dropped::from_folder(event_target::<HtmlInputElement>(&event).files()));
    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        if files().iter().map(|file| file.size()).sum::<f64>() > MAX_UPLOAD_BYTES as f64 {
            return error.set(Some(format!("an upload may have {} MiB", MAX_UPLOAD_BYTES >> 20)));
        }
        error.set(None);
        sent.set(Some(0.0));
        spawn_local(async move {
            match send(event_target(&event), sent).await {
                Ok(Ok(submission)) => drop(window().location().set_href(&submission.page())),
                Ok(Err(reason)) => error.set(Some(reason)),
                Err(_) => error.set(Some("the upload did not arrive. Check the connection; if the file has changed since you chose it, choose it again".into())),
            }
            sent.set(None);
        });
    };
    let tasks = tasks.iter().map(|task| choice(&task.name, format!("{} ({})", task.title, task.name)));
    let tasks = [choice("", "As named by the files")].into_iter().chain(tasks).chain([choice("all", "Every task")]);
    let languages = languages.iter().map(|language| choice(language.code(), language.name()));
    let languages = [choice("", "As named by the files, or English")]
        .into_iter()
        .chain(languages)
        .chain([choice("all", "Every language")]);
    view! {
        <form class="stack" method="post" action="/upload" enctype="multipart/form-data" on:submit=on_submit>
            <input type="hidden" name="suite" value=initial.suite />
            <div class="drop" class:hovering=hovering on:dragover=hover on:dragleave=hover on:drop=on_drop>
                <strong class="once-awake">
                    {move || {
                        Some(chosen.get())
                            .filter(|text| !text.is_empty())
                            .unwrap_or("Drop a .py file, a zip or a folder here".into())
                    }}
                </strong>
                <div>
                    <label class="picker">
                        <span class="once-awake">"Choose files"</span>
                        <input
                            type="file"
                            name="file"
                            multiple
                            required
                            accept=".py,.zip,.csv,.tsv"
                            node_ref=input
                            on:change=move |_| describe()
                        />
                    </label>
                    <label class="picker once-awake">
                        "Choose a folder"
                        {leptos::html::input()
                            .r#type("file")
                            .attr("webkitdirectory", "")
                            .on(leptos::ev::change, on_folder)}
                    </label>
                </div>
            </div>
            <div id="precheck" role="status">
                {move || precheck.read().view()}
            </div>
            {system_field(Some(initial.system), &systems, "Its name on the board: a model and its scaffold.")}
            <label>
                "Task"<select name="task" node_ref=task on:change=move |_| describe()>
                    {options(tasks, &initial.task.unwrap_or_default())}
                </select>
            </label>
            <label>
                "Language" <select name="language">{options(languages, &initial.language.unwrap_or_default())}</select>
                <small>"The language of the statement that the solution was written from."</small>
            </label>
            {move || {
                error
                    .get()
                    .map(|error| {
                        view! {
                            <p class="notice problem sentence" role="alert">
                                {error}
                            </p>
                        }
                    })
            }}
            <div class="actions">
                <button
                    class="primary"
                    disabled=move || sent.get().is_some() || matches!(*precheck.read(), Precheck::Working)
                >
                    {move || if precheck.read().broken() > 0 { "Upload anyway" } else { "Upload and grade" }}
                </button>
                {move || sent.get().map(|share| view! { <progress aria-label="Upload" value=share></progress> })}
            </div>
        </form>
    }
}

fn summary(files: &[File]) -> String {
    let size = match files.iter().map(|file| file.size()).sum::<f64>() / 1024.0 {
        kib if kib < 1024.0 => format!("{:.0} KiB", kib.ceil()),
        kib => format!("{:.1} MiB", kib / 1024.0),
    };
    match files {
        [] => String::new(),
        [file] => format!("{} ({size})", file.name()),
        files => format!("{} ({size})", count(files.len(), "file")),
    }
}

/// The submission, or the server's reason for refusing it. Only XMLHttpRequest reports an upload's progress.
async fn send(form: HtmlFormElement, sent: RwSignal<Option<f64>>) -> Result<Result<Submission, String>, JsValue> {
    let request = XmlHttpRequest::new()?;
    let on_progress = Closure::<dyn Fn(ProgressEvent)>::new(move |event: ProgressEvent| {
        sent.set(Some(event.loaded() / event.total().max(1.0)))
    });
    request.upload()?.set_onprogress(Some(on_progress.as_ref().unchecked_ref()));
    let finished = Promise::new(&mut |done, failed| {
        request.set_onload(Some(&done));
        request.set_onerror(Some(&failed));
    });
    request.open("POST", "/api/v1/ml2b/submissions")?;
    request.send_with_opt_form_data(Some(&FormData::new_with_form(&form)?))?;
    JsFuture::from(finished).await?;
    let (status, reply) = (request.status()?, request.response_text()?.unwrap_or_default());
    let reason = |_| {
        serde_json::from_str(&reply)
            .map_or(format!("the server answered with status {status}"), |Problem { error }| error)
    };
    Ok(serde_json::from_str(&reply).map_err(reason))
}
