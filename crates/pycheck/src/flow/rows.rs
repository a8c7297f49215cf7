//! Which rows a value holds: a source, narrowed by the cuts that were made in it.

use std::hash::{BuildHasher, Hash};

use ruff_text_size::TextSize;

/// The contract's two sides.
pub const TRAINING: u64 = 0;
pub const VALIDATION: u64 = 1;
/// The sides of a split. Negating one gives the other.
pub const FIRST: u64 = 0;
pub const SECOND: u64 = !FIRST;

pub fn key(of: impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(of)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum How {
    Random,
    /// By position or by value, so that its relation to other cuts is unknown.
    Rule,
    /// Not a cut: the rows were copied or blended at this point.
    Copy,
}

#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// Equal for all the sides of one split.
    pub key: u64,
    pub side: u64,
    pub how: How,
    pub at: TextSize,
}

impl PartialEq for Cut {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.side) == (other.key, other.side)
    }
}

impl Cut {
    pub fn other_side(self) -> Self {
        Self { side: !self.side, ..self }
    }

    fn opposes(&self, other: &Self) -> bool {
        self.key == other.key && self.side != other.side
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    pub source: u64,
    pub cuts: Vec<Cut>,
    /// The last step on its way here.
    pub trail: usize,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source && self.cuts == other.cuts
    }
}

impl Part {
    fn cuts_beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Cut> {
        self.cuts.iter().filter(|cut| cut.how != How::Copy && !other.cuts.contains(cut))
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.source == other.source && other.cuts_beyond(self).next().is_none()
    }

    /// Whether it surely holds some of `held_out`'s rows. A random share of a table meets any other part of it.
    pub fn meets(&self, held_out: &Self) -> bool {
        let is_apart = self.cuts.iter().any(|cut| held_out.cuts.iter().any(|other| cut.opposes(other)));
        self.source == held_out.source
            && !is_apart
            && (held_out.is_within(self) || held_out.cuts_beyond(self).all(|cut| cut.how == How::Random))
    }

    /// The copying, if one came before the random split that parted the two.
    pub fn shares_copies(&self, held_out: &Self) -> Option<Cut> {
        let parted = held_out.cuts.iter().position(|cut| self.cuts.iter().any(|other| cut.opposes(other)))?;
        let copied = held_out.cuts[..parted].iter().find(|cut| cut.how == How::Copy && self.cuts.contains(cut))?;
        (self.source == held_out.source && held_out.cuts[parted].how == How::Random).then_some(*copied)
    }
}
