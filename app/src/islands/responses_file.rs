//! The field for a file of MTM responses, which the browser checks before it is sent.

use api::mtm::Receipt;
use js_sys::Uint8Array;
use leptos::ev::DragEvent;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

#[wasm_bindgen]
extern "C" {
    /// `public/boot.js` defines it.
    #[wasm_bindgen(catch, js_name = checkResponses)]
    async fn check_responses(ids: &str, bytes: Uint8Array) -> Result<JsValue, JsValue>;
}

/// `None` if the browser cannot; the server then checks alone.
async fn check(ids: &str, file: &File) -> Option<Result<Receipt, String>> {
    let bytes = Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?);
    serde_json::from_str(&check_responses(ids, bytes).await.ok()?.as_string()?).ok()
}

/// `ids` has one a line.
#[island]
pub fn ResponsesFile(ids: String) -> impl IntoView {
    let (input, ids) = (NodeRef::<leptos::html::Input>::new(), StoredValue::new(ids));
    let (name, checked) = (RwSignal::new(None), RwSignal::new(None));
    let chosen = move || input.get_untracked()?.files()?.get(0);
    let examine = move || {
        let file = chosen();
        name.set(file.as_ref().map(File::name));
        checked.set(None);
        leptos::task::spawn_local(async move {
            let outcome = if let Some(file) = &file { check(&ids.get_value(), file).await } else { None };
            if let Some(input) = input.get_untracked().filter(|_| chosen() == file) {
                let refusal = outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
                input.set_custom_validity(refusal.map_or("", |_| "This file would be refused."));
                checked.set(outcome);
            }
        });
    };
    // A file may have been chosen before the island woke.
    Effect::new(examine);
    let on_drop = move |event: DragEvent| {
        event.prevent_default();
        if let Some((input, dropped)) = input.get_untracked().zip(event.data_transfer()) {
            input.set_files(dropped.files().as_ref());
            examine();
        }
    };
    let report = |outcome: Result<Receipt, String>| match outcome {
        Ok(receipt) => {
            view! { <p class="notice">"Checked in your browser, with nothing sent. "{receipt.describe().join(" ")}</p> }
                .into_any()
        }
        Err(reason) => view! { <p class="notice problem sentence">{reason}</p> }.into_any(),
    };
    view! {
        <div class="drop" on:dragover=|event| event.prevent_default() on:drop=on_drop>
            <strong class="once-awake">{move || name.get().unwrap_or("Drop a file of responses here".into())}</strong>
            <div>
                <label class="picker">
                    <span class="once-awake">"Choose a file"</span>
                    <input
                        type="file"
                        name="file"
                        required
                        aria-label="File of responses"
                        accept=".csv,.tsv,.txt,.jsonl,.ndjson,.json"
                        node_ref=input
                        on:change=move |_| examine()
                    />
                </label>
            </div>
        </div>
        <div id="precheck" role="status">
            {move || checked.get().map(report)}
        </div>
    }
}
