//! The languages that the scorer supports, each described by a file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use api::Language;
use lexicon::List;
use serde::Deserialize;

use super::bank::Constraint;
use super::scorer::Cue;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    pub names: BTreeMap<Language, String>,
    pub content_label: String,
    pub question_label: String,
    pub day_first: bool,
    pub months: Vec<String>,
    pub weekdays: Vec<String>,
    pub instructions: BTreeMap<Constraint, String>,
    pub asks: BTreeMap<Constraint, String>,
    pub cues: BTreeMap<Cue, String>,
}

pub static SUPPORTED: LazyLock<BTreeMap<Language, Wording>> = LazyLock::new(|| {
    let files = [
        (Language::En, include_str!("../../../../suites/mtm/languages/en.toml")),
        (Language::Es, include_str!("../../../../suites/mtm/languages/es.toml")),
        (Language::Zh, include_str!("../../../../suites/mtm/languages/zh.toml")),
        (Language::Fr, include_str!("../../../../suites/mtm/languages/fr.toml")),
    ];
    files.into_iter().map(|(language, file)| (language, toml::from_str(file).expect("the tests read it"))).collect()
});

pub fn supported(name: &str) -> Result<Language, String> {
    name.parse().ok().filter(|language| SUPPORTED.contains_key(language)).ok_or_else(|| {
        let codes = Vec::from_iter(SUPPORTED.keys().map(|language| language.code()));
        format!("the scorer does not support the language {name:.20?}, only {}", codes.join(", "))
    })
}

/// `None` for Chinese, which its script gives away.
pub fn word_list(language: Language) -> Option<List> {
    match language {
        Language::En => Some(List::English),
        Language::Es => Some(List::Spanish),
        Language::Fr => Some(List::French),
        _ => None,
    }
}

pub fn listed(phrases: &str) -> impl Iterator<Item = &str> {
    phrases.split(',').map(str::trim)
}
