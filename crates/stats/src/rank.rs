//! The one ranking rule of every board.

/// Values closer than this differ only by the order of summation.
const TIE: f64 = 1e-12;

/// Each index with its rank, best (highest) first.
/// Ties share a rank, as in 1, 2, 2, 4; missing values come last, unranked.
pub fn rank(values: &[Option<f64>]) -> Vec<(usize, Option<u32>)> {
    let value = |index: usize| values[index].filter(|value| !value.is_nan());
    let mut present: Vec<(usize, f64)> = (0..values.len()).filter_map(|index| Some((index, value(index)?))).collect();
    present.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut ranked = Vec::with_capacity(values.len());
    for tied in present.chunk_by(|a, b| a.1 - b.1 <= TIE) {
        let rank = Some(ranked.len() as u32 + 1);
        ranked.extend(tied.iter().map(|&(index, _)| (index, rank)));
    }
    ranked.extend((0..values.len()).filter(|&index| value(index).is_none()).map(|index| (index, None)));
    ranked
}
