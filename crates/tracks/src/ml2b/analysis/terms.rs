//! How dense a statement is in terms of its own domain, judged against the rest of its suite.

use std::collections::{HashMap, HashSet};

const MIN_LETTERS: usize = 4;

/// Outside code spans, in lower case and without a plural's ending.
fn words(statement: &str) -> Vec<String> {
    let prose = statement.split('`').step_by(2).flat_map(|prose| prose.split(|char: char| !char.is_alphabetic()));
    prose.filter(|word| !word.is_empty()).map(|word| word.to_lowercase().trim_end_matches('s').to_owned()).collect()
}

/// For each statement, the share of its words that have four letters or more and occur in no other.
pub fn densities(statements: &[Option<&str>]) -> Vec<Option<f64>> {
    let all: Vec<Vec<String>> = statements.iter().map(|statement| words(statement.unwrap_or_default())).collect();
    let mut users = HashMap::<&String, usize>::new();
    for word in all.iter().flat_map(HashSet::<&String>::from_iter) {
        *users.entry(word).or_default() += 1;
    }
    let is_term = |word: &String| f64::from(word.chars().count() >= MIN_LETTERS && users[word] == 1);
    all.iter().map(|words| stats::describe::mean(words.iter().map(is_term))).collect()
}
