//! Reads the data of one competition: its rows, the tables that they refer to, and their images.

use std::fs;
use std::path::{Component, Path, PathBuf};

use api::ml2b::Loader;
use table::{NumberError, Table, TextColumn};
use tracks::ml2b::Rules;
use tracks::ml2b::competitions::Competition;

use super::folder::unreadable;
use crate::Result;
use crate::blobs::hash;
use api::is_litter;

pub(super) struct Source {
    pub rules: Rules,
    /// Plain CSV, or an npz file.
    pub rows: Vec<u8>,
    /// In the loader's order, by its keys.
    pub tables: Vec<(String, Table)>,
    /// One a row, or none.
    pub images: Vec<Image>,
}

pub(super) struct Image {
    /// Its path in a sandbox's working folder.
    pub name: PathBuf,
    pub file: PathBuf,
    pub digest: String,
}

impl Source {
    pub fn of_csv(rules: Rules, rows: Vec<u8>) -> Self {
        Self { rules, rows, tables: Vec::new(), images: Vec::new() }
    }

    /// Changes with any of it.
    pub fn digest(&self) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&serde_json::to_vec(&self.rules)?).update(&self.rows);
        self.tables.iter().for_each(|(_, table)| _ = hasher.update(&table.to_csv()));
        self.images.iter().for_each(|image| _ = hasher.update(image.digest.as_bytes()));
        Ok(hasher.finalize().to_string())
    }

    /// Spells the rules' columns as the file does, and notes what it changes. `folder` lies in `root`.
    pub fn read(root: &Path, folder: &Path, competition: Competition, notes: &mut Vec<String>) -> Result<Self> {
        let Competition { mut rules, file, tables, .. } = competition;
        let file = folder.join(file);
        if rules.loader == Loader::Arrays {
            return Ok(Self::of_csv(rules, fs::read(root.join(&file)).map_err(|error| unreadable(&file, error))?));
        } else if rules.loader.images().is_some() && root.join(&file).is_dir() {
            return class_folders(root, &file, rules);
        }
        let table = read_table(root, &file, notes)?;
        let loaded = match &mut rules.loader {
            Loader::Images { column, .. } => Some(column),
            Loader::Captions { column, caption, .. } => {
                *caption = table.column(caption).map_or(caption.clone(), |found| found.name.clone());
                Some(column)
            }
            _ => None,
        };
        let pair = rules.ranking.iter_mut().flat_map(|ranking| [&mut ranking.user_column, &mut ranking.item_column]);
        for name in rules.targets.iter_mut().chain(&mut rules.weight_column).chain(loaded).chain(pair) {
            *name = table.column(name).map_err(|error| unreadable(&file, error))?.name.clone();
        }
        let spell = |name: &String| Some(table.column(name).ok()?.name.clone());
        rules.withheld = rules.withheld.iter().filter_map(spell).collect();
        if let Some(name) = rules.group_column.take() {
            rules.group_column = spell(&name);
            notes.extend(
                rules.group_column.is_none().then(|| format!("it has no column {name}, so its rows are not grouped")),
            );
        }
        if table.columns.len() <= rules.targets.len() {
            return Err(unreadable(&file, "a task needs a target column and at least one feature"));
        }
        let is_listed = |column: &&TextColumn| {
            rules.metric.output() == stats::Output::LabelSet && rules.targets.contains(&column.name)
        };
        notes.extend(table.columns.iter().filter(|column| !is_listed(column)).filter_map(nearly_numbers));
        let mut source = Self::of_csv(rules.clone(), table.to_csv());
        if let Loader::Recommender { tables: keys } = &rules.loader {
            let read = |(key, file): (&String, &String)| {
                Ok((key.clone(), read_table(root, &folder.join(file), &mut Vec::new())?))
            };
            source.tables = keys.iter().zip(&tables).map(read).collect::<Result<_>>()?;
        }
        if let Some((column, images)) = rules.loader.images() {
            let names = table.column(column).map_err(|error| unreadable(&file, error))?.cells();
            source.images =
                names.map(|name| Image::read(root, folder, Path::new(images).join(name))).collect::<Result<_>>()?;
        }
        Ok(source)
    }
}

impl Image {
    fn read(root: &Path, folder: &Path, name: PathBuf) -> Result<Self> {
        let shown = folder.join(&name);
        // A Python file would shadow the solution or a module that it imports.
        if !name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
            || name.extension() == Some("py".as_ref())
        {
            return Err(unreadable(&name, "this is not an image within the competition's folder"));
        }
        let digest = hash(&fs::read(root.join(&shown)).map_err(|error| unreadable(&shown, error))?);
        Ok(Self { name, file: root.join(shown), digest })
    }
}

/// A folder for each class. The images get new names and a new order, since the old ones give away the labels.
fn class_folders(root: &Path, folder: &Path, rules: Rules) -> Result<Source> {
    let (top, mut rows) = (root.join(folder), Vec::new());
    for entry in walkdir::WalkDir::new(&top).min_depth(2).max_depth(2).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| unreadable(folder, error))?;
        let name = entry.path().strip_prefix(&top).unwrap_or(entry.path());
        if entry.file_type().is_file() && !is_litter(&name.to_string_lossy()) {
            let class = name.parent().unwrap_or(name).to_string_lossy().into_owned();
            rows.push((Image::read(root, folder, name.into())?, class));
        }
    }
    rows.sort_by(|a, b| a.0.digest.cmp(&b.0.digest));
    for (place, (image, _)) in rows.iter_mut().enumerate() {
        image.name =
            Path::new("images").join(place.to_string()).with_extension(image.name.extension().unwrap_or_default());
    }
    let lines = rows.iter().map(|(image, class)| [image.name.to_string_lossy().into_owned(), class.clone()]);
    let csv = table::write(["image", &rules.targets[0]], lines);
    Ok(Source { images: rows.into_iter().map(|(image, _)| image).collect(), ..Source::of_csv(rules, csv) })
}

fn read_table(root: &Path, file: &Path, notes: &mut Vec<String>) -> Result<Table> {
    let table = fs::File::open(root.join(file)).map_err(table::Error::from).and_then(Table::read);
    let mut table = table.map_err(|error| unreadable(file, error))?;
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
    Ok(table)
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
