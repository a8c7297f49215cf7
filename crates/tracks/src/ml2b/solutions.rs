//! The Python that the site writes: reference systems, and each task's template.

use api::ml2b::{Loader, Statement};
use serde_json::{Value, json};
use stats::Output;

use super::Rules;

const REFERENCE: &str = include_str!("../../../../suites/starter/solutions/reference.py");
const TEMPLATE: &str = include_str!("../../../../suites/starter/solutions/template.py");
const IMAGES: &str = include_str!("../../../../suites/ml2b/solutions/images.py");
const LABEL_SETS: &str = include_str!("../../../../suites/ml2b/solutions/label_sets.py");
const RECOMMENDER: &str = include_str!("../../../../suites/ml2b/solutions/recommender.py");
const AUTOGLUON: &str = include_str!("../../../../suites/ml2b/solutions/with_autogluon.py");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reference {
    Boosted,
    Constant,
    Linear,
    /// Knows nothing of a task but the English keywords in its statement.
    KeywordAgent,
    Autogluon,
}

impl Reference {
    pub const BASELINE: Self = Self::Boosted;
    pub const STARTER: [Self; 4] = [Self::Boosted, Self::Constant, Self::Linear, Self::KeywordAgent];

    pub fn name(self) -> &'static str {
        match self {
            Self::Boosted => "reference-boosted-trees",
            Self::Constant => "reference-constant",
            Self::Linear => "reference-linear",
            Self::KeywordAgent => "reference-keyword-agent",
            Self::Autogluon => "reference-autogluon",
        }
    }

    pub fn runtime(self) -> &'static str {
        if self == Self::Autogluon { "autogluon" } else { api::DEFAULT_RUNTIME }
    }

    /// `None` for a kind of task that it cannot do.
    pub fn solution(self, rules: &Rules, statement: &Statement) -> Option<String> {
        let output = rules.metric.output();
        if let Some(special) = beyond_tables(rules) {
            return (self == Self::BASELINE).then_some(special);
        }
        Some(match self {
            Self::Boosted => pipeline("boosted", output, true, true),
            Self::Constant => pipeline("constant", output, false, false),
            Self::Linear => pipeline("linear", output, true, true),
            Self::KeywordAgent => from_keywords(statement),
            Self::Autogluon => {
                let seconds = (rules.conditions.limits.seconds / 3).clamp(1, 600);
                with_settings(
                    AUTOGLUON,
                    [
                        ("OUTPUT", json!(output_name(output))),
                        ("METRIC", json!(rules.metric)),
                        ("SECONDS", json!(seconds)),
                    ],
                )
            }
        })
    }
}

/// Replaces the values of a script's constants. JSON's strings, numbers and lists are Python's too.
pub(crate) fn with_settings<const COUNT: usize>(script: &str, settings: [(&str, Value); COUNT]) -> String {
    let line = |line: &str| match settings.iter().find(|(name, _)| line.split(" = ").next() == Some(name)) {
        Some((name, Value::Bool(flag))) => format!("{name} = {}\n", if *flag { "True" } else { "False" }),
        Some((name, value)) => format!("{name} = {value}\n"),
        None => format!("{line}\n"),
    };
    script.lines().map(line).collect()
}

/// The baseline, and also the template, of a task that is not one plain table.
fn beyond_tables(rules: &Rules) -> Option<String> {
    let (target, output) = (("TARGET", json!(rules.targets[0])), rules.metric.output());
    Some(match (&rules.ranking, &rules.loader) {
        (Some(ranking), _) => with_settings(
            RECOMMENDER,
            [target, ("USER", json!(ranking.user_column)), ("ITEM", json!(ranking.item_column))],
        ),
        (_, Loader::Arrays | Loader::Images { .. } | Loader::Captions { .. }) => {
            with_settings(IMAGES, [("OUTPUT", json!(output_name(output)))])
        }
        _ if output == Output::LabelSet => with_settings(LABEL_SETS, [target]),
        _ => return None,
    })
}

fn from_keywords(statement: &Statement) -> String {
    let text = format!("{} {}", statement.description, statement.data_card).to_lowercase();
    let prose = text.split('`').step_by(2);
    let words: Vec<&str> = prose.flat_map(|prose| prose.split(|char: char| !char.is_alphanumeric())).collect();
    let says = |keywords: &[&str]| words.iter().any(|word| keywords.contains(word));
    let outputs = [
        (&["probabilities"][..], Output::Probabilities),
        (&["probability", "auc"], Output::PositiveScore),
        (&["label", "accuracy", "f1"], Output::Label),
    ];
    let output = outputs.into_iter().find(|(keywords, _)| says(keywords)).map_or(Output::Number, |(_, output)| output);
    let free_text = says(&["review", "comment", "sentence"]);
    pipeline(if free_text { "linear" } else { "forest" }, output, says(&["categorical", "category"]), free_text)
}

fn output_name(output: Output) -> &'static str {
    match output {
        Output::PositiveScore => "positive_score",
        Output::Label => "label",
        Output::Probabilities => "probabilities",
        Output::RankedLabels => "ranked_labels",
        Output::LabelSet => "label_set",
        Output::Number | Output::NumberPerTarget => "number",
    }
}

fn pipeline(model: &str, output: Output, categories: bool, text: bool) -> String {
    let choices = [
        ("MODEL", json!(model)),
        ("OUTPUT", json!(output_name(output))),
        ("USE_CATEGORIES", json!(categories)),
        ("USE_TEXT", json!(text)),
    ];
    with_settings(REFERENCE, choices)
}

pub fn template(rules: &Rules) -> String {
    if let Some(special) = beyond_tables(rules) {
        return special;
    }
    let (forest, answer) = match rules.metric.output() {
        Output::Number | Output::NumberPerTarget => ("Regressor", "model.predict(rows)"),
        Output::Label | Output::LabelSet => ("Classifier", "model.predict(rows)"),
        Output::PositiveScore => ("Classifier", "model.predict_proba(rows)[:, 1]"),
        Output::Probabilities => ("Classifier", "model.predict_proba(rows)"),
        Output::RankedLabels => ("Classifier", "model.classes_[(-model.predict_proba(rows)).argsort()[:, :5]]"),
    };
    let target = match rules.targets.as_slice() {
        [one] => json!(one),
        many => json!(many),
    };
    with_settings(&TEMPLATE.replace("Regressor", forest).replace("model.predict(rows)", answer), [("TARGET", target)])
}
