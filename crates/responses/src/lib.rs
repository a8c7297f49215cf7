//! Reads a file of MTM responses and matches its ids, the same in the browser and on the server. No I/O.

mod json;

use std::collections::HashMap;

use api::mtm::{MAX_RESPONSES_BYTES, Receipt, name_some};
use table::Table;

const MAX_NAMED: usize = 100;
/// The first of each is the documented one.
const ID_FIELDS: [&str; 3] = ["item_id", "custom_id", "instance_id"];
const TEXT_FIELDS: [&str; 3] = ["output_text", "response", "output"];
/// How the authors' runners write a failed call.
const ERROR_MARK: &str = "[ERROR]";

pub struct Row {
    pub id: String,
    /// `None` for a provider's error.
    pub text: Option<String>,
}

impl Row {
    pub fn new(id: &str, text: Option<&str>) -> Self {
        Self { id: id.trim().into(), text: text.filter(|text| !text.starts_with(ERROR_MARK)).map(Into::into) }
    }
}

/// CSV, JSON Lines, a JSON list, or the output of an OpenAI batch.
pub fn read(bytes: &[u8]) -> Result<Vec<Row>, String> {
    if bytes.len() > MAX_RESPONSES_BYTES {
        return Err(format!("a file of responses may have {} MiB", MAX_RESPONSES_BYTES >> 20));
    } else if bytes.starts_with(b"PK\x03\x04") {
        return Err("this is a zip or a workbook; send one CSV or JSON Lines file".into());
    } else if json::is_json(bytes) {
        return json::read(bytes);
    }
    let table = Table::read(bytes).map_err(|error| error.to_string())?;
    let column = |names: [&str; 3]| {
        let found = names.into_iter().find(|name| !matches!(table.column(name), Err(table::Error::NoColumn { .. })));
        table.column(found.unwrap_or(names[0])).map_err(|error| error.to_string())
    };
    let (ids, texts) = (column(ID_FIELDS)?, column(TEXT_FIELDS)?);
    Ok(ids.cells().zip(texts.cells()).map(|(id, text)| Row::new(id, Some(text))).collect())
}

/// Whether it is meant as a file of responses, even if it is a broken one.
pub fn resembles(bytes: &[u8]) -> bool {
    let start =
        Vec::from_iter(bytes.iter().take(4096).filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase));
    let names = |fields: [&str; 3]| {
        fields.iter().any(|field| String::from_utf8_lossy(&start).contains(&field.replace('_', "")))
    };
    json::is_json(bytes) || (names(ID_FIELDS) && names(TEXT_FIELDS))
}

/// The places of a bank's ids, whatever their letter case.
pub struct Ids(HashMap<String, usize>);

impl Ids {
    pub fn new<'a>(ids: impl IntoIterator<Item = &'a str>) -> Self {
        Self(ids.into_iter().map(str::to_lowercase).zip(0..).collect())
    }

    pub fn place(&self, id: &str) -> Option<usize> {
        self.0.get(&id.trim().to_lowercase()).copied()
    }

    /// The response to each prompt. Two different ones to the same prompt are refused, as either could be meant.
    pub fn arrange(&self, rows: Vec<Row>) -> Result<(Vec<Option<String>>, Receipt), String> {
        let (mut texts, mut failed) = (vec![None; self.0.len()], vec![false; self.0.len()]);
        let (mut receipt, mut conflicts) = (Receipt { prompts: texts.len(), ..Receipt::default() }, Vec::new());
        let note = |ids: &mut Vec<String>, id: &str| {
            let id = if id.is_empty() { "(none)".into() } else { format!("{id:.60}") };
            if ids.len() < MAX_NAMED && !ids.contains(&id) {
                ids.push(id);
            }
        };
        for Row { id, text } in rows {
            match (self.place(&id), text) {
                (None, _) => {
                    receipt.unknown += 1;
                    note(&mut receipt.unknown_ids, &id);
                }
                (Some(place), None) => failed[place] = true,
                (Some(place), text) if texts[place].is_none() => texts[place] = text,
                (Some(place), text) if texts[place] == text => note(&mut receipt.repeated_ids, &id),
                _ => note(&mut conflicts, &id),
            }
        }
        receipt.answered = texts.iter().flatten().count();
        receipt.errors = texts.iter().zip(failed).filter(|(text, failed)| *failed && text.is_none()).count();
        let unknown = || format!("unknown ids: {}", name_some(&receipt.unknown_ids, receipt.unknown));
        if !conflicts.is_empty() {
            let also = if receipt.unknown > 0 { format!("; {}", unknown()) } else { String::new() };
            let conflicts = name_some(&conflicts, conflicts.len());
            return Err(format!("ids are repeated with different responses, so keep one of each: {conflicts}{also}"));
        }
        match receipt {
            Receipt { answered: 1.., .. } => Ok((texts, receipt)),
            Receipt { errors: 1.., .. } => Err("every row holds a provider's error, not a response".into()),
            Receipt { unknown: 1.., .. } => Err(format!("no id is one of this suite's; {}", unknown())),
            _ => Err("the file has no rows".into()),
        }
    }
}
