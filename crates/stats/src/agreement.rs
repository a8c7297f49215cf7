//! Agreement between raters on a nominal scale, with missing ratings. Variances are Gwet's linearised ones.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::describe::mean;

#[derive(Clone, Copy, Debug)]
pub struct Coefficient {
    pub value: f64,
    /// 95%, from Student's t. `None` for a single item.
    pub interval: Option<[f64; 2]>,
}

/// Each is `None` where no item was rated twice, or where chance alone would agree.
#[derive(Default)]
pub struct Agreement {
    pub ac1: Option<Coefficient>,
    pub kappa: Option<Coefficient>,
    pub alpha: Option<Coefficient>,
    /// The mean share of an item's pairs of raters who agree.
    pub observed: Option<f64>,
}

/// An item's number of ratings in each category.
type Counts = [f64];

fn size(item: &Counts) -> f64 {
    item.iter().sum()
}

fn agreeing_pairs(item: &Counts) -> f64 {
    item.iter().map(|count| count * (count - 1.0)).sum()
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// `terms` has each item's observed agreement less chance, and its chance agreement. They spread about `centre`.
fn coefficient(value: f64, centre: f64, chance: f64, terms: &[(f64, f64)]) -> Option<Coefficient> {
    let n = terms.len() as f64;
    let influence =
        |&(beyond, own): &(f64, f64)| (beyond - 2.0 * (1.0 - centre) * (own - chance)) / (1.0 - chance) - centre;
    let error = (terms.iter().map(|term| influence(term).powi(2)).sum::<f64>() / (n * (n - 1.0))).sqrt();
    let reach = StudentsT::new(0.0, 1.0, n - 1.0).ok().map(|t| t.inverse_cdf(0.975) * error);
    (chance < 1.0 - 1e-12).then(|| Coefficient {
        value,
        interval: reach.map(|reach| [value - reach, value + reach].map(|end| end.clamp(-1.0, 1.0))),
    })
}

/// All items have the same categories, at least two. AC1 depends on their number, even if some are unused.
pub fn agreement(items: &[Vec<f64>]) -> Agreement {
    let rated = Vec::from_iter(items.iter().map(Vec::as_slice).filter(|item| size(item) > 0.0));
    let paired = Vec::from_iter(rated.iter().copied().filter(|item| size(item) > 1.0));
    let share_agreeing = |item: &Counts| agreeing_pairs(item) / (size(item) * (size(item) - 1.0));
    let Some(observed) = mean(paired.iter().map(|item| share_agreeing(item))) else { return Agreement::default() };
    let (categories, inflation) = (rated[0].len(), rated.len() as f64 / paired.len() as f64);
    let share = |category: usize| mean(rated.iter().map(|item| item[category] / size(item))).unwrap_or_default();
    let shares = Vec::from_iter((0..categories).map(share));
    // The two differ only in how likely a rating in each category is to meet agreement by chance.
    let corrected = |luck: &[f64]| {
        let chance = dot(&shares, luck);
        let beyond = |item: &Counts| if size(item) > 1.0 { inflation * (share_agreeing(item) - chance) } else { 0.0 };
        let value = (observed - chance) / (1.0 - chance);
        coefficient(
            value,
            value,
            chance,
            &Vec::from_iter(rated.iter().map(|item| (beyond(item), dot(item, luck) / size(item)))),
        )
    };
    Agreement {
        ac1: corrected(&Vec::from_iter(shares.iter().map(|share| (1.0 - share) / (categories - 1) as f64))),
        kappa: corrected(&shares),
        alpha: alpha(&paired),
        observed: Some(observed),
    }
}

/// It weighs each rating alike, where the others weigh each item alike.
fn alpha(items: &[&Counts]) -> Option<Coefficient> {
    let total: f64 = items.iter().map(|item| size(item)).sum();
    let usual = total / items.len() as f64;
    let shares = Vec::from_iter(
        (0..items[0].len()).map(|category| items.iter().map(|item| item[category]).sum::<f64>() / total),
    );
    let own = |item: &Counts| agreeing_pairs(item) / (usual * (size(item) - 1.0));
    let (plain, chance) = (mean(items.iter().map(|item| own(item)))?, dot(&shares, &shares));
    let observed = plain + (1.0 - plain) / total;
    let term = |item: &&Counts| {
        let excess = size(item) / usual - 1.0;
        (own(item) - observed * excess - chance, dot(item, &shares) / usual - chance * excess)
    };
    let [value, centre] = [observed, plain].map(|agreement| (agreement - chance) / (1.0 - chance));
    coefficient(value, centre, chance, &Vec::from_iter(items.iter().map(term)))
}
