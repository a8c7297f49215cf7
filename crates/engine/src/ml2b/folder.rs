//! Finds the ML2B authors' layout in a folder or zip, and reads its statements.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use api::ml2b::Statement;
use api::{Language, Remark};
use table::Table;
use tracks::ml2b::statements;

use crate::{Error, Result};
use api::is_litter;

pub(super) const INDEX: &str = "competitions.json";
pub(super) const MAX_UNZIPPED_BYTES: u64 = 64 << 30;

pub(super) fn remark(subject: &str, message: impl ToString) -> Remark {
    Remark { subject: subject.into(), message: message.to_string() }
}

pub(super) fn unreadable(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("{}: {error}", path.display()))
}

/// The folder that holds `competitions.json`: `source` itself, or one that it wraps.
pub(super) fn find_root(source: &Path, unzip_into: &Path) -> Result<PathBuf> {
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

pub(super) fn read_statements(folder: &Path, notes: &mut Vec<Remark>) -> Result<BTreeMap<String, Vec<Statement>>> {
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
        let statements = table.and_then(|table| statements::read(&table, language));
        for (id, statement) in statements.map_err(|error| unreadable(subject.as_ref(), error))? {
            all.entry(id).or_default().push(statement);
        }
    }
    Ok(all)
}

pub(super) fn empty_statement(title: &str) -> Statement {
    Statement { title: title.into(), ..Statement::default() }
}
