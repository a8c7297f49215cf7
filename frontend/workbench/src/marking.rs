//! The cursor that selects words or letters, in the order in which they are read.

use std::ops::Range;

use api::translation::{Category, ErrorSpan, Field};
use proofread::{Unit, align, units};

/// Of the two sides.
pub const SOURCE: usize = 0;
pub const TRANSLATION: usize = 1;

/// A paragraph beside its source.
#[derive(PartialEq)]
pub struct Row {
    pub field: usize,
    pub sides: [Vec<Unit>; 2],
}

pub fn rows(fields: &[Field], by_letter: bool) -> Vec<Row> {
    let mut rows = Vec::new();
    for (field, Field { source, text, .. }) in fields.iter().enumerate() {
        let all = [source, text].map(|text| units(text, by_letter));
        let within = |units: &[Unit], range: &Range<usize>| {
            let [start, end] = [range.start, range.end].map(|at| units.partition_point(|unit| unit.place.start < at));
            units[start..end].to_vec()
        };
        rows.extend(
            align(source, text)
                .iter()
                .map(|pair| Row { field, sides: [SOURCE, TRANSLATION].map(|side| within(&all[side], &pair[side])) }),
        );
    }
    rows
}

#[derive(Clone, PartialEq)]
pub struct Selection {
    pub side: usize,
    pub field: usize,
    /// Where it began, and the unit that moves.
    anchor: Range<usize>,
    pub head: Range<usize>,
}

/// Each unit that can be selected on that side, with the place of its row and its field.
fn stops(rows: &[Row], side: usize) -> Vec<(usize, usize, Range<usize>)> {
    let own = rows
        .iter()
        .enumerate()
        .flat_map(|(place, row)| row.sides[side].iter().map(move |unit| (place, row.field, unit)));
    own.filter(|(.., unit)| !unit.text.trim().is_empty())
        .map(|(row, field, unit)| (row, field, unit.place.clone()))
        .collect()
}

#[derive(Clone, Copy)]
pub enum Move {
    Units(isize),
    Rows(isize),
    OtherSide,
}

impl Selection {
    pub fn range(&self) -> Range<usize> {
        self.anchor.start.min(self.head.start)..self.anchor.end.max(self.head.end)
    }

    /// It extends `from` only within one field.
    pub fn to(from: Option<&Self>, side: usize, field: usize, head: Range<usize>) -> Self {
        match from {
            Some(from) if (from.side, from.field) == (side, field) => Self { head, ..from.clone() },
            _ => Self { side, field, anchor: head.clone(), head },
        }
    }

    /// With no selection, any move goes to the first unit.
    pub fn moved(from: Option<&Self>, rows: &[Row], step: Move, extends: bool) -> Option<Self> {
        let side = from.map_or(TRANSLATION, |from| from.side);
        let (own, new_side) = (stops(rows, side), if matches!(step, Move::OtherSide) { 1 - side } else { side });
        let at = from
            .map(|from| own.partition_point(|(_, field, place)| (*field, place.end) <= (from.field, from.head.start)));
        let (all, row) = (stops(rows, new_side), at.and_then(|at| own.get(at)).map_or(0, |stop| stop.0));
        let first_from = |row: usize| all.partition_point(|stop| stop.0 < row);
        let place = match (at, step) {
            (None, _) => 0,
            (Some(at), Move::Units(by)) => at.saturating_add_signed(by),
            (_, Move::Rows(..0)) => first_from(all.get(first_from(row).saturating_sub(1))?.0),
            (_, Move::Rows(_)) => first_from(row + 1),
            (_, Move::OtherSide) => first_from(row),
        };
        let (_, field, head) = all.get(place).or(all.last())?.clone();
        match from.filter(|_| extends) {
            Some(from) if from.field != field => Some(from.clone()),
            from => Some(Self::to(from, new_side, field, head)),
        }
    }

    pub fn text(&self, fields: &[Field]) -> String {
        let (field, range) = (&fields[self.field], self.range());
        [&field.source, &field.text][self.side].chars().take(range.end).skip(range.start).collect()
    }

    pub fn span(&self, fields: &[Field], category: Category, major: bool) -> ErrorSpan {
        let (Range { start, end }, category) =
            (self.range(), if self.side == SOURCE { Category::Omission } else { category });
        ErrorSpan { field: self.field, start, end, text: self.text(fields), category, major }
    }
}

pub fn covers(span: &ErrorSpan, side: usize, field: usize, place: &Range<usize>) -> bool {
    (span.field, span.category == Category::Omission) == (field, side == SOURCE)
        && span.start < place.end
        && place.start < span.end
}
