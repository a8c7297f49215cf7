//! Statements. Each returns whether control goes on to the next.

use ruff_python_ast::{ExceptHandler, Expr, Operator, Stmt, StmtClassDef, StmtIf, StmtTry};
use ruff_text_size::Ranged;

use super::Machine;
use super::data::{Data, Shape};
use super::values::{Code, Id, Key, Kind};

/// Longer lists run once, on a blend of their items.
const MAX_UNROLLED: usize = 8;
const MAX_UNROLLED_CONSTANTS: usize = 3;

fn package(module: &str) -> &str {
    module.split('.').next().unwrap_or(module)
}

impl<'a> Machine<'a> {
    pub(super) fn block(&mut self, body: &'a [Stmt]) -> bool {
        self.deeper(|this| body.iter().all(|statement| this.statement(statement))).unwrap_or(true)
    }

    fn statement(&mut self, statement: &'a Stmt) -> bool {
        match statement {
            Stmt::Expr(alone) => _ = self.evaluate(&alone.value),
            Stmt::Assign(assignment) => {
                let value = self.evaluate(&assignment.value);
                assignment.targets.iter().for_each(|target| self.assign(target, value));
            }
            Stmt::AnnAssign(assignment) => {
                if let Some(value) = assignment.value.as_ref().map(|value| self.evaluate(value)) {
                    self.assign(&assignment.target, value);
                }
            }
            Stmt::AugAssign(assignment) => {
                let (old, operand) = (self.evaluate(&assignment.target), self.evaluate(&assignment.value));
                let new = self.operate(old, operand, assignment.op, statement.start());
                if self[old].has_rows() && assignment.op != Operator::Add {
                    self[old].data = self[new].data.clone();
                }
                self.assign(&assignment.target, new);
            }
            Stmt::Return(exit) => {
                let value = self.evaluate_or_none(exit.value.as_deref());
                let earlier = self.scopes[self.scope].returned;
                self.scopes[self.scope].returned = Some(self.any_of(earlier.into_iter().chain([value])));
                return false;
            }
            Stmt::Raise(_) => return false,
            Stmt::If(condition) => return self.condition(condition),
            Stmt::Try(attempt) => return self.attempt(attempt),
            Stmt::For(each) => {
                let source = self.evaluate(&each.iter);
                self.for_each(source, &each.target, &mut |this| this.maybe(&each.body));
                self.block(&each.orelse);
            }
            Stmt::While(repeat) => {
                self.evaluate(&repeat.test);
                self.loops += 1;
                self.maybe(&repeat.body);
                self.loops -= 1;
            }
            Stmt::With(with) => {
                for item in &with.items {
                    let value = self.evaluate(&item.context_expr);
                    item.optional_vars.iter().for_each(|target| self.assign(target, value));
                }
                self.doubts += 1;
                let goes_on = self.block(&with.body);
                self.doubts -= 1;
                return goes_on;
            }
            Stmt::Match(choice) => {
                self.evaluate(&choice.subject);
                let cases = choice.cases.iter().filter_map(|case| self.branch(|this| this.block(&case.body)));
                let branches = cases.chain([Vec::new()]).collect();
                self.merge(branches);
            }
            Stmt::FunctionDef(function) => {
                let code = Code::Function(function);
                let value = self.of_kind(Kind::Function { code, scope: self.scope, receiver: None });
                self.bind(&function.name, value);
            }
            Stmt::ClassDef(class) => self.define_class(class),
            Stmt::Import(import) => {
                for alias in &import.names {
                    let module = if alias.asname.is_some() { alias.name.as_str() } else { package(&alias.name) };
                    let value = self.of_kind(Kind::Library(module, module.rsplit('.').next().unwrap_or(module)));
                    self.bind(alias.asname.as_ref().map_or(module, |name| name), value);
                    self.trace.imports.extend((self.doubts == 0).then_some((package(module), alias.start())));
                }
            }
            Stmt::ImportFrom(import) => {
                let module = import.module.as_ref().map_or(".", |module| module);
                self.trace.imports.extend((self.doubts == 0).then_some((package(module), import.start())));
                for alias in &import.names {
                    self.trace.imports_everything |= alias.name.as_str() == "*";
                    let value = self.of_kind(Kind::Library(module, &alias.name));
                    self.bind(alias.asname.as_ref().unwrap_or(&alias.name), value);
                }
            }
            Stmt::Global(global) => self.scopes[self.scope].outer.extend(global.names.iter().map(|name| name.as_str())),
            Stmt::Nonlocal(outer) => self.scopes[self.scope].outer.extend(outer.names.iter().map(|name| name.as_str())),
            _ => {}
        }
        true
    }

    /// A loop's body, whose `return` may never be reached.
    fn maybe(&mut self, body: &'a [Stmt]) {
        self.doubts += 1;
        self.block(body);
        self.doubts -= 1;
    }

    fn condition(&mut self, condition: &'a StmtIf) -> bool {
        let rest = condition.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
        let mut branches = Vec::new();
        let mut is_undecided = false;
        for (test, body) in [(Some(&*condition.test), &condition.body[..])].into_iter().chain(rest) {
            let decides = body.iter().any(|statement| matches!(statement, Stmt::Assign(_) | Stmt::Break(_)));
            match test.map_or(Some(true), |test| self.test(test, decides)) {
                Some(false) => {}
                Some(true) if !is_undecided => return self.block(body),
                holds => {
                    is_undecided = true;
                    branches.extend(self.branch(|this| this.block(body)));
                    if holds.is_some() {
                        return self.merge(branches);
                    }
                }
            }
        }
        branches.push(Vec::new());
        self.merge(branches)
    }

    /// A comparison of a score with anything but a fixed number, where it `decides` something, selects a model.
    pub(super) fn test(&mut self, test: &'a Expr, decides: bool) -> Option<bool> {
        let value = self.evaluate(test);
        let is_fixed = test.as_compare_expr().is_some_and(|test| test.comparators.iter().any(Expr::is_literal_expr));
        if decides && !is_fixed && matches!(test, Expr::Compare(_) | Expr::BoolOp(_)) {
            self.select_by(&self[value].data.clone(), test.start());
        }
        self.truth(value)
    }

    fn attempt(&mut self, attempt: &'a StmtTry) -> bool {
        let mut branches = Vec::from_iter(self.branch(|this| this.block(&attempt.body) && this.block(&attempt.orelse)));
        for ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
            branches.extend(self.branch(|this| this.block(&handler.body)));
        }
        self.merge(branches) & self.block(&attempt.finalbody)
    }

    pub(super) fn for_each(&mut self, source: Id, target: &'a Expr, body: &mut dyn FnMut(&mut Self)) {
        let items = self.iterations(source);
        self.loops += 1;
        for item in items {
            self.assign(target, item);
            body(self);
        }
        self.loops -= 1;
    }

    /// What a loop's variable holds, on each pass that is run.
    pub(super) fn iterations(&mut self, source: Id) -> Vec<Id> {
        let items = match self[source].kind {
            Kind::Sequence if !self[source].has_rows() => self[source].items(),
            Kind::Dict => self[source].fields.clone().into_iter().map(|(key, _)| self.key_value(key)).collect(),
            _ => {
                let data = self.loaded(source);
                let (may_be_names, is_integer) =
                    (data.may_be_names || data.shape == Shape::Table, data.shape == Shape::Integer);
                let item = match data.rows.is_empty() {
                    true => Data { shape: if is_integer { Shape::Integer } else { Shape::Unknown }, ..data },
                    false => Data { may_be_names, ..data.one_row(self.loops + 1) },
                };
                return vec![self.of_data(item)];
            }
        };
        let are_constants = items.iter().all(|&item| self[item].is_constant());
        let most = if are_constants { MAX_UNROLLED_CONSTANTS } else { MAX_UNROLLED };
        if (1..=most).contains(&items.len()) && self.loops < 3 { items } else { vec![self.any_of(items)] }
    }

    pub(super) fn assign(&mut self, target: &'a Expr, value: Id) {
        match target {
            Expr::Name(name) => {
                self.note(value, name.start(), || format!("they flow into `{}`", name.id));
                self.bind(&name.id, value);
            }
            Expr::Tuple(tuple) => self.unpack(&tuple.elts, value),
            Expr::List(list) => self.unpack(&list.elts, value),
            Expr::Starred(rest) => self.assign(&rest.value, value),
            Expr::Attribute(attribute) => match self.evaluate(&attribute.value) {
                table if self[table].has_rows() => self.write_into(table, value),
                object => self.set_field(object, Key::Text(&attribute.attr), value),
            },
            Expr::Subscript(entry) => self.set_item(entry, value),
            _ => {}
        }
    }

    fn unpack(&mut self, targets: &'a [Expr], value: Id) {
        let items = self[value].items();
        for (place, target) in targets.iter().enumerate() {
            let item = match self[value].kind {
                Kind::Sequence if items.len() == targets.len() => items[place],
                Kind::Sequence if !items.is_empty() => self.any_of(items.clone()),
                _ => self.add(self[value].clone()),
            };
            self.assign(target, item);
        }
    }

    fn define_class(&mut self, class: &'a StmtClassDef) {
        let bases: Vec<Id> = class.bases().iter().map(|base| self.evaluate(base)).collect();
        let base = bases.into_iter().find(|&base| matches!(self[base].kind, Kind::Class { .. }));
        let value = self.of_kind(Kind::Class { base, body: &class.body });
        let scope = self.within(self.scope, |this| _ = this.block(&class.body));
        let mut members: Vec<_> = std::mem::take(&mut self.scopes[scope].variables).into_iter().collect();
        members.sort_by_key(|(name, _)| *name);
        members.into_iter().for_each(|(name, member)| self.set_field(value, Key::Text(name), member));
        // Its methods find their `super()` here.
        self.scopes[scope].variables.insert("__class__", value);
        self[value].class = &class.name;
        self.bind(&class.name, value);
    }
}
