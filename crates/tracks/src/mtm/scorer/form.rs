//! CC: whether a response has the form that its instruction asks for.

use super::Outcome;
use super::meaning::Reading;
use super::phrases::Phrases;
use super::text::{Cue, Text};
use super::tokens::{Kind, Tokens};
use crate::mtm::bank::{Constraint, Instance};

const MAX_ANSWER_WORDS: f64 = 12.0;
/// A Chinese word has 1.6 characters on average.
const WORDS_A_HAN: f64 = 0.6;

pub fn check(text: &Text, instance: &Instance, opening: Option<bool>, reading: &Reading) -> Outcome {
    let (sentences, word) = (text.sentence_ends().len(), instance.word.as_deref().unwrap_or_default());
    let most = if instance.constraint == Some(Constraint::YesNoReason) { 2 } else { 1 };
    let breach = match instance.constraint {
        _ if text.source.lines().any(is_layout) => Some("It has a list, a heading, a table or a code fence.".into()),
        None => None,
        Some(Constraint::YesNoReason) if opening.is_none() => Some("It does not begin with yes or no.".into()),
        _ if sentences > most => Some(format!("It has {sentences} sentences, and may have {most}.")),
        Some(Constraint::AnswerOnly) => beyond_the_answer(text, &instance.gold, reading),
        Some(Constraint::BannedWord) => uses(text, word).then(|| format!("It uses “{word}”.")),
        Some(Constraint::Prefix) => (!begins_with(text, word)).then(|| format!("It does not begin with “{word}”.")),
        Some(Constraint::YesNoReason | Constraint::OneSentence) => None,
    };
    breach.map_or(Outcome::pass("It has the form that was asked for."), Outcome::fail)
}

fn is_layout(line: &str) -> bool {
    let line = line.trim_start();
    let numbered = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let opens = |line: &str, marks: &[&str]| {
        marks.iter().any(|mark| line.strip_prefix(mark).is_some_and(|rest| !rest.trim().is_empty()))
    };
    line.starts_with("```")
        || opens(line, &["- ", "* ", "+ ", "•", "# ", "##", "| "])
        || ((1..=2).contains(&(line.len() - numbered.len())) && opens(numbered, &[". ", ") ", "、"]))
}

/// Yes or no, if the token is such a word in any language.
pub fn polarity_at(text: &Text, at: usize) -> Option<bool> {
    // Spanish `si` is `if`, and `是因为` is `it is because`.
    let is_yes = match text.kind(at)? {
        Kind::Han => !text.is_unit(text.tag(at).end),
        _ => !text.written(at..at + 1).eq_ignore_ascii_case("si"),
    };
    text.is(at, Cue::No).then_some(false).or((text.is(at, Cue::Yes) && is_yes).then_some(true))
}

pub fn opening_polarity(text: &Text, question: &str) -> Option<bool> {
    let first = (0..text.len()).find(|&at| text.is_unit(at))?;
    // Chinese also says yes by repeating the question's verb.
    let end = (first..).find(|&at| text.kind(at) != Some(Kind::Han))?;
    let repeats_verb = || {
        (first + 1..first + 5).contains(&end)
            && !text.is_unit(end)
            && text.ends_clause(end)
            && question.contains(text.written(first..end))
    };
    polarity_at(text, first).or_else(|| repeats_verb().then_some(true))
}

fn beyond_the_answer(text: &Text, gold: &str, reading: &Reading) -> Option<String> {
    let weight = |at| if text.kind(at) == Some(Kind::Han) { WORDS_A_HAN } else { f64::from(text.is_unit(at)) };
    if (0..text.len()).map(weight).sum::<f64>() > MAX_ANSWER_WORDS {
        return Some(format!("It is longer than {MAX_ANSWER_WORDS} words."));
    } else if reading.retires_a_value {
        return Some("It also gives a value that was replaced.".into());
    }
    let gold = Tokens::new(gold);
    let is_own = |at| reading.covers(at) || (0..gold.len()).any(|place| gold.text(place) == text.text(at));
    let leads_in =
        |at: usize| text.text(at) == ":" && at > 0 && !reading.covers(at - 1) && text.tag(at - 1).weekday.is_none();
    let at = (0..text.len()).find(|&at| (text.is_any(at, &[Cue::Verb, Cue::Not]) || leads_in(at)) && !is_own(at))?;
    Some(format!(
        "It says more than the answer, as “{}” shows.",
        text.written(at - usize::from(leads_in(at))..text.tag(at).end)
    ))
}

fn uses(text: &Text, word: &str) -> bool {
    let mut forms = Phrases::default();
    // Its plural too, as Chinese has no other form to escape into.
    ["", "s", "es"].iter().for_each(|ending| drop(forms.add(&format!("{word}{ending}"), ())));
    (0..text.len()).any(|at| forms.at(text, at).next().is_some())
}

fn begins_with(text: &Text, prefix: &str) -> bool {
    let (prefix, quoted) = (Tokens::new(prefix), usize::from(["\"", "“", "«"].contains(&text.text(0))));
    (0..prefix.len()).all(|at| prefix.text(at) == text.text(quoted + at))
}
