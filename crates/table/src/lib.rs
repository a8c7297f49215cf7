//! The one reader of delimited text, as people and spreadsheets save it.

mod dialect;
mod join;
mod numbers;

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use dialect::Dialect;
pub use join::{Index, JoinError};
pub use numbers::NumberError;

pub const MAX_BYTES: u64 = 2 << 30;
pub const MAX_COLUMNS: usize = 50_000;
const SAMPLE_BYTES: u64 = 1 << 20;

/// Appended as a last line. The parser accepts an unclosed quote, which then swallows this mark with the rows before
/// it.
const END_MARK: &[u8] = b"\n\0";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("line {0} is not UTF-8 text; save the file as \"CSV UTF-8\"")]
    NotText(u64),
    #[error("line {line} has {found} values, but the header names {expected} columns")]
    TooWide { line: u64, found: usize, expected: usize },
    #[error("a quote opened on line {0} is never closed")]
    OpenQuote(u64),
    #[error("the file is larger than {} GiB or has more than {MAX_COLUMNS} columns", MAX_BYTES >> 30)]
    TooLarge,
    #[error("there is no column named {name:?}; the columns are {found}")]
    NoColumn { name: String, found: String },
    #[error("two columns are named {0:?}")]
    RepeatedColumn(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<TextColumn>,
    pub separator: u8,
}

/// Cells end to end in one string, which costs four bytes a cell beyond the text.
#[derive(Debug, Default, PartialEq)]
pub struct TextColumn {
    pub name: String,
    text: String,
    ends: Vec<u32>,
}

impl TextColumn {
    pub fn new<'a>(name: &str, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let mut column = Self { name: name.into(), ..Self::default() };
        cells.into_iter().for_each(|cell| column.push(cell));
        column
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self::new(&self.name, rows.iter().map(|&row| self.cell(row)))
    }

    fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    pub fn cell(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.rows()).map(|row| self.cell(row))
    }
}

impl Table {
    /// Finds the separator and the header, and passes over a byte-order mark, title lines and empty rows.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut sample = Vec::new();
        text.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        let dialect = Dialect::of(&sample);
        let mut reader = dialect::reader(dialect.separator, sample.as_slice().chain(text).chain(END_MARK));
        let mut record = csv::StringRecord::new();
        let mut columns: Vec<TextColumn> = Vec::new();
        let (mut titles, mut line, mut closed) = (dialect.titles, 0, false);
        // The parser ends a record at the CR, so the next one seems to start on the line before its own.
        let lag = u64::from(
            sample.split_inclusive(|&byte| byte == b'\n').next().is_some_and(|first| first.ends_with(b"\r\n")),
        );
        let line_of = |at: &csv::Position| at.line() + lag * at.record().min(1);
        while reader.read_record(&mut record).map_err(|error| unreadable(error, line_of))? {
            line = record.position().map_or(0, line_of);
            closed = record.as_slice().as_bytes() == &END_MARK[1..];
            if reader.position().byte() > MAX_BYTES || record.len() > MAX_COLUMNS {
                return Err(Error::TooLarge);
            } else if closed || record.as_slice().trim_start().is_empty() {
                continue;
            } else if titles > 0 {
                titles -= 1;
            } else if columns.is_empty() {
                columns = record.iter().map(|name| TextColumn::new(name, [])).collect();
            } else if record.len() > columns.len() && record.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
                return Err(Error::TooWide { line, found: record.len(), expected: columns.len() });
            } else {
                for (index, column) in columns.iter_mut().enumerate() {
                    column.push(record.get(index).unwrap_or(""));
                }
            }
        }
        if !closed {
            return Err(Error::OpenQuote(line));
        }
        columns.retain(|column| !(column.name.is_empty() && column.text.is_empty()));
        if columns.is_empty() {
            return Err(Error::Empty);
        }
        Ok(Self { columns, separator: dialect.separator })
    }

    pub fn rows(&self) -> usize {
        self.columns[0].rows()
    }

    /// The column of exactly that name or, failing that, of that name with other letter case, spaces or dashes.
    pub fn position(&self, name: &str) -> Result<usize, Error> {
        let fold = |name: &str| name.to_lowercase().replace([' ', '\u{a0}', '_', '-'], "");
        let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.columns.len()).filter(|&index| same(&self.columns[index].name)).collect()
        };
        let mut found = matching(&|other| other == name);
        if found.is_empty() {
            found = matching(&|other| fold(other) == fold(name));
        }
        match found[..] {
            [index] => Ok(index),
            [] => {
                let names: Vec<String> =
                    self.columns.iter().take(20).map(|column| format!("{:.40?}", column.name)).collect();
                Err(Error::NoColumn { name: name.into(), found: names.join(", ") })
            }
            _ => Err(Error::RepeatedColumn(name.into())),
        }
    }

    pub fn column(&self, name: &str) -> Result<&TextColumn, Error> {
        Ok(&self.columns[self.position(name)?])
    }

    pub fn to_text(&self) -> String {
        String::from_utf8_lossy(&self.to_csv()).into()
    }

    /// Plain comma-separated UTF-8.
    pub fn to_csv(&self) -> Vec<u8> {
        let rows = (0..self.rows()).map(|row| self.columns.iter().map(move |column| column.cell(row)));
        write(self.columns.iter().map(|column| &column.name), rows)
    }
}

pub fn write<Row: IntoIterator<Item: AsRef<[u8]>>>(
    header: impl IntoIterator<Item: AsRef<[u8]>>,
    rows: impl IntoIterator<Item = Row>,
) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header).expect("writing to memory");
    rows.into_iter().for_each(|row| writer.write_record(row).expect("rows are as wide as the header"));
    writer.into_inner().expect("writing to memory")
}

fn needs_quote(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Keeps a spreadsheet from running a user's text as a formula.
pub fn inert(text: &str) -> String {
    format!("{}{text}", if needs_quote(text) { "'" } else { "" })
}

/// Undoes `inert`.
pub fn revive(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_quote(rest)).unwrap_or(text)
}

fn unreadable(error: csv::Error, line_of: impl Fn(&csv::Position) -> u64) -> Error {
    match error.kind() {
        csv::ErrorKind::Utf8 { pos, .. } => Error::NotText(pos.as_ref().map_or(1, line_of)),
        _ => Error::Io(error.into()),
    }
}
