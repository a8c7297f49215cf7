//! Times, dates, weekdays and numbers, however they are written.

use std::ops::Range;

use super::numbers::{Numeral, numerals};
use super::text::{Cue, Text};
use super::tokens::Kind;
use crate::mtm::languages::SUPPORTED;

const HALF_DAY: u16 = 720;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// With `either`, nothing says in which half of the day.
    Time {
        minutes: u16,
        either: bool,
    },
    Date {
        month: Option<u16>,
        day: u16,
    },
    Weekday(u8),
}

impl Value {
    pub fn fits(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => (a - b).abs() < 1e-9,
            (Self::Time { minutes: a, either }, Self::Time { minutes: b, either: other }) if either || other => {
                a % HALF_DAY == b % HALF_DAY
            }
            (Self::Date { month: a, day }, Self::Date { month: b, day: other }) if a.is_none() || b.is_none() => {
                day == other
            }
            _ => self == other,
        }
    }
}

pub struct Found {
    pub tokens: Range<usize>,
    pub value: Value,
    /// One of several readings, or a word such as `one` that is seldom meant as a value.
    pub is_doubtful: bool,
}

struct Reader<'a> {
    text: &'a Text<'a>,
    numerals: Vec<Option<Numeral>>,
}

pub fn find(text: &Text) -> Vec<Found> {
    let (reader, mut found, mut at) = (Reader { text, numerals: numerals(text) }, Vec::new(), 0);
    while at < text.len() {
        let (tag, before) = (text.tag(at), found.len());
        found.extend(
            tag.weekday
                .map(|day| sure(at..tag.end, Value::Weekday(day)))
                .or_else(|| reader.date(at))
                .or_else(|| reader.time(at)),
        );
        if let Some(numeral) = reader.numeral(at).filter(|_| found[before..].iter().all(|found| found.is_doubtful)) {
            found.extend(reader.number(at, numeral));
        }
        at = found[before..].iter().map(|found| found.tokens.end).max().unwrap_or(at + 1);
    }
    found
}

fn sure(tokens: Range<usize>, value: Value) -> Found {
    Found { tokens, value, is_doubtful: false }
}

impl Reader<'_> {
    fn numeral(&self, at: usize) -> Option<Numeral> {
        *self.numerals.get(at)?
    }

    fn whole(&self, at: usize, range: std::ops::RangeInclusive<u16>) -> Option<(u16, usize)> {
        self.numeral(at).and_then(|numeral| Some((numeral.whole(range)?, numeral.end)))
    }

    /// The first token from `at` on that passes the test, with at most two light words before it.
    fn soon<T>(&self, at: usize, test: impl Fn(usize) -> Option<T>) -> Option<T> {
        let is_light = |at| self.text.is(at, Cue::Light) || ["°", "."].contains(&self.text.text(at));
        (at..at + 3).take_while(|&next| next == at || is_light(next - 1)).find_map(test)
    }

    fn number(&self, at: usize, Numeral { value, end, is_spelled }: Numeral) -> impl Iterator<Item = Found> {
        let text = self.text;
        let half = text.after(end, Cue::Half).or_else(|| text.after(end + 1, Cue::Half).filter(|_| text.is_unit(end)));
        let number = match half {
            Some(end) => sure(at..end, Value::Number(value + 0.5)),
            None => Found { tokens: at..end, value: Value::Number(value), is_doubtful: is_spelled && value == 1.0 },
        };
        let is_day = text.is(end, Cue::Day) || text.is(at.wrapping_sub(1), Cue::Day);
        let day = self.whole(at, 1..=31).filter(|_| is_day).map(|(day, _)| Value::Date { month: None, day });
        [number].into_iter().chain(day.map(|value| Found { tokens: at..end, value, is_doubtful: true }))
    }

    fn date(&self, at: usize) -> Option<Found> {
        let (text, day_at) = (self.text, |at| self.whole(at, 1..=31));
        let named = |at| text.tag(at).month.map(|month| (u16::from(month), at + 1));
        let month_first = || {
            let numbered =
                || self.whole(at, 1..=12).and_then(|(month, end)| Some((month, text.after(end, Cue::Month)?)));
            let (month, next) = named(at).or_else(numbered)?;
            let (day, end) = day_at(next + usize::from([".", "the"].contains(&text.text(next))))?;
            Some((month, day, end))
        };
        let day_first =
            || day_at(at).and_then(|(day, next)| self.soon(next, named).map(|(month, end)| (month, day, end)));
        let dashed = || {
            let next = self.whole(at, 1900..=2200).filter(|_| text.text(at + 1) == "-" && text.text(at + 3) == "-");
            next.and(self.whole(at + 2, 1..=12)).zip(day_at(at + 4)).map(|((month, _), (day, end))| (month, day, end))
        };
        let slashed = || {
            let parts: Vec<u16> = text
                .text(at)
                .contains('/')
                .then(|| text.text(at).split('/').map_while(|part| part.parse().ok()).collect())?;
            match parts[..] {
                [1900..=2200, month, day] => Some((month, day, at + 1)),
                [day, month, ..] if day > 12 || (month <= 12 && SUPPORTED[&text.latin].day_first) => {
                    Some((month, day, at + 1))
                }
                [month, day, ..] => Some((month, day, at + 1)),
                _ => None,
            }
        };
        let (month, day, end) = month_first().or_else(day_first).or_else(dashed).or_else(slashed)?;
        Some(sure(at..end, Value::Date { month: Some(month), day }))
    }

    fn time(&self, at: usize) -> Option<Found> {
        let text = self.text;
        if let Some(end) = text.after(at, Cue::Noon).filter(|&end| self.numeral(end).is_none()) {
            return Some(sure(at..end, Value::Time { minutes: HALF_DAY, either: false }));
        }
        let (hour, offset, end, is_plain) = self.minutes_first(at).or_else(|| self.hour_first(at))?;
        let half_of = |at| match text.text(at) {
            "pm" => Some(1),
            "am" => Some(0),
            _ => text
                .is_any(at, &[Cue::Morning, Cue::Afternoon, Cue::Noon])
                .then(|| u16::from(!text.is(at, Cue::Morning))),
        };
        // Chinese puts the part of the day first, so one that follows belongs to the next time.
        let following = self.soon(end, |at| {
            half_of(at).filter(|_| text.kind(at) != Some(Kind::Han)).map(|half| (half, text.tag(at).end))
        });
        let preceding =
            |back: usize| half_of(at.checked_sub(back)?).filter(|_| text.kind(at - back) != Some(Kind::Meridiem));
        let is_introduced = text.is(at.wrapping_sub(1), Cue::At);
        let half = following.map(|(half, _)| half).or(preceding(1)).or(preceding(2).filter(|_| is_introduced));
        if half.is_none() && !is_plain && !is_introduced && end == self.numeral(at)?.end {
            return None;
        }
        let is_24_hour = !(1..=12).contains(&hour) || text.text(at).starts_with('0');
        let hour = half.filter(|_| !is_24_hour).map_or(hour, |half| hour % 12 + 12 * half);
        let minutes = (i32::from(hour) * 60 + offset).rem_euclid(1440) as u16;
        Some(Found {
            tokens: at..following.map_or(end, |(_, end)| end),
            value: Value::Time { minutes, either: half.is_none() && !is_24_hour },
            is_doubtful: half.is_none() && !is_plain,
        })
    }

    /// Half or a quarter of an hour, or a number of minutes.
    fn minutes(&self, at: usize) -> Option<(i32, usize)> {
        let part = |cue, minutes| Some((minutes, self.text.after(at, cue)?));
        part(Cue::Half, 30)
            .or(part(Cue::Quarter, 15))
            .or(part(Cue::ThreeQuarters, 45))
            .or(self.whole(at, 0..=59).map(|(minutes, end)| (minutes.into(), end)))
    }

    /// As in `half past four`: the hour, the minutes from it, the end, and whether it can only be a time.
    fn minutes_first(&self, at: usize) -> Option<(u16, i32, usize, bool)> {
        let (minutes, next) = self.minutes(at)?;
        // `10 to 5` is more often a range, and in `cuatro y diez` the hour comes first.
        let is_spoken =
            minutes % 5 == 0 && self.text.kind(at) == Some(Kind::Word) && !self.text.is(at.wrapping_sub(1), Cue::From);
        let past = self
            .text
            .after(next, Cue::Past)
            .filter(|_| self.text.latin == api::Language::En && self.text.kind(next) == Some(Kind::Word));
        let (offset, next) = past.map(|next| (minutes, next)).or(self
            .text
            .after(next, Cue::Before)
            .filter(|_| is_spoken && self.text.is(next, Cue::To))
            .map(|next| (-minutes, next)))?;
        self.whole(next, 1..=12).map(|(hour, end)| (hour, offset, end, true))
    }

    fn hour_first(&self, at: usize) -> Option<(u16, i32, usize, bool)> {
        let (text, written) = (self.text, self.text.text(at));
        if let Some((hour, minutes)) = written.split_once([':', '.']).filter(|_| text.kind(at) == Some(Kind::Digits)) {
            let (hour, minutes) = (
                hour.parse().ok().filter(|hour| *hour <= 24)?,
                minutes.split(':').next().filter(|minutes| minutes.len() == 2)?,
            );
            return Some((
                hour,
                minutes.parse().ok()?,
                text.after(at + 1, Cue::Hour).unwrap_or(at + 1),
                written.contains(':'),
            ));
        }
        let (hour, next) = self.whole(at, 0..=24)?;
        let marked = text.after(next, Cue::Hour);
        let (next, is_han) = (marked.unwrap_or(next), marked.is_some() && text.kind(next) == Some(Kind::Han));
        let is_clock = marked.is_some() || self.numeral(at)?.is_spelled;
        let joined = |cue, sign: i32| {
            let (minutes, end) = self.minutes(text.after(next, cue)?)?;
            // English `4 to 5` is a range, and `2 y 3` two numbers.
            let is_time = text.latin != api::Language::En && (is_clock || text.is(at.wrapping_sub(1), Cue::At));
            (is_han || is_time).then_some((sign * minutes, end))
        };
        let direct = self.minutes(next).filter(|_| is_clock || text.is(next, Cue::Half));
        Some(match direct.or_else(|| joined(Cue::Past, 1)).or_else(|| joined(Cue::Before, -1)) {
            Some((offset, end)) => (hour, offset, end, is_han),
            None => (hour, 0, next, is_han && !(hour == 1 && self.numeral(at)?.is_spelled)),
        })
    }
}
