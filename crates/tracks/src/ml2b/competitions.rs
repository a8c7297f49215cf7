//! Reads `competitions.json` of the ML2B authors' layout, and knows what it leaves out.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use api::ml2b::Loader;
use serde::Deserialize;
use serde_json::Value;
use stats::{Metric, Ranking};

use super::{Rules, Splitter, is_slug};

pub const MAX_FOLDS: usize = 10;
const RECOMMENDER_TABLES: [&str; 4] = ["bikers", "tours", "tour_convoy", "bikers_network"];

#[derive(Deserialize)]
struct Authors {
    slugs: BTreeMap<String, Vec<String>>,
    groups: BTreeMap<String, String>,
    missing: BTreeMap<String, Value>,
}

static AUTHORS: LazyLock<Authors> =
    LazyLock::new(|| toml::from_str(include_str!("../../../../suites/ml2b/authors.toml")).expect("it is tested"));

/// The id of a competition that goes by this name on Kaggle, or else the name itself.
pub fn id_of(slug: &str) -> &str {
    AUTHORS.slugs.iter().find(|(_, slugs)| slugs.iter().any(|known| known == slug)).map_or(slug, |(id, _)| id)
}

/// Kaggle's, for one of ML2B's own competitions.
pub fn slug_of(id: &str) -> &str {
    AUTHORS.slugs.get(id).and_then(|slugs| slugs.first()).map_or(id, |slug| slug)
}

pub fn is_authors(id: &str) -> bool {
    AUTHORS.slugs.contains_key(id)
}

#[derive(Debug)]
pub struct Competition {
    pub rules: Rules,
    /// Under `data/<id>/`: a table, an npz file, or a folder with a folder of images for each class.
    pub file: String,
    /// The files of the loader's other tables, in its order.
    pub tables: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
struct Settings {
    metric: String,
    target_col: Targets,
    direction: Option<String>,
    cv_folds: Option<usize>,
    split_strategy: Option<String>,
    load_strategy: Option<String>,
    grader: Option<String>,
    stratified_split: Option<bool>,
    beta: Option<f64>,
    map_k: Option<usize>,
    binary_threshold: Option<usize>,
    weight_col: Option<String>,
    group_col: Option<String>,
    user_col: Option<String>,
    item_col: Option<String>,
    image_col: Option<String>,
    image_dir: Option<String>,
    labels_col: Option<String>,
    caption_col: Option<String>,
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

pub type Competitions = BTreeMap<String, Result<Competition, String>>;

/// Each competition by id, or why it cannot be imported. The authors' missing entries are added if their data is there.
pub fn parse(json: &str, has_data: impl Fn(&str) -> bool) -> Result<Competitions, serde_json::Error> {
    let entries: BTreeMap<String, Value> = serde_json::from_str(json.trim_start_matches('\u{feff}'))?;
    let entries = entries.into_iter().filter(|(id, _)| !id.starts_with('_'));
    let mut all: Competitions = entries.map(|(id, settings)| (id.clone(), competition(&id, settings))).collect();
    for (id, settings) in AUTHORS.missing.iter().filter(|(id, _)| has_data(id)) {
        all.entry(id.clone()).or_insert_with(|| {
            let mut known = competition(id, settings.clone())?;
            known.notes.push("competitions.json lacks it, so its settings are those of the authors' history".into());
            Ok(known)
        });
    }
    Ok(all)
}

fn or(given: &Option<String>, default: &str) -> String {
    given.as_deref().unwrap_or(default).into()
}

fn unsupported(key: &str, value: &str) -> String {
    format!("the {key} {value:?} is not supported")
}

impl Settings {
    /// The loader, and the file that it reads unless the settings name another.
    fn loader(&self) -> Result<(Loader, String), String> {
        let images = |key: &str, folder| Loader::Images {
            key: key.into(),
            column: or(&self.image_col, key),
            folder: or(&self.image_dir, folder),
        };
        if let Some("image_folder" | "image_classification") = self.split_strategy.as_deref() {
            let loader = Loader::Images { key: "image".into(), column: "image".into(), folder: String::new() };
            return Ok((loader, or(&self.image_dir, "train")));
        }
        let (loader, file) = match self.load_strategy.as_deref().unwrap_or("default") {
            "default" => (Loader::Table, "train.csv"),
            "multilabel" => (Loader::LabelLists, "train.csv"),
            "emnist" => (Loader::Arrays, "train.npz"),
            "classify_leaves" => (images("image", ""), "train.csv"),
            "sheep_classification" => (images("filename", "train"), "train_labels.csv"),
            "photo_classification" => {
                let (column, caption) = (or(&self.image_col, "ImageID"), or(&self.caption_col, "Caption"));
                (Loader::Captions { column, folder: or(&self.image_dir, "data"), caption }, "train.csv")
            }
            "biker_recommender" => {
                (Loader::Recommender { tables: RECOMMENDER_TABLES.map(Into::into).into() }, "train.csv")
            }
            other => return Err(unsupported("load_strategy", other)),
        };
        Ok((loader, self.file("train", file)))
    }

    fn file(&self, key: &str, default: &str) -> String {
        self.file_mapping.get(key).map_or(default, |file| &file.filename).into()
    }

    /// The splitter and its folds. Only the strategies that ML2B cross-validates read `cv_folds`.
    fn splitter(&self) -> Result<(Splitter, usize), String> {
        let stratified = |by_default| match self.stratified_split.unwrap_or(by_default) {
            true => Splitter::Stratified,
            false => Splitter::Shuffled,
        };
        let folds = self.cv_folds.unwrap_or(1);
        Ok(match self.split_strategy.as_deref().unwrap_or("csv") {
            "csv" | "multilabel" => (stratified(false), 1),
            "photo_classification" | "biker_recommender" => (Splitter::Shuffled, 1),
            "emnist" => (Splitter::Stratified, 1),
            "classify_leaves" | "sheep_classification" => (stratified(true), 1),
            "image_folder" | "image_classification" => (stratified(true), folds),
            "recommendation" => (Splitter::ByGroup, folds),
            "time_series" => (Splitter::InOrder, folds),
            "custom" => {
                return Err("a custom split is code in the authors' repository, which an import never runs".into());
            }
            other => return Err(unsupported("split_strategy", other)),
        })
    }

    fn scoring(&self) -> Result<(Metric, Option<Ranking>), String> {
        let grader = self.grader.as_deref().unwrap_or("default");
        let metric = match (&*self.metric, grader) {
            ("f1_score", "sheep_classification") => Metric::F1ScoreAvgMacro,
            ("map_at_k" | "recommendation", _) => Metric::MeanAveragePrecision,
            (name, _) => name.parse().map_err(|_| unsupported("metric", name))?,
        };
        let ranking = |depth, reads_scores| {
            let (user_column, item_column) = (or(&self.user_col, "biker_id"), or(&self.item_col, "tour_id"));
            Some(Ranking { user_column, item_column, depth, reads_scores })
        };
        let ranking = match grader {
            "biker_recommender" => ranking(None, false),
            "prml_nov2020" | "map_at_k" | "recommendation" => ranking(self.map_k.or(Some(10)), true),
            "binary_from_ranking" => ranking(self.binary_threshold.or(Some(5)), true),
            "default"
            | "multitarget"
            | "multilabel"
            | "classify_leaves"
            | "sheep_classification"
            | "photo_classification" => None,
            other => return Err(unsupported("grader", other)),
        };
        if ranking.is_some() && metric != Metric::MeanAveragePrecision && metric.output() != stats::Output::Label {
            return Err(format!("the grader {grader} scores a ranking, which {metric} cannot do"));
        }
        Ok((metric, ranking))
    }
}

fn competition(id: &str, settings: Value) -> Result<Competition, String> {
    let settings: Settings = serde_json::from_value(settings).map_err(|error| error.to_string())?;
    let ((loader, file), (splitter, folds), (metric, ranking)) =
        (settings.loader()?, settings.splitter()?, settings.scoring()?);
    let tables: Vec<String> = match &loader {
        Loader::Recommender { tables } => tables.iter().map(|key| settings.file(key, &format!("{key}.csv"))).collect(),
        _ => Vec::new(),
    };
    if let Some(name) = [id, &file].into_iter().chain(tables.iter().map(String::as_str)).find(|name| !is_slug(name)) {
        return Err(format!("{name:?} may only have letters, digits, '-', '_' and '.'"));
    } else if !(1..=MAX_FOLDS).contains(&folds) {
        return Err(format!("cv_folds must be from 1 to {MAX_FOLDS}"));
    }
    let direction = if metric.higher_is_better() { "maximize" } else { "minimize" };
    let note = (settings.direction.filter(|stated| !stated.eq_ignore_ascii_case(direction)))
        .map(|stated| format!("its direction is given as {stated}, but {metric} is ranked by {direction}"));
    let excluded =
        settings.exclude_cols.map(|_| "exclude_cols is not applied, as ML2B's CSV loader does not apply it".into());
    let targets = match (settings.labels_col, settings.target_col) {
        (Some(name), _) | (None, Targets::One(name)) => vec![name],
        (None, Targets::Many(names)) => names,
    };
    if targets.is_empty() || (targets.len() > 1 && loader != Loader::Table) {
        return Err("target_col must name one column, or several of a plain table".into());
    }
    let user = ranking.as_ref().map(|ranking| ranking.user_column.clone());
    let user = user.or((splitter == Splitter::ByGroup).then(|| or(&settings.user_col, "biker_id")));
    let rules = Rules {
        withheld: Vec::from_iter(ranking.as_ref().map(|_| "dislike".into())),
        weight_column: settings.weight_col,
        group_column: settings.group_col.or(user).or(AUTHORS.groups.get(id).cloned()),
        beta: settings.beta,
        ranking,
        loader,
        splitter,
        folds,
        ..Rules::new(metric, targets)
    };
    Ok(Competition { rules, file, tables, notes: note.into_iter().chain(excluded).collect() })
}
