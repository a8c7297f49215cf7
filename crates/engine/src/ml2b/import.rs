//! Imports a folder or zip in the ML2B authors' layout.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use api::ml2b::{ImportOptions, Imported, Remark, Statement, StatementOrigin};
use api::{Language, Limits};
use table::{NumberError, Table, TextColumn};
use tokio::io::{AsyncRead, AsyncReadExt};
use tracks::ml2b::solutions::Reference;
use tracks::ml2b::{Rules, competitions, is_slug};

use super::STARTER;
use super::prepare::Preparer;
use super::store::{Change, NewTask};
use crate::uploads::is_litter;
use crate::{Action, Engine, Error, Report, Result, Viewer, blocking};

const INDEX: &str = "competitions.json";
const DEFAULT_REPEATS: u8 = 3;
const MAX_REPEATS: u8 = 10;
const MAX_UNZIPPED_BYTES: u64 = 64 << 30;
const CREDIT: &str = "Imported by the host, in the layout of the ML2B benchmark.";

fn remark(subject: &str, message: impl ToString) -> Remark {
    Remark { subject: subject.into(), message: message.to_string() }
}

fn unreadable(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("{}: {error}", path.display()))
}

impl Engine {
    /// Safe to repeat. A competition that cannot be imported is reported, and the rest go on.
    pub async fn import_ml2b(
        &self,
        viewer: &Viewer,
        source: &Path,
        options: &ImportOptions,
        report: &Report,
    ) -> Result<Imported> {
        viewer.require(Action::Administer)?;
        let (repeats, limits) = self.settle_options(options).await?;
        let scratch = tempfile::tempdir_in(&self.config.data)?;
        let (source, unzip_into) = (source.to_owned(), scratch.path().to_owned());
        let root = blocking(move || find_root(&source, &unzip_into)).await??;
        let index = fs::read_to_string(root.join(INDEX)).map_err(|error| unreadable(INDEX.as_ref(), error))?;
        let competitions = competitions::parse(&index, limits).map_err(|error| unreadable(INDEX.as_ref(), error))?;
        let mut imported = Imported { suite: options.suite.clone(), ..Imported::default() };
        let mut statements = read_statements(&root.join("tasks"), &mut imported.notes)?;
        let known = match self.find_suite(&options.suite).await? {
            Some(suite) => self.stored_tasks(&suite).await?,
            None => Vec::new(),
        };
        let mut preparer = Preparer::new(&self.sandboxes(report).await?.backend);
        let total = competitions.len();
        for (place, (name, competition)) in competitions.into_iter().enumerate() {
            report(&format!("Importing {name} ({} of {total})", place + 1));
            let mut statements = statements.remove(&name).unwrap_or_default();
            let (statement_count, mut notes) = (statements.len(), Vec::new());
            if statements.is_empty() && !known.iter().any(|task| task.summary.name == name) {
                notes.push("no file in tasks/ has its statement, so it has an empty one in English".to_owned());
                statements.push(empty_statement(&name));
            }
            let store = async {
                let competition = competition.map_err(Error::Invalid)?;
                let (root, file) = (root.clone(), Path::new("data").join(&name).join(competition.file));
                let (rules, csv, data_notes) = blocking(move || read_data(&root, &file, competition.rules)).await??;
                notes.extend(competition.notes.into_iter().chain(data_notes));
                let task =
                    NewTask { suite: &options.suite, repeats, name: &name, credit: CREDIT, rules, csv, statements };
                self.store_task(&mut preparer, task).await
            };
            let (change, unlabelled) = match store.await {
                Err(Error::Invalid(reason)) => {
                    imported.skipped.push(remark(&name, reason));
                    continue;
                }
                stored => stored?,
            };
            notes.extend(
                (unlabelled > 0).then(|| format!("{unlabelled} validation row(s) have no label and are left out")),
            );
            imported.notes.extend(notes.iter().map(|note| remark(&name, note)));
            imported.statements += statement_count;
            imported.tasks += 1;
            *match change {
                Change::New => &mut imported.new,
                Change::NewVersion => &mut imported.updated,
                Change::None => &mut imported.unchanged,
            } += 1;
        }
        if imported.tasks == 0 {
            let reasons: String =
                imported.skipped.iter().map(|skip| format!("\n{}: {}", skip.subject, skip.message)).collect();
            return Err(Error::invalid(format!("no competition could be imported{reasons}")));
        }
        self.submit_reference(&options.suite, Reference::BASELINE).await?;
        Ok(imported)
    }

    /// The same, from a zip that is still arriving.
    pub async fn import_ml2b_zip(
        &self,
        viewer: &Viewer,
        zip: impl AsyncRead + Unpin,
        options: &ImportOptions,
    ) -> Result<Imported> {
        viewer.require(Action::Administer)?;
        let stored = tempfile::NamedTempFile::new_in(&self.config.data)?;
        tokio::io::copy(&mut zip.take(MAX_UNZIPPED_BYTES), &mut tokio::fs::File::from_std(stored.reopen()?)).await?;
        self.import_ml2b(viewer, stored.path(), options, &(Arc::new(|_: &str| {}) as Report)).await
    }

    async fn settle_options(&self, options: &ImportOptions) -> Result<(i64, Limits)> {
        if !is_slug(&options.suite) || options.suite == STARTER {
            return Err(Error::invalid(format!(
                "a suite needs a name of letters, digits, '-', '_' and '.', other than {STARTER}"
            )));
        }
        let default = Limits::default();
        let (seconds, memory_mib) =
            (options.time_limit.unwrap_or(default.seconds), options.memory_limit.unwrap_or(default.memory_mib));
        let repeats = options.repeats.unwrap_or(DEFAULT_REPEATS);
        if !(1..=MAX_REPEATS).contains(&repeats)
            || !(1..=7 * 24 * 3600).contains(&seconds)
            || !(256..=4 << 20).contains(&memory_mib)
        {
            return Err(Error::invalid(format!(
                "a suite takes 1 to {MAX_REPEATS} repeats, a time limit of 1 s to a week, and 256 MiB to 4 TiB of memory"
            )));
        }
        match self.find_suite(&options.suite).await? {
            Some(suite) if options.repeats.is_some() && suite.repeats != i64::from(repeats) => {
                Err(Error::Conflict(format!(
                    "{} already counts {} repeat(s); import into a new suite to change that",
                    suite.name, suite.repeats
                )))
            }
            _ => Ok((repeats.into(), Limits { seconds, memory_mib, ..default })),
        }
    }
}

/// The folder that holds `competitions.json`: `source` itself, or one that it wraps.
fn find_root(source: &Path, unzip_into: &Path) -> Result<PathBuf> {
    let is_zip = fs::metadata(source).map_err(|error| unreadable(source, error))?.is_file();
    if is_zip {
        let not_zip = |error| Error::invalid(format!("expected a folder or a zip of one: {error}"));
        let mut archive = zip::ZipArchive::new(fs::File::open(source)?).map_err(not_zip)?;
        if archive.decompressed_size().is_some_and(|size| size > MAX_UNZIPPED_BYTES.into()) {
            return Err(Error::invalid(format!("a zip may unpack to {} GiB", MAX_UNZIPPED_BYTES >> 30)));
        }
        archive.extract(unzip_into).map_err(not_zip)?;
    }
    let files = walkdir::WalkDir::new(if is_zip { unzip_into } else { source })
        .max_depth(3)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let index = files.filter(|entry| entry.file_name() == INDEX).min_by_key(walkdir::DirEntry::depth);
    index
        .and_then(|index| Some(index.path().parent()?.to_owned()))
        .ok_or_else(|| Error::invalid(format!("there is no {INDEX} in the folder")))
}

fn read_statements(folder: &Path, notes: &mut Vec<Remark>) -> Result<BTreeMap<String, Vec<Statement>>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    let mut names: Vec<String> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into())
        .collect();
    names.sort();
    for name in names.iter().filter(|name| !is_litter(name)) {
        let Some((stem, _)) = name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("csv"))
        else {
            continue;
        };
        let subject = format!("tasks/{name}");
        let Ok(language) = stem.parse::<Language>() else {
            notes.push(remark(&subject, "left out, as it is not named for one of the 14 languages"));
            continue;
        };
        let table = fs::File::open(folder.join(name)).map_err(table::Error::from).and_then(Table::read);
        let statements = table.and_then(|table| competitions::statements(&table, language));
        for (id, statement) in statements.map_err(|error| unreadable(subject.as_ref(), error))? {
            all.entry(id).or_default().push(statement);
        }
    }
    Ok(all)
}

fn empty_statement(title: &str) -> Statement {
    let (language, origin, empty) = (Language::En, StatementOrigin::Imported, String::new);
    Statement {
        language,
        title: title.into(),
        domain: empty(),
        description: empty(),
        data_card: empty(),
        origin,
        validated: false,
    }
}

/// The data as plain CSV, the rules with column names spelled as in the file, and notes on what was changed.
fn read_data(root: &Path, file: &Path, mut rules: Rules) -> Result<(Rules, Vec<u8>, Vec<String>)> {
    let table = fs::File::open(root.join(file)).map_err(table::Error::from).and_then(Table::read);
    let mut table = table.map_err(|error| unreadable(file, error))?;
    for name in rules.targets.iter_mut().chain(&mut rules.weight_column) {
        *name = table.column(name).map_err(|error| unreadable(file, error))?.name.clone();
    }
    if rules.targets.is_empty() || table.columns.len() <= rules.targets.len() {
        return Err(unreadable(file, "a task needs a target column and at least one feature"));
    }
    let mut notes = Vec::new();
    // Spreadsheets that write decimal commas separate with something else.
    for column in table
        .columns
        .iter_mut()
        .filter(|column| table.separator != b',' && column.cells().any(|cell| cell.contains(',')))
    {
        match column.with_decimal_points() {
            Ok(respelled) => *column = respelled,
            Err(NumberError::NotANumber { .. }) => continue,
            Err(error) => return Err(unreadable(file, format!("column {}: {error}", column.name))),
        }
        notes.push(format!("the commas in column {} are read as part of numbers", column.name));
    }
    notes.extend(table.columns.iter().filter_map(nearly_numbers));
    Ok((rules, table.to_csv(), notes))
}

/// One stray cell, such as a unit or a total, makes pandas read a whole column as text.
fn nearly_numbers(column: &TextColumn) -> Option<String> {
    let is_missing =
        |cell: &&str| ["", "na", "n/a", "#n/a", "null", "none"].iter().any(|word| cell.eq_ignore_ascii_case(word));
    let cells = || column.cells().map(str::trim).filter(|cell| !is_missing(cell));
    let stray = cells().find(|cell| cell.parse::<f64>().is_err())?;
    let numeric = cells().filter(|cell| cell.replace(',', "").parse::<f64>().is_ok()).count();
    (numeric * 2 > cells().count())
        .then(|| format!("column {} looks numeric, but solutions get it as text because of {stray:.40?}", column.name))
}
