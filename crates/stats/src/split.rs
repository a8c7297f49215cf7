//! The splits of scikit-learn with `random_state=42`, row for row: `train_test_split(test_size=0.2)`, and shuffled folds.

use rand_mt::Mt;

const SEED: u32 = 42;
const VALIDATION_SHARE: f64 = 0.2;

#[derive(Debug, Default, PartialEq)]
pub struct Split {
    pub train: Vec<usize>,
    pub validation: Vec<usize>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SplitError {
    #[error("{0} row(s) are too few to split")]
    TooFewRows(usize),
    #[error("a stratified split needs two rows of every class, and as many rows on each side as there are classes")]
    TooFewOfAClass,
}

pub fn shuffled(rows: usize) -> Result<Split, SplitError> {
    let held_out = held_out(rows)?;
    let mut validation: Vec<usize> = (0..rows).collect();
    shuffle(&mut validation, &mut Mt::new(SEED));
    Ok(Split { train: validation.split_off(held_out), validation })
}

/// `classes` holds each row's place among the sorted labels.
pub fn stratified(classes: &[usize]) -> Result<Split, SplitError> {
    let held_out = held_out(classes.len())?;
    let kept = classes.len() - held_out;
    let mut members = members(classes);
    if members.iter().any(|rows| rows.len() < 2) || held_out.min(kept) < members.len() {
        return Err(SplitError::TooFewOfAClass);
    }
    let random = &mut Mt::new(SEED);
    let sizes: Vec<usize> = members.iter().map(Vec::len).collect();
    let to_train = apportion(&sizes, kept, random);
    let left: Vec<usize> = sizes.iter().zip(&to_train).map(|(size, taken)| size - taken).collect();
    let to_validate = apportion(&left, held_out, random);
    let mut split = Split::default();
    for (class, rows) in members.iter_mut().enumerate() {
        shuffle(rows, random);
        split.train.extend(&rows[..to_train[class]]);
        split.validation.extend(rows[to_train[class]..].iter().take(to_validate[class]));
    }
    shuffle(&mut split.train, random);
    shuffle(&mut split.validation, random);
    Ok(split)
}

/// `KFold(shuffle=True)`.
pub fn folds(rows: usize, count: usize) -> Result<Vec<Split>, SplitError> {
    let (mut order, mut fold_of): (Vec<usize>, _) = ((0..rows).collect(), vec![0; rows]);
    shuffle(&mut order, &mut Mt::new(SEED));
    let sizes = (0..count).flat_map(|fold| std::iter::repeat_n(fold, (rows + count - 1 - fold) / count));
    order.into_iter().zip(sizes).for_each(|(row, fold)| fold_of[row] = fold);
    by_fold(&fold_of, count)
}

/// `StratifiedKFold(shuffle=True)`, which deals out the classes in the order that they first appear.
pub fn stratified_folds(classes: &[usize], count: usize) -> Result<Vec<Split>, SplitError> {
    let mut members = members(classes);
    members.sort_by_key(|rows| rows.first().copied());
    let (random, mut dealt, mut fold_of) = (&mut Mt::new(SEED), 0, vec![0; classes.len()]);
    for rows in members {
        let mut hand: Vec<usize> = (dealt..dealt + rows.len()).map(|card| card % count).collect();
        hand.sort_unstable();
        shuffle(&mut hand, random);
        dealt += rows.len();
        rows.into_iter().zip(hand).for_each(|(row, fold)| fold_of[row] = fold);
    }
    by_fold(&fold_of, count)
}

/// `TimeSeriesSplit`: each fold trains on all the rows before it. One fold is the last fifth.
pub fn growing_window(rows: usize, count: usize) -> Result<Vec<Split>, SplitError> {
    let size = if count == 1 { held_out(rows)? } else { rows / (count + 1) };
    let split = |start| Split { train: (0..start).collect(), validation: (start..start + size).collect() };
    let splits = (1..=count).rev().map(|back| split(rows - back * size));
    if size == 0 { Err(SplitError::TooFewRows(rows)) } else { Ok(splits.collect()) }
}

impl Split {
    /// Turns a split of groups into one of their rows. `groups` holds each row's group.
    pub fn of_rows(&self, groups: &[usize]) -> Self {
        let mut is_held_out = vec![false; self.train.len() + self.validation.len()];
        self.validation.iter().for_each(|&group| is_held_out[group] = true);
        let (validation, train) = (0..groups.len()).partition(|&row| is_held_out[groups[row]]);
        Self { train, validation }
    }
}

fn by_fold(fold_of: &[usize], count: usize) -> Result<Vec<Split>, SplitError> {
    let split = |fold| {
        let (validation, train) = (0..fold_of.len()).partition(|&row| fold_of[row] == fold);
        Split { train, validation }
    };
    if fold_of.len() < count { Err(SplitError::TooFewRows(fold_of.len())) } else { Ok((0..count).map(split).collect()) }
}

fn members(classes: &[usize]) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); classes.iter().max().map_or(0, |last| last + 1)];
    classes.iter().enumerate().for_each(|(row, &class)| members[class].push(row));
    members
}

fn held_out(rows: usize) -> Result<usize, SplitError> {
    if rows < 2 {
        return Err(SplitError::TooFewRows(rows));
    }
    Ok((VALIDATION_SHARE * rows as f64).ceil() as usize)
}

/// Largest remainders first. Each group of equal remainders is shuffled, which advances the generator as NumPy's does.
fn apportion(sizes: &[usize], seats: usize, random: &mut Mt) -> Vec<usize> {
    let total = sizes.iter().sum::<usize>() as f64;
    let quotas: Vec<f64> = sizes.iter().map(|&size| size as f64 / total * seats as f64).collect();
    let mut shares: Vec<usize> = quotas.iter().map(|&quota| quota as usize).collect();
    let mut spare = seats - shares.iter().sum::<usize>();
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by(|&a, &b| quotas[b].fract().total_cmp(&quotas[a].fract()));
    for tied in order.chunk_by_mut(|&a, &b| quotas[a].fract() == quotas[b].fract()) {
        if spare == 0 {
            break;
        }
        shuffle(tied, random);
        for &class in tied.iter().take(spare) {
            shares[class] += 1;
        }
        spare = spare.saturating_sub(tied.len());
    }
    shares
}

/// NumPy's legacy shuffle: Fisher-Yates from the end, drawing by mask and rejection.
fn shuffle(items: &mut [usize], random: &mut Mt) {
    for last in (1..items.len()).rev() {
        let mask = u32::MAX >> (last as u32).leading_zeros();
        let pick = loop {
            let draw = (random.next_u32() & mask) as usize;
            if draw <= last {
                break draw;
            }
        };
        items.swap(last, pick);
    }
}
