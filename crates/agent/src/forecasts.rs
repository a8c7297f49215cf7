//! Asks a model to forecast an idea, to propose one, or to implement another's.

use api::forecasts::{IdeaPage, Proposal};
use api::ml2b::Task;

use crate::ml2b::{extract_code, without_thoughts};

const MAX_REASONING_CHARS: usize = 1_000;
const MAX_DESCRIPTION_CHARS: usize = 3_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Context {
    IdeaOnly,
    #[default]
    IdeaAndDiff,
    /// The diff too, the data card and some training rows.
    WithData,
}

fn section(heading: &str, text: Option<&str>) -> String {
    text.map(|text| format!("# {heading}\n\n{}\n\n", text.trim_end())).unwrap_or_default()
}

fn fenced(heading: &str, language: &str, text: Option<&str>) -> String {
    section(heading, text.map(|text| format!("```{language}\n{}\n```", text.trim_end())).as_deref())
}

fn standing(Proposal { metric, better, .. }: &Proposal, value: Option<f64>) -> String {
    format!("The metric is {metric}, where {better} is better. Its current value is {}.\n\n", value.unwrap_or_default())
}

/// `sample` is CSV.
pub fn forecast_prompt(page: &IdeaPage, task: Option<&Task>, context: Context, sample: Option<&str>) -> String {
    let (idea, with_data) = (&page.idea.proposal, context == Context::WithData);
    [
        "Forecast what a change will do to a machine-learning result. It has not been run yet.\n\n".into(),
        section("Task", task.map(|task| &*task.statement.description).or(idea.task.as_deref())),
        section("Data", task.map(|task| &*task.statement.data_card).filter(|_| with_data)),
        fenced("Some training rows", "csv", sample.filter(|_| with_data)),
        fenced("Current solution", "python", page.parent_code.as_deref()),
        section("Idea", Some(&idea.description)),
        match &idea.diff {
            _ if context == Context::IdeaOnly => String::new(),
            Some(diff) => fenced("Its diff", "diff", Some(diff)),
            None => fenced("Its code", "python", page.code.as_deref()),
        },
        standing(idea, idea.current),
        "Give one line of reasoning. Then end with a line that has the metric's new value, not its change:\nSCORE: <number>".into(),
    ]
    .concat()
}

/// The value and the reasoning. A number is never guessed from the prose, where it may be the current value.
pub fn read_forecast(reply: &str) -> Option<(f64, String)> {
    let reply = without_thoughts(reply).replace(['*', '`', '"'], "").replace('−', "-");
    let label = reply.to_ascii_lowercase().rfind("score:");
    let (reasoning, rest) = label.map_or(("", &*reply), |at| (&reply[..at], &reply[at + "score:".len()..]));
    let word = if label.is_some() { rest.split_whitespace().next()? } else { rest.trim() };
    let value = word.trim_end_matches(['.', ',', '}']).parse().ok().filter(|value: &f64| value.is_finite())?;
    Some((value, format!("{:.MAX_REASONING_CHARS$}", reasoning.trim())))
}

fn workbench(task: &Task, code: Option<&str>) -> String {
    let (text, seconds) = (&task.statement, task.conditions.limits.seconds);
    let rules = format!(
        "Keep the functions' names and arguments. A run has {seconds} s, and these libraries: {}.",
        task.libraries.join(", ")
    );
    section("Task", Some(&text.description))
        + &section("Data", Some(&text.data_card))
        + &fenced("Current solution", "python", code)
        + &section("Rules", Some(&rules))
}

/// `taken` are the titles of the parent's other ideas.
pub fn proposal_prompt(task: &Task, parent: &IdeaPage, should_improve: bool, taken: &[String]) -> String {
    let aim = if should_improve {
        "improve the score"
    } else {
        "worsen the score, though it looks reasonable and still runs"
    };
    format!(
        "Propose one change to this solution that you expect to {aim}.\n\n{}{}{}\
        Begin with a paragraph that says what changes, exactly enough for another to implement it. Others will forecast its \
        effect, so do not hint at it, there or in comments. Then give the whole new file in one Python block.",
        workbench(task, parent.code.as_deref()),
        standing(&parent.idea.proposal, parent.idea.value()),
        section("Already proposed, so choose something else", (!taken.is_empty()).then(|| taken.join("\n")).as_deref()),
    )
}

/// It shows neither the first implementation nor its outcome.
pub fn implementation_prompt(task: &Task, first: &IdeaPage) -> String {
    format!(
        "Implement this idea, and change nothing else.\n\n{}{}Give the whole new file in one Python block.",
        workbench(task, first.parent_code.as_deref()),
        section("Idea", Some(&first.idea.proposal.description))
    )
}

/// What comes before the code, and the code. Either may be empty.
pub fn read_proposal(reply: &str) -> (String, String) {
    let description = without_thoughts(reply).split("```").next().unwrap_or_default().trim();
    (format!("{description:.MAX_DESCRIPTION_CHARS$}"), extract_code(reply, str::to_owned))
}
