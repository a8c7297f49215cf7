use std::collections::HashSet;

use api::Language;
use api::translation::{CampaignRules, Rating, Revision, TextState, Work};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tracks::translation::files::{agreement_in, ratings_csv, read_glossary, read_texts, write_glossary};
use tracks::translation::{Rated, Text, Texts};

const RATERS: [&str; 4] = ["a", "b", "c", "d"];

fn revision(revision: i64, author: Option<&str>, text: &str) -> Revision {
    Revision {
        revision,
        origin: String::new(),
        author: author.map(Into::into),
        accepted_by: author.map(|_| "host".into()),
        time: 0,
        texts: vec![text.into()],
    }
}

fn campaign(names: &[&str], ratings: u8, text: &str) -> Texts {
    let rules = CampaignRules {
        languages: vec![Language::Fr],
        ratings,
        min_bleu: 0.35,
        min_ac1: 0.8,
        attention_checks: false,
        glossary: Vec::new(),
    };
    let all = names
        .iter()
        .map(|&name| Text::new(name.into(), name.into(), vec!["source".into()], 1, vec![revision(1, None, text)]));
    Texts {
        language: Language::Fr,
        rules,
        fields: &["description"],
        all: all.collect(),
        annotators: RATERS.map(String::from).into(),
        invited: 0,
    }
}

fn next(texts: &Texts, rater: &str, suspects: &[&str]) -> Option<usize> {
    let queue = texts.queue(rater, &suspects.iter().map(|&name| name.into()).collect(), 0, |_| 1);
    texts.all.iter().position(|text| queue.first().is_some_and(|ticket| ticket.text.name == text.name))
}

#[test]
fn a_task_whose_score_drops_comes_first() {
    let texts = campaign(&["x", "y", "z"], 2, "texte");
    assert_eq!((next(&texts, "a", &[]), next(&texts, "a", &["z"])), (Some(0), Some(2)));
}

#[test]
fn an_empty_glossary_reads_as_it_is_written() {
    assert_eq!(read_glossary(&write_glossary(&[])), Ok(Vec::new()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_text_is_approved_only_by_enough_others(needed in 1..6u8, steps in vec((0..4usize, 0..8u8), 0..60)) {
        let mut texts = campaign(&["x", "y", "z"], needed, "texte");
        for (turn, (rater, action)) in (1..).zip(steps) {
            let (rater, disputed) = (RATERS[rater], texts.all.iter().position(|text| texts.state(text) == TextState::Disputed));
            match (action, disputed, next(&texts, rater, &[])) {
                (0, Some(place), _) => texts.all[place].kept = Some(("host".into(), turn)),
                (1, Some(place), _) => {
                    let text = &mut texts.all[place];
                    text.history.push(revision(text.revision() + 1, Some(rater), "mieux"));
                    text.kept = None;
                    prop_assert_eq!(texts.state(&texts.all[place]), TextState::Rating);
                }
                (.., Some(place)) => {
                    let (text, rating) = (&mut texts.all[place], Rating { same_meaning: Some(action > 2), ..Rating::default() });
                    let work = Work { rating, is_final: true, updated: turn };
                    text.ratings.push(Rated { rater: rater.into(), revision: text.revision(), is_check: false, turn, saved_at: 0, work });
                }
                _ => {}
            }
            for text in &texts.all {
                let raters = HashSet::<_>::from_iter(text.current().map(|own| &own.rater));
                prop_assert!(raters.len() == text.current().count() && text.author().is_none_or(|own| !raters.contains(own)));
                let is_enough = raters.len() >= usize::from(needed).min(4 - usize::from(text.author().is_some()));
                let is_settled = text.kept.is_some() || text.current().all(|own| !own.work.rating.objects());
                prop_assert_eq!(texts.state(text) == TextState::Approved, is_enough && is_settled);
            }
            let is_open = texts.all.iter().any(|text| texts.state(text) == TextState::Rating);
            prop_assert_eq!(is_open, RATERS.iter().any(|rater| next(&texts, rater, &[]).is_some()), "open work reaches someone");
        }
        let (shown, exported) = (texts.progress(None).same_meaning, Vec::from_iter(texts.exported(None)));
        if !exported.is_empty() {
            prop_assert_eq!(agreement_in(&ratings_csv(&exported), None, &[]).unwrap(), shown);
        }
    }

    #[test]
    fn an_export_reads_back_unchanged(text in "[-=+@'\",;\t\n a-c預ع]{1,20}") {
        let text = proofread::tidy(&format!("{text}."));
        let csv = String::from_utf8(campaign(&["x"], 1, &text).to_csv()).unwrap();
        prop_assert_eq!(read_texts(&csv, &["description"]), Ok(vec![("x".into(), vec![text])]));
    }
}
