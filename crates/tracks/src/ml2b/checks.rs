//! What an import checks of a task's data, since each of these makes scores say less than they seem to.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use rayon::prelude::*;
use stats::Output;
use stats::describe::pearson;
use stats::split::Split;
use table::{Table, TextColumn};

use super::Rules;

/// Fewer rows can match by chance.
const MIN_ROWS: usize = 20;
const MIN_ROWS_A_VALUE: usize = 5;
/// Allows for a copy in other units that was rounded.
const COPY_CORRELATION: f64 = 0.999_999;

/// `images` has a digest of each row's image, where rows are images.
pub fn warnings(rules: &Rules, table: &Table, images: Option<&[String]>, split: &Split) -> Vec<String> {
    let is_feature =
        |column: &&TextColumn| !rules.targets.contains(&column.name) && !rules.withheld.contains(&column.name);
    let features: Vec<&TextColumn> = table.columns.iter().filter(is_feature).collect();
    let mut warnings = Vec::new();
    for target in table.columns.iter().filter(|column| rules.targets.contains(&column.name)) {
        let copies = features.par_iter().filter(|feature| target.rows() >= MIN_ROWS && is_copy(feature, target));
        warnings.par_extend(copies.map(|copy| {
            format!(
                "the feature {} copies the target {}, so a solution can read the answers off it",
                copy.name, target.name
            )
        }));
        let has_classes = matches!(rules.metric.output(), Output::Label | Output::Probabilities | Output::RankedLabels);
        if has_classes && rules.ranking.is_none() {
            let [train, validation] = [&split.train, &split.validation]
                .map(|rows| BTreeSet::from_iter(rows.iter().map(|&row| target.cell(row))));
            // Only their number, since the task's page shows this and they are held-out labels.
            let unseen = validation.difference(&train).count();
            warnings.extend((unseen > 0).then(|| format!("{unseen} class(es) have no training row")));
        }
    }
    let repeated = match images {
        Some(images) => count_repeats(split, |row| &images[row]),
        None => repeated_rows(&features, split),
    };
    let held_out = split.validation.len();
    warnings.extend(
        (repeated > 0)
            .then(|| format!("{repeated} of {held_out} validation rows are repeated among the training rows")),
    );
    warnings
}

/// Whether each value of one stands for a value of the other: renamed, or on another scale.
fn is_copy(feature: &TextColumn, target: &TextColumn) -> bool {
    let pairs = || feature.cells().zip(target.cells()).filter(|(own, label)| !own.is_empty() && !label.is_empty());
    let mut labels = HashMap::new();
    if !pairs().all(|(own, label)| *labels.entry(own).or_insert(label) == label) {
        return false;
    }
    let (distinct, count) = (labels.values().collect::<HashSet<_>>().len(), pairs().count());
    if distinct < 2 || count * 2 < target.rows() {
        return false;
    }
    let numbers: Option<(Vec<f64>, Vec<f64>)> =
        pairs().map(|(own, label)| own.parse::<f64>().ok().zip(label.parse::<f64>().ok())).collect();
    pairs().all(|(own, label)| own == label)
        || (distinct == labels.len() && distinct * MIN_ROWS_A_VALUE <= count)
        || numbers.and_then(|(own, labels)| pearson(&own, &labels)).is_some_and(|r| r.abs() > COPY_CORRELATION)
}

/// Rows are the same if all their features are, but for an id.
fn repeated_rows(features: &[&TextColumn], split: &Split) -> usize {
    let is_id = |column: &TextColumn| {
        let name = column.name.to_lowercase();
        let mut seen = HashSet::new();
        (name.ends_with("id") || ["", "index", "unnamed: 0"].contains(&&*name))
            && column.cells().all(|cell| seen.insert(cell))
    };
    let compared: Vec<_> = features.iter().filter(|column| !is_id(column)).collect();
    let digest = |row| {
        let mut hasher = DefaultHasher::new();
        compared.iter().for_each(|column| column.cell(row).hash(&mut hasher));
        hasher.finish()
    };
    let digests: Vec<u64> =
        (0..compared.first().map_or(0, |column| column.rows())).into_par_iter().map(digest).collect();
    if digests.is_empty() { 0 } else { count_repeats(split, |row| digests[row]) }
}

fn count_repeats<T: Hash + Eq>(split: &Split, identity: impl Fn(usize) -> T) -> usize {
    let trained: HashSet<T> = split.train.iter().map(|&row| identity(row)).collect();
    split.validation.iter().filter(|&&row| trained.contains(&identity(row))).count()
}
