use api::Language::{Ar, En, Fr};
use api::ml2b::{BoardQuery, ImportOptions};
use engine::{Error, Viewer};
use serde_json::json;

use crate::Site;
use crate::site::{DOUBLE, WAIT, file, line_csv};

on_both_databases!(importing_again_changes_only_what_changed, a_broken_competition_is_reported_and_the_rest_go_on);

#[tokio::test]
async fn frames_and_scores_equal_those_of_pandas_and_scikit_learn() {
    let site = Site::on(None).await;
    let expected = site.python(include_str!("authors.py"));
    assert_eq!(site.import(ImportOptions::default()).await.unwrap().skipped, []);
    for (task, expected) in expected.as_object().unwrap() {
        let outcome = site.grade(task, expected["code"].as_str().unwrap()).await;
        assert_eq!(outcome.log.as_deref(), expected["log"].as_str(), "{task}");
        assert!((outcome.score.unwrap() - expected["score"].as_f64().unwrap()).abs() < 1e-12, "{task}: {outcome:?}");
        let template = site.engine.task(&Viewer::Operator, "suite", task, None).await.unwrap().template;
        assert_eq!(site.grade(task, &template).await.failure, None, "the template of {task}");
    }
}

async fn importing_again_changes_only_what_changed(site: Site) {
    site.add_line(ImportOptions { time_limit: Some(99), ..Default::default() }).await;
    let _working = site.work(false);
    let submission = site.submit(&Viewer::Operator, "doubler", vec![file("line.py", DOUBLE)]).await.unwrap();
    assert_eq!(site.first_run(&Viewer::Operator, &submission, WAIT).await.outcome.score, Some(0.0));
    site.idle().await;
    let aup = async || {
        let board = site
            .engine
            .board(&Viewer::Operator, &BoardQuery { language: Some(En), ..Default::default() })
            .await
            .unwrap();
        board.rows.iter().find(|row| row.system == "doubler").unwrap().aup
    };
    assert_eq!(aup().await, Some(1.0));

    site.write("tasks/Arab.csv", "\u{feff}comp_name;Competition;description;data_card\r\nخط;line;تنبأ;\r\n");
    site.write("data/line/train.csv", &format!("My data;\n\n{}", line_csv(50).replace(',', ";")));
    let again = site.import(ImportOptions::default()).await.unwrap();
    assert_eq!((again.new, again.updated, again.unchanged, again.statements), (0, 0, 1, 3));
    let task = site.engine.task(&Viewer::Operator, "suite", "line", Some(Ar)).await.unwrap();
    assert_eq!((&*task.statement.title, task.summary.languages, task.summary.version), ("خط", vec![En, Fr, Ar], 1));
    assert_eq!(aup().await, Some(1.0), "a new statement keeps old runs ranked");

    site.write("data/line/train.csv", &line_csv(60));
    assert_eq!(site.import(ImportOptions::default()).await.unwrap().updated, 1);
    site.idle().await;
    assert_eq!(aup().await, Some(0.0), "runs on an old version do not count");
    for runs in [1, 0] {
        assert_eq!(site.engine.regrade(&Viewer::Operator, "suite", "line").await.unwrap().runs, runs);
    }
    site.idle().await;
    assert_eq!(aup().await, Some(1.0));
    assert!(matches!(
        site.import(ImportOptions { repeats: Some(2), ..Default::default() }).await,
        Err(Error::Conflict(_))
    ));
}

async fn a_broken_competition_is_reported_and_the_rest_go_on(site: Site) {
    let settings =
        |metric: &str, target: &str| json!({"metric": metric, "target_col": target, "direction": "minimize"});
    site.write_task("good", settings("r2_score", "Y"), &line_csv(50));
    site.write_task("no-target", settings("r2_score", "z"), &line_csv(50));
    site.write_task("one-row", settings("r2_score", "y"), &line_csv(1));
    site.write_task("unknown", settings("bleu", "y"), &line_csv(50));
    site.write_task("unsuited", settings("roc_auc_score", "y"), &line_csv(50));
    let imported = site.import(ImportOptions::default()).await.unwrap();
    assert_eq!((imported.tasks, imported.skipped.len()), (1, 4));
    for (skipped, cause) in imported.skipped.iter().zip(["no column named \"z\"", "too few", "\"bleu\"", "two classes"])
    {
        assert!(skipped.message.contains(cause), "{skipped:?}");
    }
    assert!(imported.notes[0].message.contains("ranked by maximize"));
    assert!(site.engine.suite(&Viewer::Operator, "suite").await.unwrap().tasks[0].higher_is_better);
}
