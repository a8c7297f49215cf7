//! The Python that the site writes: reference systems, and each task's template.

use api::ml2b::Statement;
use stats::Output;

use super::Rules;

const REFERENCE: &str = include_str!("../../../../suites/starter/solutions/reference.py");
const TEMPLATE: &str = include_str!("../../../../suites/starter/solutions/template.py");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reference {
    Boosted,
    Constant,
    Linear,
    /// Knows nothing of a task but the English keywords in its statement.
    KeywordAgent,
}

impl Reference {
    pub const BASELINE: Self = Self::Boosted;
    pub const ALL: [Self; 4] = [Self::Boosted, Self::Constant, Self::Linear, Self::KeywordAgent];

    pub fn name(self) -> &'static str {
        match self {
            Self::Boosted => "reference-boosted-trees",
            Self::Constant => "reference-constant",
            Self::Linear => "reference-linear",
            Self::KeywordAgent => "reference-keyword-agent",
        }
    }

    pub fn solution(self, rules: &Rules, statement: &Statement) -> String {
        let output = rules.metric.output();
        match self {
            Self::Boosted => pipeline("boosted", output, true, true),
            Self::Constant => pipeline("constant", output, false, false),
            Self::Linear => pipeline("linear", output, true, true),
            Self::KeywordAgent => from_keywords(statement),
        }
    }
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

fn pipeline(model: &str, output: Output, categories: bool, text: bool) -> String {
    let output = match output {
        Output::PositiveScore => "positive_score",
        Output::Label => "label",
        Output::Probabilities => "probabilities",
        Output::RankedLabels => "ranked_labels",
        Output::Number | Output::NumberPerTarget => "number",
    };
    let python = |flag| if flag { "True" } else { "False" };
    REFERENCE
        .replacen("MODEL = \"boosted\"", &format!("MODEL = {model:?}"), 1)
        .replacen("OUTPUT = \"number\"", &format!("OUTPUT = {output:?}"), 1)
        .replacen("USE_CATEGORIES = True", &format!("USE_CATEGORIES = {}", python(categories)), 1)
        .replacen("USE_TEXT = True", &format!("USE_TEXT = {}", python(text)), 1)
}

pub fn template(rules: &Rules) -> String {
    let (forest, answer) = match rules.metric.output() {
        Output::Number | Output::NumberPerTarget => ("Regressor", "model.predict(rows)"),
        Output::Label => ("Classifier", "model.predict(rows)"),
        Output::PositiveScore => ("Classifier", "model.predict_proba(rows)[:, 1]"),
        Output::Probabilities => ("Classifier", "model.predict_proba(rows)"),
        Output::RankedLabels => ("Classifier", "model.classes_[(-model.predict_proba(rows)).argsort()[:, :5]]"),
    };
    // JSON strings and lists are Python literals too.
    let target = match rules.targets.as_slice() {
        [one] => serde_json::json!(one),
        many => serde_json::json!(many),
    };
    TEMPLATE.replace("Regressor", forest).replace("model.predict(rows)", answer).replacen(
        "\"target\"",
        &target.to_string(),
        1,
    )
}
