//! Splits a table and caches its DataFrames, with the runtime's own pandas (`runtime/prepare.py`).

use std::sync::Arc;

use anyhow::anyhow;
use api::Limits;
use api::ml2b::DataColumn;
use bytes::Bytes;
use sandbox::{Environment, Needs, Program, Sandbox, Sandboxes};
use serde::Deserialize;
use serde_json::json;
use stats::{Column, Truth, split};
use tracks::ml2b::{Rules, columns};

use super::catalog::Spec;
use crate::blobs::hash;

use crate::{Engine, Error, Report, Result};

const MAX_REPLY_BYTES: u64 = 16 << 30;

#[derive(Deserialize)]
struct Reply {
    error: Option<String>,
    #[serde(default)]
    rows: usize,
    #[serde(default)]
    columns: Vec<DataColumn>,
}

/// Only our own code runs in it, so one serves a whole import.
pub(super) struct Preparer<'a> {
    sandboxes: &'a Sandboxes,
    environment: Arc<Environment>,
    idle: Option<Sandbox>,
}

impl<'a> Preparer<'a> {
    pub fn new(sandboxes: &'a Sandboxes, environment: Arc<Environment>) -> Self {
        Self { sandboxes, environment, idle: None }
    }

    /// Put it back in `idle` after a whole exchange; a sandbox that failed midway is dropped.
    async fn take(&mut self) -> Result<Sandbox> {
        let needs = Needs {
            limits: Limits { seconds: 24 * 3600, memory_mib: 64 << 10, ..Limits::default() },
            ..Needs::default()
        };
        match self.idle.take() {
            Some(sandbox) => Ok(sandbox),
            None => self.sandboxes.take(&self.environment, Program::Prepare, &needs).await.map_err(Error::unavailable),
        }
    }
}

fn lost(error: sandbox::Broken) -> Error {
    Error::invalid(format!("pandas could not read the data ({error}); it may not fit in memory"))
}

async fn reply(sandbox: &mut Sandbox) -> Result<(Reply, Bytes)> {
    match sandbox.receive(MAX_REPLY_BYTES).await.map_err(lost)? {
        (Reply { error: Some(error), .. }, _) => Err(Error::Invalid(error)),
        (reply, payload) => Ok((reply, payload.into())),
    }
}

/// The labels, and the weights that follow them.
pub(super) fn truth(rules: &Rules, labels: &[u8], rows: usize) -> Result<Truth> {
    let mut targets = columns::decode(labels, rows).map_err(|error| anyhow!("cannot read the labels: {error}"))?;
    let weights = match rules.weight_column.as_ref().and_then(|_| targets.names.pop().and(targets.columns.pop())) {
        Some(Column::Numbers(weights)) => Some(weights),
        Some(_) => return Err(Error::invalid("the weights are not numbers")),
        None => None,
    };
    Ok(Truth { targets, weights })
}

/// Where the DataFrame of a CSV blob is cached. A pickle only suits the pandas that wrote it.
pub(super) fn frame_key(environment: &Environment, csv: &str) -> String {
    hash(format!("frame {:?} {csv}", environment.runtime.packages).as_bytes())
}

impl Engine {
    /// With the default runtime, whose pandas is ML2B's.
    pub(super) async fn preparer(&self, report: &Report) -> Result<Preparer<'_>> {
        Ok(Preparer::new(self.sandboxes().await?, self.environment(api::DEFAULT_RUNTIME, report).await?))
    }

    /// Also returns how many validation rows were left out for want of a label.
    pub(super) async fn prepare(&self, preparer: &mut Preparer<'_>, rules: Rules, csv: &[u8]) -> Result<(Spec, usize)> {
        let mut sandbox = preparer.take().await?;
        let weights = Vec::from_iter(&rules.weight_column);
        let request =
            json!({"message": "split", "targets": rules.targets, "weights": weights, "stratified": rules.stratified});
        sandbox.send(request, csv).await.map_err(lost)?;
        let (whole, targets) = reply(&mut sandbox).await?;
        let split = match columns::decode(&targets, whole.rows).map_err(Error::invalid)?.columns.as_slice() {
            _ if !rules.stratified => split::shuffled(whole.rows),
            [target] => split::stratified(&target.classes().1),
            _ => return Err(Error::invalid("a stratified split takes one target column")),
        };
        let split = split.map_err(Error::invalid)?;
        for rows in [&split.train, &split.validation] {
            let rows: Vec<u8> = rows.iter().flat_map(|&row| (row as u32).to_le_bytes()).collect();
            sandbox.send(json!({"message": "rows"}), &rows).await.map_err(lost)?;
        }
        let (_, train) = reply(&mut sandbox).await?;
        let (_, features) = reply(&mut sandbox).await?;
        let (validation, labels) = reply(&mut sandbox).await?;
        preparer.idle = Some(sandbox);
        rules.metric.check(&truth(&rules, &labels, validation.rows)?).map_err(Error::invalid)?;
        self.cache_frame(preparer, &features).await?;
        let spec = Spec {
            columns: self.cache_frame(preparer, &train).await?,
            train_rows: split.train.len(),
            validation_rows: validation.rows,
            train: self.blobs.put(train).await?,
            features: self.blobs.put(features).await?,
            labels: self.blobs.put(labels).await?,
            rules,
        };
        Ok((spec, split.validation.len() - validation.rows))
    }

    pub(super) async fn cache_frame(&self, preparer: &mut Preparer<'_>, csv: &[u8]) -> Result<Vec<DataColumn>> {
        let mut sandbox = preparer.take().await?;
        sandbox.send(json!({"message": "cache"}), csv).await.map_err(lost)?;
        let (frame, pickle) = reply(&mut sandbox).await?;
        preparer.idle = Some(sandbox);
        self.blobs.put_derived(&frame_key(&preparer.environment, &hash(csv)), pickle).await?;
        Ok(frame.columns)
    }
}
