use std::time::Duration;

use api::RunQuery;
use axum::extract::Path;
use axum_extra::extract::Query;

use super::Html;
use crate::web::{Result, Visitor};

pub async fn list(visitor: Visitor, Query(query): Query<RunQuery>) -> Result<Html> {
    let runs = visitor.engine.runs(&query).await?;
    Ok(visitor.page(|| app::pages::runs::list(&query, &runs)))
}

pub async fn run(visitor: Visitor, Path(id): Path<i64>) -> Result<Html> {
    let Visitor { engine, viewer, .. } = &visitor;
    let (run, code, status) =
        (engine.run(viewer, id, Duration::ZERO).await?, engine.run_code(viewer, id).await?, engine.status().await?);
    Ok(visitor.page(|| app::pages::runs::run(&run, code, &status)))
}

pub async fn submission(visitor: Visitor, Path(id): Path<i64>) -> Result<Html> {
    let submission = visitor.engine.submission(&visitor.viewer, id, Duration::ZERO).await?;
    Ok(visitor.page(|| app::pages::runs::submission(&submission)))
}
