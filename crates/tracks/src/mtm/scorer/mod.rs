//! Scores a response by rule: its meaning (SC), its language (LC and CTR) and its form (CC).

mod form;
mod glossary;
mod meaning;
mod numbers;
mod phrases;
mod purity;
mod rubric;
mod text;
mod tokens;
mod values;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use api::Language;
use api::mtm::{Family, Span, Verdict};
use rayon::prelude::*;
use responses::Ids;

pub(crate) use text::Cue;
pub use tokens::without_thinking;

use super::bank::{Bank, Instance};
use super::marks::Marks;
use glossary::Versions;
use meaning::Reading;
use purity::{Glossary, Unit, Words};
use rubric::Rubric;
use text::Text;
use tokens::{Kind, Tokens};

/// The scorer's name. Raise its number with any change to a verdict, since rows rank together only under one name.
pub const RULES: &str = "rules-1";
/// Right answers shorter than this are all alike.
const MIN_VERBATIM_BYTES: usize = 36;
const QUOTED_SPANS: usize = 3;

pub struct Scorer {
    pub bank: Bank,
    pub ids: Ids,
    rules: Vec<ItemRules>,
}

struct ItemRules {
    /// `None` where a judge decides.
    rubric: Option<Rubric>,
    glossaries: BTreeMap<Language, Glossary>,
    chinese_question: String,
}

pub struct Outcome {
    pub passed: bool,
    pub reason: Cow<'static, str>,
}

impl Outcome {
    fn pass(reason: impl Into<Cow<'static, str>>) -> Self {
        Self { passed: true, reason: reason.into() }
    }

    fn fail(reason: impl Into<Cow<'static, str>>) -> Self {
        Self { passed: false, reason: reason.into() }
    }
}

pub struct Scored<'a> {
    pub marks: Marks,
    /// For SC, LC and CC.
    pub reasons: [Cow<'static, str>; 3],
    answer: &'a str,
    foreign: Vec<Range<usize>>,
}

impl Scorer {
    pub fn new(bank: Bank) -> Result<Self, String> {
        let mut versions = vec![Versions::default(); bank.items.len()];
        bank.instances.iter().for_each(|instance| versions[instance.item].add(instance));
        let rules = bank.items.par_iter().zip(versions).map(|(item, versions)| {
            let rubric = item
                .key
                .as_ref()
                .map(Rubric::of_key)
                .transpose()
                .map_err(|reason| format!("item {}: {reason}", item.id))?;
            let from_gold =
                || (item.family == Family::B).then(|| Rubric::of_gold(&versions.golds, &versions.questions));
            let chinese_question = versions.questions.get(&Language::Zh).copied().unwrap_or_default().into();
            Ok(ItemRules {
                rubric: rubric.or_else(from_gold),
                glossaries: versions.glossaries(&item.allow),
                chinese_question,
            })
        });
        let (rules, ids) =
            (rules.collect::<Result<_, String>>()?, Ids::new(bank.instances.iter().map(|instance| &*instance.id)));
        Ok(Self { bank, ids, rules })
    }

    /// `responses` has one for each prompt.
    pub fn mark_all(&self, responses: &[Option<String>]) -> Vec<Marks> {
        let mark = |(place, response): (usize, &Option<String>)| {
            response.as_ref().map_or(Marks::MISSING, |text| self.score(place, text).marks)
        };
        responses.par_iter().enumerate().map(mark).collect()
    }

    pub fn score<'a>(&self, place: usize, response: &'a str) -> Scored<'a> {
        let (instance, answer) = (&self.bank.instances[place], without_thinking(response));
        let (language, rules, tokens) = (instance.triplet.response, &self.rules[instance.item], Tokens::new(answer));
        if tokens.units().next().is_none() {
            let reasons = [const { Cow::Borrowed("It has no letter or digit.") }; 3];
            return Scored { marks: Marks { answered: true, ..Marks::MISSING }, reasons, answer, foreign: Vec::new() };
        }
        let words = Words::of(&tokens);
        let text = Text::new(&tokens, words.main_language(language));
        let units = purity::units(&text, &words, language, &rules.glossaries[&language]);
        let reading = rules.rubric.as_ref().map(|rubric| Reading::of(&text, rubric)).unwrap_or_default();
        let opening = form::opening_polarity(&text, &rules.chinese_question);
        let sc = rules.rubric.as_ref().map(|rubric| reading.verdict(&text, rubric, opening));
        let (cc, foreign) = (form::check(&text, instance, opening, &reading), foreign_spans(&text, &units));
        let is_traditional = language == Language::Zh && answer.chars().any(|han| lexicon::simplify(han).is_some());
        let quoted =
            Vec::from_iter(foreign.iter().take(QUOTED_SPANS).map(|span| format!("“{:.40}”", &answer[span.clone()])));
        let lc = match () {
            _ if !foreign.is_empty() => Outcome::fail(format!("Not {}: {}.", language.name(), quoted.join(", "))),
            _ if is_traditional => Outcome::pass("Nothing is foreign, but it has Traditional characters."),
            _ => Outcome::pass("Nothing is foreign."),
        };
        let count = |kind| units.iter().filter(|unit| **unit == kind).count() as f32;
        let fails_retelling = self.bank.family(instance) == Family::C && sc.as_ref().is_some_and(|sc| !sc.passed);
        let marks = Marks {
            answered: true,
            sc: sc.as_ref().map(|sc| sc.passed),
            lc: lc.passed,
            cc: cc.passed,
            ctr: Some(count(Unit::Foreign) / (count(Unit::Foreign) + count(Unit::Native)).max(1.0)),
            doubtful: is_traditional || fails_retelling,
            verbatim: is_verbatim(&tokens, instance),
        };
        let sc = sc.map_or("Unjudged: only a judge can score its meaning.".into(), |sc| sc.reason);
        Scored { marks, reasons: [sc, lc.reason, cc.reason], answer, foreign }
    }

    /// The typed values in a text, as they are written.
    pub fn values_in(text: &str, language: Language) -> Vec<&str> {
        let tokens = Tokens::new(text);
        let found = values::find(&Text::new(&tokens, Words::of(&tokens).main_language(language)));
        found.into_iter().filter(|found| !found.is_doubtful).map(|found| tokens.written(found.tokens)).collect()
    }

    pub fn sentences_in(text: &str, language: Language) -> Vec<&str> {
        let tokens = Tokens::new(text);
        let ends = Text::new(&tokens, Words::of(&tokens).main_language(language)).sentence_ends();
        let starts = [0].into_iter().chain(ends.iter().map(|end| end + 1));
        starts.zip(&ends).map(|(start, end)| tokens.written(start..(end + 1).min(tokens.len()))).collect()
    }
}

impl Instance {
    pub fn has_long_gold(&self) -> bool {
        self.gold.len() >= MIN_VERBATIM_BYTES
    }
}

fn is_verbatim(response: &Tokens, instance: &Instance) -> bool {
    let could_be = instance.has_long_gold() && response.source.len().abs_diff(instance.gold.len()) < 8;
    could_be && response.units().eq(Tokens::new(&instance.gold).units())
}

/// Foreign units, joined across the spaces and marks between them.
fn foreign_spans(text: &Text, units: &[Unit]) -> Vec<Range<usize>> {
    let (mut spans, mut is_open) = (Vec::<Range<usize>>::new(), false);
    for (token, unit) in text.all.iter().zip(units) {
        match (unit, spans.last_mut()) {
            (Unit::Foreign, Some(last)) if is_open => last.end = token.span.end,
            (Unit::Foreign, _) => spans.push(token.span.clone()),
            _ if token.kind == Kind::Mark => continue,
            _ => {}
        }
        is_open = *unit == Unit::Foreign;
    }
    spans
}

impl Scored<'_> {
    /// `marks` are the stored ones, which are this site's if `explained`.
    pub fn verdict(self, bank: &Bank, place: usize, marks: Marks, explained: bool) -> Verdict {
        let instance = &bank.instances[place];
        let cuts = [0]
            .into_iter()
            .chain(self.foreign.iter().flat_map(|span| [span.start, span.end]))
            .chain([self.answer.len()]);
        let cuts = Vec::from_iter(cuts);
        let span = |(place, ends): (usize, &[usize])| Span {
            text: self.answer[ends[0]..ends[1]].into(),
            foreign: place % 2 == 1,
        };
        Verdict {
            item_id: instance.id.clone(),
            sc: marks.sc.map(u8::from),
            lc: marks.lc.into(),
            cc: marks.cc.into(),
            ctr: marks.ctr.map(|ctr| super::tidy(ctr.into())),
            js: marks.js().map(u8::from),
            response: cuts.windows(2).enumerate().map(span).filter(|span| !span.text.is_empty()).collect(),
            reasons: explained.then(|| self.reasons.map(Cow::into_owned)),
            verbatim_gold: marks.verbatim,
            flagged: marks.is_flagged(bank.family(instance)),
        }
    }
}
