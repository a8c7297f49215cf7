//! What an entry may hold. The log keeps it for good, so all is checked first.

use api::forecasts::{NewForecast, NewIdea, NewOutcome};

pub const MAX_IDEAS: usize = 20_000;
pub const MAX_SEEDS: u8 = 10;
const MAX_TEXT_BYTES: usize = 16 << 10;
const MAX_CODE_BYTES: usize = 256 << 10;
/// Comparing two files takes time with the square of their lines.
const MAX_CODE_LINES: usize = 5_000;
const MAX_NAME_CHARS: usize = 200;
/// Squares of these still sum to a finite number.
const MAX_SIZE: f64 = 1e30;

pub fn number(what: &str, value: Option<f64>) -> Result<(), String> {
    match value.is_none_or(|value| value.abs() <= MAX_SIZE) {
        true => Ok(()),
        false => Err(format!("{what} must be a finite number, of at most {MAX_SIZE:e}")),
    }
}

/// Trims it, and drops it if it is blank.
fn name(what: &str, name: &mut Option<String>) -> Result<(), String> {
    text(what, name)?;
    match name.as_ref().is_none_or(|name| name.chars().count() <= MAX_NAME_CHARS && !name.contains(char::is_control)) {
        true => Ok(()),
        false => Err(format!("{what} must be one line of up to {MAX_NAME_CHARS} characters")),
    }
}

fn text(what: &str, text: &mut Option<String>) -> Result<(), String> {
    *text = text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(Into::into);
    let fits = text.as_ref().is_none_or(|text| text.len() <= MAX_TEXT_BYTES);
    fits.then_some(()).ok_or(format!("{what} may have {} KiB", MAX_TEXT_BYTES >> 10))
}

pub fn code(what: &str, code: &mut Option<String>) -> Result<(), String> {
    code.take_if(|code| code.trim().is_empty());
    let fits = code.as_ref().is_none_or(|code| code.len() <= MAX_CODE_BYTES && code.lines().count() <= MAX_CODE_LINES);
    fits.then_some(()).ok_or(format!("{what} may have {} KiB and {MAX_CODE_LINES} lines", MAX_CODE_BYTES >> 10))
}

pub fn idea(idea: &mut NewIdea) -> Result<(), String> {
    let mut description = Some(std::mem::take(&mut idea.description));
    text("a description", &mut description)?;
    idea.description = description.ok_or("an idea needs a description")?;
    text("the reasoning", &mut idea.reasoning)?;
    for (what, given) in [
        ("a study", &mut idea.study),
        ("a metric", &mut idea.metric),
        ("a task", &mut idea.task),
        ("a writer", &mut idea.writer),
    ] {
        name(what, given)?;
    }
    for (what, given) in
        [("the code", &mut idea.code), ("the parent's code", &mut idea.parent_code), ("a diff", &mut idea.diff)]
    {
        code(what, given)?;
    }
    number("the current value", idea.current).and(number("a forecast", idea.predict))?;
    match idea {
        NewIdea { seeds: Some(seeds), .. } if !(1..=MAX_SEEDS).contains(seeds) => {
            Err(format!("an idea may have 1 to {MAX_SEEDS} seeds"))
        }
        NewIdea { reasoning: Some(_), predict: None, .. } => Err("reasoning goes with a forecast".into()),
        NewIdea { parent: Some(_), parent_code: Some(_), .. } => {
            Err("give a parent idea or a parent's code, not both".into())
        }
        _ => Ok(()),
    }
}

pub fn forecast(forecast: &mut NewForecast) -> Result<(), String> {
    text("the reasoning", &mut forecast.reasoning)?;
    name("a model", &mut forecast.model)?;
    for (what, given) in [("a reasoning level", &mut forecast.reasoning_level), ("a context", &mut forecast.context)] {
        name(what, given)?;
        *given = given.as_ref().map(|name| name.to_lowercase());
    }
    number("a forecast", Some(forecast.value))
}

pub fn outcome(outcome: &mut NewOutcome) -> Result<(), String> {
    text("a note", &mut outcome.note)?;
    match outcome {
        NewOutcome { value: None, note: None } => {
            Err("an outcome needs a value, or a note on why there is none".into())
        }
        _ => number("an outcome", outcome.value),
    }
}
