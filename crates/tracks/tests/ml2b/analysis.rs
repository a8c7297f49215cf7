use api::Estimate;
use api::Language::{En, Fr, Kk, Ro};
use api::ml2b::BoardQuery;
use api::{FailureKind, Resource};
use serde_json::Value;
use tracks::ml2b::analysis::legacy;
use tracks::ml2b::cells::Results;

use crate::board::{BASELINE, NAMES, run, suite, vectors};

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

fn assert_near(found: Estimate, expected: f64) {
    assert!((found.value.unwrap() - expected).abs() < 1e-9, "{found:?} is not {expected}");
}

#[test]
fn legacy_figures_agree_with_the_authors_code() {
    for table in vectors("tables") {
        let ratio = |task: &Value| {
            let is_listed = ["roc_auc", "f1_score", "accuracy", "r2_score"].contains(&task["metric"].as_str().unwrap());
            let scores: Vec<Option<f64>> = serde_json::from_value(task["runs"].clone()).unwrap();
            legacy::ratio(&scores, task["baseline"].as_f64().unwrap(), is_listed, 3)
        };
        let ratios: Vec<f64> = table["tasks"].as_array().unwrap().iter().map(ratio).collect();
        let figures = legacy::figures(&ratios);
        let found = ratios.iter().copied().chain([figures.aup_std, figures.aup_ln, figures.aup_invln]);
        let expected = [numbers(&table["r_p"]), numbers(&table["legacy"])].concat();
        assert!(
            found.zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-7),
            "{}: {figures:?}",
            table["name"]
        );
    }
    for case in vectors("from_ratios") {
        let figures = legacy::figures(&numbers(&case["r_p"]));
        for (found, name, tolerance) in [
            (figures.aup_std, "aup_std", 1e-9),
            (figures.aup_ln, "aup_ln", 1e-3),
            (figures.aup_invln, "aup_invln", 1e-7),
        ] {
            assert!((found - case[name].as_f64().unwrap()).abs() < tolerance, "{name} of {}", case["r_p"]);
        }
    }
}

/// The first system earns 1 in English and French, and in Romanian. In Kazakh it earns 1, 0.5 and then fails twice.
#[test]
fn languages_tasks_and_systems_are_compared() {
    let languages = [En, Fr, Ro, Kk];
    let (mut suite, mut runs) = (suite(1, &[(false, &languages[..]); 4]), Vec::new());
    for (task, in_kazakh) in [Some(1.0), Some(2.0), None, None].into_iter().enumerate() {
        suite.tasks[task].published_solutions = Some(task < 2);
        suite.tasks[task].english =
            Some(format!("Predict the value {}", ["", "of `codes`", "of tumours", "bankruptcy"][task]));
        for (language, submission) in languages.into_iter().zip(10..) {
            runs.push(run(BASELINE, task, language, 1, Some(2.0)));
            runs.push(run(1, task, language, submission, if language == Kk { in_kazakh } else { Some(1.0) }));
        }
    }
    let analysis = Results::count(suite, runs).analysis(&BoardQuery::default()).unwrap();
    assert_eq!(analysis.language_systems, [NAMES[1]], "the baseline sends one file for all languages");
    let gaps: Vec<_> =
        analysis.languages.iter().map(|gap| (gap.language, gap.aup.value, gap.pass_rate.value)).collect();
    assert_eq!(gaps, [(Fr, Some(0.0), Some(0.0)), (Ro, Some(0.0), Some(0.0)), (Kk, Some(-0.625), Some(-0.5))]);
    assert!(analysis.finding.unwrap().starts_with("For =first, 1 of 3 languages is behind English"));
    assert_eq!(
        analysis.resources.iter().map(|group| group.resource).collect::<Vec<_>>(),
        [Resource::High, Resource::Low]
    );
    assert_near(analysis.spread_within, 0.3125);
    assert_near(analysis.spread_between, 0.3125 / 2f64.sqrt());
    let tasks: Vec<_> = analysis.tasks.iter().map(|task| (task.variance, task.term_density.unwrap())).collect();
    assert_eq!(tasks, [(0.0, 0.0), (0.0625, 0.0), (0.25, 0.2), (0.25, 0.25)]);
    assert_near(analysis.features_correlation, 0.9f64.sqrt());

    let first = &analysis.systems[0];
    assert_near(first.quality, 13.5 / 14.0);
    assert_near(first.solutions_gap, 0.1875);
    assert_eq!(
        (first.failures.runs, first.failures.kinds[0].kind, first.failures.kinds[0].runs),
        (16, FailureKind::Runtime, 2)
    );
    assert_eq!(
        analysis.failures_by_language.iter().map(|own| own.failures.kinds.len()).collect::<Vec<_>>(),
        [0, 0, 0, 1]
    );
    assert_near(analysis.comparison.unwrap().difference, 13.5 / 16.0 - 0.5);
    assert!(analysis.published.iter().any(|figure| figure.value == "0.768" && figure.citation.contains("2026")));
}
