use api::Language::{self, En, Fr};
use api::ml2b::{Board, BoardQuery, Row};
use api::{Labels, Origin, Provenance, Status};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::Value;
use stats::Metric;
use tracks::ml2b::board::to_csv;
use tracks::ml2b::cells::{Baseline, Doubt, Results, Run, Suite, System, Task};

pub const BASELINE: usize = 0;
pub const NAMES: [&str; 3] = ["reference-boosted-trees", "=first", "second"];

pub fn run(system: usize, task: usize, language: Language, submission: i64, score: Option<f64>) -> Run {
    let status = if score.is_some() { Status::Scored } else { Status::Failed };
    Run {
        system,
        task,
        language,
        submission,
        repeat: 1,
        status,
        score,
        failure: score.is_none().then_some(api::FailureKind::Runtime),
        doubt: Doubt::None,
        job: submission,
        is_outdated: false,
    }
}

pub fn suite(repeats: i64, tasks: &[(bool, &[Language])]) -> Suite {
    let task = |(index, &(higher_is_better, languages)): (usize, &(bool, &[Language]))| Task {
        name: format!("task{index}"),
        metric: if higher_is_better { Metric::AccuracyScore } else { Metric::MeanAbsoluteError },
        labels: Labels::Public,
        languages: languages.to_vec(),
        validated: vec![En],
        validation_rows: 100,
        features: Some(index + 1),
        published_solutions: None,
        english: None,
    };
    let systems = NAMES.map(|name| System { name: name.into(), owner: None, provenance: Provenance::SelfReported });
    let baselines = vec![Baseline { name: NAMES[BASELINE].into(), origin: Origin::Graded, scores: Vec::new() }];
    Suite {
        name: "suite".into(),
        repeats,
        tasks: tasks.iter().enumerate().map(task).collect(),
        systems: systems.into(),
        baselines,
    }
}

fn board(repeats: i64, tasks: &[(bool, &[Language])], runs: Vec<Run>) -> Board {
    Results::count(suite(repeats, tasks), runs).board(&BoardQuery::default()).unwrap()
}

pub fn vectors(key: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(include_str!("aup.json")).unwrap()[key].as_array().unwrap().clone()
}

fn row(board: &Board, system: usize) -> &Row {
    board.rows.iter().find(|row| row.system == NAMES[system]).unwrap()
}

#[test]
fn figures_agree_with_the_vectors() {
    for table in vectors("tables") {
        let (mut tasks, mut runs) = (Vec::new(), Vec::new());
        for (index, task) in table["tasks"].as_array().unwrap().iter().enumerate() {
            tasks.push((task["direction"] == "maximize", &[En][..]));
            runs.push(run(BASELINE, index, En, 1, task["baseline"].as_f64()));
            // Twelve repeats hold one, two, three or four runs evenly.
            let scores = task["runs"].as_array().unwrap().iter().cycle();
            runs.extend(
                (1..=12).zip(scores).map(|(repeat, score)| Run { repeat, ..run(1, index, En, 2, score.as_f64()) }),
            );
        }
        let results = Results::count(suite(12, &tasks), runs);
        let analysis = results.analysis(&BoardQuery::default()).unwrap();
        let profile = &analysis.systems.iter().find(|own| own.system == NAMES[1]).unwrap().profile;
        for (ratio, share) in table["profile"].as_object().unwrap() {
            let found = profile.iter().find(|point| point[0] == ratio.parse::<f64>().unwrap()).unwrap()[1];
            assert!((found - share.as_f64().unwrap()).abs() < 1e-9, "{} at {ratio}", table["name"]);
        }
        let board = results.board(&BoardQuery::default()).unwrap();
        let row = row(&board, 1);
        for (figure, value) in [("aup", row.aup), ("beat_rate", row.beat_rate), ("pass_rate", row.pass_rate)] {
            assert!((value.unwrap() - table[figure].as_f64().unwrap()).abs() < 1e-9, "{} {figure}", table["name"]);
        }
    }
}

#[test]
fn a_cell_counts_its_latest_graded_submission() {
    let mut runs = vec![run(BASELINE, 0, En, 1, Some(2.0)), run(1, 0, En, 2, Some(1.0)), run(1, 0, En, 3, Some(2.0))];
    runs.push(Run { status: Status::Queued, ..run(1, 0, En, 4, None) });
    runs.push(Run { status: Status::Error, ..run(1, 0, En, 5, None) });
    let board = board(1, &[(false, &[En])], runs);
    assert_eq!((row(&board, 1).aup, row(&board, 1).attempts, board.pending), (Some(0.5), 2, 1));
    assert_eq!(board.rows.iter().map(|row| row.rank).collect::<Vec<_>>(), [Some(1), Some(1), Some(3)]);
    assert!(String::from_utf8(to_csv(&board)).unwrap().contains("\n1,'=first,"));
}

#[test]
fn without_a_baseline_aup_is_null_and_nobody_ranks() {
    let board = board(1, &[(false, &[En])], vec![run(1, 0, En, 1, Some(1.0))]);
    let row = row(&board, 1);
    assert_eq!((row.aup, row.beat_rate, row.rank, row.pass_rate), (None, None, None, Some(1.0)));
    assert_eq!(board.finding, None);
}

#[test]
fn languages_weigh_alike_when_a_task_lacks_one() {
    let mut runs =
        vec![run(BASELINE, 0, En, 1, Some(2.0)), run(BASELINE, 1, En, 1, Some(2.0)), run(1, 0, Fr, 2, Some(1.0))];
    runs.extend([En, Fr].map(|language| run(2, 0, language, 3, Some(1.0))));
    let board = board(1, &[(false, &[En, Fr]), (false, &[En])], runs);
    assert_eq!((row(&board, 1).aup, row(&board, 2).aup), (Some(0.5), Some(0.75)));
    assert_eq!((row(&board, 1).same_code_cells, row(&board, 2).same_code_cells), (0, 2));
    let heat = board.system_by_language.rows.iter().find(|heat| heat.name == NAMES[1]).unwrap();
    assert_eq!(heat.cells.iter().map(|cell| cell.as_ref().map(|cell| cell.aup)).collect::<Vec<_>>(), [None, Some(1.0)]);
}

#[test]
fn flagged_runs_have_a_rate_and_can_count_as_failed() {
    let mut runs: Vec<Run> = (0..4).map(|task| run(BASELINE, task, En, 1, Some(2.0))).collect();
    runs.extend([
        Run { doubt: Doubt::Leaks, ..run(1, 0, En, 2, Some(1.0)) },
        run(1, 1, En, 3, Some(2.0)),
        run(2, 0, En, 4, Some(0.1)),
    ]);
    let results = Results::count(suite(1, &[(false, &[En][..]); 4]), runs);
    let [all, clean] =
        [None, Some(true)].map(|clean| results.board(&BoardQuery { clean, ..BoardQuery::default() }).unwrap());
    assert_eq!((row(&all, 1).leak_rate, row(&all, 1).aup, row(&clean, 1).aup), (Some(0.5), Some(0.375), Some(0.125)));
    assert_eq!((row(&all, 1).leak_rate_interval, row(&all, 2).leak_rate_interval), (Some([0.0, 1.0]), None));
    assert_eq!(
        (row(&all, 2).leak_rate, row(&all, 2).flagged_runs, row(&clean, 2).aup),
        (Some(0.0), 1, Some(0.0)),
        "too good"
    );
}

#[test]
fn a_view_can_switch_to_another_baseline() {
    let mut suite = suite(1, &[(false, &[En][..]); 2]);
    suite.baselines.push(Baseline { name: "paper".into(), origin: Origin::Imported, scores: vec![Some(1.0), None] });
    let runs =
        [0, 1].into_iter().flat_map(|task| [run(BASELINE, task, En, 1, Some(2.0)), run(1, task, En, 2, Some(1.0))]);
    let results = Results::count(suite, runs.collect());
    let against = |name: &str| results.board(&BoardQuery { baseline: Some(name.into()), ..BoardQuery::default() });
    let board = against("paper").unwrap();
    assert_eq!((&*board.baseline, board.tasks_with_baseline, row(&board, 1).aup), ("paper", 1, Some(0.5)));
    assert_eq!(row(&against(NAMES[BASELINE]).unwrap(), 1).aup, Some(1.0));
    assert!(against("other").unwrap_err().ends_with("reference-boosted-trees, paper"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn skipping_never_raises_a_figure(scores in vec((proptest::option::of(0.0..3.0), any::<bool>()), 1..6)) {
        let mut runs = Vec::new();
        for (task, &(score, skipped)) in scores.iter().enumerate() {
            runs.extend([run(BASELINE, task, En, 1, Some(1.0)), run(1, task, En, 2, score)]);
            runs.extend((!skipped).then(|| run(2, task, En, 3, score)));
        }
        let board = board(1, &vec![(false, &[En][..]); scores.len()], runs);
        let (whole, partial) = (row(&board, 1), row(&board, 2));
        prop_assert!(whole.aup >= partial.aup && whole.pass_rate >= partial.pass_rate && whole.rank <= partial.rank);
        if let (Some(aup), Some([low, high])) = (whole.aup, whole.aup_interval) {
            prop_assert!(0.0 <= low && low <= aup && aup <= high && high <= 1.0);
        }
    }
}
