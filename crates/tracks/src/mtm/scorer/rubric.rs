//! What an item's answer must and must not say, in the form that responses are matched against.

use std::collections::BTreeMap;

use api::Language;

use super::form::polarity_at;
use super::phrases::Phrases;
use super::text::{Cue, Text};
use super::tokens::{Kind, Tokens};
use super::values::{self, Value};
use crate::mtm::bank::{Key, Match};

/// Enough to tell words apart, and short enough to pass over their endings.
const STEM_LETTERS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// A group, by its place.
    Required(usize),
    Stale,
}

#[derive(Default)]
pub struct Rubric {
    pub polarity: Option<bool>,
    /// Each group, as a reason names it.
    pub groups: Vec<String>,
    pub values: Vec<(Value, Need)>,
    pub phrases: Phrases<Need>,
    /// The stems of a gold's words. Half of them make a match.
    pub wordings: Vec<(Vec<String>, Need)>,
}

pub fn stem(word: &str) -> &str {
    let cut = word.char_indices().nth(STEM_LETTERS).map_or(word, |(end, _)| &word[..end]);
    if cut.len() > 3 { cut.trim_end_matches('s') } else { cut }
}

impl Match {
    /// As a response could say it.
    pub fn written(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Date(date) => format!("2000-{date}"),
            Self::Time(text) => format!("{text:0>5}"),
            Self::Weekday(text) | Self::Phrase(text) => text.replace('*', ""),
        }
    }

    fn value(&self) -> Result<Option<Value>, String> {
        let written = self.written();
        let found = values::find(&Text::new(&Tokens::new(&written), Language::En));
        match (self, found.first().map(|found| found.value)) {
            (Self::Phrase(_), _) => Ok(None),
            (Self::Number(number), _) if *number >= 0.0 => Ok(Some(Value::Number(*number))),
            (Self::Time(_), Some(Value::Time { minutes, .. })) => Ok(Some(Value::Time { minutes, either: false })),
            (Self::Date(_), value @ Some(Value::Date { .. })) | (Self::Weekday(_), value @ Some(Value::Weekday(_))) => {
                Ok(value)
            }
            _ => Err(format!(
                "{} is not like {{number: 86}}, {{time: \"16:30\"}}, {{date: \"04-03\"}} or {{weekday: friday}}",
                serde_json::json!(self)
            )),
        }
    }
}

impl Rubric {
    pub fn of_key(Key { polarity, require, stale }: &Key) -> Result<Self, String> {
        let mut rubric = Self { polarity: *polarity, ..Self::default() };
        for (group, need) in require.iter().zip((0..).map(Need::Required)).chain([(stale, Need::Stale)]) {
            for entry in group {
                match (entry, entry.value()?) {
                    (Match::Phrase(phrase), _) => rubric.phrases.add(phrase, need)?,
                    (_, value) => rubric.values.extend(value.map(|value| (value, need))),
                }
            }
        }
        let name = |group: &Vec<Match>| match group.first() {
            Some(Match::Date(date)) => Ok(date.clone()),
            first => first.map(Match::written).ok_or("a group of `require` is empty"),
        };
        rubric.groups = require.iter().map(name).collect::<Result<_, _>>()?;
        Ok(rubric)
    }

    /// From an item's gold and question in each language. Typed values decide, unless the gold is mostly words.
    pub fn of_gold(golds: &BTreeMap<Language, &str>, questions: &BTreeMap<Language, &str>) -> Self {
        let read = |(&language, gold): (&Language, &&str)| {
            let tokens = Tokens::new(gold);
            let text = Text::new(&tokens, if language == Language::Zh { Language::En } else { language });
            let values = Vec::from_iter(values::find(&text).into_iter().filter(|found| !found.is_doubtful));
            let asked = Tokens::new(questions.get(&language).unwrap_or(&""));
            let is_telling = |&at: &usize| {
                let is_filler = text.is_any(at, &[Cue::Light, Cue::Label])
                    && !(text.is_capitalised(at) && text.text(at).len() == 1 && at > 0);
                text.is_unit(at) && !is_filler && !values.iter().any(|found| found.tokens.contains(&at))
            };
            let is_new = |word: &String| asked.units().all(|other| stem(other) != word);
            let tokens = Vec::from_iter(0..text.len());
            let parts = tokens.split(|&at| text.is(at, Cue::And)).map(|part| {
                let words =
                    Vec::from_iter(part.iter().copied().filter(is_telling).map(|at| stem(text.text(at)).to_owned()));
                if words.iter().any(is_new) { words.into_iter().filter(is_new).collect() } else { words }
            });
            let polarity = polarity_at(&text, 0).filter(|_| !text.is_unit(text.tag(0).end));
            let is_short = (0..text.len())
                .filter(is_telling)
                .map(|at| if text.kind(at) == Some(Kind::Han) { 1 } else { 2 })
                .sum::<usize>()
                < 4;
            let values =
                Vec::from_iter(values.iter().map(|found| (found.value, text.written(found.tokens.clone()).to_owned())));
            (polarity, values, is_short, parts.collect::<Vec<Vec<String>>>())
        };
        let readings = Vec::from_iter(golds.iter().map(read));
        let (Some((polarity, values, is_short, parts)), Some(gold)) = (readings.first(), golds.values().next()) else {
            return Self::default();
        };
        let mut rubric = Self { polarity: *polarity, ..Self::default() };
        if polarity.is_none() && *is_short && !values.is_empty() {
            rubric.values = values.iter().zip(0..).map(|((value, _), group)| (*value, Need::Required(group))).collect();
            rubric.groups = values.iter().map(|(_, written)| written.clone()).collect();
        } else if polarity.is_none() {
            let is_aligned = readings.iter().all(|reading| reading.3.len() == parts.len());
            for (.., parts) in &readings {
                let parts = if is_aligned { parts.clone() } else { vec![parts.concat()] };
                rubric.wordings.extend(parts.into_iter().zip((0..).map(Need::Required)));
            }
            rubric.groups = vec![gold.to_string(); if is_aligned { parts.len() } else { 1 }];
        }
        rubric
    }
}
