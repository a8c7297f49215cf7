//! The checks and the probe, on real solutions in the real sandbox.

use api::FindingKind::{PreprocessingLeak, RowDependence};
use api::ml2b::{BoardQuery, ImportOptions};
use api::{Probe, Role};
use engine::Viewer;
use serde_json::json;

use crate::Site;
use crate::site::{WAIT, file, line_csv};

on_both_databases!(a_leak_is_shown_on_the_run_and_counted_on_the_board);

fn modular(predict: &str) -> String {
    format!(
        "import os, random\nimport numpy as np\nSEEN = []\nclass Own: first = None\ndef train(data): return {{}}\ndef prepare_val(m, X): return X.x\ndef predict(m, x):\n    {}\n",
        predict.replace('\n', "\n    ")
    )
}

async fn add_task(site: &Site) {
    site.write_task("line", json!({"metric": "mean_absolute_error", "target_col": "y"}), &line_csv(1000));
    site.import(ImportOptions::default()).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn the_probe_tells_chance_from_dependence_and_never_changes_a_score() {
    let site = Site::on(None).await;
    add_task(&site).await;
    for (predict, probe, has_same_score_as_mono) in [
        ("return 2 * x + 1", Probe::Independent, true),
        ("return x + np.random.normal(size=len(x)) * 50 + random.random()", Probe::Random, true),
        ("return x + np.random.default_rng().normal(size=len(x)) * 50", Probe::Random, false),
        ("return x - eval('x.me' + 'an()')", Probe::Dependent, true),
        ("return x.cumsum()", Probe::Dependent, true),
        ("SEEN.append(m.setdefault('first', x.sum()))\nreturn x + SEEN[0]", Probe::Dependent, true),
        ("Own.first = Own.first or x.sum()\nreturn x + Own.first", Probe::Dependent, true),
        ("os.path.exists('x.npy') or np.save('x.npy', x)\nreturn np.load('x.npy')", Probe::Inconclusive, true),
        ("return np.zeros(200) + x", Probe::Inconclusive, true),
        ("if len(x) < 200: os._exit(1)\nreturn x", Probe::Inconclusive, true),
    ] {
        let outcome = site.grade("line", &modular(predict)).await;
        assert_eq!(
            (outcome.probe, outcome.flags.contains(&RowDependence)),
            (Some(probe), probe == Probe::Dependent),
            "{predict}: {outcome:?}"
        );
        if has_same_score_as_mono {
            let unprobed = site
                .grade("line", &(modular(predict) + "def train_and_predict(data, X): return predict({}, X.x)\n"))
                .await;
            assert_eq!((unprobed.probe, unprobed.score), (None, outcome.score), "{predict}");
        }
    }
}

async fn a_leak_is_shown_on_the_run_and_counted_on_the_board(site: Site) {
    add_task(&site).await;
    let (member, _working) = (site.user("member", Role::Member).await, site.work(false));
    let files =
        vec![file("line/en.py", modular("return 2 * x + x - x.mean()")), file("line/fr.py", modular("return 2 * x"))];
    let submission = site.submit(&member, "model", files).await.unwrap();
    let own = site.first_run(&member, &submission, WAIT).await.outcome;
    assert_eq!((&own.flags[..], own.findings[0].line), (&[PreprocessingLeak, RowDependence][..], Some(8)));
    let public = site.first_run(&Viewer::Reader, &submission, WAIT).await.outcome;
    assert!(
        public.flags == own.flags
            && public.findings.iter().all(|found| found.message.is_empty() && found.path.is_empty())
    );
    site.idle().await;
    let perfect = site.engine.run(&member, submission.runs[1].id, WAIT).await.unwrap();
    assert_eq!(perfect.outcome.flags, [api::FindingKind::TooGood]);
    for (clean, pass_rate) in [(None, 1.0), (Some(true), 0.0)] {
        let board = site.engine.board(&Viewer::Reader, &BoardQuery { clean, ..Default::default() }).await.unwrap();
        let row = board.rows.iter().find(|row| row.system == "model").unwrap();
        assert_eq!((row.leak_rate, row.flagged_runs, row.pass_rate), (Some(0.5), 2, Some(pass_rate)));
    }
}
