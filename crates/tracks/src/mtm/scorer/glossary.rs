//! Learns an item's names, and which of its words have a translation, by comparing its versions.

use std::collections::BTreeMap;

use api::Language;
use foldhash::{HashMap, HashSet};

use super::purity::Glossary;
use super::tokens::{Kind, Tokens};
use crate::mtm::bank::Instance;
use crate::mtm::languages::word_list;

/// Software whose names are also ordinary words.
const PLATFORMS: [&str; 5] = ["zoom", "slack", "canvas", "excel", "twitter"];

/// An item's texts in each language.
#[derive(Clone, Default)]
pub struct Versions<'a> {
    contents: BTreeMap<Language, &'a str>,
    pub questions: BTreeMap<Language, &'a str>,
    pub golds: BTreeMap<Language, &'a str>,
}

impl<'a> Versions<'a> {
    pub fn add(&mut self, instance: &'a Instance) {
        self.contents.insert(instance.triplet.content, &instance.content);
        self.questions.insert(instance.triplet.instruction, &instance.question);
        self.golds.insert(instance.triplet.response, &instance.gold);
    }

    /// One for each response language.
    pub fn glossaries(&self, allow: &[String]) -> BTreeMap<Language, Glossary> {
        let mut words = BTreeMap::<Language, HashSet<String>>::new();
        // By spelling, so that Canada and Canadá are no name: the languages that capitalise it inside a sentence.
        let mut capitalised = HashMap::<&str, HashSet<Language>>::default();
        for (&language, text) in self.contents.iter().chain(&self.questions).chain(&self.golds) {
            let tokens = Tokens::new(text);
            for at in (0..tokens.len()).filter(|&at| tokens.kind(at) == Some(Kind::Word)) {
                words.entry(language).or_default().insert(tokens.text(at).into());
                if tokens.is_capitalised(at) && (word_list(language).is_none() || tokens.is_unit(at.wrapping_sub(1))) {
                    capitalised.entry(tokens.written(at..at + 1)).or_default().insert(language);
                }
            }
        }
        let kept = capitalised.iter().filter(|(_, languages)| languages.len() > 1 || languages.contains(&Language::Zh));
        let names = kept.map(|(name, _)| *name).chain(allow.iter().map(String::as_str)).chain(PLATFORMS);
        let names: HashSet<String> =
            names.flat_map(|name| Vec::from_iter(Tokens::new(name).units().map(String::from))).collect();
        let glossary = |&language: &Language| {
            let own = words.get(&language).filter(|_| word_list(language).is_some()).cloned().unwrap_or_default();
            let others =
                words.values().flatten().filter(|word| self.contents.contains_key(&language) && !own.contains(*word));
            (language, Glossary { names: names.clone(), translated: others.cloned().collect(), own })
        };
        self.golds.keys().map(glossary).collect()
    }
}
