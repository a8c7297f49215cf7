//! Literal data in bulk, which could be a public task's answers.

use api::{Finding, FindingKind};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

use crate::source::Source;

/// A long list of stop words or column names stays well below it.
const MAX_VALUES: usize = 800;
/// Text may be packed, so a long literal counts as many values.
const BYTES_A_VALUE: usize = 8;

#[derive(Default)]
struct Literals {
    values: usize,
    /// The statement with the most, and how many it has.
    largest: (usize, TextSize),
}

impl Visitor<'_> for Literals {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let before = self.values;
        match statement {
            // A docstring.
            Stmt::Expr(alone) if alone.value.is_string_literal_expr() => {}
            _ => visitor::walk_stmt(self, statement),
        }
        if !matches!(statement, Stmt::FunctionDef(_) | Stmt::ClassDef(_)) && self.values - before > self.largest.0 {
            self.largest = (self.values - before, statement.start());
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        let is_literal = |item: &&Expr| item.is_literal_expr() || item.is_unary_op_expr();
        let listed = match expression {
            Expr::List(list) => list.elts.iter().filter(is_literal).count(),
            Expr::Tuple(tuple) => tuple.elts.iter().filter(is_literal).count(),
            Expr::Set(set) => set.elts.iter().filter(is_literal).count(),
            Expr::Dict(dict) => dict.iter_values().filter(is_literal).count(),
            literal if literal.is_literal_expr() && literal.range().len().to_usize() > 200 => {
                literal.range().len().to_usize() / BYTES_A_VALUE
            }
            _ => 0,
        };
        self.values += listed;
        visitor::walk_expr(self, expression);
    }
}

pub fn finding(body: &[Stmt], source: &Source) -> Option<Finding> {
    let mut literals = Literals::default();
    literals.visit_body(body);
    let message = format!("the file holds about {} literal values, which could be data or answers", literals.values);
    (literals.values > MAX_VALUES).then(|| source.finding(FindingKind::EmbeddedData, literals.largest.1, message))
}
