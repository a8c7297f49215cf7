//! Sends a page's marked forms and links without a reload, and presses its controls by key.

use gloo_net::http::Request;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomParser, Element, Event, FormData, HtmlElement, HtmlFormElement, SupportedType, UrlSearchParams};

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn request_of(form: &HtmlFormElement) -> Option<Request> {
    let fields = UrlSearchParams::new_with_str_sequence_sequence(&FormData::new_with_form(form).ok()?.into()).ok()?;
    if form.method() == "post" {
        return Request::post(&form.action()).body(fields).ok();
    }
    let query = String::from(fields.to_string());
    let filled = Vec::from_iter(query.split('&').filter(|field| !field.ends_with('=')));
    Request::get(&format!("{}?{}", form.action(), filled.join("&"))).build().ok()
}

#[island]
pub fn InPlace() -> impl IntoView {
    let (failed, latest, busy) = (RwSignal::new(false), StoredValue::new(0), StoredValue::new(false));
    let send = move |request: Option<Request>| {
        latest.update_value(|count| *count += 1);
        busy.set_value(true);
        let own = latest.get_value();
        leptos::task::spawn_local(async move {
            let page = fetch(request).await;
            if own == latest.get_value() {
                failed.set(page.and_then(|(address, html)| show(address.as_deref(), &html)).is_none());
                busy.set_value(false);
            }
        });
    };
    Effect::new(move || {
        let submit = move |event: &Event, selector| {
            if let Some(form) = closest(event, selector) {
                event.prevent_default();
                send(request_of(form.unchecked_ref()));
            }
        };
        window_event_listener(ev::submit, move |event| submit(&event, "form[data-swap]"));
        window_event_listener(ev::change, move |event| submit(&event, "form.filters[data-swap]"));
        window_event_listener(ev::click, move |event| {
            let is_plain = !(event.ctrl_key() || event.meta_key() || event.shift_key());
            if let Some(address) =
                closest(&event, "a[data-swap]").and_then(|link| link.get_attribute("href")).filter(|_| is_plain)
            {
                event.prevent_default();
                send(Request::get(&address).build().ok());
            }
        });
        window_event_listener(ev::keydown, move |event| {
            let own = if event.key() == "Enter" {
                "a, button, summary, select, input:not([data-key])"
            } else {
                "select, input:not([type=checkbox])"
            };
            let is_taken = event.ctrl_key() || event.meta_key() || event.alt_key() || closest(&event, own).is_some();
            let control = document().query_selector(&format!("[data-key={:?}]", event.key())).ok().flatten();
            if let Some(control) = control.filter(|_| !is_taken) {
                event.prevent_default();
                // A key that is held down, or pressed early, would answer for a row that nobody has seen.
                if !event.repeat() && !busy.get_value() {
                    control.unchecked_into::<HtmlElement>().click();
                }
            }
        });
    });
    view! {
        <p class="notice problem" role="alert" hidden=move || !failed.get()>
            "The server did not answer, so nothing has changed. Try again."
        </p>
    }
}

/// The page, with its address unless it is a refusal.
async fn fetch(request: Option<Request>) -> Option<(Option<String>, String)> {
    let reply = request?.send().await.ok().filter(|reply| reply.status() < 500)?;
    Some((reply.ok().then(|| reply.url()), reply.text().await.ok()?))
}

fn show(address: Option<&str>, html: &str) -> Option<()> {
    let page = DomParser::new().ok()?.parse_from_string(html, SupportedType::TextHtml).ok()?;
    let focused = document().active_element().map(|element| element.id()).unwrap_or_default();
    document().get_element_by_id("main")?.set_inner_html(&page.get_element_by_id("main")?.inner_html());
    document().get_element_by_id(&focused).map(|element| element.unchecked_into::<HtmlElement>().focus());
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", address).ok()
}
