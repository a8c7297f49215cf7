//! Reads the CSV files of MTM-Bench's authors: items, scored outputs and audit labels.

use std::collections::{BTreeMap, HashMap};

use api::mtm::{Subset, Triplet};
use responses::{Ids, Row};
use table::{Table, TextColumn};

use super::bank::{Bank, Constraint, Instance, Item};
use super::languages::{SUPPORTED, listed, supported};
use super::marks::Marks;

/// The name of the scorer behind imported labels.
pub const AUTHORS: &str = "authors";
const PAPERS_LETTER_SUM: u64 = 1_194_229_170;
const PAPERS_GOLD_BYTES: usize = 113_247;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Items,
    Outputs,
    Audit,
}

impl Kind {
    pub fn of(table: &Table) -> Option<Self> {
        let has = |names: &[&str]| names.iter().any(|name| table.column(name).is_ok());
        match () {
            _ if has(&["auto_sc", "human_sc"]) => Some(Self::Audit),
            _ if has(&["SemanticCorrect", "ConstraintCorrect"]) && has(&["output_text"]) => Some(Self::Outputs),
            _ if has(&["gold_answer_or_rubric", "instruction_text"]) => Some(Self::Items),
            _ => None,
        }
    }
}

fn columns<'a, const N: usize>(table: &'a Table, names: [&str; N]) -> Result<[&'a TextColumn; N], String> {
    let found: Result<Vec<_>, _> = names.iter().map(|name| table.column(name)).collect();
    found.map(|found| std::array::from_fn(|place| found[place])).map_err(|error| error.to_string())
}

/// 0 or 1 as a spreadsheet may have saved it, or `None` if it is blank.
fn flag(column: &TextColumn, row: usize) -> Result<Option<bool>, String> {
    match column.cell(row).trim().to_lowercase().replace(',', ".").as_str() {
        "" | "nan" | "na" | "n/a" => Ok(None),
        "1" | "1.0" | "1.00" | "true" | "yes" => Ok(Some(true)),
        "0" | "0.0" | "0.00" | "false" | "no" => Ok(Some(false)),
        other => Err(format!("row {}: {} must be 0 or 1, not {other:.20?}", row + 1, column.name)),
    }
}

/// By its ids and the size of its gold, so that a host's own items in the same layout stay sealed.
pub fn is_papers(bank: &Bank) -> bool {
    let is_theirs =
        |item: &Item| item.key.is_none() && item.id.to_uppercase().starts_with(&format!("LM{}", item.family));
    bank.items.iter().all(is_theirs)
        && bank.instances.iter().map(|own| own.gold.len()).sum::<usize>() == PAPERS_GOLD_BYTES
}

/// False once a translation has been corrected.
pub fn has_papers_wording(bank: &Bank) -> bool {
    let letters = bank.instances.iter().flat_map(|own| own.content.chars().chain(own.question.chars()));
    is_papers(bank) && letters.filter(|letter| !letter.is_whitespace()).map(u64::from).sum::<u64>() == PAPERS_LETTER_SUM
}

fn constraint_in(instruction: &str) -> Option<Constraint> {
    let instruction = lexicon::fold(instruction);
    let asks = SUPPORTED.values().flat_map(|wording| &wording.asks);
    let asked = asks.filter(|(_, phrases)| listed(phrases).any(|phrase| instruction.contains(&lexicon::fold(phrase))));
    asked.map(|(constraint, _)| *constraint).min()
}

pub fn add_items(bank: &mut Bank, table: &Table) -> Result<(), String> {
    let [id, core, family, instruction, content, question, gold] = columns(
        table,
        ["item_id", "core_id", "category", "instruction_text", "content_text", "question", "gold_answer_or_rubric"],
    )?;
    let roles = columns(table, ["instruction_language", "content_language", "response_language"])?;
    let (mut places, mut constraints) = (HashMap::new(), HashMap::new());
    for row in 0..table.rows() {
        let cell = |column: &TextColumn| column.cell(row).trim().replace("\r\n", "\n");
        let in_row = |reason| format!("row {} ({}): {reason}", row + 1, cell(id));
        let family = cell(family)
            .parse()
            .map_err(|_| in_row(format!("category must be A, B or C, not {:.20?}", cell(family))))?;
        if let Some(empty) = [id, core, gold].into_iter().find(|column| cell(column).is_empty()) {
            return Err(in_row(format!("{} is empty", empty.name)));
        }
        let item = *places.entry(cell(core)).or_insert_with(|| {
            bank.items.push(Item { id: cell(core), family, key: None, allow: Vec::new() });
            bank.items.len() - 1
        });
        let language = |role: usize| supported(roles[role].cell(row)).map_err(in_row);
        let prompt = format!("{}\n\nContent:\n{}\n\nQuestion:\n{}", cell(instruction), cell(content), cell(question));
        bank.instances.push(Instance {
            id: cell(id),
            item,
            triplet: Triplet { instruction: language(0)?, content: language(1)?, response: language(2)? },
            prompt: prompt.trim().into(),
            content: cell(content),
            question: cell(question),
            gold: cell(gold),
            constraint: *constraints.entry(instruction.cell(row)).or_insert_with_key(|text| constraint_in(text)),
            word: None,
        });
    }
    Ok(())
}

/// One model's responses, with the labels that they came with.
pub struct Outputs {
    pub model: String,
    pub rows: Vec<Row>,
    pub marks: Vec<Marks>,
}

/// Rows that name no model are `fallback`'s.
pub fn read_outputs(table: &Table, ids: &Ids, prompts: usize, fallback: &str) -> Result<Vec<Outputs>, String> {
    let [id, text, sc, lc, cc, ctr] = columns(
        table,
        ["item_id", "output_text", "SemanticCorrect", "LangCorrect", "ConstraintCorrect", "CodeSwitchRatio"],
    )?;
    let (models, mut all) = (table.column("model").ok(), BTreeMap::new());
    for row in 0..table.rows() {
        let model = models.map(|models| models.cell(row).trim()).filter(|model| !model.is_empty()).unwrap_or(fallback);
        let new = || Outputs { model: model.into(), rows: Vec::new(), marks: vec![Marks::MISSING; prompts] };
        let outputs = all.entry(model.to_lowercase()).or_insert_with(new);
        outputs.rows.push(Row::new(id.cell(row), Some(text.cell(row))));
        let ratio = Some(ctr.cell(row).trim().replace(',', ".")).filter(|ratio| !ratio.is_empty());
        let ratio =
            ratio.map(|ratio| ratio.parse().ok().filter(|ratio| (0.0..=1.0).contains(ratio)).ok_or(ratio)).transpose();
        let ctr =
            ratio.map_err(|ratio| format!("row {}: {} must be from 0 to 1, not {ratio:.20?}", row + 1, ctr.name))?;
        let needed = |column: &TextColumn| {
            flag(column, row)?.ok_or_else(|| format!("row {}: {} is empty", row + 1, column.name))
        };
        let marks =
            Marks { answered: true, sc: flag(sc, row)?, lc: needed(lc)?, cc: needed(cc)?, ctr, ..Marks::MISSING };
        ids.place(id.cell(row)).into_iter().for_each(|place| outputs.marks[place] = marks);
    }
    Ok(all.into_values().collect())
}

pub struct AuditRow {
    pub model: String,
    pub id: String,
    pub subset: Subset,
    pub response: String,
    /// SC, LC and CC.
    pub scorer: [Option<bool>; 3],
    pub person: [Option<bool>; 3],
}

/// A person's blank agrees with the scorer, as the authors count it.
pub fn read_audit(table: &Table, file_name: &str) -> Result<Vec<AuditRow>, String> {
    let [model, id, text] = columns(table, ["model", "instance_id", "output_text"])?;
    let labels = columns(table, ["auto_sc", "auto_lc", "auto_cc", "human_sc", "human_lc", "human_cc"])?;
    let read = |row| {
        let flags = labels.iter().map(|column| flag(column, row)).collect::<Result<Vec<_>, _>>()?;
        let subset = table.column("audit_subset").map_or(file_name, |subsets| subsets.cell(row)).to_lowercase();
        Ok(AuditRow {
            model: model.cell(row).trim().into(),
            id: id.cell(row).trim().into(),
            subset: if subset.contains("unflagged") || subset.contains("random") {
                Subset::Random
            } else {
                Subset::Flagged
            },
            response: text.cell(row).into(),
            scorer: std::array::from_fn(|at| flags[at]),
            person: std::array::from_fn(|at| flags[at + 3].or(flags[at])),
        })
    };
    (0..table.rows()).map(read).collect()
}
