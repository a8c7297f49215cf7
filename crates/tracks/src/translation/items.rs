//! An MTM bank's items as texts.

use std::collections::BTreeMap;

use api::Language;

use crate::mtm::bank::Bank;

/// A sealed bank shows only the first two.
pub const FIELDS: [&str; 3] = ["content", "question", "gold"];

/// Each item's id and fields in that language, where it has them all.
pub fn texts(bank: &Bank, language: Language) -> BTreeMap<&str, [&str; 3]> {
    let mut found = vec![[None; 3]; bank.items.len()];
    for own in &bank.instances {
        let parts = [
            (own.triplet.content, &own.content),
            (own.triplet.instruction, &own.question),
            (own.triplet.response, &own.gold),
        ];
        for (field, (_, text)) in parts.into_iter().enumerate().filter(|(_, (own, _))| *own == language) {
            found[own.item][field].get_or_insert(text.as_str());
        }
    }
    bank.items
        .iter()
        .zip(found)
        .filter_map(|(item, [content, question, gold])| Some((&*item.id, [content?, question?, gold?])))
        .collect()
}

/// `corrected` has some or all fields, by item.
pub fn correct(bank: &mut Bank, language: Language, corrected: &BTreeMap<String, Vec<String>>) -> Result<(), String> {
    for own in &mut bank.instances {
        let id = &bank.items[own.item].id;
        let Some(texts) = corrected.get(id) else { continue };
        let around = own.prompt.strip_suffix(&own.question).and_then(|rest| rest.rsplit_once(&own.content));
        let (head, label) = around
            .ok_or(format!("a prompt of {id} does not end with its content and question, so it cannot be corrected"))?;
        let (head, label) = (head.to_owned(), label.to_owned());
        let parts = [
            (own.triplet.content, &mut own.content),
            (own.triplet.instruction, &mut own.question),
            (own.triplet.response, &mut own.gold),
        ];
        parts
            .into_iter()
            .zip(texts)
            .filter(|((own, _), _)| *own == language)
            .for_each(|((_, old), new)| old.clone_from(new));
        own.prompt = format!("{head}{}{label}{}", own.content, own.question);
    }
    Ok(())
}
