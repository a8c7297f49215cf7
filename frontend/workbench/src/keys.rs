//! All that can be done to a text, by button or by key.

use api::translation::Category;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::marking::{Move, Selection, covers};
use crate::sheet::Sheet;

#[derive(Clone, Copy)]
pub enum Act {
    SameMeaning(bool),
    Natural(bool),
    Go(Move, bool),
    Mark {
        major: bool,
    },
    Unmark,
    NextCategory,
    ByLetter,
    Correct,
    BackTranslation,
    /// An element's id.
    Focus(&'static str),
    HandIn,
    Skip,
    Back,
}

/// As soon as it is there, so that the next key lands in it.
pub fn focus(id: &'static str) {
    let attempt =
        move || document().get_element_by_id(id).map(|element| element.unchecked_into::<HtmlElement>().focus());
    if attempt().is_none() {
        leptos::task::spawn_local(async move {
            leptos::task::tick().await;
            attempt();
        });
    }
}

/// By the key's place, so that they work under an Arabic or Cyrillic layout too.
pub fn act_of(event: &KeyboardEvent, sheet: Sheet) -> Option<Act> {
    let target = event.target()?.dyn_into::<Element>().ok()?;
    let (is_in, extends) = (|selector| target.matches(selector).unwrap_or(false), event.shift_key());
    let forward = if sheet.direction() == "rtl" { -1 } else { 1 };
    Some(match (event.code().as_str(), event.key().as_str()) {
        _ if event.is_composing() || event.alt_key() => return None,
        (_, "Enter") if event.ctrl_key() || event.meta_key() => return (!event.repeat()).then_some(Act::HandIn),
        _ if event.ctrl_key() || event.meta_key() => return None,
        (_, "Escape") => Act::Focus("pair"),
        (_, "Enter") if is_in("input") => Act::Focus("pair"),
        _ if is_in("input, textarea, select") => return None,
        (code @ ("Digit1" | "Digit2"), _) => Act::SameMeaning(code == "Digit1"),
        (code @ ("Digit3" | "Digit4"), _) => Act::Natural(code == "Digit3"),
        (code @ ("KeyM" | "KeyJ"), _) => Act::Mark { major: code == "KeyJ" },
        ("KeyS", _) => Act::Focus("score"),
        ("KeyN", _) => Act::Focus("comment"),
        ("KeyD", _) => Act::Focus("dismissal"),
        ("KeyE", _) => Act::Correct,
        ("KeyC", _) => Act::NextCategory,
        ("KeyL", _) => Act::ByLetter,
        ("KeyO", _) => Act::Go(Move::OtherSide, false),
        ("KeyB", _) => Act::BackTranslation,
        ("KeyK", _) => Act::Skip,
        ("KeyP", _) => Act::Back,
        (_, "Delete" | "Backspace") => Act::Unmark,
        (_, "ArrowRight") => Act::Go(Move::Units(forward), extends),
        (_, "ArrowLeft") => Act::Go(Move::Units(-forward), extends),
        (_, "ArrowDown") if is_in("#pair") => Act::Go(Move::Rows(1), extends),
        (_, "ArrowUp") if is_in("#pair") => Act::Go(Move::Rows(-1), extends),
        _ => return None,
    })
}

impl Sheet {
    pub fn act(self, act: Act) {
        let (selection, assignment) = (self.selection.get_untracked(), self.assignment.get_value());
        let is_selected =
            |span: &_| selection.as_ref().is_some_and(|own| covers(span, own.side, own.field, &own.range()));
        match act {
            Act::SameMeaning(yes) => self.change(|rating| rating.same_meaning = Some(yes)),
            Act::Natural(yes) => self.change(|rating| rating.natural = Some(yes)),
            Act::Go(step, extends) => self
                .selection
                .set(self.rows.with_untracked(|rows| Selection::moved(selection.as_ref(), rows, step, extends))),
            Act::Mark { major } => {
                match selection.as_ref().map(|own| own.span(&assignment.fields, self.category.get_untracked(), major)) {
                    Some(span) => self.change(|rating| {
                        rating.spans.retain(|own| !is_selected(own) || (own.start, own.end) != (span.start, span.end));
                        rating.spans.push(span);
                    }),
                    None => self.lack.set(Some("select the words first, with the arrow keys or a tap")),
                }
            }
            Act::Unmark => self.change(|rating| rating.spans.retain(|span| !is_selected(span))),
            Act::NextCategory => {
                self.choose(Category::ALL[(self.category.get_untracked() as usize + 1) % (Category::ALL.len() - 1)])
            }
            Act::ByLetter => self.by_letter.update(|own| *own = !*own),
            Act::BackTranslation => self.shows_back.update(|own| *own = !*own),
            Act::Correct => {
                self.change(|rating| {
                    _ = rating
                        .correction
                        .get_or_insert_with(|| assignment.fields.iter().map(|field| field.text.clone()).collect())
                });
                let longest =
                    || (0..assignment.fields.len()).max_by_key(|&field| assignment.fields[field].source.len());
                focus(crate::form::CORRECTIONS[selection.map(|own| own.field).or_else(longest).unwrap_or(0)]);
            }
            Act::Focus(id) => focus(id),
            Act::HandIn => self.hand_in(),
            Act::Skip => self.desk.advance(),
            Act::Back => self.desk.back(),
        }
    }

    /// For the next span, and for one that is selected exactly.
    pub fn choose(self, category: Category) {
        self.category.set(category);
        if let Some(own) = self.selection.get_untracked() {
            let fresh = own.span(&self.assignment.get_value().fields, category, false);
            let is_it = |span: &api::translation::ErrorSpan| {
                covers(span, own.side, own.field, &own.range()) && span.text == fresh.text
            };
            self.change(|rating| {
                rating.spans.iter_mut().filter(|span| is_it(span)).for_each(|span| span.category = fresh.category)
            });
        }
    }

    fn hand_in(self) {
        let (assignment, mut rating) = (self.assignment.get_value(), self.rating.get_untracked());
        let checks = self.checks.get_untracked();
        rating.dismissed.retain(|own| checks.contains(&own.check) && !own.reason.trim().is_empty());
        rating.correction.take_if(|texts| {
            texts.iter().zip(&assignment.fields).all(|(text, field)| proofread::tidy(text) == field.text)
        });
        // Whoever rejects a text without correcting it need not explain its checks.
        let is_open = rating.dismissed.len() < checks.len() && (rating.correction.is_some() || !rating.objects());
        self.lack.set(
            proofread::incompleteness(&rating)
                .or(is_open.then_some("mend what the checks found, or dismiss each with a reason")),
        );
        if self.lack.get_untracked().is_none() {
            self.desk.change(&assignment, true, |own| *own = rating);
            self.desk.advance();
        }
    }
}
