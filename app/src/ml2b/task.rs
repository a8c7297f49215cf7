//! One task, with its statement, its template and its results.

use api::ml2b::{Access, Standing, Task};
use api::{Destination, Language, RunQuery};
use leptos::prelude::*;

use super::task_url;
use super::tasks::{labels_meaning, metric};
use crate::format::{MISSING, count, score};
use crate::islands::{choice, options};
use crate::parts::{action, fact, table};
use crate::{Notice, Page, markdown};

fn statement(task: &Task) -> AnyView {
    let (text, shown) = (&task.statement, task.statement.language);
    let tab = |&language: &Language| {
        let href = task_url(&task.suite, &task.summary.name, Some(language));
        view! {
            <a href=href lang=language.code() title=language.name() aria-current=(language == shown).then_some("page")>
                {language.native_name()}
            </a>
        }
    };
    let standing = match text.validated {
        _ if shown == Language::En => "the source of its translations",
        true => "validated",
        false => "not yet validated",
    };
    let html = markdown::render(&text.description) + &markdown::render(&text.data_card);
    view! {
        <nav class="tabs" aria-label="Language of the statement">
            {task.summary.languages.iter().map(tab).collect_view()}
        </nav>
        <article class="statement" lang=shown.code() dir=shown.direction()>
            <p class="domain">{text.domain.clone()}</p>
            <h1>{text.title.clone()}</h1>
            <div inner_html=html></div>
        </article>
        <p class="quiet">
            {format!("{}; {standing}. Revision {}.", text.origin.describe(text.maker.as_deref()), text.revision)}
        </p>
    }
    .into_any()
}

fn facts(task: &Task, file: impl Fn(&str) -> String) -> AnyView {
    let (summary, limits) = (&task.summary, task.conditions.limits);
    let columns = task.columns.iter().map(|column| format!("{} ({})", column.name, column.dtype)).collect::<Vec<_>>();
    let limits = format!(
        "{} s, {} MiB of memory, {} MiB of disk, {} processes, {} MiB of log",
        limits.seconds, limits.memory_mib, limits.disk_mib, limits.processes, limits.log_mib
    );
    let packages = if task.packages.is_empty() {
        "Listed once a worker has installed it.".into()
    } else {
        task.packages.join(", ")
    };
    let download = |name: &String| {
        view! {
            <a href=file(name)>{name.clone()}</a>
            " "
        }
    };
    let downloads = match task.train_files.is_empty() {
        true => "None: with folds, every label is a held-out one.".into_any(),
        false => task.train_files.iter().chain(&task.feature_files).map(download).collect_view().into_any(),
    };
    let folds = if summary.folds > 1 { format!(", in the first of {} folds", summary.folds) } else { String::new() };
    let noun = if task.contract.train_keys.is_empty() { "column" } else { "key" };
    view! {
        <dl class="facts">
            {fact("Task", format!("{}/{}, version {}", task.suite, summary.name, summary.version))}
            {summary.private.then(|| fact("Access", "Private: for its named members and the host"))}
            {fact("Metric", format!("{} on {}", metric(summary), task.targets.join(", ")))}
            {fact(
                "Labels",
                view! {
                    <span class=format!("tag {}", summary.labels)>{summary.labels.to_string()}</span>
                    " "
                    {labels_meaning(summary.labels)}
                },
            )}
            {fact(
                "Data",
                view! {
                    {format!("{} training and {} validation rows{folds}", summary.train_rows, summary.validation_rows)}
                    <details>
                        <summary>{count(columns.len(), noun)}</summary>
                        {columns.join(", ")}
                    </details>
                },
            )} {fact("Downloads, for members", downloads)}
            {summary.published_solutions.map(|has| fact("Published solutions", if has { "Yes" } else { "None" }))}
            {fact("Limits", limits)} {task.conditions.gpu.then(|| fact("GPU", "One NVIDIA card a run"))}
            {fact(
                "Network",
                if task.conditions.network.is_empty() { "None".into() } else { task.conditions.network.join(", ") },
            )}
            {fact(
                "Runtime",
                view! {
                    <details>
                        <summary>{format!("{}: its packages", task.conditions.runtime)}</summary>
                        {packages}
                    </details>
                },
            )} {fact("Source", task.credit.clone())}
        </dl>
    }
    .into_any()
}

fn results(task: &Task, standings: &[Standing]) -> AnyView {
    let row = |standing: &Standing| {
        let (suite, name, system) =
            (Some(task.suite.clone()), Some(task.summary.name.clone()), Some(standing.system.clone()));
        let runs =
            RunQuery { suite, system, task: name, language: Some(task.statement.language), ..RunQuery::default() };
        view! {
            <tr>
                <td class="number rank">{standing.rank.map_or(MISSING.into(), |rank| rank.to_string())}</td>
                <th scope="row">
                    <a href=api::url("/runs", &runs) dir="auto">
                        {standing.system.clone()}
                    </a>
                </th>
                <td class="number">{standing.score.map_or("failed".into(), score)}</td>
                <td class="number">{standing.aup.map_or(MISSING.into(), |aup| format!("{aup:.3}"))}</td>
                <td class="number">{format!("{} of {}", standing.scored, standing.repeats)}</td>
                <td class="number">{standing.attempts}</td>
            </tr>
        }
    };
    if standings.is_empty() {
        return view! { <p class="empty">"No results in this language yet. Upload the template to get the first."</p> }
            .into_any();
    }
    table(
        "Results",
        &["#Rank", "System", &format!("#{}", metric(&task.summary)), "#AUP", "#Runs scored", "#Attempts"],
        standings.iter().map(row),
    )
}

fn host_tools(task: &Task, access: &Access) -> AnyView {
    let marks = [choice("", "Not known"), choice(true, "Yes"), choice(false, "None")];
    let mark = task.summary.published_solutions.map(|has| has.to_string()).unwrap_or_default();
    let regrade = (task.summary.version > 1).then(|| {
        view! {
            <p>"Runs on earlier versions do not count. Regrading submits each system's latest files to this one."</p>
            {action("regrade", "", "Regrade earlier runs")}
        }
    });
    view! {
        <h2>"For the host"</h2>
        <form class="filters" method="post">
            <label class="check">
                <input type="checkbox" name="private" checked=access.private />
                "Private"
            </label>
            <label class="wide">"Members who may see it"<input name="members" value=access.members.join(", ") /></label>
            <button name="action" value="access">
                "Save access"
            </button>
        </form>
        <form class="filters" method="post">
            <label>"Published solutions"<select name="value">{options(marks, &mark)}</select></label>
            <button name="action" value="mark">
                "Save the mark"
            </button>
        </form>
        {regrade}
    }
    .into_any()
}

pub fn task(task: &Task, standings: &[Standing], notice: Notice) -> Page {
    let (name, language) = (&task.summary.name, task.statement.language);
    let file = |file: &str| format!("/api/v1/ml2b/suites/{}/tasks/{name}/{file}", task.suite);
    let to = Destination {
        suite: task.suite.clone(),
        system: String::new(),
        task: Some(name.clone()),
        language: Some(language.code().into()),
    };
    let also = match &task.id_column {
        Some(id) => {
            let targets = task.targets.join(", ");
            format!("This task also takes a CSV of predictions for features.csv, with the columns {id} and {targets}.")
        }
        None if task.summary.folds > 1 => "Each fold runs in a fresh sandbox, and the score is their mean. \
            Only the host sees your code's output and error messages."
            .into(),
        None if task.feature_files.is_empty() => "The validation features are secret too: once they reach your code, \
            only the host sees its output and error messages."
            .into(),
        None => String::new(),
    };
    let extended = (!task.contract.train_keys.is_empty()).then(|| {
        format!(
            "Each side is a dict; or take its values as arguments, as in train({}). ",
            task.contract.train_keys.join(", ")
        )
    });
    let warning = |text: &String| view! { <p class="notice problem">{format!("The import found that {text}.")}</p> };
    let body = view! {
        {notice.view()}
        <div class="columns">
            <div>{statement(task)}{task.warnings.iter().map(warning).collect_view()}</div>
            <aside>{facts(task, file)}</aside>
        </div>
        <div class="heading">
            <h2>"Start from this template"</h2>
            <div class="actions">
                <a class="button" href=file("template.py")>
                    "Download the template"
                </a>
                <a class="button primary" href=api::url("/upload", &to)>
                    "Upload a solution"
                </a>
            </div>
        </div>
        <p>
            "Define "<code>"train"</code>", "<code>"prepare_val"</code>" and "<code>"predict"</code>" as here, or just "
            <code>"train_and_predict(data, X_val)"</code>{format!(". Return {}. ", task.answer)}{extended}{also}
        </p>
        <pre tabindex="0">{task.template.clone()}</pre>
        <h2 id="results">{format!("Results in {}", language.name())}</h2>
        {results(task, standings)}
        {task.access.as_ref().map(|access| host_tools(task, access))}
    };
    Page::new(&task.statement.title, "/ml2b/tasks", body)
}
