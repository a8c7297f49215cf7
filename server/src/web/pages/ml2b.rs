use api::ml2b::{Access, BaselineSource, BoardQuery, Marking, NewBaseline, Suite};
use api::{Destination, Language};
use app::Notice;
use app::islands::TableState;
use axum::Form;
use axum::extract::{Multipart, Path};
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::Query;
use engine::Action;
use serde::Deserialize;

use super::{Html, notice};
use crate::web::error::Refusal;
use crate::web::{Result, Visitor, upload};

#[derive(Deserialize)]
pub struct Choice {
    suite: Option<String>,
    task: Option<String>,
    language: Option<Language>,
}

/// The suite asked for or else the first, with the names of all.
async fn choose_suite(visitor: &Visitor, wanted: Option<&String>) -> Result<Option<(Suite, Vec<String>)>> {
    let names = visitor.engine.suite_names().await?;
    let Some(name) = wanted.filter(|_| !names.is_empty()).or(names.first()) else { return Ok(None) };
    Ok(Some((visitor.engine.suite(&visitor.viewer, name).await?, names)))
}

async fn no_suite(visitor: &Visitor, title: &'static str, section: &'static str) -> Result<Html> {
    let status = visitor.engine.status().await?;
    Ok(visitor.page(|| app::ml2b::no_suite(title, section, &status)))
}

pub async fn home(visitor: Visitor) -> Result<Html> {
    let engine = &visitor.engine;
    let (status, has_host) = (engine.status().await?, engine.has_host().await?);
    let board = match engine.suite_names().await?.into_iter().next() {
        None => None,
        suite => Some(engine.board(&visitor.viewer, &BoardQuery { suite, ..BoardQuery::default() }).await?),
    };
    let (mtm, forecasts) = (tracks::mtm::published::published(), tracks::forecasts::published::published());
    Ok(visitor.page(|| app::pages::home(board.as_deref(), &mtm, &forecasts, &status, has_host)))
}

pub async fn board(
    visitor: Visitor,
    Query(mut view): Query<BoardQuery>,
    Query(state): Query<TableState>,
) -> Result<Html> {
    let engine = &visitor.engine;
    let (status, suites) = (engine.status().await?, engine.suite_names().await?);
    let Some(first) = suites.first() else { return no_suite(&visitor, "ML2B leaderboard", "/ml2b").await };
    view.suite.get_or_insert_with(|| first.clone());
    forget_foreign_choices(&visitor, &mut view).await?;
    let board = engine.board(&visitor.viewer, &view).await?;
    Ok(visitor.page(|| app::ml2b::board(&board, view, state, suites, &status)))
}

/// A form that changes the suite still sends the last one's baseline. The page says which it uses.
async fn forget_foreign_choices(Visitor { engine, viewer, .. }: &Visitor, view: &mut BoardQuery) -> Result<()> {
    if let (Some(suite), Some(chosen)) = (&view.suite, &view.baseline)
        && engine.baselines(viewer, suite).await?.iter().all(|baseline| !baseline.name.eq_ignore_ascii_case(chosen))
    {
        view.baseline = None;
    }
    Ok(())
}

pub async fn analysis(visitor: Visitor, Query(mut view): Query<BoardQuery>) -> Result<Html> {
    let (Visitor { engine, viewer, .. }, suites) = (&visitor, visitor.engine.suite_names().await?);
    let Some(first) = suites.first() else { return no_suite(&visitor, "ML2B analysis", "/ml2b/analysis").await };
    view.suite.get_or_insert_with(|| first.clone());
    forget_foreign_choices(&visitor, &mut view).await?;
    let board = engine.board(viewer, &BoardQuery { system: None, versus: None, ..view.clone() }).await?;
    for chosen in [&mut view.system, &mut view.versus] {
        chosen.take_if(|name| board.rows.iter().all(|row| row.system != *name));
    }
    let analysis = engine.analysis(viewer, &view).await?;
    Ok(visitor.page(|| app::ml2b::analysis(&analysis, &board, &view, &suites)))
}

pub async fn tasks(visitor: Visitor, Query(choice): Query<Choice>) -> Result<Html> {
    show_tasks(&visitor, choice.suite, Notice::None, Default::default()).await
}

async fn show_tasks(
    visitor: &Visitor,
    suite: Option<String>,
    notice: Notice,
    [name, csv]: [String; 2],
) -> Result<Html> {
    let Some((suite, suites)) = choose_suite(visitor, suite.as_ref()).await? else {
        return no_suite(visitor, "Tasks", "/ml2b/tasks").await;
    };
    let baselines = visitor.engine.baselines(&visitor.viewer, &suite.name).await?;
    let form = visitor.viewer.may(Action::Administer).then_some(app::ml2b::BaselineForm { notice, name, csv });
    Ok(visitor.page(|| app::ml2b::tasks(&suite, &suites, &baselines, form)))
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum BaselineChange {
    Choose { value: String },
    System { value: String },
    Scores { name: String, csv: String },
    Autogluon,
}

pub async fn change_baselines(
    visitor: Visitor,
    Query(choice): Query<Choice>,
    Form(change): Form<BaselineChange>,
) -> Result<Html> {
    let make_default = matches!(change, BaselineChange::Choose { .. });
    let mut sent = Default::default();
    let source = match change {
        BaselineChange::Choose { value } | BaselineChange::System { value } => BaselineSource::Named(value),
        BaselineChange::Scores { name, csv } => {
            sent = [name.clone(), csv.clone()];
            BaselineSource::Scores { name, csv }
        }
        BaselineChange::Autogluon => BaselineSource::Autogluon,
    };
    let suite = choice.suite.or(visitor.engine.suite_names().await?.into_iter().next());
    let added = visitor
        .engine
        .add_baseline(&visitor.viewer, suite.as_deref().unwrap_or_default(), NewBaseline { source, make_default })
        .await;
    let refused = if added.is_err() { sent } else { Default::default() };
    show_tasks(&visitor, suite, notice(added.map(|_| "The baselines are saved.".into()))?, refused).await
}

pub async fn task(
    visitor: Visitor,
    Path((suite, name)): Path<(String, String)>,
    Query(choice): Query<Choice>,
) -> Result<Html> {
    show_task(&visitor, &suite, &name, choice.language, Notice::None).await
}

async fn show_task(
    visitor: &Visitor,
    suite: &str,
    name: &str,
    language: Option<Language>,
    notice: Notice,
) -> Result<Html> {
    let task = visitor.engine.task(&visitor.viewer, suite, name, language).await?;
    let standings = visitor.engine.standings(&visitor.viewer, suite, name, task.statement.language).await?;
    Ok(visitor.page(|| app::ml2b::task(&task, &standings, notice)))
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum TaskChange {
    Access { private: Option<String>, members: String },
    Mark { value: String },
    Regrade,
}

pub async fn change_task(
    visitor: Visitor,
    Path((suite, name)): Path<(String, String)>,
    Form(change): Form<TaskChange>,
) -> Result<Html> {
    let Visitor { engine, viewer, .. } = &visitor;
    let done = match change {
        TaskChange::Access { private, members } => {
            let members = members.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_owned).collect();
            engine
                .set_access(viewer, &suite, &name, &Access { private: private.is_some(), members })
                .await
                .map(|()| "Access is saved.".into())
        }
        TaskChange::Mark { value } => {
            let marking = Marking { published_solutions: value.parse().ok() };
            engine.mark_task(viewer, &suite, &name, &marking).await.map(|()| "The mark is saved.".into())
        }
        TaskChange::Regrade => engine
            .regrade(viewer, &suite, &name)
            .await
            .map(|regraded| format!("{} run(s) from earlier versions are queued again.", regraded.runs)),
    };
    show_task(&visitor, &suite, &name, None, notice(done)?).await
}

pub async fn upload_form(visitor: Visitor, Query(Choice { suite, task, language }): Query<Choice>) -> Result<Html> {
    let language = language.map(|language| language.code().into());
    show_upload(&visitor, Destination { suite: suite.unwrap_or_default(), system: String::new(), task, language }, None)
        .await
}

/// For browsers without WASM; the island posts to the JSON API.
pub async fn upload(visitor: Visitor, form: Multipart) -> Result<Response> {
    let (to, files) = upload::solutions(&visitor, form).await?;
    Ok(match visitor.engine.submit(&visitor.viewer, &to, files).await.map_err(Refusal::from) {
        Ok(submission) => Redirect::to(&submission.page()).into_response(),
        Err(refusal) => (refusal.status, show_upload(&visitor, to, Some(refusal.message)).await?).into_response(),
    })
}

async fn show_upload(visitor: &Visitor, to: Destination, error: Option<String>) -> Result<Html> {
    visitor.viewer.require(Action::Participate)?;
    let systems = visitor.engine.own_systems(&visitor.viewer).await?;
    match choose_suite(visitor, Some(&to.suite).filter(|name| !name.is_empty())).await? {
        Some((suite, suites)) => {
            let contracts = visitor.engine.contracts(&visitor.viewer, &suite.name).await?;
            Ok(visitor.page(|| app::ml2b::upload(suite, &suites, systems, &contracts, to, error)))
        }
        None => no_suite(visitor, "Upload a solution", "/upload").await,
    }
}
