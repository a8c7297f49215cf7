use proptest::collection::vec;
use proptest::prelude::*;
use stats::rank::rank;
use stats::resample::Bootstrap;
use stats::{Column, Frame, Metric, Truth, split};
use strum::IntoEnumIterator;

fn frame(values: impl Iterator<Item = f64>) -> Frame {
    Frame::from_iter([("y".into(), Column::Numbers(values.collect()))])
}

fn score(metric: Metric, pairs: &[(u8, u8)]) -> Option<f64> {
    let truth = Truth {
        targets: frame(pairs.iter().map(|pair| pair.0.into())),
        weights: Some(vec![2.0; pairs.len()]),
        ..Truth::default()
    };
    metric.score(&truth, &frame(pairs.iter().map(|pair| pair.1.into()))).ok()
}

proptest! {
    #[test]
    fn auc_is_the_share_of_pairs_in_order(mut pairs in vec((0..2u8, 0..6u8), 0..40)) {
        pairs.extend([(0, 3), (1, 3)]);
        let of = |class| pairs.iter().filter(move |pair| pair.0 == class).map(|pair| pair.1);
        let wins: Vec<f64> = of(1).flat_map(|p| of(0).map(move |n| f64::from(p.cmp(&n) as i8 + 1) / 2.0)).collect();
        let expected = wins.iter().sum::<f64>() / wins.len() as f64;
        prop_assert!((score(Metric::RocAucScore, &pairs).unwrap() - expected).abs() < 1e-12);
    }

    #[test]
    fn the_truth_scores_best_and_row_order_is_irrelevant(mut pairs in vec((0..2u8, 0..2u8), 0..30)) {
        pairs.extend([(0, 1), (1, 1)]);
        let perfect: Vec<_> = pairs.iter().map(|pair| (pair.0, pair.0)).collect();
        let reversed: Vec<_> = pairs.iter().rev().copied().collect();
        for metric in Metric::iter() {
            let (best, actual) = (score(metric, &perfect).unwrap(), score(metric, &pairs).unwrap());
            prop_assert_eq!(best > actual, metric.higher_is_better(), "{}", metric);
            prop_assert!((score(metric, &reversed).unwrap() - actual).abs() < 1e-9);
        }
    }

    #[test]
    fn a_score_is_finite_or_refused(values in vec(proptest::num::f64::ANY, 0..6)) {
        let truth = Truth { targets: frame([0.0, 1.0, 1.0].into_iter()), weights: Some(vec![1.0; 3]), ..Truth::default() };
        for metric in Metric::iter() {
            if let Ok(score) = metric.score(&truth, &frame(values.iter().copied())) {
                prop_assert!(score.is_finite() && values.len() == 3 && values.iter().all(|value| value.is_finite()));
            }
        }
    }

    #[test]
    fn folds_hold_out_each_row_once(classes in vec(0..4usize, 12..60), count in 2..6usize) {
        for folds in [split::folds(classes.len(), count).unwrap(), split::stratified_folds(&classes, count).unwrap()] {
            let mut held_out: Vec<usize> = folds.iter().flat_map(|fold| fold.validation.clone()).collect();
            held_out.sort_unstable();
            prop_assert_eq!(held_out, Vec::from_iter(0..classes.len()));
            prop_assert!(folds.iter().all(|fold| fold.train.iter().all(|row| !fold.validation.contains(row))));
        }
        let windows = split::growing_window(classes.len(), count).unwrap();
        prop_assert!(windows.iter().all(|fold| fold.train.last() < fold.validation.first()));
    }

    #[test]
    fn spearman_sees_only_order(pairs in vec((0..9u8, 0..9u8), 3..20)) {
        let (first, second): (Vec<f64>, Vec<f64>) = pairs.iter().map(|&(a, b)| (f64::from(a), f64::from(b))).unzip();
        let stretched: Vec<f64> = second.iter().map(|value| value.exp()).collect();
        prop_assert_eq!(stats::describe::spearman(&first, &second), stats::describe::spearman(&first, &stretched));
    }

    #[test]
    fn a_split_puts_each_row_on_one_side(sizes in vec(5..30usize, 1..6)) {
        let classes: Vec<usize> = sizes.iter().enumerate().flat_map(|(class, &size)| vec![class; size]).collect();
        for split in [split::shuffled(classes.len()).unwrap(), split::stratified(&classes).unwrap()] {
            prop_assert!(split.validation.len().abs_diff(classes.len().div_ceil(5)) <= 1);
            let mut rows = [split.train, split.validation].concat();
            rows.sort_unstable();
            prop_assert_eq!(rows, (0..classes.len()).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_rank_is_one_more_than_the_count_of_better_values(values in vec(proptest::option::of(0..5u8), 0..12)) {
        let ranked = rank(&values.iter().map(|value| value.map(f64::from)).collect::<Vec<_>>());
        prop_assert_eq!(ranked.len(), values.len());
        for (index, place) in ranked {
            let better = values.iter().filter(|other| **other > values[index]).count() as u32;
            prop_assert_eq!(place, values[index].map(|_| better + 1));
        }
    }
}

#[test]
fn an_interval_matches_the_normal_one_and_pairing_finds_a_steady_gap() {
    let values: Vec<f64> = (0..400).map(|unit| f64::from(unit % 2)).collect();
    let bootstrap = Bootstrap::new(&[1.0; 400]);
    let (low, high) = bootstrap.interval(&values).unwrap();
    assert!((low - 0.451).abs() < 0.004 && (high - 0.549).abs() < 0.004, "{low} {high}");
    assert!(bootstrap.differ(&values, &values.iter().map(|value| value + 0.01).collect::<Vec<_>>()));
    assert!(!bootstrap.differ(&values, &values.iter().map(|value| 1.0 - value).collect::<Vec<_>>()));
    assert_eq!(Bootstrap::new(&[1.0]).interval(&[0.3]), None);
}
