//! Expressions, but for calls and subscripts.

use ruff_python_ast::{
    BoolOp, CmpOp, Comprehension, Expr, ExprAttribute, ExprCompare, ExprName, Number, Operator, UnaryOp,
};
use ruff_python_stdlib::builtins::is_python_builtin;
use ruff_text_size::{Ranged, TextSize};

use super::Machine;
use super::data::{Data, Shape};
use super::frames::is_among;
use super::rows::{Cut, FIRST, How, SECOND, key};
use super::scopes::MODULE;
use super::values::{Code, Id, Key, Kind};

impl<'a> Machine<'a> {
    pub(super) fn evaluate(&mut self, expression: &'a Expr) -> Id {
        self.deeper(|this| this.expression(expression)).unwrap_or_else(|| self.unknown())
    }

    pub(super) fn evaluate_or_none(&mut self, expression: Option<&'a Expr>) -> Id {
        match expression {
            Some(expression) => self.evaluate(expression),
            None => self.of_kind(Kind::None),
        }
    }

    fn expression(&mut self, expression: &'a Expr) -> Id {
        match expression {
            Expr::NoneLiteral(_) => self.of_kind(Kind::None),
            Expr::BooleanLiteral(flag) => self.of_kind(Kind::Flag(flag.value)),
            Expr::StringLiteral(text) => self.of_kind(Kind::Text(text.value.to_str())),
            Expr::NumberLiteral(number) => self.of_kind(match &number.value {
                Number::Int(whole) => whole.as_i64().map_or(Kind::Unknown, |whole| Kind::Number(whole as f64)),
                Number::Float(number) => Kind::Number(*number),
                Number::Complex { .. } => Kind::Unknown,
            }),
            Expr::FString(text) => {
                let parts = text.value.elements().filter_map(|part| part.as_interpolation());
                let parts: Vec<Id> = parts.map(|part| self.evaluate(&part.expression)).collect();
                let data = self.blend(&parts);
                self.of_data(Data { shape: if data.rows.is_empty() { Shape::Unknown } else { data.shape }, ..data })
            }
            Expr::Name(name) => self.variable(name),
            Expr::Attribute(attribute) => {
                let object = self.evaluate(&attribute.value);
                self.attribute(object, attribute)
            }
            Expr::Subscript(entry) => self.get_item(entry),
            Expr::Call(call) => self.call_expression(call),
            Expr::List(list) => self.display(&list.elts),
            Expr::Tuple(tuple) => self.display(&tuple.elts),
            Expr::Set(set) => self.display(&set.elts),
            Expr::Dict(dict) => {
                let object = self.of_kind(Kind::Dict);
                for item in &dict.items {
                    match (item.key.as_ref().map(|key| self.evaluate(key)), self.evaluate(&item.value)) {
                        (Some(key), value) => self.set_field(object, self.key(key), value),
                        (None, spread) => self.copy_fields(spread, object),
                    }
                }
                object
            }
            Expr::ListComp(each) => self.comprehension(&each.generators, None, &each.elt),
            Expr::SetComp(each) => self.comprehension(&each.generators, None, &each.elt),
            Expr::Generator(each) => self.comprehension(&each.generators, None, &each.elt),
            Expr::DictComp(each) => self.comprehension(&each.generators, each.key.as_deref(), &each.value),
            Expr::Lambda(lambda) => {
                let code = Code::Lambda(lambda.parameters.as_deref(), &lambda.body);
                self.of_kind(Kind::Function { code, scope: self.scope, receiver: None })
            }
            Expr::Named(named) => {
                let value = self.evaluate(&named.value);
                self.assign(&named.target, value);
                value
            }
            Expr::If(choice) => match self.test(&choice.test, true) {
                Some(holds) => self.evaluate(if holds { &choice.body } else { &choice.orelse }),
                None => {
                    let both = [&choice.body, &choice.orelse].map(|side| self.evaluate(side));
                    self.any_of(both)
                }
            },
            Expr::BoolOp(chain) => {
                let mut possible = Vec::new();
                for (place, operand) in chain.values.iter().enumerate() {
                    let value = self.evaluate(operand);
                    match self.truth(value).map(|holds| holds == (chain.op == BoolOp::Or)) {
                        Some(true) if self[value].is_constant() || possible.is_empty() => return value,
                        Some(false) if place + 1 < chain.values.len() => {}
                        _ => possible.push(value),
                    }
                }
                self.any_of(possible)
            }
            Expr::UnaryOp(unary) => {
                let operand = self.evaluate(&unary.operand);
                match (unary.op, self[operand].kind, self.truth(operand)) {
                    (UnaryOp::Not, _, Some(holds)) => self.of_kind(Kind::Flag(!holds)),
                    (UnaryOp::USub, Kind::Number(number), _) => self.of_kind(Kind::Number(-number)),
                    (UnaryOp::Invert, ..) => {
                        let mask = self.mask(operand, &unary.operand).other_side();
                        self.of_data(Data { cuts: vec![mask], ..self[operand].data.clone() })
                    }
                    _ => self.of_data(self[operand].data.clone()),
                }
            }
            Expr::BinOp(binary) => {
                let (left, right) = (self.evaluate(&binary.left), self.evaluate(&binary.right));
                let result = self.operate(left, right, binary.op, binary.start());
                if matches!(binary.op, Operator::BitAnd | Operator::BitOr) {
                    self[result].data.cuts = vec![rule(self.identity(expression, result), FIRST, binary.start())];
                }
                result
            }
            Expr::Compare(comparison) => self.compare(comparison),
            Expr::Starred(inner) => self.evaluate(&inner.value),
            Expr::Await(inner) => self.evaluate(&inner.value),
            Expr::Yield(item) => {
                let item = self.evaluate_or_none(item.value.as_deref());
                let yielded = self.scopes[self.scope].returned.unwrap_or_else(|| self.sequence([]));
                self.scopes[self.scope].returned = Some(yielded);
                self.set_field(yielded, Key::Position, item);
                self.unknown()
            }
            _ => self.unknown(),
        }
    }

    fn variable(&mut self, name: &'a ExprName) -> Id {
        self.look_up(&name.id).unwrap_or_else(|| {
            let is_data = self.is_script && !is_python_builtin(&name.id, 12, false);
            let value = if is_data { self.given(&name.id, name.start()) } else { self.library("", &name.id) };
            self.scopes[MODULE].variables.insert(&name.id, value);
            value
        })
    }

    pub(super) fn library(&mut self, module: &'a str, name: &'a str) -> Id {
        self.of_kind(Kind::Library(module, name))
    }

    fn attribute(&mut self, object: Id, attribute: &'a ExprAttribute) -> Id {
        let name = attribute.attr.as_str();
        match (self.member(object, name, attribute.start()), self[object].kind) {
            (Some(member), _) => member,
            (None, Kind::Library(module, "datasets")) if !module.contains("datasets") => self.library("datasets", name),
            (None, Kind::Library(module, _)) => self.library(module, name),
            _ if is_among(name, "fit fit_transform transform predict predict_proba") => {
                self.of_kind(Kind::Method(object, name))
            }
            _ if self[object].fit.is_some() => self.fitted_attribute(object, name),
            _ => self.table_attribute(object, name, attribute.start()),
        }
    }

    /// Arguments or items, with any `*list` spread.
    pub(super) fn spread(&mut self, items: &'a [Expr]) -> Vec<Id> {
        let mut values = Vec::new();
        for item in items {
            match self.evaluate(item) {
                list if item.is_starred_expr() && self[list].is_container() => values.extend(self[list].items()),
                value => values.push(value),
            }
        }
        values
    }

    fn display(&mut self, items: &'a [Expr]) -> Id {
        let items = self.spread(items);
        self.sequence(items)
    }

    pub(super) fn copy_fields(&mut self, from: Id, to: Id) {
        self[from].fields.clone().into_iter().for_each(|(key, value)| self.set_field(to, key, value));
        let data = self[from].data.clone();
        self[to].data.unite(&data);
    }

    fn comprehension(&mut self, loops: &'a [Comprehension], key: Option<&'a Expr>, value: &'a Expr) -> Id {
        let result = self.of_kind(if key.is_some() { Kind::Dict } else { Kind::Sequence });
        self.within(self.scope, |this| {
            this.nested(loops, &mut |this| {
                let key = key.map(|key| this.evaluate(key)).map_or(Key::Position, |key| this.key(key));
                let value = this.evaluate(value);
                this.put(result, key, value);
            });
        });
        result
    }

    fn nested(&mut self, loops: &'a [Comprehension], body: &mut dyn FnMut(&mut Self)) {
        let Some((outer, inner)) = loops.split_first() else { return body(self) };
        let source = self.evaluate(&outer.iter);
        self.deeper(|this| this.for_each(source, &outer.target, &mut |this| this.nested(inner, body)));
    }

    /// What is computed row by row from several values.
    pub(super) fn blend(&mut self, values: &[Id]) -> Data {
        let mut all = Data::default();
        for &value in values {
            match self[value].fields.is_empty() {
                true => all.absorb(&self[value].data),
                false => all.absorb(&self.contents(value)),
            }
        }
        all
    }

    pub(super) fn operate(&mut self, left: Id, right: Id, operator: Operator, at: TextSize) -> Id {
        match (self[left].kind, operator, self[right].kind) {
            (Kind::Sequence, Operator::Add, Kind::Sequence) if !self[left].has_rows() && !self[right].has_rows() => {
                return self.sequence([self[left].items(), self[right].items()].concat());
            }
            (Kind::Sequence, Operator::Add, _) | (_, Operator::Add, Kind::Sequence) => {
                let stacked = self.stack(&[left, right], at);
                return self.of_data(stacked);
            }
            _ => {}
        }
        let mut data = self.blend(&[left, right]);
        if operator == Operator::Sub {
            self.compare_with_labels(&[left, right], &mut data);
        }
        if data.rows.is_empty() {
            let shapes = [left, right].map(|side| self[side].data.shape);
            let shared = [Shape::Integer, Shape::ColumnNames].into_iter().find(|shape| shapes.contains(shape));
            data.shape = shared.unwrap_or_default();
        }
        self.of_data(data)
    }

    fn compare(&mut self, comparison: &'a ExprCompare) -> Id {
        let (operator, other) = (comparison.ops[0], &comparison.comparators[0]);
        let (left, right) = (self.evaluate(&comparison.left), self.evaluate(other));
        let holds = match operator {
            CmpOp::Is | CmpOp::IsNot => self.equals(left, right),
            CmpOp::Eq | CmpOp::NotEq if self[left].is_constant() => self.equals(left, right),
            CmpOp::In | CmpOp::NotIn => self.contains(right, left),
            _ => None,
        };
        if let Some(holds) = holds.filter(|_| comparison.ops.len() == 1) {
            return self.of_kind(Kind::Flag(holds != matches!(operator, CmpOp::IsNot | CmpOp::NotEq | CmpOp::NotIn)));
        }
        let mut data = self.blend(&[left, right]);
        self.compare_with_labels(&[left, right], &mut data);
        let (subject, bound) = (self.identity(&comparison.left, left), self.identity(other, right));
        let (key, side) = match operator {
            CmpOp::Lt | CmpOp::LtE => (key((subject, bound)), FIRST),
            CmpOp::Gt | CmpOp::GtE => (key((subject, bound)), SECOND),
            CmpOp::NotEq => (subject, !bound),
            _ => (subject, bound),
        };
        self.of_data(Data { cuts: vec![rule(key, side, comparison.start())], ..data })
    }

    /// Equal for expressions that surely have the same value.
    pub(super) fn identity(&self, expression: &Expr, value: Id) -> u64 {
        match self[value].kind {
            Kind::Number(number) => key(number.to_bits()),
            Kind::Text(text) => key(text),
            _ if expression.is_name_expr() => key(value),
            _ => key(self.source.text(expression)),
        }
    }
}

pub(super) fn rule(key: u64, side: u64, at: TextSize) -> Cut {
    Cut { key, side, how: How::Rule, at }
}
