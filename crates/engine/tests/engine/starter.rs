//! The starter suite's sealed tasks. The browser test covers its first fill.

use api::Labels;
use api::{Destination, FailureKind, Mode, Role, Run};
use engine::STARTER;
use engine::Viewer;

use crate::Site;
use crate::site::{WAIT, file, quiet};

on_both_databases!(sealed_tasks_keep_their_secrets);

async fn train_csv(site: &Site, task: &str) -> bytes::Bytes {
    site.download(&Viewer::Operator, STARTER, task, "train.csv").await.unwrap()
}

#[tokio::test]
async fn each_site_has_its_own_sealed_data_and_every_template_runs() {
    let (site, other) = (Site::on(None).await, Site::on(None).await);
    let report = quiet();
    tokio::try_join!(site.engine.install_starter(&report), other.engine.install_starter(&report)).unwrap();
    let tasks = site.engine.suite(&Viewer::Operator, STARTER).await.unwrap().tasks;
    assert_eq!((tasks.len(), tasks.iter().filter(|task| task.labels == Labels::Sealed).count()), (11, 2));
    for task in tasks {
        assert_eq!(task.languages.len(), 14);
        assert_eq!(
            train_csv(&site, &task.name).await == train_csv(&other, &task.name).await,
            task.labels == Labels::Public
        );
        let template = site.engine.task(&Viewer::Operator, STARTER, &task.name, None).await.unwrap().template;
        let outcome =
            site.engine.grade(STARTER, Some(&task.name), file("template.py", template), &report).await.unwrap();
        assert_eq!(outcome.failure, None, "{}", task.name);
    }
}

async fn sealed_tasks_keep_their_secrets(site: Site) {
    site.engine.install_starter(&quiet()).await.unwrap();
    let (member, _working) = (site.user("member", Role::Member).await, site.work(false));
    let submit = async |path: &str, content: &str| -> Run {
        let to = Destination { suite: STARTER.into(), system: "model".into(), ..Default::default() };
        site.first_run(
            &member,
            &site
                .engine
                .submit(&member, &to, site.engine.upload_of(vec![file(path, content)]).await.unwrap())
                .await
                .unwrap(),
            WAIT,
        )
        .await
    };

    assert!(site.download(&member, STARTER, "pump-failure", "features.csv").await.is_err());
    assert!(site.download(&Viewer::Reader, STARTER, "pump-failure", "train.csv").await.is_err());
    let telltale = "def train(data): pass\ndef prepare_val(m, X): print(X.columns)\ndef predict(m, X): raise ValueError('vibr' + 'ation')\n";
    let run = submit("pump-failure.py", telltale).await;
    let failure = run.outcome.failure.as_ref().unwrap();
    assert_eq!(
        (failure.kind, failure.line, format!("{run:?}").contains("vibration")),
        (FailureKind::Runtime, Some(3), false)
    );
    assert_eq!((site.engine.run_log(&member, run.id).await.unwrap().len(), run.outcome.seconds), (0, None));
    assert!(site.engine.run(&Viewer::Operator, run.id, WAIT).await.unwrap().outcome.log.unwrap().contains("vibration"));

    let features = site.download(&member, STARTER, "delivery-time", "features.csv").await.unwrap();
    let features = std::str::from_utf8(&features).unwrap();
    assert!(!features.contains("minutes"));
    let rows =
        features.lines().skip(1).map(|line| line.split(',').take(2).collect::<Vec<_>>().join(";").replace('.', ","));
    let mut rows: Vec<String> = rows.collect();
    rows.reverse();
    let from_file = submit("delivery-time.csv", &format!("ID;Minutes\r\n{}", rows.join("\r\n"))).await.outcome;
    let from_code =
        submit("delivery-time.py", "def train_and_predict(data, X_val): return X_val.distance_km").await.outcome;
    assert_eq!((from_file.score.unwrap(), from_file.mode), (from_code.score.unwrap(), Some(Mode::PredictionsFile)));
    let short =
        submit("delivery-time.csv", &format!("id;minutes\n{}", rows[1..].join("\n"))).await.outcome.failure.unwrap();
    assert!(short.kind == FailureKind::InvalidPrediction && short.message.contains("1 id(s) have no row"), "{short:?}");
}
