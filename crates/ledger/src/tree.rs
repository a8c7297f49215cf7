//! Each entry is stored with its own hash and those of the subtrees that it completes, so that an append,
//! a root or a proof reads a logarithmic number of entries.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

pub use tlog_tiles::{Error, Hash};
use tlog_tiles::{HashReader, split_stored_hash_index};

/// The hashes of some entries, by index.
#[derive(Default)]
pub struct Tree {
    pub stored: HashMap<u64, Vec<u8>>,
    lacking: RefCell<BTreeSet<u64>>,
}

impl Tree {
    /// Until the entries that it lacks are added, what `compute` gave is meaningless.
    pub fn attempt<T>(&self, compute: impl Fn(&Self) -> Result<T, Error>) -> Result<Result<T, BTreeSet<u64>>, Error> {
        let computed = compute(self)?;
        Ok(Some(self.lacking.take()).filter(|lacking| !lacking.is_empty()).map_or(Ok(computed), Err))
    }

    /// What to store with a new entry.
    pub fn append(&self, index: u64, leaf: &str) -> Result<Vec<u8>, Error> {
        Ok(tlog_tiles::stored_hashes(index, leaf.as_bytes(), self)?.iter().flat_map(|hash| hash.0).collect())
    }

    /// Appends, and keeps only what later appends and the root will read.
    pub fn push(&mut self, index: u64, leaf: &str) -> Result<&Vec<u8>, Error> {
        let hashes = self.append(index, leaf)?;
        (0..index.trailing_ones()).for_each(|level| drop(self.stored.remove(&(index - (1 << level)))));
        Ok(self.stored.entry(index).or_insert(hashes))
    }

    pub fn root(&self, size: u64) -> Result<Hash, Error> {
        tlog_tiles::tree_hash(size, self)
    }

    pub fn prove(&self, index: u64, size: u64) -> Result<Vec<Hash>, Error> {
        tlog_tiles::prove_record(size, index, self)
    }
}

impl HashReader for Tree {
    fn read_hashes(&self, indexes: &[u64]) -> Result<Vec<Hash>, Error> {
        let read = |&index: &u64| {
            let (level, place) = split_stored_hash_index(index);
            let entry = ((place + 1) << level) - 1;
            let hash = self.stored.get(&entry).and_then(|hashes| hashes.as_chunks().0.get(usize::from(level)));
            hash.map(|hash| Hash(*hash)).unwrap_or_else(|| {
                self.lacking.borrow_mut().insert(entry);
                Hash::default()
            })
        };
        Ok(indexes.iter().map(read).collect())
    }
}
