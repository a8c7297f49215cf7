//! A table of figures, once for the page, the command line and CSV.

use std::fmt;

use api::ml2b::Estimate;

use crate::format::MISSING;

type Format = fn(f64) -> String;

pub(super) const PLAIN: Format = |value| format!("{value:.3}");
pub(super) const SIGNED: Format = |value| if value.abs() < 0.0005 { "0.000".into() } else { format!("{value:+.3}") };
pub(super) const POINTS: Format =
    |value| if value.abs() < 0.0005 { "0.0".into() } else { format!("{:+.1}", value * 100.0) };
pub(super) const WHOLE: Format = |value| value.to_string();

pub struct Sheet {
    /// In addresses.
    pub name: &'static str,
    pub title: &'static str,
    /// What it measures, and how.
    pub about: String,
    /// What fills it, if it has no rows.
    pub when_empty: &'static str,
    /// One that starts with `#` is over numbers.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

pub enum Cell {
    Text(String),
    Number(Option<f64>, Format),
    Estimate(Estimate, Format),
}

impl Cell {
    /// Its value, and its interval if it has one.
    pub(super) fn parts(&self) -> (String, Option<String>) {
        match self {
            Self::Text(text) => (text.clone(), None),
            Self::Number(value, format) => (value.map_or(MISSING.into(), format), None),
            Self::Estimate(Estimate { value, interval, .. }, format) => (
                value.map_or(MISSING.into(), format),
                interval.map(|[low, high]| format!("{} to {}", format(low), format(high))),
            ),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.parts() {
            (value, Some(interval)) => write!(out, "{value} ({interval})"),
            (value, None) => out.write_str(&value),
        }
    }
}

impl Sheet {
    pub(super) fn new(name: &'static str, title: &'static str, about: impl Into<String>, headings: &[&str]) -> Self {
        let when_empty = "It fills once the baseline and another system have results.";
        Self {
            name,
            title,
            about: about.into(),
            when_empty,
            headings: headings.iter().map(|&text| text.into()).collect(),
            rows: Vec::new(),
        }
    }

    pub(super) fn with(self, rows: impl IntoIterator<Item = impl Into<Vec<Cell>>>) -> Self {
        Self { rows: rows.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn or_else(self, when_empty: &'static str) -> Self {
        Self { when_empty, ..self }
    }

    /// An estimate takes four columns.
    pub fn to_csv(&self) -> Vec<u8> {
        let number = |value: Option<f64>| value.map_or(String::new(), |value| value.to_string());
        let heading = |(column, text): (usize, &String)| {
            let is_estimate = self.rows.first().is_some_and(|row| matches!(row[column], Cell::Estimate(..)));
            let endings = if is_estimate { &["", " low", " high", " n"][..] } else { &[""] };
            Vec::from_iter(endings.iter().map(|ending| table::inert(text.trim_start_matches('#')) + ending))
        };
        let values = |cell: &Cell| match *cell {
            Cell::Text(ref text) => vec![table::inert(text)],
            Cell::Number(value, _) => vec![number(value)],
            Cell::Estimate(Estimate { value, interval, n }, _) => {
                [value, interval.map(|ends| ends[0]), interval.map(|ends| ends[1]), Some(n as f64)].map(number).into()
            }
        };
        table::write(
            self.headings.iter().enumerate().flat_map(heading),
            self.rows.iter().map(|row| row.iter().flat_map(values)),
        )
    }
}

pub(super) fn text(text: impl ToString) -> Cell {
    Cell::Text(text.to_string())
}

pub(super) fn whole(count: usize) -> Cell {
    Cell::Number(Some(count as f64), WHOLE)
}
