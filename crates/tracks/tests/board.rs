use api::Language::{self, En, Fr};
use api::Status;
use api::ml2b::{Board, BoardQuery, Labels, Provenance, Row};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::Value;
use tracks::ml2b::board::to_csv;
use tracks::ml2b::cells::{Results, Run, System, Task};

const BASELINE: usize = 0;
const NAMES: [&str; 3] = ["baseline", "=first", "second"];

fn run(system: usize, task: usize, language: Language, submission: i64, score: Option<f64>) -> Run {
    let status = if score.is_some() { Status::Scored } else { Status::Failed };
    Run { system, task, language, submission, repeat: 1, status, score, job: submission }
}

fn board(repeats: i64, tasks: &[(bool, &[Language])], runs: Vec<Run>) -> Board {
    let task = |(index, &(higher_is_better, languages)): (usize, &(bool, &[Language]))| Task {
        name: format!("task{index}"),
        higher_is_better,
        labels: Labels::Public,
        languages: languages.to_vec(),
    };
    let systems = NAMES.map(|name| System { name: name.into(), owner: None, provenance: Provenance::SelfReported });
    let tasks = tasks.iter().enumerate().map(task).collect();
    Results::count("suite".into(), repeats, NAMES[BASELINE], tasks, systems.into(), runs).board(&BoardQuery::default())
}

fn row(board: &Board, system: usize) -> &Row {
    board.rows.iter().find(|row| row.system == NAMES[system]).unwrap()
}

#[test]
fn figures_agree_with_the_vectors() {
    let tables: Vec<Value> = serde_json::from_str(include_str!("aup.json")).unwrap();
    for table in tables {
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
        let board = board(12, &tasks, runs);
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
