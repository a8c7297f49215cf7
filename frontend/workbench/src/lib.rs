//! The annotators' workbench, as a WASM module that only their page loads.

#![cfg(target_arch = "wasm32")]

mod desk;
mod form;
mod keys;
mod marking;
mod sheet;
mod sync;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use desk::{Desk, Saved};

/// The element's `data-` attributes name the API's path, the user and the language.
#[wasm_bindgen]
pub fn mount(root: web_sys::HtmlElement) {
    console_error_panic_hook::set_once();
    _ = any_spawner::Executor::init_wasm_bindgen();
    let owner = Owner::new();
    owner.set();
    let data = |name| root.get_attribute(name).unwrap_or_default();
    let desk = Desk::open(data("data-path"), &data("data-user"), data("data-language").parse().unwrap_or_default());
    leptos::task::spawn_local(sync::follow(desk));
    root.set_inner_html("");
    let mut mounted = workbench(desk).build();
    mounted.mount(&root, None);
    // They last as long as the page.
    std::mem::forget((owner, mounted));
}

fn refusal(desk: Desk, ticket: String, Saved { title, refusal, work, .. }: Saved) -> Option<AnyView> {
    let own = Vec::from_iter(work.rating.correction.into_iter().flatten().chain([work.rating.comment])).join("\n\n");
    let text = format!("The site refused your work on “{title}”: {}.", refusal?);
    let view = view! {
        <div class="notice problem" role="alert">
            <p>{text}</p>
            {(!own.trim().is_empty()).then(|| view! { <pre dir="auto">{own}</pre> })}
            <button on:click=move |_| desk.dismiss(&ticket)>"Dismiss"</button>
        </div>
    };
    Some(view.into_any())
}

fn workbench(desk: Desk) -> AnyView {
    let current = Memo::new(move |_| desk.current());
    let refusals = Memo::new(move |_| {
        desk.saved.with(|all| {
            Vec::from_iter(
                all.iter().filter(|(_, own)| own.refusal.is_some()).map(|(ticket, own)| (ticket.clone(), own.clone())),
            )
        })
    });
    let rest = move || match desk.counts() {
        None => "Fetching your texts…",
        Some((_, 0)) => "Nothing waits for you. Thank you. Texts that are corrected will come back here.",
        Some(_) => "More texts will come once the site answers.",
    };
    view! {
        <p class="desk-status">
            <span id="tally">
                {move || desk.counts().map(|(done, waiting)| format!("{done} done, {waiting} to go"))}
            </span>
            <span id="saving" role="status" class:flag=move || desk.problem.with(Option::is_some)>
                {move || desk.status()}
            </span>
        </p>
        {move || refusals.get().into_iter().map(|(ticket, own)| refusal(desk, ticket, own)).collect_view()}
        {move || match current.get() {
            Some(assignment) => sheet::sheet(desk, assignment),
            None => {
                view! {
                    <p class="empty">{rest}</p>
                    <button hidden=move || desk.at.get() == 0 on:click=move |_| desk.back()>
                        "Back to the last one"
                    </button>
                }
                    .into_any()
            }
        }}
    }
    .into_any()
}
