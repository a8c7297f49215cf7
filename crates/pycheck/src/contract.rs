//! The functions that the grader calls, and the modules that it can import.

use api::{Contract, Finding, FindingKind};
use ruff_python_ast::{Parameters, Stmt, StmtFunctionDef};
use ruff_python_stdlib::sys::is_known_standard_library;

use crate::flow::Trace;
use crate::source::Source;

pub const MONO: &str = "train_and_predict";
pub const MODULAR: [&str; 3] = ["train", "prepare_val", "predict"];
const PYTHON_MINORS: std::ops::RangeInclusive<u8> = 11..=14;

/// What the `full` runtime can import, for a check with no task or before it is installed.
pub fn built_in_modules() -> impl Iterator<Item = &'static str> {
    include_str!("../../../runtime/full_modules.txt").split_whitespace()
}

/// Its last definition, or that of the function that it is another name for.
fn function<'a>(body: &'a [Stmt], name: &str) -> Option<&'a StmtFunctionDef> {
    let mut name = name;
    for statement in body.iter().rev() {
        match statement {
            Stmt::FunctionDef(function) if function.name.as_str() == name => return Some(function),
            Stmt::Assign(alias) if alias.targets[0].as_name_expr().is_some_and(|target| target.id == name) => {
                name = &alias.value.as_name_expr()?.id;
            }
            _ => {}
        }
    }
    None
}

fn accepts(parameters: &Parameters, count: usize) -> bool {
    let positional = || parameters.posonlyargs.iter().chain(&parameters.args);
    positional().filter(|parameter| parameter.default.is_none()).count() <= count
        && (count <= positional().count() || parameters.vararg.is_some())
        && parameters.kwonlyargs.iter().all(|parameter| parameter.default.is_some())
}

/// Whether the file is meant for the grader. Plain scripts often have a `train` of their own.
pub fn is_attempted(body: &[Stmt]) -> bool {
    let takes = |name, count| function(body, name).is_some_and(|function| function.parameters.len() == count);
    function(body, MONO).or(function(body, MODULAR[1])).is_some() || (takes("train", 1) && takes("predict", 2))
}

/// How the grader will call a file.
pub struct Entry<'a> {
    pub contract: &'a Contract,
    /// ML2B's extended schema, which gives each value of a side's dict an argument of its own.
    pub spread: bool,
}

impl<'a> Entry<'a> {
    /// As in `runtime/grade.py`, the first function's signature decides the schema.
    pub fn of(body: &[Stmt], contract: &'a Contract) -> Self {
        let (train, validation) = (contract.train_keys.len(), contract.validation_keys.len());
        let (first, spread) = match function(body, MONO) {
            Some(mono) => (Some((mono, 2)), train + validation),
            None => (function(body, MODULAR[0]).map(|train| (train, 1)), train),
        };
        let spread = first.is_some_and(|(first, plain)| {
            train > 0 && !accepts(&first.parameters, plain) && accepts(&first.parameters, spread)
        });
        Self { contract, spread }
    }

    fn arguments(&self, function: &str) -> Vec<String> {
        let side = |keys: &[String], whole: &str, suffix: &str| match self.spread {
            true => keys.iter().map(|key| format!("{key}{suffix}")).collect(),
            false => vec![whole.to_owned()],
        };
        let train = side(&self.contract.train_keys, "data", "");
        let validation = side(&self.contract.validation_keys, "X_val", "_val");
        match function {
            MONO => [train, validation].concat(),
            "train" => train,
            "prepare_val" => [vec!["model".into()], validation].concat(),
            _ => vec!["model".into(), "prepared".into()],
        }
    }

    pub fn findings(&self, trace: &Trace, source: &Source) -> Vec<Finding> {
        let advice = format!("define {MONO}(data, X_val), or all of train, prepare_val and predict");
        let missing = |name: &str| Finding::new(FindingKind::MissingFunction, None, format!("{name}; {advice}"));
        if trace.entries.iter().all(|(_, found)| found.is_none()) {
            return Vec::from_iter(
                (!trace.imports_everything).then(|| missing("the contract's functions are missing")),
            );
        }
        let examine = |&(name, found): &(&str, Option<Option<&StmtFunctionDef>>)| {
            let Some(function) = found else {
                return (!trace.imports_everything).then(|| missing(&format!("{name} is not defined")));
            };
            let (function, arguments) = (function?, self.arguments(name));
            let problem = match function.is_async {
                true => "it may not be async",
                false if accepts(&function.parameters, arguments.len()) => return None,
                false => "its parameters do not fit",
            };
            let message = format!("{name} is called as {name}({}), but {problem}", arguments.join(", "));
            Some(source.finding(FindingKind::Signature, function.name.range.start(), message))
        };
        trace.entries.iter().filter_map(examine).collect()
    }
}

/// Of the imports that are sure to run.
pub fn missing_imports(trace: &Trace, task: Option<&Contract>, source: &Source) -> Vec<Finding> {
    let lacks = |module: &str| {
        !PYTHON_MINORS.into_iter().any(|minor| is_known_standard_library(minor, module))
            && match task {
                Some(task) => task.modules.as_ref().is_some_and(|all| all.iter().all(|known| known != module)),
                None => built_in_modules().all(|known| known != module),
            }
    };
    let place = if task.is_some() { "the task's runtime does not have" } else { "no built-in runtime has" };
    let missing = trace.imports.iter().filter(|(module, _)| lacks(module));
    missing.map(|&(module, at)| source.finding(FindingKind::Import, at, format!("{place} `{module}`"))).collect()
}
