//! Reads what `runtime/columns.py` writes. A submission controls these bytes.

use serde::Deserialize;
use stats::{Column, Frame};

const SLACK_BYTES: usize = 1 << 20;
const TEXT_BYTES_A_ROW: usize = 256;
const NUMBERS_A_ROW: usize = 1024;
const MAX_BYTES: usize = 1 << 30;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the predictions are not in the form that the grader sends")]
    Malformed,
    #[error("the predictions hold far more text than {0} rows of labels")]
    TooMuchText(usize),
}

#[derive(Deserialize)]
struct Described {
    name: String,
    kind: Kind,
    size: usize,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Numbers,
    Labels,
    Lists,
}

/// The most bytes that predictions for `rows` rows may take.
pub fn size_cap(rows: usize) -> u64 {
    (SLACK_BYTES + rows * NUMBERS_A_ROW * 8).min(MAX_BYTES) as u64
}

/// `rows` is the number expected, which bounds the memory spent on text.
pub fn decode(bytes: &[u8], rows: usize) -> Result<Frame, Error> {
    let end = bytes.iter().take(SLACK_BYTES).position(|&byte| byte == b'\n').ok_or(Error::Malformed)?;
    let described: Vec<Described> = json(&bytes[..end])?;
    let text = described.iter().filter(|column| column.kind != Kind::Numbers);
    if text.fold(0usize, |total, column| total.saturating_add(column.size)) > SLACK_BYTES + rows * TEXT_BYTES_A_ROW {
        return Err(Error::TooMuchText(rows));
    }
    let mut rest = &bytes[end + 1..];
    let read = |Described { name, kind, size }| {
        let chunk = rest.split_off(..size).ok_or(Error::Malformed)?;
        let column = match (kind, chunk.as_chunks()) {
            (Kind::Numbers, (numbers, [])) => {
                Column::Numbers(numbers.iter().copied().map(f64::from_le_bytes).collect())
            }
            (Kind::Numbers, _) => return Err(Error::Malformed),
            (Kind::Labels, _) => Column::Labels(json(chunk)?),
            (Kind::Lists, _) => Column::Lists(json(chunk)?),
        };
        Ok((name, column))
    };
    described.into_iter().map(read).collect()
}

fn json<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Error> {
    serde_json::from_slice(bytes).map_err(|_| Error::Malformed)
}
