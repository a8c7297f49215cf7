//! Reads the JSON Lines files of the EV estimation paper's authors: ideas, predictions and the implementer swap.

use std::collections::HashMap;
use std::io::Read;

use api::Remark;
use api::forecasts::{Better, Forecast, NewForecast, Outcome, Proposal, Recorded, Source, Stage};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::analyses::{MAIN_CONTEXT, level_order};
use super::checks::{MAX_IDEAS, number};
use super::study::{Ideas, new_idea};

/// Far above the log's indexes, so that nobody closes a sealed idea by an imported one's id.
const FIRST_ID: i64 = 1_000_000_001;

#[derive(Serialize, Deserialize)]
struct IdeaRow {
    id: String,
    tree: Option<String>,
    task: Option<String>,
    task_short: Option<String>,
    metric: String,
    lower_is_better: bool,
    writer: Option<String>,
    parent_node: Option<String>,
    node: Option<String>,
    title: Option<String>,
    idea: Option<String>,
    diff: Option<String>,
    parent_score: Option<f64>,
    new_score: Option<f64>,
    sigma: Option<f64>,
    in_main_results: Option<bool>,
    excluded_reason: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct PredictionRow {
    id: String,
    model: String,
    reasoning_level: Option<String>,
    context: Option<String>,
    predicted_score: Option<f64>,
    predicted_change_sigma: Option<f64>,
    one_line_reasoning: Option<String>,
}

/// An imported study, as it is stored.
#[derive(Default, Serialize, Deserialize)]
pub struct Files {
    ideas: Vec<IdeaRow>,
    predictions: Vec<PredictionRow>,
    pairs: Vec<[f64; 2]>,
}

/// A later row replaces an earlier one in its place.
fn keep_latest<T, Key: std::hash::Hash + Eq>(rows: &mut Vec<T>, key: impl Fn(&T) -> Key) {
    let mut places = HashMap::new();
    for row in std::mem::take(rows) {
        match *places.entry(key(&row)).or_insert(rows.len()) {
            place if place < rows.len() => rows[place] = row,
            _ => rows.push(row),
        }
    }
}

impl Files {
    pub fn add(&mut self, bytes: &[u8]) -> Result<(), String> {
        let (mut text, earlier_pairs) = (String::new(), self.pairs.len());
        let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        decoder.read_to_string(&mut text).map_err(|_| "the file is not UTF-8 text")?;
        for (place, row) in serde_json::Deserializer::from_str(&text).into_iter::<Map<String, Value>>().enumerate() {
            let row = row.map_err(|error| format!("it is not JSON Lines: {error}"))?;
            self.add_row(row).map_err(|reason| format!("row {}: {reason}", place + 1))?;
        }
        keep_latest(&mut self.ideas, |row| row.id.clone());
        keep_latest(&mut self.predictions, |row| {
            (row.id.clone(), row.model.clone(), row.reasoning_level.clone(), row.context.clone())
        });
        // Those rows have no ids, so a file of them replaces the last one whole.
        if self.pairs.len() > earlier_pairs {
            self.pairs.drain(..earlier_pairs);
        }
        (self.ideas.len() <= MAX_IDEAS).then_some(()).ok_or(format!("a study may have {MAX_IDEAS} ideas"))
    }

    fn add_row(&mut self, row: Map<String, Value>) -> Result<(), String> {
        row.iter().try_for_each(|(key, value)| number(key, value.as_f64()))?;
        if row.contains_key("idea_writer") {
            let changes =
                row.iter().filter(|(key, _)| key.ends_with("_change_sigma")).filter_map(|(_, change)| change.as_f64());
            self.pairs.extend(<[f64; 2]>::try_from(Vec::from_iter(changes)));
            return Ok(());
        }
        let added = match row.contains_key("model") {
            true => serde_json::from_value(row.into()).map(|row| self.predictions.push(row)),
            false => serde_json::from_value(row.into()).map(|row| self.ideas.push(row)),
        };
        added.map_err(|error| error.to_string())
    }

    /// With what had to be left out.
    pub fn study(self) -> (Ideas, Vec<Remark>) {
        let Self { ideas: rows, mut predictions, pairs } = self;
        let ids: HashMap<_, _> = rows.iter().map(|row| row.id.clone()).zip(FIRST_ID..).collect();
        let nodes: HashMap<_, _> =
            rows.iter().filter_map(|row| Some(((row.tree.clone(), row.node.clone()?), ids[&row.id]))).collect();
        let mut ideas = Vec::new();
        for (id, row) in (FIRST_ID..).zip(rows) {
            let filled = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
            let description = Vec::from_iter([row.title, row.idea].into_iter().filter_map(filled)).join("\n\n");
            let proposal = Proposal {
                description: filled(Some(description)).unwrap_or(row.id),
                metric: row.metric,
                better: if row.lower_is_better { Better::Lower } else { Better::Higher },
                current: row.parent_score,
                task: row.task_short.or(row.task),
                parent: row.parent_node.and_then(|node| nodes.get(&(row.tree, node)).copied()),
                diff: filled(row.diff),
                writer: row.writer.unwrap_or_default(),
                ..Proposal::default()
            };
            let mut idea = new_idea(id, Source::Imported, proposal, None);
            let outcome = Outcome { value: row.new_score, scores: Vec::new(), note: None };
            (idea.stage, idea.outcomes, idea.sigma) =
                (Stage::Resolved, vec![Recorded { sealed: None, outcome }], row.sigma.filter(|sigma| *sigma > 0.0));
            idea.excluded = match row.excluded_reason {
                reason if row.in_main_results == Some(false) => {
                    Some(format!("the authors excluded it ({})", reason.as_deref().unwrap_or("no reason given")))
                }
                _ if row.sigma != idea.sigma => Some("its sigma is not positive".into()),
                _ => row.parent_score.is_none().then(|| "its parent has no score".into()),
            };
            ideas.push(idea);
        }
        // A board counts the last forecast, so the paper's main setting goes there.
        predictions.sort_by_key(|row| {
            (row.context.as_deref() == Some(MAIN_CONTEXT), row.reasoning_level.as_deref().and_then(level_order))
        });
        let (mut unknown, mut blank) = (Vec::new(), 0);
        for row in predictions {
            let Some(idea) = ids.get(&row.id).map(|&id| &mut ideas[(id - FIRST_ID) as usize]) else {
                unknown.push(format!("{:.60}", row.id));
                continue;
            };
            let sign = if idea.proposal.better == Better::Higher { 1.0 } else { -1.0 };
            let from_change = || Some(idea.proposal.current? + sign * row.predicted_change_sigma? * idea.sigma?);
            let Some(value) = row.predicted_score.or_else(from_change) else {
                blank += 1;
                continue;
            };
            let PredictionRow { model, reasoning_level, context, one_line_reasoning, .. } = row;
            let (by_writer, reasoning) =
                (model.eq_ignore_ascii_case(&idea.proposal.writer), one_line_reasoning.filter(|text| !text.is_empty()));
            let forecast = NewForecast { value, reasoning, model: Some(model.clone()), reasoning_level, context };
            idea.forecasts.push(Forecast {
                sealed: None,
                forecaster: model,
                by_writer,
                after_own_run: false,
                forecast,
            });
        }
        let skipped = [
            (unknown.len(), format!("they name no idea, such as {}", unknown.first().map_or("", |id| id))),
            (blank, "they hold no number".into()),
        ];
        let skipped = skipped.into_iter().filter(|(count, _)| *count > 0);
        let all = ideas.into_iter().map(|idea| (idea.id, idea.into())).collect();
        (
            Ideas { all, pairs, ..Ideas::default() },
            skipped.map(|(count, message)| Remark { subject: format!("{count} prediction(s)"), message }).collect(),
        )
    }
}
