mod board;
mod scorer;
mod starter;

use tracks::mtm::bank::Bank;
use tracks::mtm::composed;
use tracks::mtm::scorer::Scorer;

const BANK: &str = include_str!("bank.yaml");

fn scorer_of(files: &[&str]) -> Result<Scorer, String> {
    let mut bank = Bank::default();
    files.iter().try_for_each(|yaml| composed::add_items(&mut bank, yaml.as_bytes()))?;
    Scorer::new(bank)
}

/// Of the item's prompt with English instruction and content.
fn place(scorer: &Scorer, item: &str, language: &str) -> usize {
    scorer.ids.place(&format!("{item}_en_en_{language}")).unwrap()
}
