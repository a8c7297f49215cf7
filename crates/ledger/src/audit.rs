//! Rebuilds a whole log from its entries, and holds it to its checkpoint and to one kept earlier.

use std::collections::HashMap;

use api::log::{Entry, Head};
use serde::Serialize;

use crate::receipt::checkpoint_in;
use crate::tree::{Hash, Tree};
use crate::{as_written, checkpoint, leaf};

pub struct Audit {
    head: (u64, Hash),
    kept: Option<(u64, Hash)>,
    tree: Tree,
    is_closed: HashMap<i64, bool>,
    found: Audited,
}

#[derive(Debug, Default, Serialize)]
pub struct Audited {
    pub entries: u64,
    /// Those whose statements were not shown, so that only their hashes are checked.
    pub sealed: u64,
    /// The size of the kept checkpoint.
    pub extends: Option<u64>,
}

impl Audit {
    /// `kept` is a checkpoint, or a receipt.
    pub fn new(key: &str, head: &Head, kept: Option<&str>) -> Result<Self, String> {
        let verify_kept = |text| checkpoint::verify(key, checkpoint_in(&as_written(text)));
        let kept = kept.map(verify_kept).transpose().map_err(|reason| format!("in the kept file, {reason}"))?;
        let head = checkpoint::verify(key, &head.checkpoint)?;
        if let Some((size, _)) = kept.filter(|kept| kept.0 > head.0) {
            return Err(format!("the log has been rolled back: it has {} entries, and once had {size}", head.0));
        }
        let found = Audited { extends: kept.map(|kept| kept.0), ..Audited::default() };
        Ok(Self { head, kept, tree: Tree::default(), is_closed: HashMap::new(), found })
    }

    /// The indexes that are still to come.
    pub fn remaining(&self) -> std::ops::Range<u64> {
        self.found.entries..self.head.0
    }

    pub fn add(&mut self, Entry { index, leaf, statement }: &Entry) -> Result<(), String> {
        let own = self.found.entries;
        if *index as u64 != own {
            return Err(format!("entry {own} is missing"));
        }
        let statement = statement.as_ref().map(|json| leaf::open(own, leaf, json)).transpose()?;
        self.found.sealed += u64::from(statement.is_none());
        match (statement, &Vec::from_iter(leaf.split(' '))[..]) {
            (Some(statement), _) => {
                statement.idea.map_or(Ok(()), |idea| self.follow((&statement.event).into(), idea))?
            }
            (_, [kind, idea, _]) => self.follow(kind, idea.parse().unwrap_or(-1))?,
            _ => {}
        }
        self.tree.push(own, leaf).map_err(|error| error.to_string())?;
        self.found.entries += 1;
        match self.kept {
            Some((size, root)) if size == self.found.entries && root != self.root() => Err(format!(
                "the log has been rewritten: its first {size} entries are not those of the kept checkpoint"
            )),
            _ => Ok(()),
        }
    }

    /// An idea may be first seen at any stage, if its study was private before.
    fn follow(&mut self, kind: &str, idea: i64) -> Result<(), String> {
        let (index, is_early) = (self.found.entries, matches!(kind, "idea" | "forecast"));
        match self.is_closed.insert(idea, !is_early) {
            Some(true) if is_early => Err(format!("entry {index} is a {kind} after idea {idea} had closed")),
            _ => Ok(()),
        }
    }

    fn root(&self) -> Hash {
        self.tree.root(self.found.entries).unwrap_or_default()
    }

    pub fn finish(self) -> Result<Audited, String> {
        match self.remaining().next() {
            Some(index) => Err(format!("entry {index} is missing")),
            None if self.root() != self.head.1 => {
                Err("the entries are not those that the log's checkpoint signs".into())
            }
            None => Ok(self.found),
        }
    }
}
