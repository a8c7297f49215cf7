//! Expected values computed with scikit-learn 1.7.1.

use serde_json::Value;
use stats::{Column, Frame, Metric, ScoreError, Truth, split};

fn vectors(key: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("graders.json")).unwrap();
    all[key].as_array().unwrap().clone()
}

fn column(values: &[Value]) -> Column {
    match &values[0] {
        Value::String(_) => Column::Labels(values.iter().map(|value| value.as_str().unwrap().into()).collect()),
        _ => Column::Numbers(
            values.iter().map(|v| v.as_f64().or(v.as_bool().map(f64::from)).unwrap_or(f64::NAN)).collect(),
        ),
    }
}

fn frame(value: &Value) -> Frame {
    if let Some(table) = value.as_object() {
        return table.iter().map(|(name, values)| (name.clone(), column(values.as_array().unwrap()))).collect();
    }
    let rows = value.as_array().unwrap();
    let Some(first) = rows[0].as_array() else { return Frame::from_iter([("0".into(), column(rows))]) };
    let nth = |index: usize| column(&rows.iter().map(|row| row[index].clone()).collect::<Vec<_>>());
    (0..first.len()).map(|index| (index.to_string(), nth(index))).collect()
}

#[test]
fn metrics_agree() {
    for case in vectors("cases") {
        let metric: Metric = case["metric"].as_str().unwrap().parse().unwrap();
        let mut truth =
            Truth { targets: frame(&case["truth"]), weights: serde_json::from_value(case["weights"].clone()).unwrap() };
        if case["name"].as_str().unwrap().contains("rmsle") {
            // JSON objects are read in sorted order, and this table's first two columns are not in it.
            truth.targets.columns.swap(0, 1);
        }
        match (metric.score(&truth, &frame(&case["pred"])), case["recommended"].as_f64()) {
            (Ok(score), Some(expected)) => assert!((score - expected).abs() < 1e-9, "{}: {score}", case["name"]),
            (Err(ScoreError::Predictions(_)), None) => {}
            (outcome, _) => panic!("{}: {outcome:?}", case["name"]),
        }
    }
}

#[test]
fn splits_agree() {
    for case in vectors("splits") {
        let split = match case["stratify"].as_array() {
            Some(labels) => split::stratified(&column(labels).classes().1),
            None => split::shuffled(case["n"].as_u64().unwrap() as usize),
        };
        let rows = |key: &str| serde_json::from_value(case[key].clone()).unwrap();
        assert_eq!(split, Ok(split::Split { train: rows("train"), validation: rows("validation") }));
    }
}

#[test]
fn named_probability_columns_may_come_in_any_order() {
    let truth = Truth { targets: frame(&serde_json::json!(["b", "a"])), weights: None };
    let swapped = [("p_b", vec![0.9, 0.2]), ("p_a", vec![0.1, 0.8])]
        .map(|(name, values)| (name.to_owned(), Column::Numbers(values)));
    let score = Metric::LogLoss.score(&truth, &Frame::from_iter(swapped)).unwrap();
    assert!((score + (0.9f64.ln() + 0.8f64.ln()) / 2.0).abs() < 1e-12);
}
