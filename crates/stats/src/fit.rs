//! How well predictions follow real values, on a sample in which each unit counts some number of times.

/// With fewer, a line fits by construction.
pub const MIN_POINTS: usize = 3;
/// Of a sum of squares. Less is rounding.
const NO_SPREAD: f64 = 1e-12;

pub struct Fit {
    /// Each one's unit, and its predicted and real value.
    points: Vec<(usize, [f64; 2])>,
    /// For each of the two, the points from least to most, and whether each is the last of equal ones.
    orders: [Vec<(usize, bool)>; 2],
}

/// Sums about the means.
struct Moments {
    xx: f64,
    yy: f64,
    xy: f64,
    squared_error: f64,
}

impl Moments {
    fn of(points: impl Iterator<Item = (f64, [f64; 2])>) -> Self {
        let [n, x, y, xx, yy, xy] = points.fold([0.0; 6], |sums, (count, [x, y])| {
            let terms = [1.0, x, y, x * x, y * y, x * y];
            std::array::from_fn(|at| sums[at] + count * terms[at])
        });
        let spread =
            |squares: f64, sum: f64| Some(squares - sum * sum / n).filter(|spread| *spread > squares * NO_SPREAD);
        let (x_spread, y_spread) = (spread(xx, x), spread(yy, y));
        Self {
            xx: x_spread.unwrap_or(0.0),
            yy: y_spread.unwrap_or(0.0),
            xy: x_spread.and(y_spread).map_or(0.0, |_| xy - x * y / n),
            squared_error: (xx + yy - 2.0 * xy).max(0.0),
        }
    }

    fn correlation(&self) -> f64 {
        (self.xy / self.xx.sqrt() / self.yy.sqrt()).clamp(-1.0, 1.0)
    }
}

impl Fit {
    pub fn new(points: Vec<(usize, [f64; 2])>) -> Self {
        let order = |side: usize| {
            let mut order = Vec::from_iter(0..points.len());
            order.sort_by(|&a, &b| points[a].1[side].total_cmp(&points[b].1[side]));
            let tied = order.chunk_by(|&a, &b| points[a].1[side] == points[b].1[side]);
            tied.flat_map(|tied| tied.iter().map(|&point| (point, tied.last() == Some(&point)))).collect()
        };
        Self { orders: [order(0), order(1)], points }
    }

    pub fn points(&self) -> usize {
        self.points.len()
    }

    /// Skill, R², the slope of predicted on real, that of real on predicted, and Spearman's correlation.
    /// Each is not finite where it is undefined.
    pub fn figures(&self, counts: &[u8]) -> [f64; 5] {
        if self.points.len() < MIN_POINTS {
            return [f64::NAN; 5];
        }
        let count = |point: usize| f64::from(counts[self.points[point].0]);
        let mut ranks = vec![[0.0; 2]; self.points.len()];
        for (side, order) in self.orders.iter().enumerate() {
            let mut below = 0.0;
            for tied in order.split_inclusive(|&(_, is_last)| is_last) {
                let size: f64 = tied.iter().map(|&(point, _)| count(point)).sum();
                tied.iter().for_each(|&(point, _)| ranks[point][side] = below + size / 2.0);
                below += size;
            }
        }
        let own = Moments::of(self.points.iter().map(|&(unit, values)| (counts[unit].into(), values)));
        let ranked = Moments::of(ranks.into_iter().enumerate().map(|(point, ranks)| (count(point), ranks)));
        [
            1.0 - own.squared_error / own.yy,
            own.correlation().powi(2),
            own.xy / own.yy,
            own.xy / own.xx,
            ranked.correlation(),
        ]
    }
}

/// What is left of each cell's value once effects of its row and of its column are taken out.
pub fn without_fixed_effects(cells: &[[usize; 2]], mut values: Vec<f64>) -> Vec<f64> {
    let size = values.iter().fold(0.0, |most: f64, value| most.max(value.abs()));
    let groups = [0, 1].map(|side| cells.iter().map(|cell| cell[side] + 1).max().unwrap_or(0));
    // Taking the means out in turn converges on least squares, in one round if no cell is missing.
    for side in (0..2).cycle().take(2_000) {
        let mut sums = vec![(0.0, 0.0); groups[side]];
        for (cell, value) in cells.iter().zip(&values) {
            sums[cell[side]] = (sums[cell[side]].0 + value, sums[cell[side]].1 + 1.0);
        }
        cells.iter().zip(&mut values).for_each(|(cell, value)| *value -= sums[cell[side]].0 / sums[cell[side]].1);
        if side == 1 && sums.iter().all(|(sum, count)| sum.abs() <= 1e-10 * size * count) {
            break;
        }
    }
    values
}
