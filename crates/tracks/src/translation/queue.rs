//! Which texts an annotator gets next, some of them first with a planted error.

use std::cmp::Reverse;
use std::collections::HashSet;

use api::translation::{TextState, Work};

use super::text::{Text, Texts};

/// While someone's draft is this fresh, others get other texts first.
const CLAIM_SECONDS: i64 = 30 * 60;
const ONE_CHECK_IN: u64 = 8;
/// A shorter sentence may mean the same in two texts.
const MIN_PLANTED_BYTES: usize = 30;

#[derive(Clone, Copy)]
pub struct Ticket<'a> {
    pub text: &'a Text,
    pub revision: i64,
    pub is_check: bool,
}

impl Ticket<'_> {
    pub fn work(&self, rater: &str) -> Option<&Work> {
        let own = self
            .text
            .ratings
            .iter()
            .find(|own| (&*own.rater, own.revision, own.is_check) == (rater, self.revision, self.is_check));
        own.map(|own| &own.work)
    }
}

/// One with no number or code if it can be, so that no automatic check gives the plant away.
fn telling_sentence(text: &str) -> Option<&str> {
    let sentences = proofread::sentences(text).filter(|own| own.len() >= MIN_PLANTED_BYTES);
    sentences.max_by_key(|own| (!own.contains(|letter: char| letter == '`' || letter.is_numeric()), own.len()))
}

impl Texts {
    /// What the ticket shows. In a check, a sentence is replaced by one of the next text, as that was at first.
    pub fn shown(&self, Ticket { text, revision, is_check }: Ticket) -> Option<Vec<String>> {
        let mut texts = text.history.iter().find(|own| own.revision == revision)?.texts.clone();
        if is_check {
            let field = self.fields.iter().position(|name| ["description", "content"].contains(name))?;
            let later =
                self.all.iter().cycle().skip_while(|other| other.name != text.name).skip(1).take(self.all.len() - 1);
            let foreign = later
                .filter_map(|other| telling_sentence(&other.history.first()?.texts[field]))
                .find(|own| !texts[field].contains(own))?;
            texts[field] = texts[field].replacen(telling_sentence(&texts[field])?, foreign, 1);
        }
        Some(texts)
    }

    /// Every ticket that there has been, since a rating may arrive after a correction.
    pub fn tickets(&self) -> impl Iterator<Item = Ticket<'_>> {
        let revisions = self.all.iter().flat_map(|text| text.history.iter().map(move |own| (text, own.revision)));
        revisions.flat_map(|(text, revision)| [false, true].map(|is_check| Ticket { text, revision, is_check }))
    }

    /// `luck` is a number that the rater cannot foresee, and the same for a text each time.
    pub fn queue(
        &self,
        rater: &str,
        suspects: &HashSet<String>,
        now: i64,
        luck: impl Fn(&str) -> u64,
    ) -> Vec<Ticket<'_>> {
        let mut queue = Vec::new();
        for text in &self.all {
            let [real, check] = [false, true].map(|is_check| Ticket { text, revision: text.revision(), is_check });
            let is_checked = text.ratings.iter().any(|own| own.rater == rater && own.is_check && own.work.is_final);
            let is_due = self.rules.attention_checks && luck(&text.name).is_multiple_of(ONE_CHECK_IN) && !is_checked;
            let ticket = if is_due && real.work(rater).is_none() && self.shown(check).is_some() { check } else { real };
            // Work that is begun stays in reach, though others have finished the text or corrected it.
            let begun = text.draft_by(rater).map(|own| Ticket { revision: own.revision, ..real });
            let is_open = text.author().is_none_or(|author| author != rater) && self.state(text) == TextState::Rating;
            let ticket = begun.unwrap_or(ticket);
            let draft = ticket.work(rater);
            if begun.is_none() && (!is_open || real.work(rater).is_some_and(|own| own.is_final)) {
                continue;
            }
            let is_claim = |own: &&super::Rated| {
                own.revision == real.revision
                    && !own.is_check
                    && (own.work.is_final || now - own.saved_at < CLAIM_SECONDS)
            };
            let claims = text.ratings.iter().filter(is_claim).count();
            // Texts that are begun are finished first, so that results come early.
            let order = (
                draft.is_none(),
                is_checked,
                claims >= self.needed(text),
                !suspects.contains(&text.name),
                Reverse(claims),
                luck(&text.name),
            );
            queue.push((order, ticket));
        }
        queue.sort_by_key(|(order, _)| *order);
        queue.into_iter().map(|(_, ticket)| ticket).collect()
    }
}
