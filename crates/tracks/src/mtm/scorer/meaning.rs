//! SC by rule: whether a response asserts what its item requires, and nothing stale.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use super::Outcome;
use super::form::polarity_at;
use super::rubric::{Need, Rubric, stem};
use super::text::{Cue, Text};
use super::values::{self, Value};

/// How far, in tokens, one mention bears on another. It also keeps the work linear.
const REACH: usize = 40;

/// A value or one of the item's phrases, in a response.
struct Mention {
    tokens: Range<usize>,
    /// `None` for a phrase.
    kind: Option<Discriminant<Value>>,
    /// `None` for a value that the item does not know.
    need: Option<Need>,
}

#[derive(Default)]
pub struct Reading {
    mentions: Vec<Mention>,
    /// Why each is not asserted.
    withheld: Vec<Option<&'static str>>,
    pub retires_a_value: bool,
}

const REPLACED: &str = "as replaced";

impl Reading {
    pub fn of(text: &Text, rubric: &Rubric) -> Self {
        let mut reading = Self { mentions: mentions(text, rubric), ..Self::default() };
        let places = 0..reading.mentions.len();
        // Whether a reason is negated says nothing of whether it is apt.
        reading.withheld =
            places.map(|place| reading.why_withheld(text, place).filter(|_| rubric.polarity.is_none())).collect();
        reading.retires_a_value = reading.withheld.contains(&Some(REPLACED));
        reading
    }

    pub fn covers(&self, at: usize) -> bool {
        self.mentions.iter().any(|mention| mention.tokens.contains(&at))
    }

    pub fn verdict(&self, text: &Text, rubric: &Rubric, opening: Option<bool>) -> Outcome {
        let stands_alone = |&at: &usize| !text.is_unit(text.tag(at).end);
        let polarity = || opening.or_else(|| (0..text.len()).filter(stands_alone).find_map(|at| polarity_at(text, at)));
        match rubric.polarity.map(|wanted| (wanted, polarity())) {
            Some((_, None)) => return Outcome::fail("It says neither yes nor no."),
            Some((wanted, Some(said))) if said != wanted => {
                return Outcome::fail(if said {
                    "It says yes, and the answer is no."
                } else {
                    "It says no, and the answer is yes."
                });
            }
            _ => {}
        }
        let of = |need| self.mentions.iter().zip(&self.withheld).filter(move |(mention, _)| mention.need == Some(need));
        let quote = |mention: &Mention| text.written(mention.tokens.clone());
        let mut asserted = Vec::new();
        for (group, name) in rubric.groups.iter().enumerate() {
            match of(Need::Required(group)).min_by_key(|(_, withheld)| withheld.is_some()) {
                Some((mention, None)) => asserted.push(format!("“{}”", quote(mention))),
                Some((mention, Some(how))) => {
                    return Outcome::fail(format!("It gives “{}” only {how}.", quote(mention)));
                }
                None if rubric.polarity.is_some() => {
                    return Outcome::fail("It gives no reason that rests on the text.");
                }
                None => return Outcome::fail(format!("It does not say “{name}”, or anything equal to it.")),
            }
        }
        match of(Need::Stale).find(|(_, withheld)| withheld.is_none()) {
            Some((mention, _)) => Outcome::fail(format!("It asserts “{}”, which does not hold.", quote(mention))),
            None if rubric.polarity.is_some() => Outcome::pass("It answers yes or no rightly."),
            None => Outcome::pass(format!("It asserts {}.", asserted.join(" and "))),
        }
    }

    fn why_withheld(&self, text: &Text, place: usize) -> Option<&'static str> {
        let own = &self.mentions[place];
        let is_stale = own.need? == Need::Stale;
        let is_rival = |other: &&Mention| {
            let both_required = matches!((own.need, other.need), (Some(Need::Required(_)), Some(Need::Required(_))));
            other.kind == own.kind && other.need != own.need && !both_required && other.tokens != own.tokens
        };
        let in_sentence =
            |between: Range<usize>| between.len() <= REACH && !between.clone().any(|at| text.ends_sentence(at));
        let later = || {
            self.mentions[place + 1..]
                .iter()
                .take(REACH)
                .filter(is_rival)
                .filter(|next| in_sentence(own.tokens.end..next.tokens.start))
        };
        let earlier = self.mentions[..place]
            .iter()
            .rev()
            .take(REACH)
            .filter(is_rival)
            .find(|last| in_sentence(last.tokens.end..own.tokens.start));
        let comes_from = self.is_led_by(text, own, Cue::From);
        let gives_way = |next: &Mention| {
            let between = || own.tokens.end..next.tokens.start;
            let is_set_aside =
                self.is_led_by(text, next, Cue::Not) || (next.need == Some(Need::Stale) && is_called_old(text, next));
            (comes_from || next.need.is_some())
                && between().any(|at| text.is(at, Cue::To))
                && !is_set_aside
                && !between().any(|at| text.is(at, Cue::Or))
                && !self.is_led_by(text, next, Cue::From)
                && (is_stale || !between().any(|at| text.ends_clause(at) && !text.is(at, Cue::To)))
        };
        let is_alternative = |mut between: Range<usize>| {
            between.clone().any(|at| text.is(at, Cue::Or))
                && between.all(|at| {
                    text.is_any(at, &[Cue::Or, Cue::Light, Cue::Label, Cue::At, Cue::Day, Cue::Morning, Cue::Afternoon])
                        || !text.is_unit(at)
                })
        };
        if self.is_led_by(text, own, Cue::Not) {
            Some("with a negation")
        } else if later().any(gives_way)
            || (is_stale && ((comes_from && earlier.is_some()) || is_called_old(text, own)))
        {
            Some(REPLACED)
        } else {
            let gaps = later()
                .take(1)
                .map(|next| own.tokens.end..next.tokens.start)
                .chain(earlier.map(|last| last.tokens.end..own.tokens.start));
            (!is_stale && { gaps }.any(is_alternative)).then_some("as one of several options")
        }
    }

    /// Whether the cue stands before it with only light words between.
    fn is_led_by(&self, text: &Text, mention: &Mention, cue: Cue) -> bool {
        let fillers = [Cue::Light, Cue::Label, Cue::At, Cue::Day, Cue::Morning, Cue::Afternoon];
        let is_filler = |at| text.is_any(at, &fillers) || ["\"", "“", "«"].contains(&text.text(at));
        let mut before = (0..mention.tokens.start).rev().take(REACH);
        // In `from A to B`, `to` is light and yet ends what `from` governs.
        let stop = before.find(|&at| text.is(at, cue) || !is_filler(at) || (cue == Cue::From && text.is(at, Cue::To)));
        stop.is_some_and(|at| text.is(at, cue) && !(at < 2 && text.is(at, Cue::No) && !text.is_unit(text.tag(at).end)))
    }
}

/// Whether its clause negates it or sets it aside. This is too loose for a required value, whose clause may well tell of a cancellation.
fn is_called_old(text: &Text, mention: &Mention) -> bool {
    let is_edge = |&at: &usize| text.ends_clause(at) && !text.is(at, Cue::And);
    let start =
        (0..mention.tokens.start).rev().take(REACH).find(is_edge).unwrap_or(mention.tokens.start.saturating_sub(REACH));
    let end = (mention.tokens.end..).take(REACH).find(is_edge).unwrap_or(mention.tokens.end + REACH);
    (start..mention.tokens.start).chain(mention.tokens.end..end).any(|at| text.is_any(at, &[Cue::Old, Cue::Not]))
}

fn mentions(text: &Text, rubric: &Rubric) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for found in if rubric.values.is_empty() { Vec::new() } else { values::find(text) } {
        let mention = |need| Mention { tokens: found.tokens.clone(), kind: Some(discriminant(&found.value)), need };
        let is_one = found.is_doubtful && found.value == Value::Number(1.0);
        let fitting =
            rubric.values.iter().filter(|(value, need)| value.fits(found.value) && !(is_one && *need == Need::Stale));
        let before = mentions.len();
        mentions.extend(fitting.map(|(_, need)| mention(Some(*need))));
        mentions.extend((mentions.len() == before && !found.is_doubtful).then(|| mention(None)));
    }
    for at in 0..text.len() {
        let found = rubric.phrases.at(text, at);
        mentions.extend(found.map(|(length, need)| Mention { tokens: at..at + length, kind: None, need: Some(*need) }));
    }
    for (stems, need) in &rubric.wordings {
        let places =
            Vec::from_iter(stems.iter().filter_map(|wanted| (0..text.len()).find(|&at| stem(text.text(at)) == wanted)));
        if let Some((&first, &last)) =
            places.iter().min().zip(places.iter().max()).filter(|_| 2 * places.len() >= stems.len())
        {
            mentions.push(Mention {
                tokens: first..if last - first < REACH { last } else { first } + 1,
                kind: None,
                need: Some(*need),
            });
        }
    }
    mentions.sort_by_key(|mention| mention.tokens.start);
    mentions
}
