//! A bank of items, as it is stored.

use api::Language;
use api::mtm::{Family, Prompt, Triplet};
use serde::{Deserialize, Serialize};

pub const MAX_PROMPTS: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bank {
    pub items: Vec<Item>,
    pub instances: Vec<Instance>,
}

/// A base item: the unit that is resampled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub family: Family,
    /// Without one, family B is scored against its gold, and A and C by a judge.
    pub key: Option<Key>,
    /// Names that belong to no language.
    pub allow: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    /// True for yes.
    pub polarity: Option<bool>,
    /// Each group needs one match.
    pub require: Vec<Vec<Match>>,
    pub stale: Vec<Match>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Match {
    Number(f64),
    Time(String),
    Date(String),
    Weekday(String),
    #[serde(untagged)]
    Phrase(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Constraint {
    YesNoReason,
    AnswerOnly,
    OneSentence,
    BannedWord,
    Prefix,
}

/// A base item in one triplet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instance {
    pub id: String,
    pub item: usize,
    pub triplet: Triplet,
    pub prompt: String,
    pub content: String,
    pub question: String,
    pub gold: String,
    pub constraint: Option<Constraint>,
    /// The banned word or the prefix.
    pub word: Option<String>,
}

impl Bank {
    pub fn family(&self, instance: &Instance) -> Family {
        self.items[instance.item].family
    }

    pub fn needs_judge(&self, instance: &Instance) -> bool {
        self.items[instance.item].key.is_none() && self.family(instance) != Family::B
    }

    /// English first.
    pub fn languages(&self) -> Vec<Language> {
        let is_used = |language: &Language| {
            let uses = |Triplet { instruction, content, response }| [instruction, content, response].contains(language);
            self.instances.iter().any(|instance| uses(instance.triplet))
        };
        Language::ALL.iter().copied().filter(is_used).collect()
    }

    pub fn prompt(&self, instance: &Instance) -> Prompt {
        let Item { id, family, .. } = &self.items[instance.item];
        let (item_id, prompt) = (instance.id.clone(), instance.prompt.clone());
        Prompt { item_id, core_id: id.clone(), family: *family, triplet: instance.triplet, prompt }
    }

    /// Whether responses to one are responses to the other.
    pub fn asks_the_same(&self, other: &Self) -> bool {
        fn asked(bank: &Bank) -> impl Iterator<Item = (&String, &String)> {
            bank.instances.iter().map(|instance| (&instance.id, &instance.prompt))
        }
        asked(self).eq(asked(other))
    }
}
