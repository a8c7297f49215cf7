//! Reads and writes `tasks/<Language>.csv` of the ML2B authors' layout.

use std::collections::BTreeMap;

use api::Language;
use api::ml2b::Statement;
use proofread::tidy;
use table::Table;

use super::competitions::{id_of, slug_of};

/// The statements of one language file, by competition id. The first row for an id is the one used.
pub fn read(table: &Table, language: Language) -> Result<BTreeMap<String, Statement>, table::Error> {
    let key = table.column("comp-id").or_else(|_| table.column("competition"))?;
    let description = table.column("description")?;
    let optional = ["comp_name", "domain", "data_card", "competition"].map(|name| table.column(name).ok());
    let statement = |row| {
        let [title, domain, data_card, slug] =
            optional.map(|column| column.map_or("", |column| table::revive(column.cell(row).trim())));
        let slug = Some(key.cell(row).trim()).filter(|id| !id.is_empty()).unwrap_or(slug);
        let id = id_of(slug);
        let statement = Statement {
            language,
            title: if title.is_empty() { id } else { title }.into(),
            domain: tidy(domain),
            description: tidy(table::revive(description.cell(row).trim())),
            data_card: tidy(data_card),
            ..Statement::default()
        };
        (!statement.description.is_empty()).then(|| (id.to_owned(), statement))
    };
    Ok((0..table.rows()).rev().filter_map(statement).collect())
}

/// Each statement comes with its task's name and metric.
pub fn write(statements: &[(String, String, Statement)]) -> Vec<u8> {
    let row = |(id, metric, own): &(String, String, Statement)| {
        [&own.title, slug_of(id), &own.description, &own.data_card, &own.domain, metric, id].map(table::inert)
    };
    table::write(
        ["comp_name", "competition", "description", "data_card", "domain", "metric", "comp-id"],
        statements.iter().map(row),
    )
}
