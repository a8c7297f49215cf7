//! Uploads, data and logs, stored under the hash of their content.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use object_store::buffered::BufWriter;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt};

use tokio::io::AsyncWriteExt;

use crate::{Result, blocking};

const CHUNK_BYTES: usize = 1 << 20;
/// Far longer than any write pauses.
pub const ABANDONED_AFTER: Duration = Duration::from_secs(15);

pub struct Blobs(Arc<dyn ObjectStore>);

pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

fn path(key: &str) -> Path {
    Path::from_iter([&key[..2], key])
}

/// Deletes the drafts, named `KEY#N`, that a process was killed in the middle of writing.
pub fn sweep_drafts(folder: &std::path::Path) {
    let is_old = |entry: &walkdir::DirEntry| {
        entry.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok()) > Some(ABANDONED_AFTER)
    };
    let drafts = walkdir::WalkDir::new(folder)
        .min_depth(2)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_name().as_encoded_bytes().contains(&b'#'));
    drafts.filter(is_old).for_each(|draft| drop(std::fs::remove_file(draft.path())));
}

impl Blobs {
    pub fn in_folder(folder: &std::path::Path) -> Result<Self> {
        Ok(Self(Arc::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true))))
    }

    pub async fn put(&self, bytes: Bytes) -> Result<String> {
        let key = hash(&bytes);
        self.put_derived(&key, bytes).await?;
        Ok(key)
    }

    /// Stores something that can be made again, under a hash of what it is made from.
    pub async fn put_derived(&self, key: &str, bytes: Bytes) -> Result<()> {
        if self.size(key).await?.is_none() {
            self.0.put(&path(key), bytes.into()).await?;
        }
        Ok(())
    }

    /// Stores `content`, whose hash is `key`, without holding all of it in memory.
    pub async fn put_stream(&self, key: &str, mut content: impl Read + Send + 'static) -> Result<()> {
        if self.size(key).await?.is_some() {
            return Ok(());
        }
        let mut writer = BufWriter::new(self.0.clone(), path(key)).with_max_concurrency(1);
        loop {
            let (read, mut chunk);
            chunk = Vec::new();
            (read, content, chunk) =
                blocking(move || (content.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut chunk), content, chunk))
                    .await?;
            writer.put(chunk.into()).await?;
            if read? < CHUNK_BYTES {
                return Ok(writer.shutdown().await?);
            }
        }
    }

    pub async fn size(&self, key: &str) -> Result<Option<u64>> {
        match self.0.head(&path(key)).await {
            Ok(found) => Ok(Some(found.size)),
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub async fn get(&self, key: &str) -> Result<Bytes> {
        Ok(self.0.get(&path(key)).await?.bytes().await?)
    }

    pub async fn stream(&self, key: &str) -> Result<BoxStream<'static, Result<Bytes>>> {
        Ok(self.0.get(&path(key)).await?.into_stream().err_into().boxed())
    }

    pub async fn get_range(&self, key: &str, range: Range<u64>) -> Result<Bytes> {
        if range.is_empty() {
            return Ok(Bytes::new());
        }
        Ok(self.0.get_range(&path(key), range).await?)
    }
}
