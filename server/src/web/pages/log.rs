use api::log::Range;
use axum_extra::extract::Query;
use serde::Deserialize;

use super::Html;
use crate::web::{Result, Visitor};

const PAGE_ENTRIES: i64 = 30;

pub async fn entries(visitor: Visitor, Query(Range { to, .. }): Query<Range>) -> Result<Html> {
    let head = visitor.engine.log_head().await?;
    let to = to.unwrap_or(head.size).clamp(0, head.size);
    let entries =
        visitor.engine.log_entries(&visitor.viewer, Range { from: Some(to - PAGE_ENTRIES), to: Some(to) }).await?;
    Ok(visitor.page(|| app::pages::log(&head, &entries)))
}

#[derive(Deserialize)]
pub struct Chosen {
    entry: Option<i64>,
}

pub async fn verify(visitor: Visitor, Query(Chosen { entry }): Query<Chosen>) -> Result<Html> {
    let receipt =
        if let Some(entry) = entry { visitor.engine.receipt(&visitor.viewer, entry).await? } else { String::new() };
    let key = visitor.engine.log_head().await?.key;
    Ok(visitor.page(|| app::pages::verify(key, entry, receipt)))
}
