use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;
use stats::agreement::agreement;
use stats::overlap::{bleu, chrf};

/// The number of categories, each item's ratings, and AC1, kappa and alpha with their intervals.
type Table = (usize, Vec<Vec<Option<usize>>>, [Option<[f64; 3]>; 3]);

#[derive(Deserialize)]
struct Vectors {
    sentences: Vec<(String, String, f64, f64)>,
    tables: Vec<Table>,
}

#[test]
fn scores_and_agreement_are_those_of_the_reference_libraries() {
    let Vectors { sentences, tables } = serde_json::from_str(include_str!("translation.json")).unwrap();
    for (text, reference, expected_bleu, expected_chrf) in sentences {
        assert!((bleu(&text, &reference) * 100.0 - expected_bleu).abs() < 1e-9, "{text}");
        assert!((chrf(&text, &reference) * 100.0 - expected_chrf).abs() < 1e-9, "{text}");
    }
    for (categories, ratings, expected) in tables {
        let count = |item: &Vec<_>| {
            (0..categories).map(|own| item.iter().filter(|rating| **rating == Some(own)).count() as f64).collect()
        };
        let found = agreement(&Vec::from_iter(ratings.iter().map(count)));
        let found = [found.ac1, found.kappa, found.alpha]
            .map(|own| own.map(|own| [own.value, own.interval.unwrap()[0], own.interval.unwrap()[1]]));
        assert_eq!(found.map(|own| own.is_some()), expected.map(|own| own.is_some()));
        let mut pairs = found.iter().flatten().flatten().zip(expected.iter().flatten().flatten());
        assert!(pairs.all(|(own, other)| (own - other).abs() < 1e-6), "{found:?} {expected:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn overlap_is_a_share_and_whole_for_a_copy(text in "[ab][ab1.,是 -]{0,30}", other in "[ab1., ]{0,30}") {
        for score in [bleu, chrf] {
            prop_assert!((score(&text, &text) - 1.0).abs() < 1e-12 && (0.0..=1.0).contains(&score(&other, &text)));
        }
    }

    #[test]
    fn agreement_is_finite_and_blind_to_the_names_of_categories(items in vec(vec((0..3u8).prop_map(f64::from), 3), 0..8)) {
        let values = |items: &[Vec<f64>]| {
            let found = agreement(items);
            Vec::from_iter([found.ac1, found.kappa, found.alpha].into_iter().flatten().flat_map(|own| own.interval.into_iter().flatten().chain([own.value])))
        };
        let renamed = values(&Vec::from_iter(items.iter().map(|item| item.iter().rev().copied().collect())));
        prop_assert!(values(&items).iter().zip(renamed).all(|(own, other)| *own <= 1.0 + 1e-12 && (own - other).abs() < 1e-9));
    }
}
