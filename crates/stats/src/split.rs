//! The 80/20 hold-out of scikit-learn's `train_test_split(test_size=0.2, random_state=42)`, row for row.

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
    let mut members = vec![Vec::new(); classes.iter().max().map_or(0, |last| last + 1)];
    for (row, &class) in classes.iter().enumerate() {
        members[class].push(row);
    }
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
