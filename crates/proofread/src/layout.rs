//! Paragraphs side by side, and the units that a span is made of. Places are in code points.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub place: Range<usize>,
    pub text: String,
}

/// Words, marks and spaces, or else letters with their combining marks. A Han character is a word.
pub fn units(text: &str, by_letter: bool) -> Vec<Unit> {
    let (mut units, mut end) = (Vec::<Unit>::new(), 0);
    let mut words = text.split_word_bound_indices().map(|(at, _)| at).peekable();
    for (at, letter) in text.grapheme_indices(true) {
        while words.next_if(|&start| start < at).is_some() {}
        let start = end;
        end += letter.chars().count();
        match units.last_mut().filter(|_| !by_letter && words.peek() != Some(&at)) {
            Some(word) => (word.place.end, _) = (end, word.text.push_str(letter)),
            None => units.push(Unit { place: start..end, text: letter.into() }),
        }
    }
    units
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.unicode_sentences().map(str::trim)
}

/// Runs of lines with no blank one between, each as its lines.
fn paragraphs(text: &str) -> Vec<Vec<Range<usize>>> {
    let (mut paragraphs, mut start) = (vec![Vec::new()], 0);
    for line in text.split('\n') {
        let end = start + line.chars().count();
        match paragraphs.last_mut().filter(|_| !line.trim().is_empty()) {
            Some(lines) => lines.push(start..end),
            None => paragraphs.push(Vec::new()),
        }
        start = end + 1;
    }
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs
}

/// Line beside line where their numbers agree, and otherwise paragraph beside paragraph.
pub fn align(source: &str, text: &str) -> Vec<[Range<usize>; 2]> {
    let mut sides = [source, text].map(paragraphs);
    if sides[0].concat().len() == sides[1].concat().len() {
        sides = sides.map(|paragraphs| vec![paragraphs.concat()]);
    }
    let pair = |place: usize| match sides.each_ref().map(|side| side.get(place).map_or(&[][..], Vec::as_slice)) {
        [left, right] if left.len() == right.len() => {
            left.iter().zip(right).map(|(left, right)| [left.clone(), right.clone()]).collect()
        }
        both => {
            vec![both.map(|lines| lines.first().zip(lines.last()).map_or(0..0, |(first, last)| first.start..last.end))]
        }
    };
    (0..sides[0].len().max(sides[1].len())).flat_map(pair).collect()
}
