//! The studies that a visitor may see, and who else may.

use api::forecasts::Study;
use leptos::prelude::*;

use super::describe;
use crate::islands::{choice, options};
use crate::{Notice, Page};

fn access(private: bool, members: &[String]) -> AnyView {
    view! {
        <label>
            "Who reads it"
            <select name="private">
                {options([choice(true, "Its members"), choice(false, "Everyone")], &private.to_string())}
            </select>
        </label>
        <label class="wide">"Members, separated by commas"<input name="members" value=members.join(", ") /></label>
    }
    .into_any()
}

pub fn studies(studies: &[Study], is_member: bool, notice: Notice) -> Page {
    let study = |study: &Study| {
        let settings = study.members.as_ref().map(|members| {
            view! {
                <form class="filters" method="post">
                    <input type="hidden" name="name" value=study.name.clone() />
                    {access(study.private, members)}
                    <button>"Save"</button>
                </form>
            }
        });
        view! {
            <section>
                <h2>
                    <a href=api::url("/forecasts", &[("suite", &study.name)])>{study.name.clone()}</a>
                </h2>
                <p class="quiet">
                    {describe(study)}{format!(" Its owner is {}.", study.owner.as_deref().unwrap_or("the host"))}
                </p>
                {settings}
            </section>
        }
    };
    let new = is_member.then(|| {
        view! {
            <h2>"Begin a study"</h2>
            <p>"A scale is a typical change in its metric. Without one, sigma is the spread of its own outcomes."</p>
            <form id="begin" class="filters" method="post">
                <label>"Name"<input name="name" required /></label>
                {access(true, &[])}
                <label>"Scale (optional)"<input type="number" step="any" min="0" name="scale" /></label>
                <button class="primary">"Begin"</button>
            </form>
        }
    });
    let body = view! {
        <h1>"Studies"</h1>
        <p class="lede">"A study holds ideas. Its members add them, and any account that can read it may forecast."</p>
        {notice.view()}
        {studies
            .is_empty()
            .then(|| {
                view! {
                    <p class="empty">"There is none yet. "<a href="/forecasts/new">"Log an idea"</a>" to begin one."</p>
                }
            })}
        {studies.iter().map(study).collect_view()}
        {new}
    };
    Page::new("Studies", "/forecasts/studies", body)
}
