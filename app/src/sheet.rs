//! A table of figures, once for the page, the command line and CSV.

use std::fmt;

use api::Estimate;

use leptos::prelude::*;

use crate::format::MISSING;

const SHOWN_ROWS: usize = 500;

pub(crate) type Format = fn(f64) -> String;

pub(crate) const PLAIN: Format = |value| format!("{:.3}", if value.abs() < 0.0005 { 0.0 } else { value });
pub(crate) const SIGNED: Format = |value| if value.abs() < 0.0005 { "0.000".into() } else { format!("{value:+.3}") };
pub(crate) const POINTS: Format =
    |value| if value.abs() < 0.0005 { "0.0".into() } else { format!("{:+.1}", value * 100.0) };
pub(crate) const WHOLE: Format = |value| value.to_string();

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

pub struct Figure {
    pub sheet: Sheet,
    /// SVG.
    pub chart: Option<String>,
}

pub enum Cell {
    Text(String),
    Number(Option<f64>, Format),
    Estimate(Estimate, Format),
    /// On a page it leads to that address.
    Link(Box<Cell>, String),
}

impl Cell {
    pub(crate) fn linked(self, address: Option<String>) -> Self {
        address.into_iter().fold(self, |cell, address| Self::Link(cell.into(), address))
    }

    fn unlinked(&self) -> &Self {
        if let Self::Link(cell, _) = self { cell } else { self }
    }

    /// Its value, and its interval if it has one.
    fn parts(&self) -> (String, Option<String>) {
        match self {
            Self::Link(cell, _) => cell.parts(),
            Self::Text(text) => (text.clone(), None),
            Self::Number(value, format) => (value.map_or(MISSING.into(), format), None),
            Self::Estimate(Estimate { value, interval, .. }, format) => (
                value.map_or(MISSING.into(), format),
                interval.map(|[low, high]| format!("{} to {}", format(low), format(high))),
            ),
        }
    }

    pub(crate) fn view(&self, is_heading: bool) -> AnyView {
        let (text, interval) = self.parts();
        let value = match self {
            Self::Link(_, address) => view! { <a href=address.clone()>{text}</a> }.into_any(),
            _ => text.into_any(),
        };
        match self.unlinked() {
            _ if is_heading => view! {
                <th scope="row" class="name" dir="auto">
                    {value}
                </th>
            }
            .into_any(),
            Self::Text(_) => view! { <td class="name">{value}</td> }.into_any(),
            _ => {
                // A dash is narrower, but would be lost beside a sign.
                let tighten = |text: String| if text.contains(['+', '-']) { text } else { text.replace(" to ", "–") };
                view! { <td class="number">{value}{interval.map(|text| view! { <small>{tighten(text)}</small> })}</td> }
                    .into_any()
            }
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
    pub(crate) fn new(name: &'static str, title: &'static str, about: impl Into<String>, headings: &[&str]) -> Self {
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

    pub(crate) fn with(self, rows: impl IntoIterator<Item = impl Into<Vec<Cell>>>) -> Self {
        Self { rows: rows.into_iter().map(Into::into).collect(), ..self }
    }

    pub(crate) fn or_else(self, when_empty: &'static str) -> Self {
        Self { when_empty, ..self }
    }

    pub(crate) fn beside(self, chart: Option<String>) -> Figure {
        Figure { chart: chart.filter(|_| !self.rows.is_empty()), sheet: self }
    }

    pub(crate) fn table(&self) -> AnyView {
        let cells =
            |row: &Vec<Cell>| row.iter().enumerate().map(|(column, cell)| cell.view(column == 0)).collect_view();
        let rows = self.rows.iter().take(SHOWN_ROWS).map(|row| view! { <tr>{cells(row)}</tr> });
        let table = crate::parts::table(self.title, &Vec::from_iter(self.headings.iter().map(String::as_str)), rows);
        let more = (self.rows.len() > SHOWN_ROWS)
            .then(|| format!("These are the first {SHOWN_ROWS} of {} rows. The download has all.", self.rows.len()));
        (table, more.map(|text| view! { <p class="quiet">{text}</p> })).into_any()
    }

    /// With its chart, if it has one. `link` gives the address of its export with that extension.
    pub(crate) fn section(&self, chart: Option<String>, link: impl Fn(&str) -> String) -> AnyView {
        let table = self.table();
        let body = match chart {
            _ if self.rows.is_empty() => view! { <p class="empty">{self.when_empty}</p> }.into_any(),
            Some(svg) => view! {
                <div
                    class="scroll chart"
                    tabindex="0"
                    role=if svg.contains("<a ") { "group" } else { "img" }
                    aria-label=self.title
                    inner_html=svg.clone()
                ></div>
                <p class="exports beside">
                    <a href=link("svg")>"SVG"</a>
                    <a href=link("csv")>"CSV"</a>
                </p>
                <details>
                    <summary>"As a table"</summary>
                    {table}
                </details>
            }
            .into_any(),
            None => view! {
                {table}
                <p class="exports">
                    <span></span>
                    <a href=link("csv")>"CSV"</a>
                </p>
            }
            .into_any(),
        };
        view! {
            <section id=self.name class="sheet">
                <h2>{self.title}</h2>
                {(!self.rows.is_empty()).then(|| view! { <p>{self.about.clone()}</p> })}
                {body}
            </section>
        }
        .into_any()
    }

    /// An estimate takes four columns.
    pub fn to_csv(&self) -> Vec<u8> {
        let number = |value: Option<f64>| value.map_or(String::new(), |value| value.to_string());
        let heading = |(column, text): (usize, &String)| {
            let is_estimate = self.rows.first().is_some_and(|row| matches!(row[column].unlinked(), Cell::Estimate(..)));
            let endings = if is_estimate { &["", " low", " high", " n"][..] } else { &[""] };
            Vec::from_iter(endings.iter().map(|ending| table::inert(text.trim_start_matches('#')) + ending))
        };
        let values = |cell: &Cell| match *cell.unlinked() {
            Cell::Link(..) => Vec::new(),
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

pub(crate) fn text(text: impl ToString) -> Cell {
    Cell::Text(text.to_string())
}

pub(crate) fn whole(count: usize) -> Cell {
    Cell::Number(Some(count as f64), WHOLE)
}
