//! What solutions are given, made once with the runtime's own pandas (`runtime/prepare.py`) and cached as a pickle.

use std::sync::Arc;

use anyhow::Context;
use api::Limits;
use api::ml2b::{DataColumn, Loader};
use bytes::Bytes;
use sandbox::{Environment, Needs, Program, Sandbox, Sandboxes};
use serde::Deserialize;
use serde_json::{Value, json};

use super::spec::Side;
use crate::blobs::hash;
use crate::{Engine, Error, Report, Result};

const MAX_REPLY_BYTES: u64 = 16 << 30;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Reply {
    error: Option<String>,
    pub unlabelled: Vec<usize>,
    columns: Vec<DataColumn>,
}

/// Only our own code runs in it, so one serves a whole import.
pub(super) struct Preparer<'a> {
    sandboxes: &'a Sandboxes,
    environment: Arc<Environment>,
    /// A sandbox goes back here after a whole exchange; one that failed midway is dropped.
    pub idle: Option<Sandbox>,
}

impl Preparer<'_> {
    pub async fn take(&mut self) -> Result<Sandbox> {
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

pub(super) fn lost(error: sandbox::Broken) -> Error {
    Error::invalid(format!("pandas could not read the data ({error}); it may not fit in memory"))
}

pub(super) async fn reply(sandbox: &mut Sandbox) -> Result<(Reply, Bytes)> {
    match sandbox.receive(MAX_REPLY_BYTES).await.map_err(lost)? {
        (Reply { error: Some(error), .. }, _) => Err(Error::Invalid(error)),
        (reply, payload) => Ok((reply, payload.into())),
    }
}

/// One side of a split, or some of its rows, as its loader gives it.
#[derive(Clone, Copy)]
pub(super) struct Loading<'a> {
    pub loader: &'a Loader,
    pub side: &'a Side,
    /// None on the validation side.
    pub targets: &'a [String],
    pub rows: Option<&'a [usize]>,
}

impl Loading<'_> {
    fn request(self) -> Value {
        let (Self { loader, targets, rows, .. }, files) = (self, self.side.tables().len());
        json!({"message": "cache", "loader": loader, "targets": targets, "rows": rows, "files": files})
    }

    /// A pickle only suits the libraries that wrote it.
    fn key(self, environment: &Environment) -> String {
        let matters =
            |package: &&String| ["numpy==", "pandas==", "pyarrow=="].iter().any(|name| package.starts_with(name));
        let libraries: Vec<_> = environment.contents.runtime.packages.iter().filter(matters).collect();
        hash(format!("frame {libraries:?} {} {:?}", self.request(), self.side.tables()).as_bytes())
    }
}

/// A blob on its way into a sandbox.
pub(super) struct Parcel {
    pub key: String,
    pub size: u64,
}

pub(super) struct Frame {
    pub images: Option<Parcel>,
    pub pickle: Parcel,
}

impl Engine {
    /// With the default runtime, whose pandas is ML2B's.
    pub(super) async fn preparer(&self, report: &Report) -> Result<Preparer<'_>> {
        let environment = self.environment(api::DEFAULT_RUNTIME, report).await?;
        Ok(Preparer { sandboxes: self.sandboxes().await?, environment, idle: None })
    }

    /// Made the first time that a runtime needs it.
    pub(super) async fn frame(&self, environment: &Arc<Environment>, loading: Loading<'_>) -> Result<Frame> {
        let key = loading.key(environment);
        let pickle = match self.blobs.size(&key).await? {
            Some(size) => Parcel { key, size },
            None => {
                let mut preparer =
                    Preparer { sandboxes: self.sandboxes().await?, environment: environment.clone(), idle: None };
                self.cache_frame(&mut preparer, loading).await?;
                self.parcel(key).await?
            }
        };
        let images = match loading.side.images() {
            Some(blob) => Some(self.parcel(blob.clone()).await?),
            None => None,
        };
        Ok(Frame { images, pickle })
    }

    async fn parcel(&self, key: String) -> Result<Parcel> {
        Ok(Parcel { size: self.blobs.size(&key).await?.context("a task's data is missing from the store")?, key })
    }

    pub(super) async fn cache_frame(
        &self,
        preparer: &mut Preparer<'_>,
        loading: Loading<'_>,
    ) -> Result<Vec<DataColumn>> {
        let mut sandbox = preparer.take().await?;
        sandbox.send(loading.request(), &[]).await.map_err(lost)?;
        for blob in loading.side.tables() {
            sandbox.send(json!({"message": "file"}), &self.blobs.get(blob).await?).await.map_err(lost)?;
        }
        let (frame, pickle) = reply(&mut sandbox).await?;
        preparer.idle = Some(sandbox);
        self.blobs.put_derived(&loading.key(&preparer.environment), pickle).await?;
        Ok(frame.columns)
    }
}
