use std::time::Duration;

use api::{Control, Quotas, RunQuery};
use axum::Form;
use axum::extract::Path;
use axum::response::Redirect;
use axum_extra::extract::Query;
use engine::{Action, Target};
use serde::Deserialize;

use super::Html;
use crate::web::{Result, Visitor};

pub async fn list(visitor: Visitor, Query(query): Query<RunQuery>) -> Result<Html> {
    let runs = visitor.engine.runs(&visitor.viewer, &query).await?;
    Ok(visitor.page(|| app::pages::runs::list(&query, &runs)))
}

pub async fn run(visitor: Visitor, Path(id): Path<i64>) -> Result<Html> {
    let Visitor { engine, viewer, .. } = &visitor;
    let (run, code, status) =
        (engine.run(viewer, id, Duration::ZERO).await?, engine.run_code(viewer, id).await?, engine.status().await?);
    let transcript = if run.has_transcript { Some(engine.run_transcript(viewer, id).await?) } else { None };
    Ok(visitor.page(|| app::pages::run(&run, code, transcript, &status)))
}

pub async fn submission(visitor: Visitor, Path(id): Path<i64>) -> Result<Html> {
    let submission = visitor.engine.submission(&visitor.viewer, id, Duration::ZERO).await?;
    Ok(visitor.page(|| app::pages::runs::submission(&submission)))
}

#[derive(Deserialize)]
pub struct Pressed {
    action: Control,
}

pub async fn control_run(
    Visitor { engine, viewer, .. }: Visitor,
    Path(id): Path<i64>,
    Form(Pressed { action }): Form<Pressed>,
) -> Result<Redirect> {
    engine.control(&viewer, Target::Run(id), action).await?;
    Ok(Redirect::to(&format!("/runs/{id}")))
}

pub async fn control_submission(
    Visitor { engine, viewer, .. }: Visitor,
    Path(id): Path<i64>,
    Form(Pressed { action }): Form<Pressed>,
) -> Result<Redirect> {
    engine.control(&viewer, Target::Submission(id), action).await?;
    Ok(Redirect::to(&format!("/submissions/{id}")))
}

pub async fn status(visitor: Visitor) -> Result<Html> {
    let Visitor { engine, viewer, .. } = &visitor;
    let (queue, site) = (engine.queue().await?, engine.status().await?);
    let waiting = engine.runs(viewer, &RunQuery { waiting: Some(true), ..RunQuery::default() }).await?;
    Ok(visitor.page(|| app::pages::status(&queue, &site, &waiting, viewer.may(Action::Administer))))
}

pub async fn pause(
    Visitor { engine, viewer, .. }: Visitor,
    Form(api::Pause { paused }): Form<api::Pause>,
) -> Result<Redirect> {
    engine.set_paused(&viewer, paused).await?;
    Ok(Redirect::to("/status"))
}

pub async fn set_quotas(Visitor { engine, viewer, .. }: Visitor, Form(quotas): Form<Quotas>) -> Result<Redirect> {
    engine.set_quotas(&viewer, quotas).await?;
    Ok(Redirect::to("/status"))
}
