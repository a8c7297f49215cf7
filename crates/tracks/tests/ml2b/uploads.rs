use api::Language::{self, Ar, En, Fr};
use proptest::prelude::*;
use stats::Metric;
use tracks::ml2b::layout::{Suite, agent_outputs, place};
use tracks::ml2b::{columns, files};

const TASKS: [&str; 3] = ["fin", "fin-1", "house-prices"];

fn placed(
    paths: &[&str],
    task: Option<&str>,
    language: Option<&str>,
) -> Result<Vec<(&'static str, Language, i64)>, String> {
    let suite = Suite { tasks: TASKS.map(|name| (name, &[En, Fr, Ar][..])).into(), repeats: 2 };
    Ok(place(&suite, paths, task, language)?
        .iter()
        .map(|slot| (TASKS[slot.task], slot.language, slot.repeat))
        .collect())
}

#[test]
fn paths_name_task_language_and_repeat() {
    for path in ["house-prices/fr/2.py", "gpt-4-it/French/House_Prices/run_2/main.py", "out/house-prices_fr_seed2.py"] {
        assert_eq!(placed(&[path], None, None).unwrap(), [("house-prices", Fr, 2)], "{path}");
    }
    assert_eq!(placed(&["fin-1/Arab/0.py", "fin/ar/1.py"], None, None).unwrap(), [("fin", Ar, 2), ("fin-1", Ar, 1)]);
    assert_eq!(placed(&["fin_fr_2.py"], Some("fin-1"), Some("en")).unwrap(), [("fin-1", En, 1), ("fin-1", En, 2)]);
    assert_eq!(placed(&["fr/fin_final_v2.py"], None, None).unwrap(), [("fin", Fr, 1), ("fin", Fr, 2)]);
    assert_eq!(placed(&["my_fin_attempt.py"], None, None).unwrap(), [("fin", En, 1), ("fin", En, 2)]);
    assert_eq!(placed(&["mine.py"], Some("all"), Some("all")).unwrap().len(), 18);
}

#[test]
fn a_doubtful_layout_is_refused_with_its_cause() {
    for (paths, cause) in [
        (&["fin/de/solution.py"][..], "\"de\" is not a task"),
        (&["fin/ja.py"], "no statement in Japanese"),
        (&["fin/en.py", "fin/en (1).py"], "are both for fin"),
        (&["fin/jp.py"], "which language"),
        (&["fin_gemma-2-it.py"], "which language"),
        (&["fin/en/3.py"], "repeat 3"),
        (&["en/fin/fr.py"], "two languages"),
        (&["mine.py"], "which task"),
    ] {
        let error = placed(paths, None, None).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn each_invocation_of_a_container_agent_is_a_repeat() {
    let paths = [
        "logs/aide-2026-01-02T09-00-00/fin-1-Arab-python-0/submission/submission.py",
        "logs/aide-2026-01-02T09-00-00/fin-1-Arab-python-0/logs/best_solution.py",
        "logs/aide-2026-01-02T09-00-00/fin-French-python-0/submission/submission.py",
    ];
    let left_no_file = ["logs/aide-2026-01-01T09-00-00/fin-1-Arab-python-0/logs/journal.json".into()];
    let (renamed, files): (Vec<String>, Vec<_>) = agent_outputs(&paths, &left_no_file).unwrap().into_iter().unzip();
    let slots = placed(&Vec::from_iter(renamed.iter().map(String::as_str)), None, None).unwrap();
    assert_eq!(
        (slots, files),
        (vec![("fin", Fr, 1), ("fin", Fr, 2), ("fin-1", Ar, 1), ("fin-1", Ar, 2)], vec![None, Some(0), Some(2)])
    );
    assert_eq!(agent_outputs(&["fin/en.py"], &[]), None);
}

fn score(metric: Metric, truth: &str, predictions: &str) -> Result<f64, String> {
    files::score_files(metric, truth.as_bytes(), predictions.as_bytes(), None, None).map_err(|error| error.to_string())
}

#[test]
fn files_join_by_id_and_match_columns_by_name() {
    assert_eq!(score(Metric::AccuracyScore, "id,Usage,y\n1,Public,é\n", "id,y\n1,e\u{301}\n"), Ok(1.0));
    assert_eq!(score(Metric::MeanAbsoluteError, "id,y\n1,1\n2,5\n", "note;Y;ID\na;4,5;2.0\nb;1;1\n"), Ok(0.25));
    assert_eq!(score(Metric::AccuracyScore, "id,y\na,cat\nb,dog\n", ",id,guess\n0,b,cat\n1,a,cat\n"), Ok(0.5));
    assert_eq!(score(Metric::RootMeanSquaredErrorMultitarget, "id,a,b\n1,1,10\n", "id,b,a\n1,12,1\n"), Ok(1.0));
    assert_eq!(score(Metric::LogLoss, "id,y\n1,C\n2,D\n", "id,y_D,y_C\n1,0.5,0.5\n2,0.5,0.5\n"), Ok(2f64.ln()));
    assert_eq!(score(Metric::FbetaScoreMicro, "id,y\n1,1 3\n2,8\n", "id,y\n1,3 1\n2,\n"), Ok(0.8));
    for (predictions, cause) in [
        ("id,y\n1,1\n", "1 id(s) have no row"),
        ("id,y\n1,1\n2,inf\n", "id 2, column y: inf is not finite"),
        ("id,y\n1,1\n2,\n", "id 2, column y: \"\" is not a number"),
        ("row,y\n1,1\n2,2\n", "no column named \"id\""),
        ("id,a,b\n1,1,1\n2,2,2\n", "no column named \"y\""),
    ] {
        let error = score(Metric::MeanAbsoluteError, "id,y\n1,1\n2,5\n", predictions).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #[test]
    fn any_path_is_placed_inside_the_suite_or_refused(path in "((fin|1|fr|run|x|é|\\.|_|-){0,3}/){0,3}[a-z0-9]{0,3}\\.py") {
        if let Ok(slots) = placed(&[&path], Some("fin"), None) {
            prop_assert!(!slots.is_empty() && slots.iter().all(|slot| (1..=2).contains(&slot.2)));
        }
    }

    #[test]
    fn numbers_decode_only_when_their_size_is_exact(size in prop_oneof![0..40usize, any::<usize>()], bytes: Vec<u8>) {
        let header = format!("[{{\"name\":\"\",\"kind\":\"numbers\",\"size\":{size}}}]\n");
        let rows = columns::decode(&[header.as_bytes(), &bytes].concat(), 4).ok().map(|frame| frame.columns[0].rows());
        prop_assert_eq!(rows, (size % 8 == 0 && size <= bytes.len()).then_some(size / 8));
    }
}
