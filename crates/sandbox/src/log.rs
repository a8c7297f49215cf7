use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::io::{AsyncRead, AsyncReadExt};

/// All that a sandbox has printed, readable while it runs.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Content>>);

#[derive(Default)]
struct Content {
    bytes: Vec<u8>,
    sealed_from: Option<usize>,
}

impl Log {
    fn content(&self) -> MutexGuard<'_, Content> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Copies `source` until it closes. Returns false if it held more than `cap` bytes.
    pub(crate) async fn fill(self, source: impl AsyncRead + Unpin, cap: u64) -> bool {
        let mut source = source.take(cap);
        let mut chunk = vec![0; 1 << 16];
        while let Ok(count @ 1..) = source.read(&mut chunk).await {
            self.content().bytes.extend(&chunk[..count]);
        }
        source.into_inner().read_u8().await.is_err()
    }

    /// Marks all further output as possibly holding secrets.
    pub fn seal(&self) {
        let content = &mut *self.content();
        content.sealed_from.get_or_insert(content.bytes.len());
    }

    pub fn sealed_from(&self) -> Option<usize> {
        self.content().sealed_from
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.content().bytes.clone()
    }

    /// The last `count` bytes before the seal.
    pub fn open_tail(&self, count: usize) -> String {
        let content = self.content();
        let end = content.sealed_from.unwrap_or(content.bytes.len());
        String::from_utf8_lossy(&content.bytes[end.saturating_sub(count)..end]).into_owned()
    }
}
