//! How a source of data becomes a task.

use api::Labels;
use api::ml2b::{Conditions, Loader};
use serde::{Deserialize, Serialize};
use stats::split::{self, Split, SplitError};
use stats::{Column, Frame, Metric, Output, Pairs, Ranking, Truth};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Splitter {
    Shuffled,
    Stratified,
    /// Keeps each group on one side.
    ByGroup,
    /// Trains on earlier rows and predicts later ones.
    InOrder,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub metric: Metric,
    pub targets: Vec<String>,
    /// Other columns that the validation side lacks.
    pub withheld: Vec<String>,
    /// Stays among the features.
    pub weight_column: Option<String>,
    /// Its equal values mark rows that belong together.
    pub group_column: Option<String>,
    pub beta: Option<f64>,
    pub ranking: Option<Ranking>,
    pub loader: Loader,
    pub splitter: Splitter,
    /// 1 for an 80/20 hold-out.
    pub folds: usize,
    pub labels: Labels,
    /// Set on a sealed task that takes predictions files.
    pub id_column: Option<String>,
    pub conditions: Conditions,
}

impl Rules {
    /// For one public table and one hold-out.
    pub fn new(metric: Metric, targets: Vec<String>) -> Self {
        Self {
            metric,
            targets,
            withheld: Vec::new(),
            weight_column: None,
            group_column: None,
            beta: None,
            ranking: None,
            loader: Loader::Table,
            splitter: Splitter::Shuffled,
            folds: 1,
            labels: Labels::Public,
            id_column: None,
            conditions: Conditions::default(),
        }
    }

    /// Whether the validation features are a secret as well as their labels.
    pub fn hides_features(&self) -> bool {
        self.labels == Labels::Sealed && self.id_column.is_none()
    }

    /// One fold's training labels are another's held-out ones.
    pub fn hides_training(&self) -> bool {
        self.folds > 1
    }

    /// `classes` holds each row's class, or its group for a split by group.
    pub fn split(&self, rows: usize, classes: &[usize]) -> Result<Vec<Split>, SplitError> {
        let plain =
            |rows| if self.folds == 1 { Ok(vec![split::shuffled(rows)?]) } else { split::folds(rows, self.folds) };
        let mut splits = match self.splitter {
            Splitter::Shuffled => plain(rows)?,
            Splitter::Stratified if self.folds == 1 => vec![split::stratified(classes)?],
            Splitter::Stratified => split::stratified_folds(classes, self.folds)?,
            Splitter::InOrder => split::growing_window(rows, self.folds)?,
            Splitter::ByGroup => {
                let groups = plain(classes.iter().max().map_or(0, |last| last + 1))?;
                groups.iter().map(|split| split.of_rows(classes)).collect()
            }
        };
        // ML2B's splitters of image files restore the file's order.
        for split in splits.iter_mut().filter(|_| self.loader.images().is_some()) {
            split.train.sort_unstable();
            split.validation.sort_unstable();
        }
        Ok(splits)
    }

    /// What scoring needs of the validation rows: the targets first.
    pub fn truth_columns(&self) -> Vec<&String> {
        let pair = self.ranking.iter().flat_map(|ranking| [&ranking.user_column, &ranking.item_column]);
        self.targets.iter().chain(&self.weight_column).chain(pair).collect()
    }

    /// From those columns, and the classes of the training side.
    pub fn truth(&self, mut targets: Frame, classes: Option<Vec<String>>) -> Result<Truth, &'static str> {
        targets.names.truncate(self.targets.len());
        let mut rest = targets.columns.split_off(self.targets.len()).into_iter();
        let weights = match self.weight_column.as_ref().and_then(|_| rest.next()) {
            Some(Column::Numbers(weights)) => Some(weights),
            Some(_) => return Err("the weights are not numbers"),
            None => None,
        };
        let pairs =
            self.ranking.clone().and_then(|ranking| Some(Pairs { ranking, users: rest.next()?, items: rest.next()? }));
        Ok(Truth { targets, weights, classes, beta: self.beta, pairs })
    }

    /// What a solution returns.
    pub fn answer(&self) -> String {
        let each = match (&self.ranking, self.metric.output()) {
            (Some(Ranking { user_column, item_column, .. }), _) => {
                return format!(
                    "the validation pairs, each once, as rows of {user_column} and {item_column}, each user's best first"
                );
            }
            (_, Output::PositiveScore) => "one score, higher for the greater label".into(),
            (_, Output::Label) => "one label, spelled as in the data".into(),
            (_, Output::Probabilities) => "a probability for each class, in sorted order".into(),
            (_, Output::RankedLabels) => "a list of up to five labels, the likeliest first".into(),
            (_, Output::LabelSet) => "a list of its labels".into(),
            (_, Output::Number) => "one number".into(),
            (_, Output::NumberPerTarget) => format!("a number for each of {}", self.targets.join(", ")),
        };
        format!("an answer for each validation row, in order: {each}")
    }
}
