//! State outside the contract's functions, which ML2B's rules forbid and its grader silently drops.

use api::{Finding, FindingKind};
use foldhash::{HashMap, HashSet};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{CmpOp, Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextSize};

use crate::source::Source;

const MUTATORS: [&str; 9] =
    ["append", "extend", "update", "add", "setdefault", "insert", "fit", "fit_transform", "partial_fit"];

/// The names in some statements, each with its first place.
#[derive(Default)]
struct Names<'a> {
    bound: HashMap<&'a str, TextSize>,
    read: HashMap<&'a str, TextSize>,
    changed: HashMap<&'a str, TextSize>,
    declared: HashMap<&'a str, TextSize>,
}

fn root(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(part) => root(&part.value),
        Expr::Subscript(part) => root(&part.value),
        _ => None,
    }
}

impl<'a> Visitor<'a> for Names<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Global(global) => self.declared.extend(global.names.iter().map(|name| (name.as_str(), name.start()))),
            Stmt::FunctionDef(function) => _ = self.bound.insert(&function.name, function.start()),
            Stmt::ClassDef(class) => _ = self.bound.insert(&class.name, class.start()),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_parameter(&mut self, parameter: &'a ruff_python_ast::Parameter) {
        self.bound.insert(&parameter.name, parameter.start());
    }

    fn visit_alias(&mut self, alias: &'a ruff_python_ast::Alias) {
        let name = alias.asname.as_ref().unwrap_or(&alias.name);
        self.bound.insert(name.split('.').next().unwrap_or_default(), alias.start());
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let (list, name) = match expression {
            Expr::Name(name) if name.ctx == ExprContext::Load => (&mut self.read, Some(name.id.as_str())),
            Expr::Name(name) => (&mut self.bound, Some(name.id.as_str())),
            Expr::Subscript(part) if part.ctx == ExprContext::Store => (&mut self.changed, root(expression)),
            Expr::Attribute(part) if part.ctx == ExprContext::Store || MUTATORS.contains(&part.attr.as_str()) => {
                (&mut self.changed, root(expression))
            }
            _ => return visitor::walk_expr(self, expression),
        };
        name.map(|name| list.entry(name).or_insert(expression.start()));
        visitor::walk_expr(self, expression);
    }
}

impl<'a> Names<'a> {
    fn of(statement: &'a Stmt) -> Self {
        let mut names = Self::default();
        names.visit_stmt(statement);
        names
    }

    /// Those of `list` that a function takes from the module.
    fn outer(&self, list: &HashMap<&'a str, TextSize>) -> Vec<(&'a str, TextSize)> {
        let is_outer = |name: &str| !self.bound.contains_key(name) || self.declared.contains_key(name);
        let mut found: Vec<_> = list.iter().map(|(name, at)| (*name, *at)).filter(|(name, _)| is_outer(name)).collect();
        found.sort_by_key(|&(name, at)| (at, name));
        found
    }
}

fn is_main_guard(statement: &Stmt) -> bool {
    let test = statement.as_if_stmt().and_then(|guard| guard.test.as_compare_expr());
    test.is_some_and(|test| *test.ops == [CmpOp::Eq] && root(&test.left) == Some("__name__"))
}

/// The statements that ML2B's grader keeps of a file's top level.
fn survives_ml2b(statement: &Stmt) -> bool {
    let Stmt::Assign(assignment) = statement else {
        return matches!(statement, Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::If(_));
    };
    let [Expr::Name(name)] = &assignment.targets[..] else { return false };
    assignment.value.is_literal_expr()
        || name.id.starts_with('_')
        || !name.id.contains(char::is_lowercase)
        || ["config", "setting", "default"].iter().any(|word| name.id.to_lowercase().contains(word))
}

pub fn findings(body: &[Stmt], source: &Source) -> Vec<Finding> {
    let (mut variables, mut kept) = (HashSet::default(), HashSet::default());
    let (mut dropped, mut guarded, mut definitions) = (HashMap::default(), HashSet::default(), Vec::new());
    for statement in body {
        let names = Names::of(statement);
        match statement {
            Stmt::FunctionDef(function) => {
                kept.insert(function.name.as_str());
                definitions.push(names);
            }
            Stmt::ClassDef(class) => {
                kept.insert(class.name.as_str());
                definitions.extend(class.body.iter().filter(|member| member.is_function_def_stmt()).map(Names::of));
            }
            _ if is_main_guard(statement) => guarded.extend(names.bound.into_keys()),
            _ => {
                if matches!(statement, Stmt::Assign(_) | Stmt::AnnAssign(_)) {
                    variables.extend(names.bound.keys().copied());
                }
                match survives_ml2b(statement) {
                    true => kept.extend(names.bound.into_keys()),
                    false => dropped.extend(names.bound.into_keys().map(|name| (name, statement.start()))),
                }
            }
        }
    }
    let mut findings = Vec::new();
    let mut add = |kind, at, message| findings.push(source.finding(kind, at, message));
    for names in &definitions {
        let assigned = names.outer(&names.declared).into_iter().filter(|(name, _)| names.bound.contains_key(name));
        let changed = names.outer(&names.changed).into_iter().filter(|(name, _)| variables.contains(name));
        for (name, at) in assigned.chain(changed) {
            let message =
                format!("`{name}` is global and changes here, which ML2B's rules forbid; return it from train");
            add(FindingKind::GlobalState, at, message);
        }
        for (name, at) in names.outer(&names.read).into_iter().filter(|(name, _)| !kept.contains(name)) {
            if let Some(&made_at) = dropped.get(name) {
                let message = format!("this runs here, but ML2B's own grader would drop it, and `{name}` with it");
                add(FindingKind::TopLevelCode, made_at, message);
            } else if guarded.contains(name) {
                let message = format!("`{name}` is set only under the `__main__` guard, which the grader does not run");
                add(FindingKind::GlobalState, at, message);
            }
        }
    }
    findings
}
