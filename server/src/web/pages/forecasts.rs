use api::forecasts::{IdeaQuery, NewForecast, NewIdea, NewOutcome, StudySettings, StudyView};
use app::Notice;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::{Form, Query};
use engine::Action;
use serde::Deserialize;
use tracks::forecasts::published::published;

use super::{Html, notice};
use crate::web::error::Refusal;
use crate::web::{Result, Visitor};

pub async fn board(visitor: Visitor, Query(mut view): Query<StudyView>) -> Result<Html> {
    let (Visitor { engine, viewer, .. }, mut own) = (&visitor, None);
    let names = engine.study_names(viewer).await?;
    if !names.is_empty() || view.suite.is_some() {
        let study = engine.study(viewer, view.suite.as_deref()).await?;
        view.suite = Some(study.name.clone());
        // A form that changes one choice still sends the others, which may no longer fit.
        let usual =
            engine.study_board(viewer, &StudyView { suite: view.suite.clone(), ..StudyView::default() }).await?;
        view.outcomes.take_if(|source| *source == usual.outcomes || !usual.choices.outcomes.contains(source));
        let whole = engine
            .study_board(
                viewer,
                &StudyView { suite: view.suite.clone(), outcomes: view.outcomes, ..StudyView::default() },
            )
            .await?;
        for (asked, known) in [
            (&mut view.task, &whole.choices.tasks),
            (&mut view.reasoning, &whole.choices.reasoning),
            (&mut view.context, &whole.choices.context),
        ] {
            asked.take_if(|name| !known.contains(name));
        }
        let ranked = engine.study_board(viewer, &StudyView { system: None, ..view.clone() }).await?;
        view.system.take_if(|name| ranked.rows.iter().all(|row| row.system != *name));
        own = Some((study, engine.study_board(viewer, &view).await?));
    }
    let is_grading = engine.status().await?.is_busy();
    Ok(visitor.page(|| {
        app::forecasts::board(
            own.as_ref().map(|(study, board)| (study, &**board)),
            &published(),
            &view,
            &names,
            is_grading,
        )
    }))
}

pub async fn ideas(visitor: Visitor, Query(query): Query<IdeaQuery>) -> Result<Html> {
    show_ideas(&visitor, query, Notice::None).await
}

async fn show_ideas(visitor: &Visitor, query: IdeaQuery, notice: Notice) -> Result<Html> {
    let Visitor { engine, viewer, .. } = visitor;
    let names = engine.study_names(viewer).await?;
    let list = if names.is_empty() && query.suite.is_none() { None } else { Some(engine.ideas(viewer, &query).await?) };
    Ok(visitor.page(|| app::forecasts::ideas(list.as_ref(), query, &names, viewer.user(), notice)))
}

#[derive(Deserialize)]
pub struct Quick {
    idea: i64,
    value: f64,
}

pub async fn forecast_in_list(
    visitor: Visitor,
    Query(query): Query<IdeaQuery>,
    Form(Quick { idea, value }): Form<Quick>,
) -> Result<Html> {
    let sealed = visitor.engine.forecast(&visitor.viewer, idea, NewForecast { value, ..NewForecast::default() }).await;
    show_ideas(
        &visitor,
        query,
        notice(sealed.map(|stamp| format!("Your forecast for idea {idea} is sealed as entry {}.", stamp.entry)))?,
    )
    .await
}

pub async fn idea(
    visitor: Visitor,
    Path(id): Path<i64>,
    Query(IdeaQuery { suite, .. }): Query<IdeaQuery>,
) -> Result<Html> {
    let page = visitor.engine.idea(&visitor.viewer, id, suite.as_deref()).await?;
    Ok(visitor.page(|| app::forecasts::idea(&page, visitor.viewer.user(), Notice::None)))
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Forecast,
    Close,
    Outcome,
}

#[derive(Deserialize)]
pub struct Change {
    action: Step,
    value: Option<f64>,
    text: Option<String>,
}

pub async fn change_idea(
    visitor: Visitor,
    Path(id): Path<i64>,
    Form(Change { action, value, text }): Form<Change>,
) -> Result<Response> {
    let Visitor { engine, viewer, .. } = &visitor;
    let done = match action {
        Step::Forecast => engine
            .forecast(
                viewer,
                id,
                NewForecast { value: value.unwrap_or(f64::NAN), reasoning: text, ..NewForecast::default() },
            )
            .await
            .map(drop),
        Step::Close => engine.close_idea(viewer, id).await.map(drop),
        Step::Outcome => engine.record_outcome(viewer, id, NewOutcome { value, note: text }).await.map(drop),
    };
    let Err(Refusal { status, message, .. }) = done.map_err(Refusal::from) else {
        return Ok(Redirect::to(&format!("/forecasts/ideas/{id}")).into_response());
    };
    let page = engine.idea(viewer, id, None).await?;
    Ok((status, visitor.page(|| app::forecasts::idea(&page, viewer.user(), Notice::Refused(message)))).into_response())
}

#[derive(Deserialize)]
pub struct Beginning {
    suite: Option<String>,
    parent: Option<i64>,
}

/// It starts from a parent's code, or else from the study's latest idea, so that only what differs is typed.
pub async fn idea_form(visitor: Visitor, Query(Beginning { suite, parent }): Query<Beginning>) -> Result<Html> {
    let Visitor { engine, viewer, .. } = &visitor;
    let (account, own) = (viewer.account()?, engine.own_studies(viewer).await?);
    // Never another's study unasked: anyone can name anyone as a member.
    let named = suite.filter(|name| own.contains(name));
    let study = named.clone().or(own.into_iter().find(|name| *name == account.name));
    let mut draft = NewIdea { study: named, ..NewIdea::default() };
    if let Some(id) = parent {
        let page = engine.idea(viewer, id, None).await?;
        draft = NewIdea { study: Some(page.study.name), parent, code: page.code, ..draft };
    } else if study.is_some() {
        let ideas = engine.ideas(viewer, &IdeaQuery { suite: study, ..IdeaQuery::default() }).await?.ideas;
        if let Some(last) = ideas.into_iter().map(|idea| idea.proposal).find(|own| own.trial.is_none()) {
            draft = NewIdea { metric: Some(last.metric), better: Some(last.better), task: last.task, ..draft };
        }
    }
    show_form(&visitor, &draft, Notice::None).await
}

async fn show_form(visitor: &Visitor, draft: &NewIdea, notice: Notice) -> Result<Html> {
    let (Visitor { engine, viewer, .. }, mut tasks) = (visitor, Vec::new());
    for suite in engine.suite_names().await? {
        tasks.extend(engine.suite(viewer, &suite).await?.tasks.iter().map(|task| format!("{suite}/{}", task.name)));
    }
    let parent = if let Some(id) = draft.parent { Some(engine.idea(viewer, id, None).await?.idea) } else { None };
    let studies = engine.own_studies(viewer).await?;
    Ok(visitor.page(|| app::forecasts::idea_form(draft, parent.as_ref(), &studies, &tasks, &visitor.origin, notice)))
}

pub async fn add_idea(visitor: Visitor, Form(mut idea): Form<NewIdea>) -> Result<Response> {
    // Browsers send every line ending as CRLF, which would hide code that has been graded before.
    for code in [&mut idea.code, &mut idea.parent_code].into_iter().flatten() {
        *code = code.replace("\r\n", "\n");
    }
    Ok(match visitor.engine.add_idea(&visitor.viewer, idea.clone()).await.map_err(Refusal::from) {
        Ok(page) => Redirect::to(&format!("/forecasts/ideas/{}", page.idea.id)).into_response(),
        Err(refusal) => {
            (refusal.status, show_form(&visitor, &idea, Notice::Refused(refusal.message)).await?).into_response()
        }
    })
}

pub async fn studies(visitor: Visitor) -> Result<Html> {
    show_studies(&visitor, Notice::None).await
}

async fn show_studies(visitor: &Visitor, notice: Notice) -> Result<Html> {
    let (studies, is_member) =
        (visitor.engine.studies(&visitor.viewer).await?, visitor.viewer.may(Action::Participate));
    Ok(visitor.page(|| app::forecasts::studies(&studies, is_member, notice)))
}

#[derive(Deserialize)]
pub struct Settings {
    name: String,
    private: bool,
    scale: Option<f64>,
    members: String,
}

pub async fn set_study(
    visitor: Visitor,
    Form(Settings { name, private, scale, members }): Form<Settings>,
) -> Result<(StatusCode, Html)> {
    let members = Some(members.split([',', ' ']).filter(|name| !name.is_empty()).map(String::from).collect());
    let saved = visitor
        .engine
        .set_study(&visitor.viewer, &StudySettings { name, private: Some(private), scale, members })
        .await;
    let status = if saved.is_ok() { StatusCode::OK } else { StatusCode::BAD_REQUEST };
    Ok((status, show_studies(&visitor, notice(saved.map(|study| app::forecasts::describe(&study)))?).await?))
}
