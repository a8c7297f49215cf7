//! Reads the files of the ML2B authors' layout: `competitions.json` and `tasks/<Language>.csv`.

use std::collections::BTreeMap;

use api::Language;
use api::ml2b::{Conditions, Labels, Statement, StatementOrigin};
use serde::Deserialize;
use serde_json::Value;
use stats::Metric;
use table::Table;

use super::{Rules, is_slug};

/// Kaggle's slug and ML2B's id, where they differ.
const SLUGS: [(&str, &str); 15] = [
    ("widsdatathon2020", "wids-datathon-2020"),
    ("stat441datachallenge1", "uwaterloo-stat441-jewelry"),
    ("playground-series-s3e2", "stroke-prediction-s3e2"),
    ("porto-seguro-data-challenge", "porto-seguro-challenge"),
    ("classification-with-non-deep-classifiers", "syde-522-winter-2021"),
    ("2021-ml-w1p1", "ai-cancer-predictions"),
    ("ieor242hw4", "ieor-242-nyc-taxi"),
    ("shaastra-wells-fargo-hackathon", "she-hacks-2021"),
    ("2020-10-29", "financial-engineering-1"),
    ("2020-11-05", "financial-engineering-2"),
    ("2020-11-20", "financial-engineering-3"),
    ("ventilator-pressure-prediction", "google-brain-ventilator"),
    ("prml-data-contest-nov-2020", "biker-tour-recommendation"),
    ("made-hw-2", "movie-genre-classification"),
    ("109-1-ntut-dl-app-hw1", "emnist-handwritten-chars"),
];

#[derive(Debug)]
pub struct Competition {
    pub rules: Rules,
    /// Under `data/<id>/`.
    pub file: String,
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
struct Settings {
    metric: String,
    target_col: Targets,
    direction: Option<String>,
    split_strategy: Option<String>,
    load_strategy: Option<String>,
    grader: Option<String>,
    #[serde(default)]
    stratified_split: bool,
    weight_col: Option<String>,
    exclude_cols: Option<Value>,
    #[serde(default)]
    file_mapping: BTreeMap<String, MappedFile>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "target_col must be a name or a list of names")]
enum Targets {
    One(String),
    Many(Vec<String>),
}

#[derive(Deserialize)]
struct MappedFile {
    filename: String,
}

/// Each competition by id, or why it cannot be imported.
pub fn parse(json: &str) -> Result<BTreeMap<String, Result<Competition, String>>, serde_json::Error> {
    let entries: BTreeMap<String, Value> = serde_json::from_str(json.trim_start_matches('\u{feff}'))?;
    let entries = entries.into_iter().filter(|(id, _)| !id.starts_with('_'));
    Ok(entries.map(|(id, settings)| (id.clone(), competition(&id, settings))).collect())
}

fn competition(id: &str, settings: Value) -> Result<Competition, String> {
    let mut settings: Settings = serde_json::from_value(settings).map_err(|error| error.to_string())?;
    let file = settings.file_mapping.remove("train").map_or("train.csv".into(), |file| file.filename);
    if let Some(name) = [id, &file].into_iter().find(|name| !is_slug(name)) {
        return Err(format!("{name:?} may only have letters, digits, '-', '_' and '.'"));
    }
    for (key, value, supported) in [
        ("split_strategy", &settings.split_strategy, &["csv"][..]),
        ("load_strategy", &settings.load_strategy, &["default"]),
        ("grader", &settings.grader, &["default", "multitarget"]),
    ] {
        if let Some(value) = value.as_deref().filter(|value| !supported.contains(value)) {
            return Err(format!("{key} {value:?} is not supported; only CSV competitions are"));
        }
    }
    let metric: Metric =
        settings.metric.parse().map_err(|_| format!("the metric {:?} is not supported", settings.metric))?;
    let direction = if metric.higher_is_better() { "maximize" } else { "minimize" };
    let note = (settings.direction.filter(|stated| !stated.eq_ignore_ascii_case(direction)))
        .map(|stated| format!("its direction is given as {stated}, but {metric} is ranked by {direction}"));
    let excluded =
        settings.exclude_cols.map(|_| "exclude_cols is not applied, as ML2B's CSV loader does not apply it".into());
    let targets = match settings.target_col {
        Targets::One(name) => vec![name],
        Targets::Many(names) => names,
    };
    let rules = Rules {
        metric,
        targets,
        weight_column: settings.weight_col,
        stratified: settings.stratified_split,
        labels: Labels::Public,
        id_column: None,
        conditions: Conditions::default(),
    };
    Ok(Competition { rules, file, notes: note.into_iter().chain(excluded).collect() })
}

/// The statements of one language file, by competition id. The first row for an id is the one used.
pub fn statements(table: &Table, language: Language) -> Result<BTreeMap<String, Statement>, table::Error> {
    let key = table.column("comp-id").or_else(|_| table.column("competition"))?;
    let description = table.column("description")?;
    let optional = ["comp_name", "domain", "data_card", "competition"].map(|name| table.column(name).ok());
    let statement = |row| {
        let [title, domain, data_card, slug] =
            optional.map(|column| column.map_or("", |column| column.cell(row).trim()));
        let slug = Some(key.cell(row).trim()).filter(|id| !id.is_empty()).unwrap_or(slug);
        let id = SLUGS.iter().find(|(kaggle, _)| *kaggle == slug).map_or(slug, |(_, id)| id);
        let statement = Statement {
            language,
            title: if title.is_empty() { id } else { title }.into(),
            domain: domain.into(),
            description: description.cell(row).trim().replace("\r\n", "\n"),
            data_card: data_card.replace("\r\n", "\n"),
            origin: StatementOrigin::Imported,
            validated: false,
        };
        (!statement.description.is_empty()).then(|| (id.to_owned(), statement))
    };
    Ok((0..table.rows()).rev().filter_map(statement).collect())
}
