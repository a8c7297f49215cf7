//! The instructions around a task's statement. As in ML2B, they are in English whatever the statement's language.

use api::ml2b::Task;

/// More would crowd out the statement.
const MAX_COLUMNS: usize = 200;
const NAMES: [&str; 4] = ["train_and_predict", "train", "prepare_val", "predict"];
const OBFUSCATED_NAMES: [&str; 4] = ["fn_q0", "fn_q1", "fn_q2", "fn_q3"];

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Style {
    /// Sections, and a skeleton with telling names.
    Structured,
    /// The same facts in one run of text, and names that tell nothing.
    Obfuscated,
}

#[derive(Clone, Copy, Debug)]
pub struct Prompt {
    pub style: Style,
    pub mono: bool,
    /// Each value of a side's dict is an argument of its own.
    pub extended_schema: bool,
}

impl Prompt {
    pub fn write(self, task: &Task) -> String {
        let (text, limits) = (&task.statement, task.conditions.limits);
        let columns = task.columns.iter().take(MAX_COLUMNS).map(|column| format!("{} ({})", column.name, column.dtype));
        let more = Some(task.columns.len().saturating_sub(MAX_COLUMNS))
            .filter(|&more| more > 0)
            .map(|more| format!("and {more} more"));
        let columns = columns.chain(more).collect::<Vec<_>>().join(", ");
        let (keys, validation_keys) = (&task.contract.train_keys, &task.contract.validation_keys);
        let own_key = keys.iter().find(|key| !validation_keys.contains(key));
        let target = own_key.map_or(task.targets.clone(), |key| vec![key.clone()]);
        let form = if keys.is_empty() { "a pandas DataFrame with the columns" } else { "a dict with the keys" };
        let paths = task
            .loader
            .images()
            .map_or(String::new(), |_| format!(" The entries of {} are paths of image files.", keys[0]));
        let (target, lacking) = (target.join(", "), [&target[..], &task.withheld].concat().join(", "));
        let direction = if task.summary.higher_is_better { "higher" } else { "lower" };
        let data = format!(
            "The training data is {form} {columns}.{paths} The target is {target}. \
             The validation data has the same form, without {lacking}."
        );
        let libraries = if task.libraries.is_empty() { "pandas".into() } else { task.libraries.join(", ") };
        let rules = [
            format!("The score is {}, where {direction} is better.", task.summary.metric_title),
            "Write one Python file. The data is passed to your functions; do not load it yourself.".into(),
            "Keep exactly the function names and arguments that are given. Helper functions are allowed.".into(),
            "Use no global variables, and no top-level code but imports and definitions.".into(),
            "Fit everything on the training data alone, and hard-code no answers.".into(),
            format!(
                "A run has {} s, {} MiB of memory, {} and {}.",
                limits.seconds,
                limits.memory_mib,
                if task.conditions.gpu { "a GPU" } else { "no GPU" },
                if task.conditions.network.is_empty() {
                    "no network".into()
                } else {
                    format!("access to {}", task.conditions.network.join(", "))
                }
            ),
            format!("It has {libraries}."),
        ];
        let functions = self.functions(task);
        match self.style {
            Style::Structured => {
                let stub =
                    |(signature, job): &(String, String)| format!("def {signature}:\n    \"\"\"It {job}.\"\"\"\n");
                format!(
                    "Solve a machine-learning task.\n\n# Task\n\n{}\nDomain: {}\n\n{}\n\n# Data\n\n{}\n\n{data}\n\n# Rules\n\n- {}\n\n\
                     # Functions to write\n\n```python\n{}```\n",
                    text.title,
                    text.domain,
                    text.description.trim(),
                    text.data_card.trim(),
                    rules.join("\n- "),
                    functions.iter().map(stub).collect::<Vec<_>>().join("\n\n")
                )
            }
            Style::Obfuscated => {
                let functions: Vec<_> =
                    functions.iter().map(|(signature, job)| format!("Define {signature}, which {job}.")).collect();
                let all =
                    [&text.description, &functions.join(" "), &text.data_card, &text.domain, &data, &rules.join(" ")];
                all.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
            }
        }
    }

    /// Each one's signature, and what it does.
    fn functions(self, task: &Task) -> Vec<(String, String)> {
        let is_plain = self.style == Style::Structured;
        let side = |keys: &[String], whole: &str, suffix: &str| match keys {
            [_, ..] if self.extended_schema => {
                keys.iter().map(|key| format!("{key}{suffix}")).collect::<Vec<_>>().join(", ")
            }
            _ => whole.into(),
        };
        let ([mono, train, prepare, predict], [data, rows, model, prepared]) = match is_plain {
            true => (NAMES, ["data", "X_val", "model", "prepared"]),
            false => (OBFUSCATED_NAMES, ["a", "b", "c", "d"]),
        };
        let (data, rows) =
            (side(&task.contract.train_keys, data, ""), side(&task.contract.validation_keys, rows, "_val"));
        let answer = &task.answer;
        if self.mono {
            return vec![(
                format!("{mono}({data}, {rows})"),
                format!("gets the training and the validation data, and returns {answer}"),
            )];
        }
        vec![
            (format!("{train}({data})"), "gets the training data, and returns all that the other two need".into()),
            (
                format!("{prepare}({model}, {rows})"),
                format!("gets what {train} returned and the validation data, and returns that data prepared"),
            ),
            (
                format!("{predict}({model}, {prepared})"),
                format!("gets what {train} and {prepare} returned, and returns {answer}"),
            ),
        ]
    }

    /// Gives the functions of an obfuscated prompt the names that the grader calls.
    pub fn finish(self, code: &str) -> String {
        let names = NAMES.iter().zip(OBFUSCATED_NAMES);
        let defined = names.filter(|(_, own)| self.style == Style::Obfuscated && code.contains(&format!("def {own}(")));
        defined.fold(code.into(), |code, (name, own)| format!("{code}\n{name} = {own}\n"))
    }
}
