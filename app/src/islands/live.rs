//! Keeps a waiting page current: fetches it again and swaps in its `data-live` regions.

use std::collections::HashMap;

use gloo_net::http::Request;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Document, DomParser, Element, SupportedType};

#[island]
pub fn Live(milliseconds: u32) -> impl IntoView {
    Effect::new(move || leptos::task::spawn_local(follow(milliseconds)));
}

async fn follow(milliseconds: u32) {
    let mut shown = HashMap::new();
    loop {
        TimeoutFuture::new(milliseconds).await;
        // A hidden tab or a server that is restarting only delays the next look.
        let Some(page) = fetch_page().await else { continue };
        if regions(&page).iter().map(Element::id).ne(regions(&document()).iter().map(Element::id)) {
            // It has become another page, such as a board where there was no suite.
            window().location().reload().ok();
            return;
        }
        let mut behind = false;
        for fresh in regions(&page) {
            let (id, html) = (fresh.id(), fresh.inner_html());
            let Some(region) = document().get_element_by_id(&id).filter(|_| shown.get(&id) != Some(&html)) else {
                continue;
            };
            if region.query_selector("input:focus, select:focus, details[open]").ok().flatten().is_some() {
                behind = true;
            } else {
                region.set_inner_html(&html);
                shown.insert(id, html);
            }
        }
        if !behind && page.get_element_by_id("waiting").is_none() {
            return;
        }
    }
}

async fn fetch_page() -> Option<Document> {
    let address = window().location().href().ok().filter(|_| !document().hidden())?;
    let html = Request::get(&address).send().await.ok().filter(|reply| reply.ok())?.text().await.ok()?;
    let unmoved = window().location().href().ok()? == address;
    DomParser::new().ok().filter(|_| unmoved)?.parse_from_string(&html, SupportedType::TextHtml).ok()
}

fn regions(page: &Document) -> Vec<Element> {
    let Ok(found) = page.query_selector_all("[data-live]") else { return Vec::new() };
    (0..found.length()).filter_map(|index| found.item(index)?.dyn_into().ok()).collect()
}
