//! What a rating must hold.

use api::translation::{Category, ErrorSpan, Field, Rating};

use crate::units;

pub const MAX_FIELD_BYTES: usize = 256 << 10;
const MAX_NOTE_BYTES: usize = 16 << 10;
const MAX_SPANS: usize = 500;

/// As texts are stored, so that an export imports again unchanged.
pub fn tidy(text: &str) -> String {
    text.trim().replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{fffd}")
}

/// Why it cannot be handed in yet.
pub fn incompleteness(rating: &Rating) -> Option<&'static str> {
    let says_no = [rating.same_meaning, rating.natural].contains(&Some(false));
    match rating {
        Rating { same_meaning: None, .. } => Some("say whether the meaning is the same"),
        Rating { natural: None, .. } => Some("say whether it reads naturally"),
        Rating { score: None | Some(101..), .. } => Some("give a score from 0 to 100"),
        Rating { correction: None, spans, comment, .. } if says_no && spans.is_empty() && comment.trim().is_empty() => {
            Some("with a no, correct the text, mark an error or leave a comment")
        }
        _ => None,
    }
}

/// Also drops a correction that changes nothing. A draft need only be small enough.
pub fn check_rating(rating: &mut Rating, fields: &[Field], is_final: bool) -> Result<(), String> {
    let notes =
        rating.comment.len() + rating.dismissed.iter().map(|own| own.check.len() + own.reason.len() + 1).sum::<usize>();
    let quoted: usize = rating.spans.iter().map(|span| span.text.len()).sum();
    if notes > MAX_NOTE_BYTES || rating.spans.len() > MAX_SPANS || quoted > MAX_FIELD_BYTES {
        return Err(format!("a rating may have {MAX_SPANS} spans, and {} KiB of comments", MAX_NOTE_BYTES >> 10));
    } else if rating
        .correction
        .as_ref()
        .is_some_and(|texts| texts.len() != fields.len() || texts.iter().any(|text| text.len() > MAX_FIELD_BYTES))
    {
        return Err(format!(
            "a correction has a text of up to {} KiB for each of the {} fields",
            MAX_FIELD_BYTES >> 10,
            fields.len()
        ));
    } else if !is_final {
        return Ok(());
    }
    rating.correction.iter_mut().flatten().for_each(|text| *text = tidy(text));
    rating.correction.take_if(|texts| texts.iter().zip(fields).all(|(text, field)| *text == tidy(&field.text)));
    let letters = Vec::from_iter(fields.iter().map(|field| [&field.text, &field.source].map(|text| units(text, true))));
    for ErrorSpan { field, start, end, text, category, .. } in &rating.spans {
        let letters = letters.get(*field).map_or(&[][..], |sides| &sides[usize::from(*category == Category::Omission)]);
        let inside = &letters[letters.partition_point(|own| own.place.start < *start)..];
        let inside = &inside[..inside.partition_point(|own| own.place.end <= *end)];
        let is_whole = inside
            .first()
            .zip(inside.last())
            .is_some_and(|(first, last)| (first.place.start, last.place.end) == (*start, *end));
        if !is_whole || String::from_iter(inside.iter().map(|own| &*own.text)) != *text {
            return Err(format!(
                "{text:.40?} is not at code points {start} to {end} of field {field}, or splits a letter"
            ));
        }
    }
    incompleteness(rating).map_or(Ok(()), |lack| Err(lack.into()))
}
