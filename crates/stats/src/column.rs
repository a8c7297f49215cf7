use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// True or predicted values, one a row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Column {
    Numbers(Vec<f64>),
    Labels(Vec<String>),
    Lists(Vec<Vec<String>>),
}

/// Named columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub names: Vec<String>,
    pub columns: Vec<Column>,
}

impl FromIterator<(String, Column)> for Frame {
    fn from_iter<I: IntoIterator<Item = (String, Column)>>(pairs: I) -> Self {
        let (names, columns) = pairs.into_iter().unzip();
        Self { names, columns }
    }
}

impl Column {
    pub fn rows(&self) -> usize {
        match self {
            Self::Numbers(values) => values.len(),
            Self::Labels(values) => values.len(),
            Self::Lists(values) => values.len(),
        }
    }

    pub fn text(&self, row: usize) -> String {
        match self {
            Self::Numbers(values) => values[row].to_string(),
            Self::Labels(values) => values[row].clone(),
            Self::Lists(values) => values[row].join(" "),
        }
    }

    /// The distinct values in sorted order, as `numpy.unique` gives them, and each row's place among them.
    pub fn classes(&self) -> (Vec<String>, Vec<usize>) {
        let (first_rows, codes) = match self {
            Self::Numbers(values) => encode(values.iter().map(|&value| sort_key(value))),
            Self::Labels(values) => encode(values.iter()),
            Self::Lists(values) => encode(values.iter()),
        };
        (first_rows.into_iter().map(|row| self.text(row)).collect(), codes)
    }
}

/// An integer that orders as the float does, with -0 equal to 0.
pub(crate) fn sort_key(value: f64) -> i64 {
    let bits = (value + 0.0).to_bits() as i64;
    bits ^ ((bits >> 63) & i64::MAX)
}

fn encode<K: Ord + std::hash::Hash>(keys: impl Iterator<Item = K>) -> (Vec<usize>, Vec<usize>) {
    let mut seen = HashMap::<K, (usize, usize)>::default();
    let mut codes: Vec<usize> = (keys.enumerate())
        .map(|(row, key)| {
            let next = seen.len();
            seen.entry(key).or_insert((next, row)).0
        })
        .collect();
    let mut sorted: Vec<_> = seen.into_iter().collect();
    sorted.sort_unstable();
    let mut places = vec![0; sorted.len()];
    for (place, (_, (code, _))) in sorted.iter().enumerate() {
        places[*code] = place;
    }
    codes.iter_mut().for_each(|code| *code = places[*code]);
    (sorted.into_iter().map(|(_, (_, row))| row).collect(), codes)
}
