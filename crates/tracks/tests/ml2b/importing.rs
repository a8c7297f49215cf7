use api::Language::En;
use stats::{Metric, split};
use table::Table;
use tracks::ml2b::baselines::read_scores;
use tracks::ml2b::{Rules, checks, competitions};

fn warnings(metric: Metric, header: &str, row: impl Fn(usize) -> String) -> Vec<String> {
    let csv: String = [header.into()].into_iter().chain((0..100).map(row)).map(|line| line + "\n").collect();
    checks::warnings(
        &Rules::new(metric, vec!["y".into()]),
        &Table::read(csv.as_bytes()).unwrap(),
        None,
        &split::shuffled(100).unwrap(),
    )
}

#[test]
fn a_copy_of_the_target_and_repeated_rows_are_reported() {
    let renamed =
        warnings(Metric::AccuracyScore, "id,outcome,y", |row| format!("{row},{},{}", ["no", "yes"][row % 2], row % 2));
    assert!(renamed[0].starts_with("the feature outcome copies the target y"), "{renamed:?}");
    assert!(renamed[1].starts_with("20 of 20 validation rows are repeated"), "the id makes no difference");
    let rescaled = warnings(Metric::R2Score, "x,cents,y", |row| format!("{row},{},{}", row * row * 100, row * row));
    assert_eq!((rescaled.len(), rescaled[0].contains("cents")), (1, true), "{rescaled:?}");
    assert!(warnings(Metric::AccuracyScore, "x,y", |row| format!("{row},{}", row % 3)).is_empty());
    assert!(
        warnings(Metric::AccuracyScore, "x,y", |row| format!("{},{row}", row * row))[0]
            .starts_with("20 class(es) have no")
    );
}

#[test]
fn the_missing_entries_are_added_only_where_their_data_is() {
    let all = competitions::parse("{}", |_| true).unwrap();
    assert_eq!(all.values().flatten().count(), 5);
    assert_eq!(all["sheep-classification-challenge-2025"].as_ref().unwrap().rules.metric, Metric::F1ScoreAvgMacro);
    assert!(competitions::parse("{}", |_| false).unwrap().is_empty());
}

#[test]
fn baseline_scores_are_read_or_refused_with_the_cause() {
    let tasks = crate::board::suite(1, &[(true, &[En]), (false, &[En])]).tasks;
    assert_eq!(read_scores("Task;Score\ntask1;12,5\nTASK0;\n".as_bytes(), &tasks), Ok(vec![(1, 12.5)]));
    for (rows, cause) in [
        ("task0,91", "never above 1"),
        ("task9,1", "no task \"task9\""),
        ("task0,1\ntask0,1", "two scores"),
        ("task1,high", "task1: \"high\""),
    ] {
        let error = read_scores(format!("task,score\n{rows}\n").as_bytes(), &tasks).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
