//! The questions, the marking tools, the correction and the checks.

use api::translation::{Category, Dismissal, ErrorSpan, Field, Rating};
use leptos::prelude::*;

use crate::keys::Act;
use crate::marking::{Move, SOURCE};
use crate::sheet::Sheet;

/// The ids of the fields' text areas.
pub const CORRECTIONS: [&str; 3] = ["correction-0", "correction-1", "correction-2"];

fn button(sheet: Sheet, label: &'static str, key: &'static str, act: Act, is_pressed: Option<Signal<bool>>) -> AnyView {
    view! {
        <button
            class:primary=matches!(act, Act::HandIn)
            aria-pressed=move || is_pressed.map(|own| own.get().to_string())
            on:click=move |_| untrack(|| sheet.act(act))
        >
            {label}
            " "
            <kbd>{key}</kbd>
        </button>
    }
    .into_any()
}

pub fn tools(sheet: Sheet) -> AnyView {
    let is_omission = move || sheet.selection.read().as_ref().is_some_and(|own| own.side == SOURCE);
    let option = move |&category: &Category| {
        let is_shown = move || (category == Category::Omission) == is_omission();
        let is_chosen = move || is_shown() && (is_omission() || sheet.category.get() == category);
        view! {
            <option value=category.to_string() disabled=move || !is_shown() prop:selected=is_chosen>
                {category.to_string()}
            </option>
        }
    };
    let choose = move |event| {
        event_target_value(&event)
            .parse()
            .into_iter()
            .filter(|own| *own != Category::Omission)
            .for_each(|own| sheet.choose(own))
    };
    let selected = move || {
        match sheet.selection.get() {
        Some(own) => format!("“{:.60}”", own.text(&sheet.assignment.read_value().fields)),
        None => "To mark an error, select words with the arrows and Shift, or tap one. For an omission, select in the source (O).".into(),
    }
    };
    view! {
        <div class="tools">
            <small role="status" dir="auto">
                {selected}
            </small>
            {button(sheet, "Minor", "M", Act::Mark { major: false }, None)}
            {button(sheet, "Major", "J", Act::Mark { major: true }, None)}
            <label>
                <select aria-label="Category" on:change=choose>
                    {Category::ALL.iter().map(option).collect_view()}
                </select>
                <kbd>"C"</kbd>
            </label>
            {button(sheet, "Longer", "⇧", Act::Go(Move::Units(1), true), None)}
            {button(sheet, "Shorter", "⇧", Act::Go(Move::Units(-1), true), None)}
            {button(sheet, "By letter", "L", Act::ByLetter, Some(sheet.by_letter.into()))}
        </div>
    }
    .into_any()
}

pub fn correction(sheet: Sheet) -> AnyView {
    let (is_correcting, language) = (Memo::new(move |_| sheet.rating.read().correction.is_some()), sheet.desk.language);
    let area = move |(place, field): (usize, &Field)| {
        let text = Memo::new(move |_| {
            sheet.rating.read().correction.as_ref().and_then(|texts| texts.get(place).cloned()).unwrap_or_default()
        });
        let write = move |event| {
            sheet.change(|rating| {
                rating.correction.iter_mut().for_each(|texts| texts[place] = event_target_value(&event))
            })
        };
        let lines = field.source.lines().map(|line| 1 + line.len() / 90).sum::<usize>().clamp(1, 16);
        view! {
            <label>
                {format!("Corrected {}", field.name.replace('_', " "))}
                <textarea
                    id=CORRECTIONS[place]
                    rows=lines
                    lang=language.code()
                    dir=language.direction()
                    prop:value=text
                    on:input=write
                ></textarea>
            </label>
        }
    };
    let discard = move |_| {
        if window().confirm_with_message("Discard your correction?").unwrap_or(false) {
            sheet.change(|rating| rating.correction = None);
        }
    };
    let areas = move || {
        view! {
            <div class="stack correction">
                {sheet.assignment.get_value().fields.iter().enumerate().map(area).collect_view()} <div>
                    <button on:click=discard>"Discard the correction"</button>
                </div>
            </div>
        }
    };
    (move || is_correcting.get().then(areas)).into_any()
}

fn question(
    sheet: Sheet,
    legend: &'static str,
    keys: [&'static str; 2],
    read: fn(&Rating) -> Option<bool>,
    act: fn(bool) -> Act,
) -> AnyView {
    let answer = |label, key, yes| {
        button(sheet, label, key, act(yes), Some(Signal::derive(move || read(&sheet.rating.read()) == Some(yes))))
    };
    view! {
        <fieldset>
            <legend>{legend}</legend>
            {answer("Yes", keys[0], true)}
            {answer("No", keys[1], false)}
        </fieldset>
    }
    .into_any()
}

fn check(sheet: Sheet, place: usize, check: String) -> AnyView {
    let own = StoredValue::new(check.clone());
    let reason = Memo::new(move |_| {
        sheet
            .rating
            .read()
            .dismissed
            .iter()
            .find(|other| other.check == *own.read_value())
            .map(|own| own.reason.clone())
            .unwrap_or_default()
    });
    let write = move |event| {
        sheet.change(|rating| {
            rating.dismissed.retain(|other| other.check != *own.read_value());
            rating.dismissed.push(Dismissal { check: own.get_value(), reason: event_target_value(&event) });
        })
    };
    view! {
        <label class="alarm" class:dismissed=move || !reason.read().trim().is_empty()>
            <span>{check}" "{(place == 0).then(|| view! { <kbd>"D"</kbd> })}</span>
            <input
                id=(place == 0).then_some("dismissal")
                placeholder="If it is fine, say why"
                maxlength="300"
                dir="auto"
                prop:value=reason
                on:input=write
            />
        </label>
    }
    .into_any()
}

fn span(sheet: Sheet, place: usize, ErrorSpan { text, category, major, .. }: ErrorSpan) -> AnyView {
    let severity = if major { "major" } else { "minor" };
    view! {
        <li>
            <span>
                <bdi class=severity>{format!("{text:.40}")}</bdi>
                <small>{format!("{category}, {severity}")}</small>
            </span>
            <button on:click=move |_| sheet.change(|rating| drop(rating.spans.remove(place)))>"Remove"</button>
        </li>
    }
    .into_any()
}

pub fn form(sheet: Sheet) -> AnyView {
    let score = Memo::new(move |_| sheet.rating.read().score.map(|score| score.to_string()).unwrap_or_default());
    let set_score = move |event| {
        sheet.change(|rating| {
            rating.score = event_target_value(&event).parse::<u32>().ok().map(|score| score.min(255) as u8)
        })
    };
    let (spans, comment) = (
        Memo::new(move |_| sheet.rating.read().spans.clone()),
        Memo::new(move |_| sheet.rating.read().comment.clone()),
    );
    view! {
        <aside class="stack">
            {question(sheet, "Same meaning?", ["1", "2"], |own| own.same_meaning, Act::SameMeaning)}
            {question(sheet, "Natural?", ["3", "4"], |own| own.natural, Act::Natural)} <div class="scoring">
                <label for="score">"Score "<kbd>"S"</kbd></label>
                <input
                    type="range"
                    aria-label="Score"
                    tabindex="-1"
                    class:unset=move || score.read().is_empty()
                    prop:value=score
                    on:input=set_score
                />
                <input
                    id="score"
                    type="number"
                    min="0"
                    max="100"
                    inputmode="numeric"
                    prop:value=score
                    on:input=set_score
                />
                <small>"0: meaning lost. 33: some kept. 66: most kept, few slips. 100: perfect."</small>
            </div>
            <ul id="spans">
                {move || spans.get().into_iter().enumerate().map(|(place, own)| span(sheet, place, own)).collect_view()}
            </ul> <div id="checks" class="stack" role="status">
                {move || {
                    sheet
                        .checks
                        .get()
                        .into_iter()
                        .enumerate()
                        .map(|(place, own)| check(sheet, place, own))
                        .collect_view()
                }}
            </div> <label>
                <span>"Comment "<kbd>"N"</kbd></span>
                <textarea
                    id="comment"
                    rows="2"
                    maxlength="3000"
                    dir="auto"
                    prop:value=comment
                    on:input=move |event| sheet.change(|rating| rating.comment = event_target_value(&event))
                ></textarea>
            </label>
            {move || {
                sheet
                    .lack
                    .get()
                    .map(|lack| {
                        view! {
                            <p class="notice problem sentence" role="alert">
                                {lack}
                                "."
                            </p>
                        }
                    })
            }}
            <div class="actions">
                {button(sheet, "Hand in", "Ctrl ↵", Act::HandIn, None)}
                {button(sheet, "Correct", "E", Act::Correct, None)} {button(sheet, "Skip", "K", Act::Skip, None)}
                {button(sheet, "Previous", "P", Act::Back, None)}
            </div> <small class="keys-only">"Esc leaves a field. Delete removes the selected mark."</small>
        </aside>
    }
    .into_any()
}
