//! Automatic checks of a translation from English. Each is a hint, which an annotator may dismiss.

use std::collections::HashSet;

use api::Language;
use api::translation::{Field, Term};

use crate::numbers;

const METRICS: [&str; 16] = [
    "AUC", "ROC", "RMSE", "RMSLE", "MCRMSE", "MSE", "MAE", "WMAE", "MAPE", "SMAPE", "MAP", "NDCG", "F1", "F2", "R2",
    "R²",
];
const JUNK: [&str; 7] = ["\u{fffd}", "Ã©", "â€", "Ð°", "as an ai", "here is the translation", "lorem ipsum"];
const NAMED: usize = 8;
/// In letters. Shorter texts vary too much.
const MEASURABLE: usize = 80;

/// Code in backticks is at the odd places.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split("```")
        .enumerate()
        .flat_map(|(place, part)| if place % 2 == 0 { Vec::from_iter(part.split('`')) } else { vec![part] })
}

fn prose(text: &str) -> String {
    Vec::from_iter(pieces(text).step_by(2)).join(" ")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter));
    words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty())
}

fn looks_like_code(word: &str) -> bool {
    let is_file = word
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ["csv", "json", "py", "txt", "zip", "npz", "jpg", "png"].contains(&ending));
    is_file
        || word.contains('_')
        || word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}

/// A column called `price` is only a name where it is quoted or heads a line.
fn names_column(source: &str, column: &str) -> bool {
    let heads = |line: &str| {
        let rest = line.trim_start_matches([' ', '-', '*']).strip_prefix(column);
        rest.is_some_and(|rest| [":", " -", " –", " (", "**"].iter().any(|mark| rest.starts_with(mark)))
    };
    ['"', '\''].iter().any(|quote| source.contains(&format!("{quote}{column}{quote}"))) || source.lines().any(heads)
}

fn is_native(letter: char, language: Language) -> bool {
    let is_han = matches!(letter, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}' | '々');
    match language {
        Language::Zh => is_han,
        Language::Ja => is_han || matches!(letter, '\u{3040}'..='\u{30ff}' | '\u{ff66}'..='\u{ff9f}'),
        Language::Ar => matches!(letter, '\u{600}'..='\u{77f}' | '\u{fb50}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}'),
        Language::Ru | Language::Uk | Language::Be | Language::Kk => matches!(letter, '\u{400}'..='\u{52f}'),
        _ => letter < '\u{2b0}',
    }
}

/// Names and terms that are kept from the source belong to no script.
fn has_wrong_script(source: &str, text: &str, language: Language) -> bool {
    let known: HashSet<String> =
        source.split(|letter: char| !letter.is_ascii_alphabetic()).map(str::to_lowercase).collect();
    let latin =
        text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !known.contains(&word.to_lowercase()));
    let letters =
        latin.flat_map(str::chars).chain(text.chars().filter(|letter| !letter.is_ascii() && letter.is_alphabetic()));
    let (all, foreign) =
        letters.fold((0, 0), |(all, foreign), letter| (all + 1, foreign + usize::from(!is_native(letter, language))));
    foreign * 5 > all && foreign > 3
}

fn is_junk(source: &str, text: &str) -> bool {
    let repeats = |text: &str| {
        let (words, letters) = (Vec::from_iter(text.split_whitespace()), Vec::from_iter(text.chars()));
        let is_loop = |period| {
            letters.windows(period * 6).any(|run| run[0].is_alphabetic() && run[period..] == run[..period * 5])
        };
        words.chunk_by(|a, b| a == b).any(|same| same.len() >= 4) || (1..=6).any(is_loop)
    };
    let is_marred = |text: &str| {
        JUNK.iter().any(|mark| text.contains(mark) || text.to_lowercase().contains(mark))
            || text.contains(|letter: char| letter.is_control() && !letter.is_whitespace())
            || !text.contains(char::is_alphabetic)
            || repeats(text)
    };
    is_marred(text) && !is_marred(source)
}

fn length_fault(source: &str, text: &str, language: Language) -> Option<&'static str> {
    let usual = match language {
        Language::Zh => 0.36,
        Language::Ja => 0.52,
        Language::Ar => 0.9,
        _ => 1.1,
    };
    let [source, text] = [source, text].map(|text| text.chars().filter(|letter| letter.is_alphabetic()).count());
    match text as f64 / source.max(1) as f64 / usual {
        _ if source < MEASURABLE && text < 3 * MEASURABLE => None,
        ..0.55 => Some("It is far shorter than its source."),
        1.9.. => Some("It is far longer than its source."),
        _ => None,
    }
}

fn listed<'a>(what: &str, all: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut seen = HashSet::new();
    let all = Vec::from_iter(all.into_iter().filter(|own| seen.insert(*own)).map(|own| format!("{own:.40}")));
    let more = if all.len() > NAMED { " and more" } else { "" };
    (!all.is_empty()).then(|| format!("{what}: {}{more}.", all[..all.len().min(NAMED)].join(", ")))
}

fn of_field(source: &str, text: &str, language: Language, columns: &[String], glossary: &[Term]) -> Vec<String> {
    if text.trim().is_empty() {
        return Vec::from_iter((!source.trim().is_empty()).then(|| "It is empty.".into()));
    }
    let (english, own) = (prose(source), prose(text));
    let is_lost = |name: &&str| !text.contains(name);
    let is_copied = |line: &str| {
        let count =
            words(line).filter(|word| word.len() > 2 && word.chars().all(|letter| letter.is_ascii_lowercase())).count();
        count >= 4 && english.contains(line)
    };
    let is_wholly_copied =
        text.trim() == source.trim() && !is_native('a', language) && own.contains(char::is_lowercase);
    let lowered = (format!(" {} ", Vec::from_iter(words(&english.to_lowercase())).join(" ")), text.to_lowercase());
    let breaks = |term: &&Term| {
        let wanted = Vec::from_iter(words(&term.source.to_lowercase())).join(" ");
        ["", "s"].iter().any(|plural| lowered.0.contains(&format!(" {wanted}{plural} ")))
            && !term.target.to_lowercase().split('|').any(|form| lowered.1.contains(form.trim()))
    };
    let named = columns.iter().map(String::as_str).filter(|column| names_column(&english, column));
    let found = [
        listed("Numbers are missing", numbers::lost(&english, text)),
        listed("Code is missing or changed", pieces(source).skip(1).step_by(2).map(str::trim).filter(is_lost)),
        listed(
            "Column or file names are missing",
            named.chain(words(&english).filter(|word| looks_like_code(word))).filter(is_lost),
        ),
        listed("Metric names are missing", words(&english).filter(|word| METRICS.contains(word)).filter(is_lost)),
        has_wrong_script(source, &own, language)
            .then(|| format!("Much of it is not in the script of {}.", language.name())),
        (is_wholly_copied || crate::sentences(&own).any(is_copied)).then(|| "Some of it is still in English.".into()),
        is_junk(source, text).then(|| "It holds junk: broken characters, repetition or a machine's remark.".into()),
        length_fault(&english, &own, language).map(Into::into),
    ];
    let terms = glossary.iter().filter(|term| term.language == language).filter(breaks);
    found
        .into_iter()
        .flatten()
        .chain(terms.map(|term| format!("The glossary gives “{}” as “{}”.", term.source, term.target)))
        .collect()
}

/// `correction` stands in for the fields' texts. Each message names its field.
pub fn checks(
    fields: &[Field],
    correction: Option<&[String]>,
    language: Language,
    columns: &[String],
    glossary: &[Term],
) -> Vec<String> {
    let check = |(place, field): (usize, &Field)| {
        let text = correction.and_then(|texts| texts.get(place)).unwrap_or(&field.text);
        let name = field.name.replace('_', " ");
        of_field(&field.source, text, language, columns, glossary)
            .into_iter()
            .map(move |message| format!("In the {name}: {message}"))
    };
    fields.iter().enumerate().flat_map(check).collect()
}
