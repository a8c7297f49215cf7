//! Checks a receipt in the browser, with the verifier's own WASM module.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// `public/boot.js` defines it.
    #[wasm_bindgen(catch, js_name = verifyReceipt)]
    async fn verify_receipt(key: &str, receipt: &str) -> Result<JsValue, JsValue>;
}

async fn check(key: &str, receipt: &str) -> Option<Result<Vec<String>, String>> {
    serde_json::from_str(&verify_receipt(key, receipt).await.ok()?.as_string()?).ok()
}

#[island]
pub fn Verifier(site_key: String, receipt: String) -> impl IntoView {
    let (key, receipt, verdict) = (RwSignal::new(site_key.clone()), RwSignal::new(receipt), RwSignal::new(None));
    Effect::new(move || {
        let asked = (key.get(), receipt.get());
        verdict.set(None);
        leptos::task::spawn_local(async move {
            if !asked.1.is_empty() {
                let outcome =
                    check(&asked.0, &asked.1).await.unwrap_or(Err("your browser could not load the verifier".into()));
                if asked == (key.get_untracked(), receipt.get_untracked()) {
                    verdict.set(Some(outcome));
                }
            }
        });
    });
    let read = move |event: leptos::ev::Event| {
        let Some(file) = event_target::<web_sys::HtmlInputElement>(&event).files().and_then(|files| files.get(0))
        else {
            return;
        };
        leptos::task::spawn_local(async move {
            receipt.set(JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string()).unwrap_or_default());
        });
    };
    let report = |verdict: Result<Vec<String>, String>| match verdict {
        Ok(findings) => view! {
            <p class="notice">
                <strong>"The receipt is valid. "</strong>
                "Checked in your browser, with nothing sent."
            </p>
            <ul>{findings.into_iter().map(|finding| view! { <li>{finding}</li> }).collect_view()}</ul>
        }
        .into_any(),
        Err(reason) => view! {
            <p class="notice problem">
                <strong>"Not verified: "</strong>
                {reason}
            </p>
        }
        .into_any(),
    };
    view! {
        <div id="verified" role="status">
            {move || verdict.get().map(report)}
        </div>
        <p class="notice until-awake">"This needs JavaScript. Without it, use the command line."</p>
        <div class="stack">
            <label>"A receipt that you kept"<input type="file" name="receipt" on:change=read /></label>
            <label>
                "Or its text"
                <textarea
                    rows="8"
                    class="code"
                    spellcheck="false"
                    prop:value=receipt
                    on:input=move |event| receipt.set(event_target_value(&event))
                ></textarea>
            </label>
            <label>
                "The site's key"
                <input
                    name="key"
                    class="code"
                    value=site_key
                    on:input=move |event| key.set(event_target_value(&event))
                /> <small>"This is the key that the site gives today. If you kept one earlier, paste that."</small>
            </label>
        </div>
    }
}
