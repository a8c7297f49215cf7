//! What the analysis knows of a Python object.

use std::rc::Rc;

use ruff_python_ast::{Expr, Parameters, Stmt, StmtFunctionDef};

use super::Machine;
use super::data::{Data, Learns, Shape, Statistic};

/// These caps keep the analysis linear in the length of a file.
const MAX_FIELDS: usize = 96;
const MAX_CONTAINER_DEPTH: usize = 5;

/// Two names for one object have one id, so a change through either shows in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(usize);

/// What an object was fitted on.
#[derive(Debug)]
pub struct Fit {
    pub own: Rc<Statistic>,
    /// Those that its input had been through.
    pub earlier: Vec<Rc<Statistic>>,
}

#[derive(Clone, Copy)]
pub enum Code<'a> {
    Function(&'a StmtFunctionDef),
    Lambda(Option<&'a Parameters>, &'a Expr),
}

#[derive(Clone, Copy, Default)]
pub enum Kind<'a> {
    #[default]
    Unknown,
    None,
    Flag(bool),
    Number(f64),
    Text(&'a str),
    /// Something imported or built in: its module, and its own name.
    Library(&'a str, &'a str),
    Function {
        code: Code<'a>,
        scope: usize,
        receiver: Option<Id>,
    },
    /// Its members are its fields.
    Class {
        base: Option<Id>,
        body: &'a [Stmt],
    },
    Instance(Id),
    /// A library object's method, passed around uncalled.
    Method(Id, &'a str),
    Sequence,
    Dict,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key<'a> {
    Text(&'a str),
    /// A key that is known only as some object.
    Object(Id),
    Position,
}

#[derive(Clone, Default)]
pub struct Object<'a> {
    pub kind: Kind<'a>,
    pub data: Data,
    /// Attributes, entries or items.
    pub fields: Vec<(Key<'a>, Id)>,
    /// The library's name for its class.
    pub class: &'a str,
    pub learns: Learns,
    pub fit: Option<Rc<Fit>>,
    pub stops_early: bool,
    /// The table that it was taken from as a column.
    pub view_of: Option<Id>,
    /// How many loops enclosed its making.
    pub loops: usize,
}

impl<'a> Object<'a> {
    pub fn field(&self, key: Key) -> Option<Id> {
        self.fields.iter().find(|(own, _)| *own == key).map(|(_, value)| *value)
    }

    pub fn items(&self) -> Vec<Id> {
        self.fields.iter().map(|(_, item)| *item).collect()
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.kind, Kind::None | Kind::Flag(_) | Kind::Number(_) | Kind::Text(_))
    }

    pub fn is_container(&self) -> bool {
        matches!(self.kind, Kind::Sequence | Kind::Dict)
    }

    pub fn has_rows(&self) -> bool {
        !self.data.rows.is_empty()
    }
}

impl<'a> std::ops::Index<Id> for Machine<'a> {
    type Output = Object<'a>;

    fn index(&self, id: Id) -> &Object<'a> {
        &self.objects[id.0]
    }
}

impl std::ops::IndexMut<Id> for Machine<'_> {
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.objects[id.0]
    }
}

impl<'a> Machine<'a> {
    pub(super) fn add(&mut self, object: Object<'a>) -> Id {
        self.objects.push(Object { loops: self.loops, ..object });
        Id(self.objects.len() - 1)
    }

    pub(super) fn of_kind(&mut self, kind: Kind<'a>) -> Id {
        self.add(Object { kind, ..Object::default() })
    }

    pub(super) fn of_data(&mut self, data: Data) -> Id {
        self.add(Object { data, ..Object::default() })
    }

    pub(super) fn unknown(&mut self) -> Id {
        self.of_kind(Kind::Unknown)
    }

    pub(super) fn sequence(&mut self, items: impl IntoIterator<Item = Id>) -> Id {
        let sequence = self.of_kind(Kind::Sequence);
        items.into_iter().for_each(|item| self.set_field(sequence, Key::Position, item));
        sequence
    }

    pub(super) fn set_field(&mut self, object: Id, key: Key<'a>, value: Id) {
        let fields = &mut self[object].fields;
        match fields.iter().position(|(own, _)| *own == key && key != Key::Position) {
            Some(place) => fields[place].1 = value,
            None if fields.len() < MAX_FIELDS => fields.push((key, value)),
            None => {
                let last = fields[MAX_FIELDS - 1].1;
                self[object].fields[MAX_FIELDS - 1].1 = self.either(last, value);
            }
        }
    }

    /// All the data in an object and in what it holds.
    pub(super) fn contents(&mut self, id: Id) -> Data {
        let mut all = self[id].data.clone();
        if !self[id].fields.is_empty() {
            self.gather(id, &mut all, MAX_CONTAINER_DEPTH);
        }
        all
    }

    fn gather(&mut self, id: Id, all: &mut Data, depth: usize) {
        if depth == 0 || matches!(self[id].kind, Kind::Class { .. }) {
            return;
        }
        for item in self[id].items() {
            if self.spend() {
                all.unite(&self[item].data);
                self.gather(item, all, depth - 1);
            }
        }
    }

    /// A value that could be either.
    pub(super) fn either(&mut self, first: Id, second: Id) -> Id {
        self.either_within(first, second, MAX_CONTAINER_DEPTH)
    }

    pub(super) fn any_of(&mut self, values: impl IntoIterator<Item = Id>) -> Id {
        values.into_iter().reduce(|first, second| self.either(first, second)).unwrap_or_else(|| self.unknown())
    }

    fn either_within(&mut self, first: Id, second: Id, depth: usize) -> Id {
        let (a, b) = (&self[first], &self[second]);
        match (a.is_constant(), b.is_constant()) {
            _ if first == second || self.equals(first, second) == Some(true) => return first,
            (true, true) => return self.unknown(),
            (true, false) => return second,
            (false, true) => return first,
            (false, false) if depth == 0 || !self.spend() => return first,
            (false, false) => {}
        }
        let (mut merged, other) = (self[first].clone(), self[second].clone());
        merged.data.unite(&other.data);
        merged.learns = merged.learns.max(other.learns);
        merged.fit = match (merged.fit, other.fit) {
            (Some(a), Some(b)) if !Rc::ptr_eq(&a, &b) => Some(Rc::new(either_fit(a, b))),
            (a, b) => a.or(b),
        };
        for (place, &(key, value)) in other.fields.iter().enumerate() {
            let by_key = || merged.fields.iter().position(|(own, _)| *own == key);
            match if key == Key::Position { (place < merged.fields.len()).then_some(place) } else { by_key() } {
                Some(place) => merged.fields[place].1 = self.either_within(merged.fields[place].1, value, depth - 1),
                None if merged.fields.len() < MAX_FIELDS => merged.fields.push((key, value)),
                None => {}
            }
        }
        self.add(merged)
    }

    pub(super) fn equals(&self, first: Id, second: Id) -> Option<bool> {
        match (self[first].kind, self[second].kind) {
            (Kind::None, Kind::None) => Some(true),
            (Kind::Flag(a), Kind::Flag(b)) => Some(a == b),
            (Kind::Number(a), Kind::Number(b)) => Some(a == b),
            (Kind::Text(a), Kind::Text(b)) => Some(a == b),
            (Kind::None, _) => self.is_something(second).then_some(false),
            (_, Kind::None) => self.is_something(first).then_some(false),
            _ => None,
        }
    }

    /// Whether it is surely not `None`.
    fn is_something(&self, id: Id) -> bool {
        let object = &self[id];
        !matches!(object.kind, Kind::Unknown)
            || object.has_rows()
            || !object.class.is_empty()
            || !object.data.statistics.is_empty()
            || !object.data.cuts.is_empty()
            || object.data.shape != Shape::Unknown
    }

    pub(super) fn truth(&self, id: Id) -> Option<bool> {
        match self[id].kind {
            Kind::None => Some(false),
            Kind::Flag(flag) => Some(flag),
            Kind::Text(text) => Some(!text.is_empty()),
            Kind::Dict => Some(!self[id].fields.is_empty()),
            Kind::Function { .. } | Kind::Instance(_) => Some(true),
            _ => (!self[id].class.is_empty()).then_some(true),
        }
    }
}

/// Named for the later of the two, with the rows of both.
fn either_fit(a: Rc<Fit>, b: Rc<Fit>) -> Fit {
    let of = |fit: &Fit| Data { rows: fit.own.rows.clone(), statistics: fit.earlier.clone(), ..Data::default() };
    let mut both = of(&a);
    both.unite(&of(&b));
    let (learns, what) = (a.own.learns.max(b.own.learns), b.own.what.clone());
    Fit { own: Rc::new(Statistic { rows: both.rows, learns, what, at: b.own.at }), earlier: both.statistics }
}
