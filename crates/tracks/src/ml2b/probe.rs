//! The behavioural probe: some validation rows are predicted among different neighbours, before the whole set is.
//! Every pass starts from the same model and random state and puts those rows in the same places,
//! so that only the neighbours, or unseeded chance, can change their answers.

use std::collections::HashMap;
use std::hash::Hash;

use api::Probe;
use serde::{Deserialize, Serialize};
use stats::describe::variance;
use stats::{Column, Frame};

const MAX_WATCHED_ROWS: usize = 96;
const MIN_UNITS: usize = 6;
/// Groups larger than this are not worth their time.
const MAX_ROWS: usize = 3000;
/// Of the answers' standard deviation, and of their size: far above what batching does to 32-bit sums.
const TOLERANCE: (f64, f64) = (2e-3, 1e-5);
/// A label can flip by rare chance, where a fraction would show that chance on every row.
const MIN_CHANGED_LABELS: usize = 3;
/// Where there is chance, the neighbours must change this many answers, and this many times as much as chance does.
const BEYOND_CHANCE: (usize, f64) = (8, 3.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The validation rows that the probe uses. The lists below hold places in this one.
    pub rows: Vec<usize>,
    /// The first `watched` rows, each unit after the same number of neighbours; again with other neighbours;
    /// and the first list with its units in reverse.
    orders: [Vec<usize>; 3],
    watched: usize,
}

impl Plan {
    /// From each validation row's group. A group stays whole and in order. `None` if there are too few.
    pub fn new<Group: Hash + Eq>(groups: impl Iterator<Item = Group>) -> Option<Self> {
        let (mut places, mut units) = (HashMap::new(), Vec::<Vec<usize>>::new());
        for (row, group) in groups.enumerate() {
            let place = *places.entry(group).or_insert(units.len());
            units.resize(units.len().max(place + 1), Vec::new());
            units[place].push(row);
        }
        // Neighbours from the two ends differ most where the rows are sorted.
        let third = if units.len() < MIN_UNITS { 0 } else { units.len() / 3 };
        let (mut chosen, mut watched): (Vec<[&[usize]; 3]>, _) = (Vec::new(), 0);
        for place in 0..third {
            let (own, first, second) = (&units[third + place], &units[place], &units[units.len() - 1 - place]);
            if watched >= MAX_WATCHED_ROWS && chosen.len() >= MIN_UNITS / 3 {
                break;
            }
            let room = first.len().min(second.len());
            chosen.push([own, &first[..room], &second[..room]]);
            watched += own.len();
        }
        let rows: Vec<usize> =
            (0..3).flat_map(|role| chosen.iter().flat_map(move |units| units[role])).copied().collect();
        let place_of: HashMap<usize, usize> = rows.iter().copied().zip(0..).collect();
        let order = |units: Vec<&[usize]>| units.concat().iter().map(|row| place_of[row]).collect();
        let among = |role: usize| chosen.iter().flat_map(move |units| [units[role], units[0]]);
        let orders = [order(among(1).collect()), order(among(2).collect()), order(among(1).rev().collect())];
        (1..=MAX_ROWS).contains(&rows.len()).then_some(Self { rows, orders, watched })
    }

    /// What to predict, in turn.
    pub fn passes(&self) -> [&[usize]; 5] {
        let [first, second, reversed] = &self.orders;
        [first, first, second, second, reversed]
    }

    /// `answers` has the predictions of each pass.
    pub fn judge(&self, answers: &[Frame], whole: &Frame) -> Probe {
        let fits = |(answer, pass): (&Frame, &[usize])| {
            answer.columns.len() == whole.columns.len()
                && answer.columns.iter().all(|column| column.rows() == pass.len())
        };
        if answers.len() != self.passes().len() || !answers.iter().zip(self.passes()).all(fits) {
            return Probe::Inconclusive;
        }
        let watched = |pass: usize| {
            let mut places: Vec<usize> = (0..self.passes()[pass].len()).collect();
            places.sort_by_key(|&place| self.passes()[pass][place]);
            (&answers[pass], places[..self.watched].to_vec())
        };
        let [first, first_again, second, second_again, reversed] = std::array::from_fn(watched);
        let scales: Vec<f64> = whole.columns.iter().map(scale).collect();
        let change = |(a, a_rows): &(&Frame, Vec<usize>), (b, b_rows): &(&Frame, Vec<usize>)| {
            let of_row = |(&a_row, &b_row): (&usize, &usize)| {
                let columns = a.columns.iter().zip(&b.columns).zip(&scales);
                columns.map(|((a, b), &scale)| distance((a, a_row), (b, b_row), scale)).sum::<f64>()
            };
            let changes: Vec<f64> = a_rows.iter().zip(b_rows).map(of_row).filter(|&change| change > 0.0).collect();
            (changes.len(), changes.iter().sum::<f64>())
        };
        let chance = change(&first, &first_again).1.max(change(&second, &second_again).1);
        let (changed, amount) = change(&first, &second);
        if chance > 0.0 {
            let is_beyond = changed >= BEYOND_CHANCE.0 && amount > BEYOND_CHANCE.1 * chance;
            return if is_beyond { Probe::Dependent } else { Probe::Random };
        }
        let is_fraction = |value: &f64| value.fract() != 0.0;
        let has_fractions = |column: &Column| matches!(column, Column::Numbers(all) if all.iter().any(is_fraction));
        let enough = if whole.columns.iter().any(has_fractions) { 1 } else { MIN_CHANGED_LABELS };
        // Seeded noise follows a row's place, so the whole set compares only if places make no difference.
        let follows_place = change(&first, &reversed).0 > 0;
        let in_whole = (whole, self.rows[..self.watched].to_vec());
        if changed >= enough || (!follows_place && change(&first, &in_whole).0 >= enough) {
            return Probe::Dependent;
        }
        if follows_place { Probe::Random } else { Probe::Independent }
    }
}

fn scale(column: &Column) -> f64 {
    let Column::Numbers(values) = column else { return 1.0 };
    variance(values).map_or(0.0, f64::sqrt)
}

/// 0 for answers that agree, and otherwise in standard deviations, or 1 for text.
fn distance((a, a_row): (&Column, usize), (b, b_row): (&Column, usize), scale: f64) -> f64 {
    let (Column::Numbers(first), Column::Numbers(second)) = (a, b) else {
        return f64::from(a.text(a_row) != b.text(b_row));
    };
    let (gap, size) = ((first[a_row] - second[b_row]).abs(), first[a_row].abs());
    match gap {
        _ if !gap.is_finite() => 1.0,
        _ if gap <= TOLERANCE.0 * scale + TOLERANCE.1 * size => 0.0,
        _ => gap / scale.max(TOLERANCE.1 * size).max(f64::MIN_POSITIVE.sqrt()),
    }
}
