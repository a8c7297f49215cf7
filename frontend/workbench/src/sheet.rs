//! One text beside its source, with its spans.

use std::sync::Arc;

use api::translation::{Assignment, BackTranslation, Category, Piece, Rating};
use leptos::ev::{self, MouseEvent};
use leptos::prelude::*;
use proofread::Unit;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::desk::Desk;
use crate::form::{form, tools};
use crate::keys::{act_of, focus};
use crate::marking::{Row, SOURCE, Selection, TRANSLATION, covers, rows};

#[derive(Clone, Copy)]
pub struct Sheet {
    pub desk: Desk,
    pub assignment: StoredValue<Arc<Assignment>>,
    pub rating: Memo<Rating>,
    /// Of the correction, once there is one.
    pub checks: Memo<Vec<String>>,
    pub rows: Memo<Vec<Row>>,
    pub selection: RwSignal<Option<Selection>>,
    pub category: RwSignal<Category>,
    pub by_letter: RwSignal<bool>,
    pub shows_back: RwSignal<bool>,
    /// Why the last act was not carried out.
    pub lack: RwSignal<Option<&'static str>>,
}

impl Sheet {
    fn new(desk: Desk, assignment: Arc<Assignment>) -> Self {
        let (assignment, by_letter) = (StoredValue::new(assignment), RwSignal::new(false));
        let rating = Memo::new(move |_| {
            desk.saved.with(|all| {
                all.get(&assignment.read_value().ticket).map(|own| own.work.rating.clone()).unwrap_or_default()
            })
        });
        let correction = Memo::new(move |_| rating.read().correction.clone());
        let checks = Memo::new(move |_| {
            let own = assignment.get_value();
            proofread::checks(
                &own.fields,
                correction.read().as_deref(),
                desk.language,
                &own.columns,
                &desk.glossary.read(),
            )
        });
        let rows = Memo::new(move |_| rows(&assignment.read_value().fields, by_letter.get()));
        let (selection, category, shows_back, lack) = Default::default();
        Self { desk, assignment, rating, checks, rows, selection, category, by_letter, shows_back, lack }
    }

    pub fn change(self, change: impl FnOnce(&mut Rating)) {
        let mut rating = self.rating.get_untracked();
        change(&mut rating);
        self.lack.set(None);
        if rating != *self.rating.read_untracked() {
            self.desk.change(&self.assignment.get_value(), false, |own| *own = rating);
        }
    }

    /// Of the side that the cursor is on.
    pub fn direction(self) -> &'static str {
        if self.selection.with_untracked(|own| own.as_ref().is_some_and(|own| own.side == SOURCE)) {
            "ltr"
        } else {
            self.desk.language.direction()
        }
    }
}

fn pair(sheet: Sheet) -> AnyView {
    let spans = Memo::new(move |_| sheet.rating.read().spans.clone());
    let unit = move |side: usize, field: usize, Unit { place, text }: Unit| {
        let (start, end) = (place.start, place.end);
        let class = move || {
            let worst =
                spans.read().iter().filter(|span| covers(span, side, field, &place)).map(|span| span.major).max();
            let own = sheet.selection.get().filter(|own| {
                (own.side, own.field) == (side, field) && own.range().start < end && start < own.range().end
            });
            let selected = own.map_or("", |own| {
                if own.head.start <= start && start < own.head.end { "selected head " } else { "selected " }
            });
            selected.to_owned() + worst.map_or("", |major| if major { "major" } else { "minor" })
        };
        let point = move |extends: bool| {
            sheet
                .selection
                .update(|own| *own = Some(Selection::to(own.as_ref().filter(|_| extends), side, field, start..end)))
        };
        let drag = move |event: MouseEvent| {
            if event.buttons() == 1 {
                point(true)
            }
        };
        match text.trim() {
            "" => view! { <span class=class>{text}</span> }.into_any(),
            _ => view! {
                <span class=class on:mousedown=move |event| point(event.shift_key()) on:mouseenter=drag>
                    {text}
                </span>
            }
            .into_any(),
        }
    };
    let (language, assignment) = (sheet.desk.language, sheet.assignment.get_value());
    let field = move |rows: &[Row]| {
        let row = |row: &Row| {
            let [source, translation] = [SOURCE, TRANSLATION]
                .map(|side| row.sides[side].iter().map(|own| unit(side, row.field, own.clone())).collect_view());
            view! {
                <p lang="en">{source}</p>
                <p lang=language.code() dir=language.direction()>
                    {translation}
                </p>
            }
        };
        view! {
            <h3>{assignment.fields[rows[0].field].name.replace('_', " ")}</h3>
            {rows.iter().map(row).collect_view()}
        }
        .into_any()
    };
    view! {
        <div
            id="pair"
            class="pair"
            tabindex="0"
            role="group"
            aria-label="Source and translation. The arrow keys select words."
        >
            {move || sheet.rows.read().chunk_by(|a, b| a.field == b.field).map(&field).collect_view()}
        </div>
    }
    .into_any()
}

fn back(sheet: Sheet, BackTranslation { origin, bleu, chrf, diff }: BackTranslation) -> AnyView {
    let piece = |piece| match piece {
        Piece::Same(text) => text.into_any(),
        Piece::Removed(text) => view! { <del>{text}</del> }.into_any(),
        Piece::Added(text) => view! { <ins>{text}</ins> }.into_any(),
    };
    view! {
        <details id="back" open=sheet.shows_back>
            <summary>
                {format!("Back-translation against the source: BLEU {bleu:.2}, chrF {chrf:.2}. {origin}. ")}
                <kbd>"B"</kbd>
            </summary>
            <p class="changes">{diff.into_iter().map(piece).collect_view()}</p>
        </details>
    }
    .into_any()
}

pub fn sheet(desk: Desk, assignment: Arc<Assignment>) -> AnyView {
    let sheet = Sheet::new(desk, assignment.clone());
    let listener = window_event_listener(ev::keydown, move |event| {
        if let Some(act) = act_of(&event, sheet) {
            event.prevent_default();
            untrack(|| sheet.act(act));
        }
    });
    on_cleanup(move || listener.remove());
    Effect::new(move || {
        focus("pair");
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    Effect::new(move || {
        sheet.selection.track();
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        if let Ok(Some(head)) = document().query_selector("#pair .head") {
            head.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    let ticket = assignment.ticket.clone();
    view! {
        <div class="desk">
            <div>
                <div class="heading">
                    <h1 id="title" dir="auto">
                        {assignment.title.clone()}
                    </h1>
                    <small id="origin">
                        {assignment.origin.clone()}{move || desk.is_final(&ticket).then_some(" · handed in")}
                    </small>
                </div>
                {pair(sheet)}
                {tools(sheet)}
                {assignment.back.clone().map(|own| back(sheet, own))}
                {crate::form::correction(sheet)}
            </div>
            {form(sheet)}
        </div>
    }
    .into_any()
}
