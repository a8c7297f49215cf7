//! The files that a campaign reads and writes.

use std::collections::{BTreeSet, HashMap};

use api::Language;
use api::translation::{Rating, Reliability, Term};
use serde::Serialize;
use table::{Table, TextColumn};

use super::text::Texts;
use crate::ml2b::competitions::id_of;

const MAX_TERMS: usize = 5_000;
const MAX_CATEGORIES: usize = 101;

fn column<'a>(table: &'a Table, name: &str) -> Result<&'a TextColumn, String> {
    table.column(name).map_err(|error| error.to_string())
}

fn read(csv: &[u8]) -> Result<Table, String> {
    Table::read(csv).map_err(|error| error.to_string())
}

pub fn read_glossary(csv: &str) -> Result<Vec<Term>, String> {
    if csv.trim().is_empty() {
        return Ok(Vec::new());
    }
    let table = read(csv.as_bytes())?;
    let columns = [column(&table, "language")?, column(&table, "source")?, column(&table, "target")?];
    let term = |row| match columns.map(|column| table::revive(column.cell(row).trim())) {
        [_, "", _] | [.., ""] => Err(format!("term {} needs a source and a target", row + 1)),
        _ if row == MAX_TERMS => Err(format!("it may have {MAX_TERMS} terms")),
        [language, source, target] => {
            Ok(Term { language: language.parse()?, source: source.into(), target: target.into() })
        }
    };
    (0..table.rows()).map(term).collect()
}

pub fn write_glossary(terms: &[Term]) -> String {
    let rows = terms.iter().map(|term| [term.language.code(), &term.source, &term.target].map(table::inert));
    String::from_utf8_lossy(&table::write(["language", "source", "target"], rows)).into()
}

/// Each row's name and fields.
pub fn read_texts(csv: &str, fields: &[&str]) -> Result<Vec<(String, Vec<String>)>, String> {
    let table = read(csv.as_bytes())?;
    let keys =
        Vec::from_iter(["comp-id", "competition", "item"].into_iter().filter_map(|name| table.column(name).ok()));
    if keys.is_empty() {
        return Err("it needs a column item, comp-id or competition".into());
    }
    let columns = fields.iter().map(|name| column(&table, name)).collect::<Result<Vec<_>, _>>()?;
    let row = |row| {
        let name = keys
            .iter()
            .map(|key| table::revive(key.cell(row).trim()))
            .find(|name| !name.is_empty())
            .unwrap_or_default();
        (
            id_of(name).into(),
            columns.iter().map(|column| proofread::tidy(table::revive(column.cell(row).trim()))).collect(),
        )
    };
    let (rows, mut seen) = (Vec::<(String, Vec<String>)>::from_iter((0..table.rows()).map(row)), HashMap::new());
    match rows.iter().find(|(name, texts)| seen.insert(name.to_lowercase(), texts).is_some_and(|other| other != texts))
    {
        Some((name, _)) => Err(format!("{name:.60?} has two different rows; keep one")),
        None => Ok(rows),
    }
}

#[derive(Serialize)]
pub struct Exported<'a> {
    /// One revision of a text in a language.
    item: String,
    rater: &'a str,
    /// To "same meaning?", so that `agreement` reads the file as it is.
    answer: &'static str,
    language: Language,
    text: &'a str,
    revision: i64,
    /// False once a later revision has voided it.
    is_current: bool,
    #[serde(flatten)]
    rating: &'a Rating,
}

fn yes_or_no(answer: Option<bool>) -> &'static str {
    if answer == Some(true) { "yes" } else { "no" }
}

impl Texts {
    /// `blind` is a rater, from whom the texts that they may yet rate are kept.
    pub fn exported(&self, blind: Option<&str>) -> impl Iterator<Item = Exported<'_>> {
        let is_kept = move |text: &&super::Text| {
            blind.is_some_and(|rater| {
                text.draft_by(rater).is_some() || (!self.is_rated(text) && text.current().all(|own| own.rater != rater))
            })
        };
        self.all.iter().filter(move |text| !is_kept(text)).flat_map(move |text| {
            text.given().map(move |own| Exported {
                item: format!("{}/{}/{}", self.language.code(), text.name, own.revision),
                rater: &own.rater,
                answer: yes_or_no(own.work.rating.same_meaning),
                language: self.language,
                text: &text.name,
                revision: own.revision,
                is_current: own.revision == text.revision(),
                rating: &own.work.rating,
            })
        })
    }

    /// As `read_texts` reads them.
    pub fn to_csv(&self) -> Vec<u8> {
        let rows = self.all.iter().filter_map(|text| {
            Some([&text.name].into_iter().chain(&text.history.last()?.texts).map(|cell| table::inert(cell)))
        });
        table::write(["item"].iter().chain(self.fields), rows)
    }
}

pub fn ratings_csv(ratings: &[Exported]) -> Vec<u8> {
    let header = "item,rater,answer,language,text,revision,is_current,natural,score,spans,correction,comment,dismissed";
    let row = |own: &Exported| {
        let Rating { natural, score, spans, correction, comment, dismissed, .. } = own.rating;
        let names = [&own.item, own.rater, own.answer, own.language.code(), own.text].map(String::from);
        let figures = [
            own.revision.to_string(),
            own.is_current.to_string(),
            yes_or_no(*natural).into(),
            score.unwrap_or_default().to_string(),
        ];
        let correction = correction.as_ref().map(|texts| serde_json::json!(texts).to_string()).unwrap_or_default();
        let notes = [
            serde_json::json!(spans).to_string(),
            correction,
            comment.clone(),
            serde_json::json!(dismissed).to_string(),
        ];
        names.into_iter().chain(figures).chain(notes).map(|cell| table::inert(&cell))
    };
    table::write(header.split(','), ratings.iter().map(row))
}

/// Of a file with the columns item, rater and answer. `declared` is its scale, if that has answers that nobody gave.
pub fn agreement_in(csv: &[u8], language: Option<Language>, declared: &[String]) -> Result<Reliability, String> {
    let table = read(csv)?;
    let columns = [column(&table, "item")?, column(&table, "rater")?, column(&table, "answer")?];
    let languages = language.map(|_| column(&table, "language")).transpose()?;
    // As a spreadsheet may have respelled some.
    let category = |answer: &str| {
        answer.trim().replace(',', ".").parse::<f64>().map_or(answer.trim().to_lowercase(), |number| number.to_string())
    };
    let mut answers = HashMap::new();
    for row in (0..table.rows()).filter(|&row| languages.is_none_or(|own| own.cell(row).parse().ok() == language)) {
        let [item, rater, answer] = columns.map(|column| column.cell(row).trim());
        if ["", "na", "n/a", "nan", "null"].contains(&&*answer.to_lowercase()) {
            continue;
        } else if item.is_empty() || rater.is_empty() {
            return Err(format!("rating {} names no item or no rater", row + 1));
        } else if answers
            .insert((item, rater.to_lowercase()), category(answer))
            .is_some_and(|other| other != category(answer))
        {
            return Err(format!("{rater:.40} gives two different answers on {item:.60}"));
        }
    }
    let scale = BTreeSet::from_iter(declared.iter().map(|name| category(name)));
    if let Some(stray) = answers.values().find(|answer| !scale.is_empty() && !scale.contains(*answer)) {
        return Err(format!("the answer {stray:.40?} is not one of the categories"));
    }
    let scale = Vec::from_iter(BTreeSet::from_iter(scale.iter().chain(answers.values())));
    if answers.is_empty() || scale.len() > MAX_CATEGORIES {
        return Err(format!("it needs ratings with 1 to {MAX_CATEGORIES} different answers, and has {}", scale.len()));
    }
    let mut items = std::collections::BTreeMap::new();
    for ((item, _), answer) in &answers {
        items.entry(item).or_insert_with(|| vec![0.0; scale.len().max(2)])
            [scale.partition_point(|other| *other < answer)] += 1.0;
    }
    Ok(super::reliability(&Vec::from_iter(items.into_values())))
}
