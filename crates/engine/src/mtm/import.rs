//! Imports a bank, scored outputs and audit labels, telling the files apart by their columns.

use std::collections::HashSet;

use api::Remark;
use api::mtm::{BankImport, BankOptions, name_some};
use table::Table;
use tracks::mtm::audit::Audited;
use tracks::mtm::authors::{self, AUTHORS, Kind};
use tracks::mtm::bank::{Bank, MAX_PROMPTS};
use tracks::mtm::composed;
use tracks::mtm::scorer::Scorer;

use super::audit;
use super::banks::Suite;
use super::submit::{Answers, Entrant};
use crate::blobs::hash;
use crate::db::storable;
use crate::uploads::File;
use crate::{Action, Engine, Error, Report, Result, Viewer, blocking};

const NOT_OURS: &str = "it is not a bank in YAML, nor a CSV file of items, scored outputs or audit labels";

#[derive(Default)]
struct Sorted {
    bank: Bank,
    results: Vec<(Kind, String, Table)>,
    skipped: Vec<Remark>,
}

fn remark(subject: &str, message: impl Into<String>) -> Remark {
    Remark { subject: subject.into(), message: message.into() }
}

/// A broken file of items stops the import, as the bank would be incomplete.
fn sort(files: Vec<File>) -> Result<Sorted> {
    let mut sorted = Sorted::default();
    for File { path, bytes } in files {
        let in_file = |reason| Error::Invalid(format!("{path}: {reason}"));
        if [".yaml", ".yml"].iter().any(|ending| path.to_lowercase().ends_with(ending)) {
            composed::add_items(&mut sorted.bank, &bytes).map_err(in_file)?;
            continue;
        }
        match Table::read(&bytes[..]).map(|table| (Kind::of(&table), table)) {
            Ok((Some(Kind::Items), table)) => authors::add_items(&mut sorted.bank, &table).map_err(in_file)?,
            Ok((Some(kind), table)) => sorted.results.push((kind, path, table)),
            Ok((None, _)) => sorted.skipped.push(remark(&path, NOT_OURS)),
            Err(error) => sorted.skipped.push(remark(&path, error.to_string())),
        }
    }
    Ok(sorted)
}

pub(crate) fn checked(bank: Bank) -> Result<Scorer> {
    if bank.instances.len() > MAX_PROMPTS {
        return Err(Error::invalid(format!("a bank may have {MAX_PROMPTS} prompts")));
    }
    let mut seen = HashSet::new();
    let repeated = Vec::from_iter(
        bank.instances.iter().map(|instance| instance.id.clone()).filter(|id| !seen.insert(id.to_lowercase())),
    );
    if !repeated.is_empty() {
        return Err(Error::invalid(format!("the bank repeats ids: {}", name_some(&repeated, repeated.len()))));
    }
    let scorer = Scorer::new(bank).map_err(Error::Invalid)?;
    match &composed::faults(&scorer)[..] {
        [] => Ok(scorer),
        faults => Err(Error::invalid(format!(
            "the rules would misjudge this bank:\n{}",
            faults[..faults.len().min(20)].join("\n")
        ))),
    }
}

/// The authors keep the labels of each judge in a folder named for it. Their paper's is Claude Haiku.
fn scorer_of(path: &str) -> String {
    let folder = path
        .rsplit('/')
        .nth(1)
        .map(str::to_lowercase)
        .filter(|folder| folder.ends_with("judge") && !folder.contains("haiku"));
    folder.map_or(AUTHORS.into(), |folder| format!("{AUTHORS} + {folder:.40}"))
}

impl Engine {
    pub async fn import_mtm(
        &self,
        viewer: &Viewer,
        options: &BankOptions,
        files: Vec<File>,
        report: &Report,
    ) -> Result<BankImport> {
        viewer.require(Action::Administer)?;
        crate::check_suite_name(&options.suite)?;
        let Sorted { bank, results, skipped } = blocking(move || sort(files)).await??;
        let mut done = BankImport { suite: options.suite.clone(), skipped, ..BankImport::default() };
        let nothing = |skipped: &[Remark]| {
            let reasons =
                Vec::from_iter(skipped.iter().take(5).map(|skip| format!("{}: {}", skip.subject, skip.message)));
            Error::invalid(if reasons.is_empty() {
                "there is no YAML or CSV file with any rows".into()
            } else {
                reasons.join("\n")
            })
        };
        let has_bank = !bank.items.is_empty();
        let suite = match (has_bank, self.mtm_suite(Some(&options.suite)).await) {
            (true, _) => {
                self.store_bank(&options.suite, blocking(move || checked(bank)).await??, options.labels).await?
            }
            _ if results.is_empty() => return Err(nothing(&done.skipped)),
            (_, Err(Error::NotFound(_))) => {
                return Err(Error::invalid(format!(
                    "{} has no items yet; import the file of items too",
                    options.suite
                )));
            }
            (_, Ok(suite)) if options.labels.is_some_and(|labels| labels != suite.labels) => {
                return Err(Error::invalid("to change whether a bank is sealed, import its items again"));
            }
            (_, suite) => suite?,
        };
        let free = suite.scorer.bank.instances.iter().filter(|instance| instance.constraint.is_none()).count();
        if has_bank && free > 0 {
            done.notes.push(remark(
                &options.suite,
                format!("{free} instruction(s) name no known constraint, so CC only rules out lists and headings"),
            ));
        }
        for (kind, path, table) in results {
            report(&format!("Importing {path}"));
            let imported = match kind {
                Kind::Audit => self.import_audit(&suite, &path, table, &mut done).await,
                _ => self.import_outputs(&suite, &path, table, &mut done).await,
            };
            match imported {
                Err(Error::Invalid(reason)) => done.skipped.push(remark(&path, reason)),
                other => other?,
            }
        }
        if !has_bank && done.responses + done.audit_rows == 0 {
            return Err(nothing(&done.skipped));
        }
        let (items, prompts) = (suite.scorer.bank.items.len(), suite.scorer.bank.instances.len());
        Ok(BankImport { version: suite.version, labels: Some(suite.labels), items, prompts, ..done })
    }

    async fn import_outputs(&self, suite: &Suite, path: &str, table: Table, done: &mut BankImport) -> Result<()> {
        let (scorer, stem) =
            (suite.scorer.clone(), path.rsplit('/').next().unwrap_or(path).trim_end_matches(".csv").to_owned());
        let read = move || -> Result<Vec<_>> {
            let all = authors::read_outputs(&table, &scorer.ids, scorer.bank.instances.len(), &stem)
                .map_err(Error::Invalid)?;
            all.into_iter()
                .map(|outputs| Ok((outputs.model, outputs.marks, Answers::of(&scorer, outputs.rows)?)))
                .collect()
        };
        for (model, marks, answers) in blocking(read).await?? {
            let model = format!("{:.80}", storable(&model));
            self.store_answers(suite, Entrant::Imported(&model, &scorer_of(path), &marks), &answers).await?;
            let sentences = answers.receipt.describe();
            let is_whole = answers.receipt.answered == answers.receipt.prompts;
            done.notes.extend(sentences.into_iter().skip(is_whole.into()).map(|sentence| remark(&model, sentence)));
            done.systems += 1;
            done.responses += marks.iter().filter(|marks| marks.answered).count();
        }
        Ok(())
    }

    async fn import_audit(&self, suite: &Suite, path: &str, table: Table, done: &mut BankImport) -> Result<()> {
        let (rows, mut unknown) = (authors::read_audit(&table, path).map_err(Error::Invalid)?, Vec::new());
        let mut transaction = self.db.begin().await?;
        suite.revise(&mut transaction).await?;
        for row in rows {
            let Some(place) = suite.scorer.ids.place(&row.id) else {
                unknown.push(format!("{:.60}", row.id));
                continue;
            };
            let subject = hash(format!("{place} {} {}", row.subset, row.model.to_lowercase()).as_bytes());
            let (scorer, imported) = (AUTHORS.into(), Some((row.model, row.response)));
            let audited =
                Audited { place, subset: row.subset, scorer, by_scorer: row.scorer, by_person: row.person, imported };
            audit::put(&mut transaction, suite.id, &subject, None, &audited).await?;
            done.audit_rows += 1;
        }
        if !unknown.is_empty() {
            let message = format!(
                "{} row(s) name no item, and are left out: {}",
                unknown.len(),
                name_some(&unknown, unknown.len())
            );
            done.notes.push(remark(path, message));
        }
        Ok(transaction.commit().await?)
    }
}
