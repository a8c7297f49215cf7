//! Where a member logs an idea.

use api::forecasts::{Better, Idea, NewIdea};
use leptos::prelude::*;

use super::value;
use crate::islands::{choice, options};
use crate::{Notice, Page};

fn area(label: &'static str, name: &'static str, rows: u8, text: Option<&String>) -> AnyView {
    // Leptos leaves a textarea's children unescaped.
    let escaped = html_escape::encode_text(text.map_or("", |text| text)).into_owned();
    let is_code = name != "description";
    view! {
        <label>
            {label}
            <textarea
                name=name
                rows=rows
                class=is_code.then_some("code")
                spellcheck=is_code.then_some("false")
                required=!is_code
                autofocus=!is_code
                inner_html=escaped
            ></textarea>
        </label>
    }
    .into_any()
}

fn field(label: &'static str, name: &'static str, text: Option<String>, list: &[String]) -> AnyView {
    view! {
        <label>{label}<input name=name value=text list=format!("known-{name}") autocomplete="off" /></label>
        <datalist id=format!("known-{name}")>{options(list.iter().map(|own| choice(own, own)), "")}</datalist>
    }
    .into_any()
}

fn number(label: &'static str, name: &'static str, given: Option<f64>) -> AnyView {
    view! { <label>{label}<input type="number" step="any" name=name value=given /></label> }.into_any()
}

/// `tasks` are this site's, and `origin` is its address.
pub fn idea_form(
    draft: &NewIdea,
    parent: Option<&Idea>,
    studies: &[String],
    tasks: &[String],
    origin: &str,
    notice: Notice,
) -> Page {
    let directions = [choice("", "Choose"), choice(Better::Higher, "Higher"), choice(Better::Lower, "Lower")];
    let standing = match parent {
        Some(parent) => view! {
            <input type="hidden" name="parent" value=parent.id />
            <p>
                "It builds on "<a href=format!("/forecasts/ideas/{}", parent.id)>{parent.proposal.title()}</a>
                {format!(
                    ", whose {} is {}.",
                    parent.proposal.metric,
                    parent.value().map_or("not known yet".into(), value),
                )}
            </p>
        }
        .into_any(),
        None => view! {
            <div class="fields">
                {field("Metric", "metric", draft.metric.clone(), &[])}
                <label>
                    "Better is"
                    <select name="better">
                        {options(directions, &draft.better.map(|better| better.to_string()).unwrap_or_default())}
                    </select>
                </label> {number("Its value now", "current", draft.current)}
            </div>
        }
        .into_any(),
    };
    let command = format!(
        "export SEALBENCH_URL={origin}\nexport SEALBENCH_TOKEN=…\n\nsealbench forecast add \"Add dropout\" \\\n  --metric accuracy --better higher \\\n  --current 0.912 --predict 0.918\n\nsealbench forecast outcome ID 0.915"
    );
    let body = view! {
        <h1>"Log an idea"</h1>
        <p class="lede">"Write down how much you expect it to help, before you find out."</p>
        {notice.view()}
        <div class="columns">
            <form class="stack" method="post" action="/forecasts/new">
                {area("What will you try?", "description", 2, Some(&draft.description))}
                {standing}
                <div class="fields">
                    {number("Your forecast of its new value", "predict", draft.predict)}
                    {field("Why (optional)", "reasoning", draft.reasoning.clone(), &[])}
                    {field("Study, if not your private one", "study", draft.study.clone(), studies)}
                </div>
                <details open=draft.code.is_some() || draft.diff.is_some()>
                    <summary>"Task, code and diff"</summary>
                    <div class="stack">
                        <div class="fields">
                            {parent.is_none().then(|| field("Task", "task", draft.task.clone(), tasks))}
                            {field("Writer, if not you", "writer", draft.writer.clone(), &[])}
                            <label>
                                "Seeds"<input type="number" name="seeds" min="1" max="10" value=draft.seeds />
                            </label>
                        </div>
                        {area("Code for this site to grade, once the idea closes", "code", 14, draft.code.as_ref())}
                        {parent
                            .is_none()
                            .then(|| area("The code that it builds on", "parent_code", 4, draft.parent_code.as_ref()))}
                        {area("Or a diff", "diff", 4, draft.diff.as_ref())}
                    </div>
                </details>
                <div class="actions">
                    <button class="primary">"Log it"</button>
                </div>
            </form>
            <aside>
                <h2>"Work done elsewhere"</h2>
                <p>
                    "Record the outcome on the idea's page when you have it. A new study is private until you "
                    <a href="/forecasts/studies">"open it or name members"</a>"."
                </p>
                <h2>"Code for a task here"</h2>
                <p>
                    "The task gives the metric, and the grader the outcome. Code with no current value is a starting point: it is graded at once, and you can build ideas on it."
                </p>
                <h2>"From a terminal"</h2>
                <pre tabindex="0">{command}</pre>
            </aside>
        </div>
    };
    Page::new("Log an idea", "/forecasts/new", body)
}
