//! Uploads, data and logs, stored under the hash of their content.

use std::ops::Range;

use bytes::Bytes;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt};

use crate::Result;

pub struct Blobs(Box<dyn ObjectStore>);

pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

fn path(key: &str) -> Path {
    Path::from_iter([&key[..2], key])
}

impl Blobs {
    pub fn in_folder(folder: &std::path::Path) -> Result<Self> {
        Ok(Self(Box::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true))))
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

    pub async fn get_range(&self, key: &str, range: Range<u64>) -> Result<Bytes> {
        if range.is_empty() {
            return Ok(Bytes::new());
        }
        Ok(self.0.get_range(&path(key), range).await?)
    }
}
