use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use stats::describe::{pearson, spearman};
use stats::fit::{Fit, without_fixed_effects};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn counting_a_point_twice_is_repeating_it(points in vec((-3..4i8, -3..4i8, 0..3u8), 3..20)) {
        let fit = Fit::new(points.iter().map(|&(x, y, _)| [x, y].map(|value| f64::from(value) / 10.0)).enumerate().collect());
        let [skill, r2, slope, calibration, rank] = fit.figures(&Vec::from_iter(points.iter().map(|point| point.2)));
        let (x, y): (Vec<f64>, Vec<f64>) = points.iter().flat_map(|&(x, y, count)| vec![(f64::from(x), f64::from(y)); count.into()]).unzip();
        let agree = |own: f64, other: Option<f64>| other.map_or(!own.is_finite(), |other| (own - other).abs() < 1e-9);
        prop_assert!(agree(r2, pearson(&x, &y).map(|r| r * r)) && agree(rank, spearman(&x, &y)));
        prop_assert!(!r2.is_finite() || (skill <= r2 + 1e-9 && (slope * calibration - r2).abs() < 1e-9));
    }

    #[test]
    fn fixed_effects_leave_nothing_even_where_cells_are_missing(rows in vec(-9.0..9.0, 6), columns in vec(-9.0..9.0, 3), cells in vec([0..6usize, 0..3], 1..14)) {
        let left = without_fixed_effects(&cells, cells.iter().map(|&[row, column]| rows[row] + columns[column]).collect::<Vec<f64>>());
        prop_assert!(left.iter().all(|value| value.abs() < 1e-6));
    }
}
