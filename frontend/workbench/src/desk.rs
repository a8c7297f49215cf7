//! The annotator's texts and work. Each change goes to the browser's storage at once, and to the site when it can.

use std::collections::BTreeMap;
use std::sync::Arc;

use api::Language;
use api::translation::{Assignment, Batch, Rating, Term, Work};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub title: String,
    pub work: Work,
    /// It stays so while a later change is incomplete.
    pub is_handed_in: bool,
    /// The site has answered for this version.
    pub is_sent: bool,
    pub refusal: Option<String>,
}

type ByTicket = BTreeMap<String, Saved>;

#[derive(Clone, Copy)]
pub struct Desk {
    pub path: StoredValue<String>,
    storage_key: StoredValue<String>,
    pub language: Language,
    pub glossary: RwSignal<Vec<Term>>,
    /// Those seen on this page, then those to come.
    list: RwSignal<Vec<Arc<Assignment>>>,
    pub at: RwSignal<usize>,
    pub saved: RwSignal<ByTicket>,
    /// How many were done and waiting at the last fetch, and the tickets that it gave.
    fetched: RwSignal<Option<(usize, usize, Vec<String>)>>,
    /// Why the site cannot be reached.
    pub problem: RwSignal<Option<&'static str>>,
}

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

impl Desk {
    pub fn open(path: String, user: &str, language: Language) -> Self {
        let desk = Self {
            storage_key: StoredValue::new(format!("{user} {path}")),
            path: StoredValue::new(path),
            language,
            glossary: RwSignal::default(),
            list: RwSignal::default(),
            at: RwSignal::default(),
            saved: RwSignal::default(),
            fetched: RwSignal::default(),
            problem: RwSignal::default(),
        };
        desk.read_storage();
        desk.store(|all| all.retain(|_, own| !own.is_sent || own.refusal.is_some()));
        window_event_listener(leptos::ev::storage, move |_| desk.read_storage());
        desk
    }

    /// Takes what is newer there, as another tab may have written it.
    fn read_storage(self) {
        let stored = storage().and_then(|storage| storage.get_item(&self.storage_key.get_value()).ok()?);
        let stored: ByTicket = stored.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        self.saved.update(|all| stored.into_iter().for_each(|(ticket, own)| merge(all, ticket, own)));
    }

    pub fn store(self, change: impl FnOnce(&mut ByTicket)) {
        self.saved.update(change);
        let json = self.saved.with_untracked(serde_json::to_string).unwrap_or_default();
        storage().map(|storage| storage.set_item(&self.storage_key.get_value(), &json));
    }

    /// A change to what was handed in amends it.
    pub fn change(self, assignment: &Assignment, hands_in: bool, change: impl FnOnce(&mut Rating)) {
        self.store(|all| {
            let Saved { work: Work { mut rating, updated, .. }, is_handed_in, .. } =
                all.remove(&assignment.ticket).unwrap_or_default();
            change(&mut rating);
            let is_handed_in = is_handed_in || hands_in;
            let is_final = is_handed_in && proofread::incompleteness(&rating).is_none();
            let work = Work { rating, is_final, updated: (js_sys::Date::now() as i64).max(updated.saturating_add(1)) };
            let title = assignment.title.clone();
            all.insert(assignment.ticket.clone(), Saved { title, work, is_handed_in, is_sent: false, refusal: None });
        });
    }

    pub fn dismiss(self, ticket: &str) {
        self.store(|all| all.get_mut(ticket).into_iter().for_each(|own| own.refusal = None));
    }

    pub fn is_final(self, ticket: &str) -> bool {
        self.saved.with(|all| all.get(ticket).is_some_and(|own| own.is_handed_in))
    }

    pub fn current(self) -> Option<Arc<Assignment>> {
        self.list.with(|list| list.get(self.at.get()).cloned())
    }

    /// To the next that is not handed in, or else to one that was skipped.
    pub fn advance(self) {
        let (list, at) = (self.list.get_untracked(), self.at.get_untracked());
        let next = (at + 1..list.len())
            .chain(0..list.len().min(at + 1))
            .find(|&place| untrack(|| !self.is_final(&list[place].ticket)));
        self.at.set(next.unwrap_or(list.len()));
    }

    pub fn back(self) {
        self.at.update(|at| *at = at.saturating_sub(1));
    }

    /// It replaces the texts that have not been seen yet.
    pub fn receive(self, Batch { assignments, glossary, done, waiting }: Batch) {
        self.store(|all| {
            for Assignment { ticket, title, draft, .. } in assignments.iter().cloned() {
                draft.into_iter().for_each(|work| {
                    merge(all, ticket.clone(), Saved { title: title.clone(), work, is_sent: true, ..Saved::default() })
                });
            }
        });
        self.fetched.set(Some((done, waiting, assignments.iter().map(|own| own.ticket.clone()).collect())));
        self.glossary.set(glossary);
        self.list.update(|list| {
            list.truncate(self.at.get_untracked() + 1);
            let is_new = |own: &Assignment| {
                list.iter().all(|seen| seen.ticket != own.ticket) && untrack(|| !self.is_final(&own.ticket))
            };
            list.extend(Vec::from_iter(assignments.into_iter().filter(is_new).map(Arc::new)));
        });
    }

    /// Done and waiting.
    pub fn counts(self) -> Option<(usize, usize)> {
        let (done, waiting, tickets) = self.fetched.get()?;
        let since = tickets.iter().filter(|ticket| self.is_final(ticket)).count();
        Some((done + since, waiting - since))
    }

    pub fn status(self) -> String {
        match (self.problem.get(), self.saved.with(|all| all.values().filter(|own| !own.is_sent).count())) {
            (Some(problem), 0) => format!("{problem}."),
            (Some(problem), unsent) => {
                format!("{problem}. Your work on {unsent} text(s) is kept in this browser, and will be sent.")
            }
            (None, 0) => self.saved.with(|all| match all.values().find(|own| own.is_handed_in && !own.work.is_final) {
                Some(own) => format!("Your change to “{}” is incomplete, so it stands as you handed it in.", own.title),
                None => "All saved".into(),
            }),
            (None, _) => "Saving…".into(),
        }
    }
}

fn merge(all: &mut ByTicket, ticket: String, other: Saved) {
    if all.get(&ticket).is_none_or(|own| (own.work.updated, own.is_sent) < (other.work.updated, other.is_sent)) {
        all.insert(ticket, other);
    }
}
