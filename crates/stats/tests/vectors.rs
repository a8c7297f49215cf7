//! Expected values computed with scikit-learn 1.7.1.

use serde_json::Value;
use stats::{Column, Frame, Metric, Pairs, ScoreError, Truth, split};

fn vectors(key: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("graders.json")).unwrap();
    all[key].as_array().unwrap().clone()
}

fn column(values: &[Value]) -> Column {
    match &values[0] {
        Value::Array(_) => {
            let text = |item: &Value| item.as_str().map_or(item.to_string(), str::to_owned);
            Column::Lists(values.iter().map(|list| list.as_array().unwrap().iter().map(text).collect()).collect())
        }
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
    let is_rectangle = |first: &&Vec<Value>| rows.iter().all(|row| row.as_array().unwrap().len() == first.len());
    let Some(first) = rows[0].as_array().filter(is_rectangle) else {
        return Frame::from_iter([("0".into(), column(rows))]);
    };
    let nth = |index: usize| column(&rows.iter().map(|row| row[index].clone()).collect::<Vec<_>>());
    (0..first.len()).map(|index| (index.to_string(), nth(index))).collect()
}

#[test]
fn metrics_agree() {
    for case in vectors("cases") {
        let metric: Metric = case["metric"].as_str().unwrap().parse().unwrap();
        let mut truth = Truth {
            targets: frame(&case["truth"]),
            weights: serde_json::from_value(case["weights"].clone()).unwrap(),
            beta: case["beta"].as_f64(),
            ..Truth::default()
        };
        if let Ok(ranking) = serde_json::from_value(case["ranking"].clone()) {
            let of = |name: &str| column(case["truth"][name].as_array().unwrap());
            truth.pairs = Some(Pairs { ranking, users: of("biker_id"), items: of("tour_id") });
            truth.targets = Frame::from_iter([("like".into(), of("like"))]);
        }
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
    let truth = Truth { targets: frame(&serde_json::json!(["b", "a"])), ..Truth::default() };
    let swapped = [("p_b", vec![0.9, 0.2]), ("p_a", vec![0.1, 0.8])]
        .map(|(name, values)| (name.to_owned(), Column::Numbers(values)));
    let score = Metric::LogLoss.score(&truth, &Frame::from_iter(swapped)).unwrap();
    assert!((score + (0.9f64.ln() + 0.8f64.ln()) / 2.0).abs() < 1e-12);
}

#[test]
fn log_loss_takes_a_column_for_each_class_of_the_training_side() {
    let classes = Some(["a", "b", "c"].map(String::from).into());
    let truth = Truth { targets: frame(&serde_json::json!(["c", "a", "new"])), classes, ..Truth::default() };
    let predictions = frame(&serde_json::json!([[0.25, 0.25, 0.5], [0.5, 0.25, 0.25], [0.5, 0.25, 0.25]]));
    let expected = -(2.0 * 0.5f64.ln() + f64::EPSILON.ln()) / 3.0;
    assert!((Metric::LogLoss.score(&truth, &predictions).unwrap() - expected).abs() < 1e-12);
}

#[test]
fn spearman_agrees_with_scipy_on_ties() {
    let rho = stats::describe::spearman(&[1.0, 2.0, 3.0, 4.0, 5.0], &[5.0, 6.0, 7.0, 8.0, 7.0]);
    assert!((rho.unwrap() - 0.820_782_681_668_123_3).abs() < 1e-12);
    assert_eq!(stats::describe::spearman(&[0.1; 3], &[1.0, 2.0, 3.0]), None);
}
