//! Pairs the rows of two tables by id, one to one.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rayon::prelude::*;

use crate::TextColumn;

const ABSENT: u32 = u32::MAX;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum JoinError {
    #[error("id {0:.60?} appears more than once")]
    Repeated(String),
    #[error("id {0:.60?} is not one of the ids to predict")]
    Unknown(String),
    #[error("{count} id(s) have no row, such as {first:.60?}")]
    Missing { count: usize, first: String },
}

pub struct Index<'a> {
    ids: &'a TextColumn,
    rows: Rows,
}

enum Rows {
    /// Most ids are small whole numbers, which need no hashing.
    Dense {
        least: u64,
        rows: Vec<u32>,
    },
    Hashed {
        hasher: RandomState,
        rows: HashTable<u32>,
    },
}

/// pandas and spreadsheets turn the id `7` into `7.0` or `7,0`.
fn key(cell: &str) -> &str {
    let cell = cell.trim_ascii();
    let whole = cell.strip_suffix(".0").or_else(|| cell.strip_suffix(",0"));
    whole.filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(cell)
}

/// `007` is text, and a different id from `7`.
fn whole_number(key: &str) -> Option<u64> {
    key.parse().ok().filter(|_| key == "0" || !key.starts_with(['0', '+']))
}

impl<'a> Index<'a> {
    pub fn new(ids: &'a TextColumn) -> Result<Self, JoinError> {
        let repeated = |row| JoinError::Repeated(key(ids.cell(row)).into());
        let numbers = || ids.cells().map(|cell| whole_number(key(cell)));
        let range = numbers().try_fold((u64::MAX, 0), |(least, most), id| Some((id?.min(least), id?.max(most))));
        let rows = match range
            .filter(|&(least, most)| most.checked_sub(least).is_some_and(|span| span / 8 < ids.rows() as u64))
        {
            Some((least, most)) => {
                let mut rows = vec![ABSENT; (most - least) as usize + 1];
                for (row, id) in numbers().flatten().enumerate() {
                    if std::mem::replace(&mut rows[(id - least) as usize], row as u32) != ABSENT {
                        return Err(repeated(row));
                    }
                }
                Rows::Dense { least, rows }
            }
            None => {
                let (hasher, mut rows) = (RandomState::default(), HashTable::with_capacity(ids.rows()));
                let key_of = |row: &u32| key(ids.cell(*row as usize));
                for (row, id) in ids.cells().map(key).enumerate() {
                    match rows.entry(
                        hasher.hash_one(id),
                        |other| key_of(other) == id,
                        |other| hasher.hash_one(key_of(other)),
                    ) {
                        Entry::Vacant(slot) => slot.insert(row as u32),
                        Entry::Occupied(_) => return Err(repeated(row)),
                    };
                }
                Rows::Hashed { hasher, rows }
            }
        };
        Ok(Self { ids, rows })
    }

    fn row(&self, id: &str) -> Option<u32> {
        match &self.rows {
            Rows::Dense { least, rows } => rows.get(whole_number(id)?.checked_sub(*least)? as usize),
            Rows::Hashed { hasher, rows } => {
                rows.find(hasher.hash_one(id), |row| key(self.ids.cell(*row as usize)) == id)
            }
        }
        .copied()
    }

    /// For each indexed row, the row of `other` with the same id.
    pub fn join(&self, other: &TextColumn) -> Result<Vec<u32>, JoinError> {
        let id = |row| key(other.cell(row));
        let found: Vec<u32> =
            (0..other.rows()).into_par_iter().map(|row| self.row(id(row)).unwrap_or(ABSENT)).collect();
        let mut order = vec![ABSENT; self.ids.rows()];
        for (row, &own) in found.iter().enumerate() {
            let slot = order.get_mut(own as usize).ok_or_else(|| JoinError::Unknown(id(row).into()))?;
            if std::mem::replace(slot, row as u32) != ABSENT {
                return Err(JoinError::Repeated(id(row).into()));
            }
        }
        match order.iter().position(|&row| row == ABSENT) {
            Some(first) => {
                Err(JoinError::Missing { count: order.len() - found.len(), first: self.ids.cell(first).into() })
            }
            None => Ok(order),
        }
    }
}
