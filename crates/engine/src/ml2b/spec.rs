//! One version of a task, as it is stored in JSON.

use api::Contract;
use api::ml2b::{DataColumn, Loader};
use sandbox::Contents;
use serde::{Deserialize, Serialize};
use tracks::ml2b::Rules;
use tracks::ml2b::cells;
use tracks::ml2b::probe::Plan;

/// Ends the name of the archive that holds a side's images.
pub const IMAGES_SUFFIX: &str = "_images.tar";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Spec {
    pub rules: Rules,
    /// Of the training side.
    pub columns: Vec<DataColumn>,
    /// What the import's checks found.
    pub warnings: Vec<String>,
    /// At least one.
    pub folds: Vec<Fold>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Fold {
    pub train: Side,
    pub features: Side,
    /// A blob of the rules' truth columns, as `runtime/columns.py` writes them.
    pub labels: String,
    /// Those of the training side, for a metric that wants a probability for each.
    pub classes: Option<Vec<String>>,
    pub train_rows: usize,
    pub validation_rows: usize,
    pub probe: Option<Plan>,
}

/// File names and their blobs: any images first, then any tables to look up, and last the rows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Side(pub Vec<(String, String)>);

impl Side {
    pub fn images(&self) -> Option<&String> {
        self.0.iter().find(|(name, _)| name.ends_with(IMAGES_SUFFIX)).map(|(_, blob)| blob)
    }

    pub fn tables(&self) -> Vec<&String> {
        self.0.iter().filter(|(name, _)| !name.ends_with(IMAGES_SUFFIX)).map(|(_, blob)| blob).collect()
    }
}

impl Spec {
    /// What members may download of the training side and of the validation side.
    pub fn downloads(&self) -> [&[(String, String)]; 2] {
        let (Fold { train, features, .. }, rules) = (&self.folds[0], &self.rules);
        [(train, rules.hides_training()), (features, rules.hides_training() || rules.hides_features())]
            .map(|(side, is_hidden)| if is_hidden { &[][..] } else { &side.0 })
    }

    /// What a board needs of it, less what a version does not hold.
    pub fn counted(&self) -> cells::Task {
        let (rules, is_table) = (&self.rules, matches!(self.rules.loader, Loader::Table | Loader::LabelLists));
        cells::Task {
            name: String::new(),
            metric: rules.metric,
            labels: rules.labels,
            languages: Vec::new(),
            validated: Vec::new(),
            validation_rows: self.folds[0].validation_rows,
            features: is_table.then(|| self.columns.len() - rules.targets.len() - rules.withheld.len()),
            published_solutions: None,
            english: None,
        }
    }

    pub fn contract(&self, runtime: Option<&Contents>) -> Contract {
        let expected = || {
            (self.rules.conditions.runtime == api::FULL_RUNTIME)
                .then(|| pycheck::built_in_modules().map(Into::into).collect())
        };
        let [train_keys, validation_keys] = self.rules.loader.keys();
        Contract {
            train_keys,
            validation_keys,
            group_column: self.rules.group_column.clone(),
            modules: runtime.map(|contents| contents.modules.clone()).or_else(expected),
            python: runtime.map(|contents| contents.runtime.python.clone()),
        }
    }
}
