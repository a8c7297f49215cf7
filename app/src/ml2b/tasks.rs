//! A suite's tasks and its baselines.

use api::Labels;
use api::ml2b::{Baseline, BoardQuery, Suite, TaskSummary};
use leptos::prelude::*;

use super::task_url;
use crate::format::count;
use crate::parts::{action, suite_tabs, table};
use crate::{Notice, Page};

pub(super) fn labels_meaning(labels: Labels) -> &'static str {
    match labels {
        Labels::Public => "Anyone could rebuild the answers from a download.",
        Labels::Sealed => "Only this site has the answers.",
    }
}

pub(super) fn metric(task: &TaskSummary) -> String {
    format!("{} {}", task.metric_title, if task.higher_is_better { "↑" } else { "↓" })
}

/// What the host's last change of baselines came to, and any scores that it sent and are to be corrected.
pub struct BaselineForm {
    pub notice: Notice,
    pub name: String,
    pub csv: String,
}

fn baselines(suite: &Suite, baselines: &[Baseline], form: Option<BaselineForm>) -> AnyView {
    let is_host = form.is_some();
    let row = |baseline: &Baseline| {
        let view = BoardQuery {
            suite: Some(suite.name.clone()),
            baseline: Some(baseline.name.clone()),
            ..BoardQuery::default()
        };
        let standing = match baseline.is_default {
            true => view! { <span class="tag scored">"default"</span> }.into_any(),
            false => is_host.then(|| action("choose", &baseline.name, "Make it the default")).into_any(),
        };
        view! {
            <tr>
                <th scope="row">
                    <a href=api::url("/ml2b", &view) dir="auto">
                        {baseline.name.clone()}
                    </a>
                </th>
                <td>{baseline.origin.to_string()}</td>
                <td class="number">{format!("{} of {}", baseline.tasks, suite.tasks.len())}</td>
                <td>{standing}</td>
            </tr>
        }
    };
    let tools = form.map(|BaselineForm { notice, name, csv }| {
        view! {
            {notice.view()}
            <div class="points">
                <section>
                    <h3>"Your own solutions"</h3>
                    <form class="stack" method="post" action="#baselines">
                        <label>"A system that you have submitted"<input name="value" required /></label>
                        <div>
                            <button name="action" value="system">
                                "Add the system"
                            </button>
                        </div>
                    </form>
                </section>
                <section>
                    <h3>"Imported scores"</h3>
                    <form class="stack" method="post" action="#baselines">
                        <label>"A name for them"<input name="name" required value=name /></label>
                        <label>
                            "Rows of task and score"
                            <textarea
                                name="csv"
                                rows="3"
                                required
                                placeholder="task,score"
                                inner_html=html_escape::encode_text(&csv).into_owned()
                            ></textarea>
                        </label>
                        <div>
                            <button name="action" value="scores">
                                "Add the scores"
                            </button>
                        </div>
                    </form>
                </section>
                <section>
                    <h3>"AutoGluon"</h3>
                    <p>
                        "Runs on every table task for up to ten minutes, in a runtime of its own that is installed on first use."
                    </p>
                    {action("autogluon", "", "Queue AutoGluon")}
                </section>
            </div>
        }
    });
    view! {
        <h2 id="baselines">"Baselines"</h2>
        <p>
            "The board measures each run's error against one of these, and leaves out the tasks on which it has no score."
        </p>
        {table("Baselines", &["Baseline", "Origin", "#Tasks with a score", "On the board"], baselines.iter().map(row))}
        {tools}
    }
    .into_any()
}

/// `form` is for the host.
pub fn tasks(suite: &Suite, suites: &[String], listed: &[Baseline], form: Option<BaselineForm>) -> Page {
    let row = |task: &TaskSummary| {
        view! {
            <tr>
                <th scope="row">
                    <a href=task_url(&suite.name, &task.name, None) dir="auto">
                        {task.title.clone()}
                    </a>
                    <small>{task.name.clone()}</small>
                </th>
                <td dir="auto">{task.domain.clone()}</td>
                <td>{metric(task)}</td>
                <td>
                    <span class=format!("tag {}", task.labels) title=labels_meaning(task.labels)>
                        {task.labels.to_string()}
                    </span>
                    " "
                    {task.private.then(|| view! { <span class="tag">"private"</span> })}
                </td>
                <td class="number">{task.train_rows}</td>
                <td class="number">{task.validation_rows}</td>
                <td class="number">{task.languages.len()}</td>
            </tr>
        }
    };
    let sealed = suite.tasks.iter().filter(|task| task.labels == Labels::Sealed).count();
    let lede = format!(
        "The {} suite has {} in {}, {sealed} with sealed labels that only this site holds. Each has a template that runs as it is.",
        suite.name,
        count(suite.tasks.len(), "task"),
        count(suite.languages.len(), "language")
    );
    let headings = ["Task", "Domain", "Metric", "Labels", "#Training rows", "#Validation rows", "#Languages"];
    let body = view! {
        <h1>"Tasks"</h1>
        <p class="lede">{lede}</p>
        {suite_tabs("/ml2b/tasks", suites, &suite.name)}
        {table("Tasks", &headings, suite.tasks.iter().map(row))}
        {baselines(suite, listed, form)}
    };
    Page::new("Tasks", "/ml2b/tasks", body)
}
