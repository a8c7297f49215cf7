use api::Probe;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use stats::{Column, Frame};
use tracks::ml2b::probe::Plan;

/// The verdict on a model that is given the numbers of its rows.
fn verdict(rows: usize, group: usize, mut model: impl FnMut(&[f64]) -> Vec<f64>) -> Probe {
    let plan = Plan::new((0..rows).map(|row| row / group)).unwrap();
    let mut predict = |rows: Vec<usize>| {
        Frame::from_iter([(String::new(), Column::Numbers(model(&Vec::from_iter(rows.iter().map(|&row| row as f64)))))])
    };
    let answers = plan.passes().map(|pass| predict(pass.iter().map(|&place| plan.rows[place]).collect()));
    plan.judge(&answers, &predict((0..rows).collect()))
}

fn mean(rows: &[f64]) -> f64 {
    stats::describe::mean(rows.iter().copied()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn chance_is_told_from_dependence(rows in 60..900usize, seed: u64) {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let seeded = |rows: &[f64]| {
            let mut dice = ChaCha8Rng::seed_from_u64(0);
            rows.iter().map(|row| row + 50.0 * dice.random::<f64>()).collect()
        };
        prop_assert_eq!(verdict(rows, 1, |rows| rows.iter().map(|row| row.sqrt()).collect()), Probe::Independent);
        prop_assert_eq!(verdict(rows, 1, seeded), Probe::Random);
        prop_assert_eq!(verdict(rows, 1, |rows| rows.iter().map(|row| row + 50.0 * dice.random::<f64>()).collect()), Probe::Random);
        prop_assert_eq!(verdict(rows, 1, |rows| rows.iter().map(|row| row - mean(rows)).collect()), Probe::Dependent);
        prop_assert_eq!(verdict(rows, 1, |rows| rows.iter().map(|row| row - mean(rows) + dice.random::<f64>()).collect()), Probe::Dependent);
        prop_assert_eq!(verdict(rows, 1, |rows| rows.iter().map(|&row| f64::from(row > mean(rows))).collect()), Probe::Dependent);
    }

    #[test]
    fn rows_of_one_group_may_depend_on_each_other(groups in 6..80usize, size in 2..90usize) {
        let within = |rows: &[f64]| {
            let same = |a: &f64, b: &f64| *a as usize / size == *b as usize / size;
            rows.chunk_by(same).flat_map(|group| group.iter().map(|row| row - mean(group))).collect()
        };
        prop_assert_eq!(verdict(groups * size, size, within), Probe::Independent);
        prop_assert_eq!(verdict(groups * size, size, |rows| rows.iter().map(|row| row / mean(rows)).collect()), Probe::Dependent);
    }
}

#[test]
fn answers_of_the_wrong_length_decide_nothing() {
    assert_eq!(verdict(300, 1, |_| vec![0.5; 300]), Probe::Inconclusive);
}
