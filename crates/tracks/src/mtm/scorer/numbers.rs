//! Numbers in digits, in words and in Han numerals.

use std::borrow::Cow;

use api::Language;
use text2num::{Language as Speller, Token, find_numbers};

use super::text::{Cue, Text};
use super::tokens::Kind;
use crate::mtm::languages::SUPPORTED;

#[derive(Clone, Copy)]
pub struct Numeral {
    pub value: f64,
    /// The token after it.
    pub end: usize,
    pub is_spelled: bool,
}

impl Numeral {
    pub fn whole(self, range: std::ops::RangeInclusive<u16>) -> Option<u16> {
        Some(self.value as u16).filter(|whole| f64::from(*whole) == self.value && range.contains(whole))
    }
}

/// The number that starts at each token.
pub fn numerals(text: &Text) -> Vec<Option<Numeral>> {
    let (mut found, mut at) = (vec![None; text.len()], 0);
    while at < text.len() {
        found[at] = match text.kind(at) {
            Some(Kind::Digits) => digits(text, at).map(|value| Numeral { value, end: at + 1, is_spelled: false }),
            Some(Kind::Han) => han(text, at),
            _ => None,
        };
        at = found[at].map_or(at + 1, |numeral| numeral.end);
    }
    let speller = match text.latin {
        Language::Es => Speller::spanish(),
        Language::Fr => Speller::french(),
        _ => Speller::english(),
    };
    if text.all.iter().any(|token| token.kind == Kind::Word) {
        for number in find_numbers((0..text.len()).map(|at| Spelled(text, at)), &speller, 0.0) {
            found[number.start] = Some(Numeral { value: number.value, end: number.end, is_spelled: true });
        }
    }
    found
}

struct Spelled<'a>(&'a Text<'a>, usize);

impl Token for Spelled<'_> {
    fn text(&self) -> Cow<'_, str> {
        self.0.written(self.1..self.1 + 1).into()
    }

    fn text_lowercase(&self) -> Cow<'_, str> {
        match self.0.text(self.1) {
            folded if self.text().is_ascii() => folded.into(),
            _ => self.text().to_lowercase().into(),
        }
    }

    fn not_a_number_part(&self) -> bool {
        let Self(text, at) = *self;
        (text.kind(at) != Some(Kind::Word) && text.text(at) != "-") || text.is_any(at, &[Cue::Quarter, Cue::Half])
    }
}

/// Three digits after a mark make thousands, unless the language writes decimals with that mark.
fn digits(text: &Text, at: usize) -> Option<f64> {
    let written = text.text(at);
    let Some(last) = written.rfind(['.', ',']) else { return written.parse().ok() };
    let (mark, decimal_mark) = (&written[last..=last], if SUPPORTED[&text.latin].day_first { "," } else { "." });
    let is_grouping = written.len() - last == 4
        && !written.starts_with('0')
        && (mark != decimal_mark || written[..last].contains(mark));
    format!("{}{}{}", written[..last].replace(['.', ','], ""), if is_grouping { "" } else { "." }, &written[last + 1..])
        .parse()
        .ok()
}

fn han_digit(text: &str) -> Option<f64> {
    let digit = ["〇零", "一幺", "二两", "三", "四", "五", "六", "七", "八", "九"]
        .iter()
        .position(|forms| forms.contains(text));
    digit.filter(|_| !text.is_empty()).map(|digit| digit as f64)
}

/// As in 八十六, 二〇五, 两百五 and 二点五.
fn han(text: &Text, start: usize) -> Option<Numeral> {
    let free = |at| {
        if text.tag(at).weekday.is_some() || text.is_any(at, &[Cue::Light, Cue::Quarter, Cue::ThreeQuarters]) {
            ""
        } else {
            text.text(at)
        }
    };
    let (mut total, mut pending, mut next_place, mut end) = (0.0, None, 1.0, start);
    loop {
        let unit = ["十", "百", "千", "万"]
            .iter()
            .zip(1..)
            .find(|(unit, _)| **unit == free(end))
            .map(|(_, power)| 10f64.powi(power));
        match (han_digit(free(end)), unit) {
            (Some(0.0), _) if total > 0.0 => next_place = 1.0,
            (Some(digit), _) => pending = Some(pending.unwrap_or(0.0) * 10.0 + digit),
            (_, Some(unit)) if unit == 10.0 || end > start => {
                total = if unit == 1e4 {
                    (total + pending.unwrap_or(0.0)) * unit
                } else {
                    total + pending.unwrap_or(1.0) * unit
                };
                (pending, next_place) = (None, unit / 10.0);
            }
            _ => break,
        }
        end += 1;
    }
    let mut value = total + pending.unwrap_or(0.0) * next_place;
    let decimals = Vec::from_iter((end + 1..).map_while(|at| han_digit(free(at))).take(6));
    let is_clock = ["十", "分"].contains(&text.text(end + 1 + decimals.len()));
    if end > start && text.text(end) == "点" && !decimals.is_empty() && !is_clock {
        value += decimals.iter().rev().fold(0.0, |below, digit| (below + digit) / 10.0);
        end += 1 + decimals.len();
    }
    (end > start).then_some(Numeral { value, end, is_spelled: true })
}
