//! Recommenders, which rank items for each user. A user with no ranking scores 0.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::{Metric, Result, invalid, labels, mean, numbers, unsuited};
use crate::{Column, Frame};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub user_column: String,
    pub item_column: String,
    /// How many of a user's items count for MAP, or count as liked for any other metric.
    pub depth: Option<usize>,
    /// Whether a `rank` or `score` column sets the order, in place of the order of the rows.
    pub reads_scores: bool,
}

/// The user and the item of each true row.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairs {
    pub ranking: Ranking,
    pub users: Column,
    pub items: Column,
}

impl Ranking {
    /// Each user's items, best first, down to the depth. A pair may come as often as it `occurs`, and counts once.
    fn read(
        &self,
        predictions: &Frame,
        occurs: &HashMap<(String, String), usize>,
    ) -> Result<HashMap<String, Vec<String>>> {
        let named =
            |name: &str| predictions.names.iter().position(|own| own == name).map(|at| &predictions.columns[at]);
        let (users, items) = match (named(&self.user_column), named(&self.item_column), &predictions.columns[..]) {
            (Some(users), Some(items), _) | (None, None, [users, items, ..]) if users.rows() == items.rows() => {
                (users, items)
            }
            _ => return invalid(format!("expected rows of {} and {}, best first", self.user_column, self.item_column)),
        };
        let mut order: Vec<usize> = (0..users.rows()).collect();
        let by = named("rank").map(|ranks| (ranks, 1.0)).or(named("score").map(|scores| (scores, -1.0)));
        if let Some((column, sign)) = by.filter(|_| self.reads_scores) {
            let values = numbers(column)?;
            if values.len() != order.len() || values.iter().any(|value| !value.is_finite()) {
                return invalid("every pair needs a finite rank or score");
            }
            order.sort_by(|&a, &b| (sign * values[a]).total_cmp(&(sign * values[b])));
        }
        let (mut seen, mut ranked) = (HashMap::<_, usize>::default(), HashMap::<_, Vec<_>>::default());
        for row in order {
            let pair = (users.text(row), items.text(row));
            let allowed = occurs.get(&pair).copied().unwrap_or(1);
            match *seen.entry(pair).and_modify(|count| *count += 1).or_insert(1) {
                1 => {}
                count if count <= allowed => continue,
                _ => return invalid(format!("row {} repeats an earlier pair", row + 1)),
            }
            let own = ranked.entry(users.text(row)).or_default();
            own.extend(self.depth.is_none_or(|depth| own.len() < depth).then(|| items.text(row)));
        }
        Ok(ranked)
    }
}

impl Pairs {
    pub(super) fn score(&self, metric: Metric, likes: &Column, predictions: &Frame) -> Result<f64> {
        let Column::Numbers(flags) = likes else { return unsuited("they must be 1 for a like, and otherwise 0") };
        let mut liked = BTreeMap::<_, HashSet<_>>::new();
        for row in (0..flags.len()).filter(|&row| flags[row] == 1.0) {
            liked.entry(self.users.text(row)).or_default().insert(self.items.text(row));
        }
        if liked.is_empty() {
            return unsuited("nobody likes anything");
        }
        let mut occurs = HashMap::default();
        (0..flags.len()).for_each(|row| *occurs.entry((self.users.text(row), self.items.text(row))).or_default() += 1);
        let ranked = self.ranking.read(predictions, &occurs)?;
        let of = |user: &String| ranked.get(user).map_or(&[][..], Vec::as_slice);
        if metric != Metric::MeanAveragePrecision {
            let is_chosen = |row| f64::from(of(&self.users.text(row)).contains(&self.items.text(row)));
            return labels::score(metric, likes, &Column::Numbers((0..flags.len()).map(is_chosen).collect()));
        }
        Ok(mean(liked.iter().map(|(user, liked)| {
            let hits = (1..).zip(of(user)).filter(|(_, item)| liked.contains(*item));
            let precisions = (1..).zip(hits).map(|(count, (place, _))| f64::from(count) / f64::from(place));
            precisions.sum::<f64>() / liked.len() as f64
        })))
    }
}
