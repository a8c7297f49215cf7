//! What the analysis knows of a value's contents: its rows, and the statistics that have gone into it.

use std::rc::Rc;

use ruff_text_size::TextSize;

use super::rows::{Cut, Part};
use super::values::Object;

/// These caps keep the analysis linear in the length of a file.
const MAX_PARTS: usize = 8;
const MAX_CUTS: usize = 16;
const MAX_STATISTICS: usize = 48;
const MAX_STATISTICS_OF_SAME_ROWS: usize = 6;
const MAX_EVALUATIONS: usize = 32;

/// What fitting takes from the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Eq, Ord)]
pub enum Learns {
    Nothing,
    /// Only which categories exist.
    Names,
    #[default]
    Statistics,
}

/// Something computed across rows.
#[derive(Debug)]
pub struct Statistic {
    pub rows: Vec<Part>,
    pub learns: Learns,
    pub what: String,
    pub at: TextSize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Unknown,
    Table,
    Column,
    /// One row, so that nothing computed from it crosses rows.
    Row,
    /// `.str` or `.dt`.
    Accessor,
    Groups,
    /// Groups of rows that belong together, which a statistic may cross.
    OwnGroups,
    ColumnNames,
    Integer,
    /// Sorted scores, from which an index picks a winner.
    Ranking,
}

#[derive(Clone, Debug, Default)]
pub struct Data {
    pub rows: Vec<Part>,
    /// The cuts that it applies when used as an index.
    pub cuts: Vec<Cut>,
    pub statistics: Vec<Rc<Statistic>>,
    /// The evaluations that it comes from.
    pub evaluations: Vec<usize>,
    pub shape: Shape,
    pub is_prediction: bool,
    pub is_score: bool,
    /// Whether its parts lie one under the other, in order.
    pub is_stacked: bool,
    /// Iterating over an array gives rows, but over a DataFrame the names of its columns.
    pub may_be_names: bool,
    /// For a single row, how many loops enclosed its taking. A list from outside them collects many rows.
    pub row_loops: usize,
}

impl Data {
    pub fn shaped(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }

    pub fn add_statistic(&mut self, new: &Rc<Statistic>) {
        let alike = || self.statistics.iter().filter(|old| old.rows == new.rows && old.learns >= new.learns);
        let has_room = self.statistics.len() < MAX_STATISTICS && alike().count() < MAX_STATISTICS_OF_SAME_ROWS;
        if has_room && alike().all(|old| old.at != new.at) {
            self.statistics.push(new.clone());
        }
    }

    /// For a value computed row by row from itself and `other`.
    pub fn absorb(&mut self, other: &Self) {
        other.statistics.iter().for_each(|statistic| self.add_statistic(statistic));
        add_new(&mut self.evaluations, &other.evaluations, MAX_EVALUATIONS);
        self.is_score |= other.is_score;
        if self.rows.is_empty() && !other.rows.is_empty() {
            (self.rows, self.cuts, self.may_be_names) = (other.rows.clone(), other.cuts.clone(), other.may_be_names);
            (self.shape, self.row_loops) = (other.shape, other.row_loops);
            (self.is_prediction, self.is_stacked) = (other.is_prediction, other.is_stacked);
        } else if self.rows.is_empty() && self.cuts.is_empty() {
            self.cuts.clone_from(&other.cuts);
        }
    }

    /// For a value that has the rows of both.
    pub fn unite(&mut self, other: &Self) {
        self.absorb(other);
        self.is_prediction &= other.is_prediction || other.rows.is_empty();
        add_new(&mut self.rows, &other.rows, MAX_PARTS);
    }

    pub fn cut(&mut self, cuts: &[Cut]) {
        add_new(&mut self.cuts, cuts, MAX_CUTS);
        self.rows.iter_mut().for_each(|part| add_new(&mut part.cuts, cuts, MAX_CUTS));
    }

    /// The rows after one cut and before another. Tables that were stacked come apart again.
    pub fn take(&mut self, bounds: [Option<Cut>; 2]) {
        match bounds {
            [None, Some(_)] if self.is_stacked && self.rows.len() > 1 => _ = self.rows.pop(),
            [Some(_), None] if self.is_stacked && self.rows.len() > 1 => _ = self.rows.drain(..self.rows.len() - 1),
            _ => self.cut(&Vec::from_iter(bounds.into_iter().flatten())),
        }
    }

    pub fn one_row(self, loops: usize) -> Self {
        if self.shape == Shape::Row { self } else { Self { shape: Shape::Row, row_loops: loops, ..self } }
    }

    /// Whether it is one row of many that `container` would collect.
    pub fn is_collected_by(&self, container: &Object) -> bool {
        self.shape == Shape::Row && container.loops < self.row_loops
    }

    pub fn without_rows(self, shape: Shape) -> Self {
        Self { rows: Vec::new(), cuts: Vec::new(), is_prediction: false, shape, ..self }
    }
}

fn add_new<T: Clone + PartialEq>(list: &mut Vec<T>, items: &[T], most: usize) {
    for item in items {
        if list.len() < most && !list.contains(item) {
            list.push(item.clone());
        }
    }
}
