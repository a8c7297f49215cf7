//! Variables, and how the branches of a condition are brought together again.

use foldhash::HashMap;

use super::Machine;
use super::values::Id;

pub const MODULE: usize = 0;

#[derive(Default)]
pub struct Scope<'a> {
    pub parent: Option<usize>,
    pub variables: HashMap<&'a str, Id>,
    /// Declared `global` or `nonlocal`.
    pub outer: Vec<&'a str>,
    pub returned: Option<Id>,
}

type Variable<'a> = (usize, &'a str);

/// Each assignment, with the value that it replaced.
pub type Journal<'a> = Vec<(Variable<'a>, Option<Id>)>;

/// What a branch assigned.
pub type Changes<'a> = Vec<(Variable<'a>, Id)>;

impl<'a> Machine<'a> {
    fn holder(&self, name: &str) -> Option<usize> {
        std::iter::successors(Some(self.scope), |&scope| self.scopes[scope].parent)
            .find(|&scope| self.scopes[scope].variables.contains_key(name))
    }

    pub(super) fn look_up(&self, name: &str) -> Option<Id> {
        Some(self.scopes[self.holder(name)?].variables[name])
    }

    pub(super) fn bind(&mut self, name: &'a str, value: Id) {
        let is_outer = self.scopes[self.scope].outer.contains(&name);
        self.set((if is_outer { self.holder(name).unwrap_or(MODULE) } else { self.scope }, name), value);
    }

    fn set(&mut self, (scope, name): Variable<'a>, value: Id) {
        let replaced = self.scopes[scope].variables.insert(name, value);
        self.journal.push(((scope, name), replaced));
    }

    /// Runs `work` in a new scope, and returns that scope.
    pub(super) fn within(&mut self, parent: usize, work: impl FnOnce(&mut Self)) -> usize {
        self.scopes.push(Scope { parent: Some(parent), ..Scope::default() });
        let outer = std::mem::replace(&mut self.scope, self.scopes.len() - 1);
        work(self);
        std::mem::replace(&mut self.scope, outer)
    }

    /// Runs one branch and takes its assignments back. `None` if it does not reach its end.
    pub(super) fn branch(&mut self, work: impl FnOnce(&mut Self) -> bool) -> Option<Changes<'a>> {
        let (mark, scopes) = (self.journal.len(), self.scopes.len());
        self.doubts += 1;
        let goes_on = work(self);
        self.doubts -= 1;
        let mut changes = Changes::new();
        // Scopes that were made in the branch may live on in a closure, and stay as they are.
        for ((scope, name), replaced) in self.journal.drain(mark..).rev().filter(|((scope, _), _)| *scope < scopes) {
            let variables = &mut self.scopes[scope].variables;
            let assigned = match replaced {
                Some(replaced) => variables.insert(name, replaced),
                None => variables.remove(name),
            };
            changes.extend(assigned.map(|value| ((scope, name), value)));
        }
        // The latest assignment to a variable comes first.
        changes.sort_by_key(|(variable, _)| *variable);
        changes.dedup_by_key(|(variable, _)| *variable);
        goes_on.then_some(changes)
    }

    /// False if no branch reaches its end.
    pub(super) fn merge(&mut self, branches: Vec<Changes<'a>>) -> bool {
        let mut all = branches.concat();
        all.sort_by_key(|(variable, _)| *variable);
        for same in all.chunk_by(|a, b| a.0 == b.0) {
            let (scope, name) = same[0].0;
            let before = self.scopes[scope].variables.get(name).copied().filter(|_| same.len() < branches.len());
            let value = self.any_of(same.iter().map(|(_, value)| *value).chain(before));
            self.set((scope, name), value);
        }
        !branches.is_empty()
    }
}
