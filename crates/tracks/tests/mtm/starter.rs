use std::sync::LazyLock;

use api::mtm::Family;
use tracks::mtm::composed::{STARTER, faults};
use tracks::mtm::published::published;
use tracks::mtm::scorer::Scorer;

use crate::{place, scorer_of};

static SCORER: LazyLock<Scorer> = LazyLock::new(|| scorer_of(&STARTER).unwrap());

#[test]
fn every_gold_passes_and_every_stale_value_fails() {
    let bank = &SCORER.bank;
    let in_family = |family| bank.items.iter().filter(|item| item.family == family).count();
    assert_eq!((bank.instances.len(), [Family::A, Family::B, Family::C].map(in_family)), (2430, [30; 3]));
    assert_eq!(faults(&SCORER), Vec::<String>::new());
    assert!(!bank.instances.iter().any(|instance| bank.needs_judge(instance)));
    let stances = bank.items.iter().filter(|item| item.family == Family::A);
    assert_eq!(stances.filter(|item| item.key.as_ref().unwrap().polarity == Some(true)).count(), 15);
}

/// The responses are model-written and model-labelled.
#[test]
fn the_rules_agree_with_labelled_responses() {
    let (rows, mut agreed) = (Vec::from_iter(include_str!("responses.tsv").lines().skip(1)), [0.0; 3]);
    for row in &rows {
        let [item, language, labels, response] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let marks = SCORER.score(place(&SCORER, item, language), &response.replace("\\n", "\n")).marks;
        for ((sum, label), given) in agreed.iter_mut().zip(labels.chars()).zip(marks.labels()) {
            *sum += f64::from(given == Some(label == '1')) / rows.len() as f64;
        }
    }
    println!("SC, LC and CC agree on {agreed:.3?}");
    assert!(agreed[0] > 0.9 && agreed[1] > 0.99 && agreed[2] > 0.95);
}

#[test]
fn the_published_models_average_to_the_published_mean() {
    let rows = published().rows;
    let mean = rows.iter().map(|row| row.scores.js.unwrap()).sum::<f64>() / 20.0;
    assert!((mean - 0.745).abs() < 0.001 && rows[0].system == "Qwen3-Max" && rows[7].system == "GPT-5.3-Codex");
}
