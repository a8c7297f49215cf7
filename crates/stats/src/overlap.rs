//! BLEU and chrF of one text against one reference, from 0 to 1, with sacreBLEU's defaults for a sentence.

use std::hash::Hash;
use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

/// The rules of mteval-v13a, in order: marks stand alone, and so do stops and commas outside numbers.
static SPLITS: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
    [
        ("([[:punct:]--[-.,']])", " $1 "),
        ("([^0-9])([.,])", "$1 $2 "),
        ("([.,])([^0-9])", " $1 $2"),
        ("([0-9])-", "$1 - "),
    ]
    .map(|(pattern, spaced)| (Regex::new(pattern).expect("the tests use it"), spaced))
});

fn spaced(text: &str) -> String {
    let escapes = [("<skipped>", ""), ("-\n", ""), ("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];
    let text = escapes.iter().fold(format!(" {} ", text.trim_end()), |text, (from, to)| text.replace(from, to));
    SPLITS.iter().fold(text, |text, (pattern, spaced)| pattern.replace_all(&text, *spaced).into())
}

/// The shared n-grams, and all of each side.
fn matches<T: Hash + Eq>(text: &[T], reference: &[T], n: usize) -> [f64; 3] {
    let mut unused = HashMap::<_, i32>::default();
    reference.windows(n).for_each(|gram| *unused.entry(gram).or_default() += 1);
    let shared =
        text.windows(n).filter(|gram| unused.get_mut(gram).is_some_and(|left| std::mem::replace(left, *left - 1) > 0));
    [shared.count(), text.windows(n).len(), reference.windows(n).len()].map(|count| count as f64)
}

/// For languages that put spaces between words.
pub fn bleu(text: &str, reference: &str) -> f64 {
    let texts = [text, reference].map(spaced);
    let [text, reference] = texts.each_ref().map(|text| Vec::from_iter(text.split_whitespace()));
    let orders = Vec::from_iter((1..=text.len().min(4)).map(|n| matches(&text, &reference, n)));
    if orders.iter().all(|[shared, ..]| *shared == 0.0) {
        return 0.0;
    }
    let mut smoothed = 1.0;
    let log_precision = |&[shared, all, _]: &[f64; 3]| {
        smoothed /= if shared == 0.0 { 2.0 } else { 1.0 };
        (if shared == 0.0 { smoothed } else { shared } / all).ln()
    };
    let brevity = (1.0 - reference.len() as f64 / text.len() as f64).min(0.0);
    (brevity + orders.iter().map(log_precision).sum::<f64>() / orders.len() as f64).exp()
}

pub fn chrf(text: &str, reference: &str) -> f64 {
    let [text, reference] =
        [text, reference].map(|text| Vec::from_iter(text.chars().filter(|letter| !letter.is_whitespace())));
    let orders = Vec::from_iter((1..=text.len().min(reference.len()).min(6)).map(|n| matches(&text, &reference, n)));
    let [precision, recall] =
        [1, 2].map(|side| crate::describe::mean(orders.iter().map(|own| own[0] / own[side])).unwrap_or(0.0));
    if precision == 0.0 { 0.0 } else { 5.0 * precision * recall / (4.0 * precision + recall) }
}
