//! Numbers as different locales write them. A column keeps to one spelling, and a doubtful one is refused.

use crate::TextColumn;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NumberError {
    #[error("{text:.40?} is not a number")]
    NotANumber { row: usize, text: String },
    #[error(
        "{text:?} could have a decimal comma or a thousands separator; write numbers with a decimal point and no grouping"
    )]
    Ambiguous { row: usize, text: String },
}

impl NumberError {
    pub fn row(&self) -> usize {
        let (Self::NotANumber { row, .. } | Self::Ambiguous { row, .. }) = self;
        *row
    }
}

fn plain(cell: &str) -> Option<f64> {
    cell.parse()
        .ok()
        .or_else(|| ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)).map(|bit| bit as f64))
}

/// The cell with a decimal point and no grouping, if it is a number with that decimal mark.
fn respell(cell: &str, decimal: char, grouping: char) -> Option<String> {
    let (whole, fraction) = cell.split_once(decimal).map_or((cell, None), |(whole, fraction)| (whole, Some(fraction)));
    let groups: Vec<&str> = whole.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    let lead = groups[0].trim_start_matches(['-', '+']);
    let regular =
        (1..=3).contains(&lead.len()) && !lead.starts_with('0') && groups[1..].iter().all(|group| group.len() == 3);
    let text = groups.concat() + &fraction.map_or(String::new(), |fraction| format!(".{fraction}"));
    ((groups.len() == 1 || regular) && text.parse::<f64>().is_ok()).then_some(text)
}

impl TextColumn {
    /// Every cell as a number; `true` and `false` are 1 and 0.
    pub fn numbers(&self) -> Result<Vec<f64>, NumberError> {
        let parse = |column: &Self| {
            let mut values = Vec::with_capacity(column.rows());
            for (row, cell) in column.cells().enumerate() {
                values
                    .push(plain(cell.trim_ascii()).ok_or_else(|| NumberError::NotANumber { row, text: cell.into() })?);
            }
            Ok(values)
        };
        parse(self).or_else(|_| parse(&self.with_decimal_points()?))
    }

    /// The column with its numbers spelled plainly. Empty and `NA` cells stay as they are.
    pub fn with_decimal_points(&self) -> Result<Self, NumberError> {
        let read = |decimal, grouping| {
            let mut column = Self::new(&self.name, []);
            for (row, cell) in self.cells().map(str::trim).enumerate() {
                let missing = matches!(cell, "" | "NA").then(|| cell.to_owned());
                column.push(&missing.or_else(|| respell(cell, decimal, grouping)).ok_or(row)?);
            }
            Ok::<_, usize>(column)
        };
        match (read('.', ','), read(',', '.')) {
            (Ok(point), Ok(comma)) => {
                match (0..self.rows()).find(|&row| self.cell(row).contains(',') && point.cell(row) != comma.cell(row)) {
                    Some(row) => Err(NumberError::Ambiguous { row, text: self.cell(row).into() }),
                    None => Ok(point),
                }
            }
            (Ok(column), Err(_)) | (Err(_), Ok(column)) => Ok(column),
            (Err(first), Err(second)) => {
                let row = first.max(second);
                Err(NumberError::NotANumber { row, text: self.cell(row).into() })
            }
        }
    }
}
