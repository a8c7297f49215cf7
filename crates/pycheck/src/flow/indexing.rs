//! Subscripts, and the lists and dicts that they reach into.

use ruff_python_ast::{Expr, ExprSlice, ExprSubscript};
use ruff_text_size::Ranged;

use super::Machine;
use super::calls::Call;
use super::data::{Data, Shape};
use super::expressions::rule;
use super::rows::{Cut, FIRST, SECOND};
use super::values::{Id, Key, Kind, Object};

fn is_indexer(expression: &Expr) -> bool {
    expression.as_attribute_expr().is_some_and(|attribute| matches!(attribute.attr.as_str(), "loc" | "iloc"))
}

impl<'a> Machine<'a> {
    pub(super) fn key(&self, value: Id) -> Key<'a> {
        if let Kind::Text(text) = self[value].kind { Key::Text(text) } else { Key::Object(value) }
    }

    pub(super) fn key_value(&mut self, key: Key<'a>) -> Id {
        match key {
            Key::Text(text) => self.of_kind(Kind::Text(text)),
            Key::Object(value) => value,
            Key::Position => self.unknown(),
        }
    }

    /// The entries that a key could lead to.
    fn entries(&self, dict: Id, key: Id) -> Vec<Id> {
        let (key, fields) = (self.key(key), &self[dict].fields);
        let could_be = |own: &Key| !matches!((own, key), (Key::Text(_), Key::Text(_)));
        match self[dict].field(key) {
            Some(entry) => vec![entry],
            None => fields.iter().filter(|(own, _)| could_be(own)).map(|(_, entry)| *entry).collect(),
        }
    }

    /// A dict that was filled under unknown keys is taken to have whichever is asked for.
    pub(super) fn contains(&self, container: Id, item: Id) -> Option<bool> {
        let fields = &self[container].fields;
        match self[container].kind {
            Kind::Dict if self.entries(container, item).is_empty() => Some(false),
            Kind::Dict if self[container].field(self.key(item)).is_some() => Some(true),
            Kind::Dict => fields.iter().any(|(key, _)| matches!(key, Key::Object(_))).then_some(true),
            Kind::Sequence if !fields.is_empty() => {
                fields.iter().try_fold(false, |found, (_, own)| Some(found | self.equals(*own, item)?))
            }
            _ => None,
        }
    }

    fn entry(&mut self, dict: Id, key: Id) -> Id {
        let entries = self.entries(dict, key);
        let entry = self.any_of(entries);
        // A table of statistics, or of what each row needs, passes that on.
        let mut data = self.blend(&[key]);
        data.absorb(&self[dict].data);
        if data.rows.is_empty() && data.statistics.is_empty() {
            return entry;
        }
        data.absorb(&self.contents(entry));
        self.of_data(data)
    }

    /// Adds to a list or dict. Single rows that are collected make a column.
    pub(super) fn put(&mut self, container: Id, key: Key<'a>, value: Id) {
        let data = self.contents(value);
        if key == Key::Position && data.is_collected_by(&self[container]) {
            self[container].data.unite(&Data { shape: Shape::Column, ..data });
        } else {
            self.set_field(container, key, value);
        }
    }

    pub(super) fn container_method(&mut self, container: Id, name: &str, call: &Call<'a>) -> Option<Id> {
        let (is_dict, arguments) = (matches!(self[container].kind, Kind::Dict), &call.arguments[..]);
        match (name, arguments) {
            ("append" | "add", &[item]) | ("insert", &[_, item]) => {
                let (own, added) = (self[container].data.rows.clone(), self.contents(item));
                self.put(container, Key::Position, item);
                // The same rows a second time: augmentation.
                if added.shape == Shape::Row && !added.is_prediction && own.iter().any(|part| added.rows.contains(part))
                {
                    self.mark_copied(container, call.at);
                }
            }
            ("extend" | "update", _) => {
                arguments.iter().for_each(|&other| self.copy_fields(other, container));
                call.keywords.iter().for_each(|&(key, value)| self.set_field(container, Key::Text(key), value));
            }
            ("get" | "pop" | "setdefault", &[key, ..]) if is_dict => {
                if self.contains(container, key) != Some(false) || !self[container].data.statistics.is_empty() {
                    return Some(self.entry(container, key));
                }
                let default = arguments.get(1).copied().unwrap_or_else(|| self.of_kind(Kind::None));
                if name == "setdefault" {
                    self.set_field(container, self.key(key), default);
                }
                return Some(default);
            }
            ("pop", _) => return Some(self.any_of(self[container].items())),
            ("values", []) => return Some(self.sequence(self[container].items())),
            ("keys" | "items", []) => {
                let pair = |this: &mut Self, (key, value)| {
                    let key = this.key_value(key);
                    if name == "keys" { key } else { this.sequence([key, value]) }
                };
                let pairs: Vec<Id> =
                    self[container].fields.clone().into_iter().map(|field| pair(self, field)).collect();
                return Some(self.sequence(pairs));
            }
            ("copy", []) => return Some(self.add(self[container].clone())),
            ("sort", _) => self[container].data.shape = Shape::Ranking,
            _ => return None,
        }
        Some(self.of_kind(Kind::None))
    }

    pub(super) fn set_item(&mut self, entry: &'a ExprSubscript, value: Id) {
        let target = match &*entry.value {
            Expr::Attribute(indexer) if is_indexer(&entry.value) || indexer.attr.as_str() == "at" => &indexer.value,
            target => target,
        };
        let (object, index) = (self.evaluate(target), self.evaluate(&entry.slice));
        if matches!(self[object].kind, Kind::Dict) {
            return self.set_field(object, self.key(index), value);
        }
        self.write_into(object, value);
        let statistics = self.contents(index).statistics;
        statistics.iter().for_each(|statistic| self[object].data.add_statistic(statistic));
    }

    /// Changes part of a table or array in place.
    pub(super) fn write_into(&mut self, object: Id, value: Id) {
        let mut data = self.contents(value);
        data.shape =
            if data.shape == Shape::Row && !data.is_collected_by(&self[object]) { Shape::Row } else { Shape::Table };
        if !self[object].is_constant() {
            self[object].data.absorb(&data);
        }
    }

    pub(super) fn get_item(&mut self, entry: &'a ExprSubscript) -> Id {
        let object = self.evaluate(&entry.value);
        let (first, rest) = match &*entry.slice {
            Expr::Tuple(axes) if !axes.elts.is_empty() => (&axes.elts[0], &axes.elts[1..]),
            only => (only, &[][..]),
        };
        if let Kind::Library(_, name @ ("r_" | "c_")) = self[object].kind {
            let parts: Vec<Id> = [first].into_iter().chain(rest).map(|part| self.evaluate(part)).collect();
            let data = if name == "r_" { self.stack(&parts, entry.start()) } else { self.blend(&parts) };
            return self.of_data(data);
        }
        let index = self.evaluate(first);
        let is_position = matches!(self[index].kind, Kind::Number(_)) || self[index].data.shape == Shape::Integer;
        if self[object].data.shape == Shape::Ranking {
            let ranked = self.contents(object);
            self.select_by(&ranked, entry.start());
        }
        let items = self[object].items();
        match (self[object].kind, self[index].kind) {
            (Kind::Dict, _) => return self.entry(object, index),
            (Kind::Sequence, _) if self[object].has_rows() || first.is_slice_expr() => {}
            (Kind::Sequence, Kind::Number(place)) if (-(items.len() as f64)..items.len() as f64).contains(&place) => {
                return items[(place as isize).rem_euclid(items.len() as isize) as usize];
            }
            (Kind::Sequence, _) if self[index].data.statistics.is_empty() => return self.any_of(items),
            _ if self[object].fit.is_some() && !self[object].has_rows() => return self.add(self[object].clone()),
            _ => {}
        }
        let mut data = self.loaded(object);
        let others: Vec<Id> = rest.iter().map(|axis| self.evaluate(axis)).collect();
        let chooser = self.contents(index);
        let chooser =
            if chooser.may_be_names && !data.rows.is_empty() { chooser.without_rows(Shape::Unknown) } else { chooser };
        let last = others.last().copied().unwrap_or(index);
        let is_list = matches!(self[last].kind, Kind::Sequence) || self[last].data.shape == Shape::ColumnNames;
        match first {
            _ if matches!(data.shape, Shape::Row | Shape::Groups | Shape::OwnGroups | Shape::ColumnNames) => {}
            _ if data.shape == Shape::Accessor => data.shape = Shape::Column,
            Expr::Slice(range) => self.slice(&mut data, range),
            _ if is_position && !data.rows.is_empty() => data = data.one_row(self.loops),
            _ if chooser.shape != Shape::ColumnNames && !(chooser.cuts.is_empty() && chooser.rows.is_empty()) => {
                let is_new = chooser.cuts.iter().any(|cut| !data.cuts.contains(cut));
                data.cut(&if is_new { chooser.cuts.clone() } else { vec![self.mask(index, first)] });
                if chooser.shape == Shape::Row {
                    data = data.one_row(chooser.row_loops);
                }
            }
            _ if is_indexer(&entry.value) => data.cut(&[self.mask(index, first)]),
            _ => data.shape = if is_list { Shape::Table } else { Shape::Column },
        }
        if !others.is_empty() && !is_list && data.shape == Shape::Table {
            data.shape = Shape::Column;
        }
        data.absorb(&Data { cuts: Vec::new(), ..chooser });
        data.absorb(&self.blend(&others).without_rows(Shape::Unknown));
        self.add(Object { data, view_of: Some(object), ..Object::default() })
    }

    /// The cut that a value makes as an index: its own, or else one that only the same expression repeats.
    pub(super) fn mask(&self, value: Id, expression: &Expr) -> Cut {
        let data = &self[value].data;
        let own = data.cuts.last().filter(|cut| data.rows.iter().all(|part| !part.cuts.contains(cut)));
        own.copied().unwrap_or_else(|| rule(self.identity(expression, value), FIRST, expression.start()))
    }

    fn slice(&mut self, data: &mut Data, range: &'a ExprSlice) {
        let bounds = [(&range.lower, SECOND), (&range.upper, FIRST)].map(|(bound, side)| {
            let (bound, value) = bound.as_ref().map(|bound| (bound, self.evaluate(bound)))?;
            (!matches!(self[value].kind, Kind::Number(0.0)))
                .then(|| rule(self.identity(bound, value), side, range.start()))
        });
        data.take(bounds);
    }
}
