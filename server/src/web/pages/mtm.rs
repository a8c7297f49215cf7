use api::Provenance;
use api::mtm::{Annotator, AuditLabel, OUR_SCORER, ResponseQuery, View};
use app::Notice;
use app::mtm::Order;
use axum::extract::{Multipart, Path};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::{Form, Query};
use engine::{Action, Error};
use serde::Deserialize;
use tracks::mtm::published::published;

use super::{Html, notice};
use crate::web::error::Refusal;
use crate::web::{Result, Visitor, upload};

#[derive(Deserialize)]
pub struct Choice {
    suite: Option<String>,
}

/// The suite asked for or else the first, if the site has any, and the names of all.
async fn choose(visitor: &Visitor, wanted: Option<String>) -> Result<(Option<String>, Vec<String>)> {
    let names = visitor.engine.mtm_suite_names().await?;
    Ok((names.first().map(|first| wanted.unwrap_or(first.clone())), names))
}

pub async fn board(visitor: Visitor, Query(view): Query<View>, Query(order): Query<Order>) -> Result<Html> {
    let (suite, suites) = choose(&visitor, view.suite.clone()).await?;
    let (engine, mut view, mut own) = (&visitor.engine, View { suite, ..view }, None);
    if view.suite.is_some() {
        // A form that changes the suite still sends the last one's scorer.
        let usual = engine.mtm_board(&View { scorer: None, ..view.clone() }).await?;
        view.scorer.take_if(|name| name != OUR_SCORER && !usual.scorers.contains(name));
        let board = engine.mtm_board(&view).await?;
        let with_members = visitor.viewer.may(Action::SeeVerdicts(board.bank.labels));
        let mut analysed =
            board.rows.iter().filter(|entry| with_members || entry.provenance != Some(Provenance::SelfReported));
        view.system.take_if(|name| analysed.all(|entry| entry.system != *name));
        own = Some((board, engine.mtm_breakdown(&visitor.viewer, &view).await?));
    }
    let own = own.as_ref().map(|(board, breakdown)| (&**board, &**breakdown));
    Ok(visitor.page(|| app::mtm::board(own, &published(), &view, &order, &suites)))
}

pub async fn responses(visitor: Visitor, Query(query): Query<ResponseQuery>) -> Result<Html> {
    let (suite @ Some(_), suites) = choose(&visitor, query.suite.clone()).await? else {
        return Ok(visitor.page(|| app::mtm::no_suite("/mtm/responses")));
    };
    let board = visitor
        .engine
        .mtm_board(&View { suite: suite.clone(), scorer: query.scorer.clone(), ..View::default() })
        .await?;
    let query = ResponseQuery { suite, ..query };
    let page = visitor.engine.mtm_responses(&visitor.viewer, &query).await?;
    Ok(visitor.page(|| app::mtm::responses(&page, &query, &board, &suites)))
}

pub async fn submission(visitor: Visitor, Path(id): Path<i64>) -> Result<Html> {
    let file = visitor.engine.mtm_submission(&visitor.viewer, id, false).await?;
    Ok(visitor.page(|| app::mtm::submission(&file)))
}

pub async fn upload_form(visitor: Visitor, Query(choice): Query<Choice>) -> Result<Html> {
    show_upload(&visitor, choice.suite, Notice::None).await
}

async fn show_upload(visitor: &Visitor, suite: Option<String>, notice: Notice) -> Result<Html> {
    let Visitor { engine, viewer, .. } = visitor;
    let (systems, (suite, suites), mut bank) = (engine.own_systems(viewer).await?, choose(visitor, suite).await?, None);
    if let Some(suite) = suite {
        let ids = engine.mtm_prompts(viewer, &suite).await?.into_iter().map(|prompt| prompt.item_id + "\n");
        bank = Some((engine.mtm_bank(Some(&suite)).await?, ids.collect()));
    }
    Ok(visitor.page(|| app::mtm::upload(bank, &suites, &systems, viewer.may(Action::Administer), notice)))
}

pub async fn upload(visitor: Visitor, form: Multipart) -> Result<Response> {
    let (suite, system, file) = upload::responses(&visitor, form).await?;
    Ok(match visitor.engine.mtm_submit(&visitor.viewer, &suite, &system, file).await.map_err(Refusal::from) {
        Ok(id) => Redirect::to(&format!("/mtm/submissions/{id}")).into_response(),
        Err(refusal) => (refusal.status, show_upload(&visitor, Some(suite), Notice::Refused(refusal.message)).await?)
            .into_response(),
    })
}

pub async fn import(visitor: Visitor, form: Multipart) -> Result<(StatusCode, Html)> {
    let (options, files) = upload::bank(&visitor, form).await?;
    let imported = visitor.engine.import_mtm(&visitor.viewer, &options, files, &engine::silent()).await;
    let (status, suite) =
        if imported.is_ok() { (StatusCode::OK, Some(options.suite)) } else { (StatusCode::BAD_REQUEST, None) };
    Ok((status, show_upload(&visitor, suite, notice(imported.map(|imported| imported.describe()))?).await?))
}

pub async fn rescore(visitor: Visitor, Query(Choice { suite }): Query<Choice>) -> Result<Redirect> {
    let rescored = visitor.engine.mtm_rescore(&visitor.viewer, suite.as_deref().unwrap_or_default()).await?;
    Ok(Redirect::to(&api::url("/mtm", &View { suite, scorer: Some(rescored.scorer), ..View::default() })))
}

pub async fn audit(visitor: Visitor, Query(choice): Query<Choice>) -> Result<Html> {
    show_audit(&visitor, choice.suite, Notice::None).await
}

pub async fn appoint(visitor: Visitor, Query(choice): Query<Choice>, Form(annotator): Form<Annotator>) -> Result<Html> {
    let appointed = visitor.engine.appoint(&visitor.viewer, &annotator).await;
    show_audit(&visitor, choice.suite, notice(appointed.map(|_| "The annotators are saved.".into()))?).await
}

async fn show_audit(visitor: &Visitor, suite: Option<String>, notice: Notice) -> Result<Html> {
    let Visitor { engine, viewer, .. } = visitor;
    let (Some(suite), suites) = choose(visitor, suite).await? else {
        return Ok(visitor.page(|| app::mtm::no_suite("/mtm/audit")));
    };
    let (summary, bank) = (engine.mtm_audit(Some(&suite)).await?, engine.mtm_bank(Some(&suite)).await?);
    let waiting = if_allowed(engine.mtm_audit_queue(viewer, &suite, 0, None).await)?.map(|queue| queue.waiting);
    let annotators = if_allowed(engine.annotators(viewer).await)?;
    Ok(visitor.page(|| {
        app::mtm::audit(&summary, &suites, waiting, annotators.as_deref().zip(Some(&bank.languages[..])), notice)
    }))
}

fn if_allowed<T>(outcome: engine::Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Forbidden(_) | Error::Unauthenticated(_)) => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
}

#[derive(Deserialize)]
pub struct Position {
    suite: String,
    #[serde(default)]
    skipped: usize,
    submission: Option<i64>,
    item_id: Option<String>,
}

pub async fn queue(
    visitor: Visitor,
    Query(Position { suite, skipped, submission, item_id }): Query<Position>,
) -> Result<Html> {
    let queue =
        visitor.engine.mtm_audit_queue(&visitor.viewer, &suite, skipped, submission.zip(item_id.as_deref())).await?;
    Ok(visitor.page(|| app::mtm::queue(&queue, &suite, skipped)))
}

/// A box that is not ticked is not sent.
#[derive(Deserialize)]
pub struct Ticks {
    submission: i64,
    item_id: String,
    sc: Option<bool>,
    lc: Option<bool>,
    cc: Option<bool>,
}

pub async fn label(
    visitor: Visitor,
    Query(Position { suite, skipped, .. }): Query<Position>,
    Form(ticks): Form<Ticks>,
) -> Result<Redirect> {
    let [sc, lc, cc] = [ticks.sc, ticks.lc, ticks.cc].map(Option::unwrap_or_default);
    let label = AuditLabel { submission: ticks.submission, item_id: ticks.item_id, sc, lc, cc };
    visitor.engine.mtm_audit_label(&visitor.viewer, &suite, &label).await?;
    Ok(Redirect::to(&api::url("/mtm/audit/queue", &[("suite", suite), ("skipped", skipped.to_string())])))
}
