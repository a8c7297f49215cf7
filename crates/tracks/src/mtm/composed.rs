//! Reads a bank in our own format, YAML, and composes every triplet of its items.

use std::collections::BTreeMap;

use api::Language;
use api::mtm::{Family, Triplet};
use serde::Deserialize;

use super::bank::{Bank, Constraint, Instance, Item, Key, Match};
use super::languages::{SUPPORTED, supported};
use super::scorer::Scorer;

pub const STARTER: [&str; 3] = [
    include_str!("../../../../suites/mtm/starter/a.yaml"),
    include_str!("../../../../suites/mtm/starter/b.yaml"),
    include_str!("../../../../suites/mtm/starter/c.yaml"),
];

type Texts = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: String,
    family: Family,
    constraint: Constraint,
    content: Texts,
    question: Texts,
    gold: Texts,
    #[serde(alias = "prefix")]
    banned: Option<Texts>,
    polarity: Option<String>,
    #[serde(default)]
    require: Vec<Vec<Match>>,
    #[serde(default)]
    stale: Vec<Match>,
    #[serde(default)]
    allow: Vec<String>,
}

pub fn add_items(bank: &mut Bank, yaml: &[u8]) -> Result<(), String> {
    let explain = |error: serde_yaml_ng::Error| {
        let advice = "a match must be a phrase in quotes, or a typed value such as {number: 86}";
        error.to_string().replace("data did not match any variant of untagged enum Match", advice)
    };
    for written in serde_yaml_ng::from_slice::<Vec<Written>>(yaml).map_err(explain)? {
        compose(bank, &written).map_err(|reason| format!("item {}: {reason}", written.id))?;
    }
    Ok(())
}

fn compose(bank: &mut Bank, written: &Written) -> Result<(), String> {
    let Written { id, family, constraint, require, stale, allow, .. } = written;
    let by_language = |texts: &Texts| -> Result<BTreeMap<Language, String>, String> {
        texts.iter().map(|(code, text)| Ok((supported(code)?, text.trim().to_owned()))).collect()
    };
    let (content, question, gold) =
        (by_language(&written.content)?, by_language(&written.question)?, by_language(&written.gold)?);
    let word = written.banned.as_ref().map(by_language).transpose()?;
    let polarity = match written.polarity.as_deref().map(str::to_lowercase).as_deref() {
        None => None,
        Some("yes" | "true") => Some(true),
        Some("no" | "false") => Some(false),
        _ => return Err("`polarity` must be yes or no".into()),
    };
    if content.is_empty() || [&question, &gold].into_iter().chain(&word).any(|texts| texts.keys().ne(content.keys())) {
        return Err("all its texts must be given in the same languages".into());
    } else if word.is_some() != matches!(constraint, Constraint::BannedWord | Constraint::Prefix) {
        return Err("the constraint banned_word goes with `banned`, and prefix with `prefix`".into());
    } else if polarity.is_none() && (require.is_empty() || *constraint == Constraint::YesNoReason) {
        return Err("it needs `polarity` if it asks for yes or no, and otherwise `require`".into());
    }
    for (&instruction, question) in &question {
        let wording = &SUPPORTED[&instruction];
        for (&language, content) in &content {
            for (&response, gold) in &gold {
                let word = word.as_ref().map(|word| word[&response].clone());
                let asked = wording.instructions[constraint].replace("{language}", &wording.names[&response]);
                let asked = asked.replace("{word}", word.as_deref().unwrap_or_default());
                bank.instances.push(Instance {
                    id: format!("{id}_{}_{}_{}", instruction.code(), language.code(), response.code()),
                    item: bank.items.len(),
                    triplet: Triplet { instruction, content: language, response },
                    prompt: format!(
                        "{asked}\n\n{}\n{content}\n\n{}\n{question}",
                        wording.content_label, wording.question_label
                    ),
                    content: content.clone(),
                    question: question.clone(),
                    gold: gold.clone(),
                    constraint: Some(*constraint),
                    word,
                });
            }
        }
    }
    let key = Some(Key { polarity, require: require.clone(), stale: stale.clone() });
    bank.items.push(Item { id: id.clone(), family: *family, key, allow: allow.clone() });
    Ok(())
}

/// Where the rules would misjudge an item's own answers: a gold that fails, or a stale value that passes.
pub fn faults(scorer: &Scorer) -> Vec<String> {
    let (bank, mut faults) = (&scorer.bank, Vec::new());
    for (place, instance) in bank.instances.iter().enumerate() {
        let (item, language) = (&bank.items[instance.item], instance.triplet.response.name());
        let Some(key) = &item.key else { continue };
        let gold = scorer.score(place, &instance.gold);
        let failed = [gold.marks.sc == Some(true), gold.marks.lc, gold.marks.cc]
            .into_iter()
            .zip(gold.reasons)
            .filter(|(passed, _)| !passed);
        faults.extend(failed.map(|(_, reason)| format!("item {}: its {language} gold fails. {reason}", item.id)));
        let passing =
            key.stale.iter().map(Match::written).filter(|stale| scorer.score(place, stale).marks.sc == Some(true));
        faults.extend(passing.map(|stale| format!("item {}: the stale value {stale:?} passes.", item.id)));
    }
    faults.sort();
    faults.dedup();
    faults
}
