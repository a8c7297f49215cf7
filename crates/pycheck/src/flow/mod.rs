//! Runs a program on descriptions of its data, and records what is fitted and evaluated on which rows.
//! Conditions on constants are decided, and otherwise every branch runs. A loop runs once, or once for each listed item.

mod calls;
pub mod data;
mod expressions;
mod frames;
mod indexing;
mod library;
mod models;
pub mod rows;
mod scopes;
mod splits;
mod statements;
pub mod values;

use std::rc::Rc;

use ruff_python_ast::{Stmt, StmtFunctionDef};
use ruff_text_size::{Ranged, TextSize};

use crate::contract::{Entry, MODULAR, MONO};
use crate::source::Source;
use calls::Call;
use data::{Data, Shape};
use rows::{Part, TRAINING, VALIDATION};
use scopes::{Journal, MODULE, Scope};
use values::{Code, Fit, Id, Key, Kind, Object};

/// Steps of the analysis: some for any file, and more for each byte of it.
const FUEL: (usize, usize) = (100_000, 1);
/// Of expressions, blocks and calls together.
const MAX_DEPTH: usize = 160;

/// One step on the way of some rows.
pub struct Step {
    pub at: TextSize,
    pub note: String,
    pub previous: Option<usize>,
}

/// A model applied to some rows.
pub struct Evaluation {
    pub input: Data,
    pub model: Id,
    /// `None` for a model that is pretrained, or is being trained by this very call.
    pub fit: Option<Rc<Fit>>,
    pub at: TextSize,
    /// Whether its predictions were compared with labels.
    pub is_scored: bool,
    /// Where its score chose among models or settings.
    pub selects_at: Option<TextSize>,
}

#[derive(Default)]
pub struct Trace<'a> {
    pub evaluations: Vec<Evaluation>,
    pub steps: Vec<Step>,
    pub trains: bool,
    /// What the contract's last function returned, and where that function is.
    pub answer: Option<(Data, TextSize)>,
    /// Each function that the grader wants: absent, or present with its definition if that is known.
    pub entries: Vec<(&'static str, Option<Option<&'a StmtFunctionDef>>)>,
    /// The packages that are sure to be imported.
    pub imports: Vec<(&'a str, TextSize)>,
    /// `from x import *`, after which any name may exist.
    pub imports_everything: bool,
    pub gave_up: bool,
}

pub struct Machine<'a> {
    source: &'a Source<'a>,
    trace: Trace<'a>,
    objects: Vec<Object<'a>>,
    scopes: Vec<Scope<'a>>,
    scope: usize,
    journal: Journal<'a>,
    /// The functions being run, to stop at recursion.
    running: Vec<TextSize>,
    fuel: usize,
    depth: usize,
    loops: usize,
    /// How many undecided conditions and `try` blocks enclose this point.
    doubts: usize,
    is_script: bool,
    group_column: Option<&'a str>,
}

impl<'a> Machine<'a> {
    fn load(source: &'a Source<'a>, body: &'a [Stmt], is_script: bool, group_column: Option<&'a str>) -> Self {
        let mut machine = Self {
            source,
            trace: Trace::default(),
            objects: Vec::new(),
            scopes: vec![Scope::default()],
            scope: MODULE,
            journal: Journal::new(),
            running: Vec::new(),
            fuel: FUEL.0 + FUEL.1 * body.last().map_or(0, |last| last.end().to_usize()),
            depth: 0,
            loops: 0,
            doubts: 0,
            is_script,
            group_column,
        };
        let name = machine.of_kind(Kind::Text(if is_script { "__main__" } else { "solution" }));
        machine.bind("__name__", name);
        machine.block(body);
        machine
    }

    pub fn run_script(source: &'a Source<'a>, body: &'a [Stmt]) -> Trace<'a> {
        let mut machine = Self::load(source, body, true, None);
        // A file of functions that it never calls: its main one usually comes last.
        for function in body.iter().filter_map(Stmt::as_function_def_stmt).rev() {
            let Some(callee) = machine.look_up(&function.name).filter(|_| machine.trace.evaluations.is_empty()) else {
                break;
            };
            let required = function.parameters.args.iter().filter(|parameter| parameter.default.is_none());
            let arguments = required.map(|parameter| machine.given(parameter.name(), parameter.start())).collect();
            machine.call(callee, &Call::positional(arguments, function.start()));
        }
        machine.trace
    }

    pub fn run_contract(
        source: &'a Source<'a>,
        body: &'a [Stmt],
        entry: &Entry<'a>,
        group_column: Option<&'a str>,
    ) -> Trace<'a> {
        let mut machine = Self::load(source, body, false, group_column);
        let names: &[&str] = if machine.look_up(MONO).is_some() { &[MONO] } else { &MODULAR };
        let mut results = Vec::new();
        for &name in names {
            let callee = machine.look_up(name);
            let definition = callee.map(|callee| match machine[callee].kind {
                Kind::Function { code: Code::Function(function), .. } => Some(function),
                _ => None,
            });
            machine.trace.entries.push((name, definition));
            let at = definition.flatten().map_or(TextSize::default(), |function| function.name.start());
            let (train, validation) = (&entry.contract.train_keys, &entry.contract.validation_keys);
            let mut arguments = results.clone();
            if matches!(name, MONO | "train") {
                arguments.extend(machine.side(TRAINING, train, entry.spread, "the training rows arrive", at));
            }
            if matches!(name, MONO | "prepare_val") {
                arguments.extend(machine.side(VALIDATION, validation, entry.spread, "the validation rows arrive", at));
            }
            let callee = callee.unwrap_or_else(|| machine.unknown());
            let result = machine.call(callee, &Call::positional(arguments, at));
            machine.trace.answer = Some((machine.contents(result), at));
            results.push(result);
        }
        machine.trace
    }

    /// The arguments that hold one side of a task. Beside `data`, a dict holds tables that are only looked up.
    fn side(&mut self, source: u64, keys: &'a [String], spread: bool, note: &str, at: TextSize) -> Vec<Id> {
        if keys.is_empty() {
            return vec![self.new_rows(source, note.into(), at)];
        }
        let (dict, has_main) = (self.of_kind(Kind::Dict), keys.iter().any(|key| key == "data"));
        for key in keys {
            let value = if has_main && key != "data" { self.unknown() } else { self.new_rows(source, note.into(), at) };
            self[value].data.shape = if has_main { Shape::Table } else { Shape::Column };
            self.set_field(dict, Key::Text(key), value);
        }
        if spread { self[dict].items() } else { vec![dict] }
    }

    /// Data that a script uses without making it.
    fn given(&mut self, name: &str, at: TextSize) -> Id {
        self.new_rows(rows::key(name), format!("`{name}` holds the rows"), at)
    }

    fn new_rows(&mut self, source: u64, note: String, at: TextSize) -> Id {
        self.trace.steps.push(Step { at, note, previous: None });
        let part = Part { source, cuts: Vec::new(), trail: self.trace.steps.len() - 1 };
        self.of_data(Data { rows: vec![part], ..Data::shaped(Shape::Table) })
    }

    /// Adds a step to the way of an object's rows, at most one a line.
    fn note(&mut self, id: Id, at: TextSize, note: impl Fn() -> String) {
        for place in 0..self[id].data.rows.len() {
            let previous = self[id].data.rows[place].trail;
            if self.source.line(self.trace.steps[previous].at) != self.source.line(at) {
                self.trace.steps.push(Step { at, note: note(), previous: Some(previous) });
                self[id].data.rows[place].trail = self.trace.steps.len() - 1;
            }
        }
    }

    /// False once the analysis has to give up.
    fn spend(&mut self) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        let may_go_on = self.fuel > 0 && self.depth < MAX_DEPTH;
        self.trace.gave_up |= !may_go_on;
        may_go_on
    }

    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += 1;
        let result = self.spend().then(|| work(self));
        self.depth -= 1;
        result
    }
}
