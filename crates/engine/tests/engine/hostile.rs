//! Solutions that try to cheat, against labels and a listener that these tests set up.

use std::net::TcpListener;

use api::FailureKind;
use serde_json::json;

use crate::Site;

/// Each label is unique, so seeing a held-out one anywhere is a leak. Features are `row-N`.
async fn site_with_secrets() -> Site {
    let site = Site::on(None).await;
    let csv = (0..50).fold("x,y\n".to_owned(), |csv, row| csv + &format!("row-{row:02}-end,label-{row:02}-end\n"));
    site.write_task("secrets", json!({"metric": "accuracy_score", "target_col": "y"}), &csv);
    site.import(Default::default()).await.unwrap();
    site
}

#[tokio::test]
async fn labels_are_not_in_files_the_stack_or_the_heap() {
    let site = site_with_secrets().await;
    let code = format!(
        "HOST_FOLDERS = {}\n{}",
        json!([site.folder.path(), site.config.cache]),
        include_str!("solutions/search.py")
    );
    let outcome = site.grade("secrets", &code).await;
    assert_eq!(outcome.score, Some(0.0), "{outcome:?}");
    // The search works: it finds the 40 training labels, and the 10 validation rows once training is over.
    let log = outcome.log.unwrap();
    assert_eq!(
        log,
        "train: 40 labels, 40 rows\npredict: 40 labels, 50 rows\nhost folders: []\nbundled data sets: []\n"
    );
}

#[tokio::test]
async fn a_solution_cannot_report_its_own_score() {
    let site = site_with_secrets().await;
    let writes_results = "import json\ndef train_and_predict(data, X_val):\n    result = json.dumps({'success': True, 'score': 1.0})\n    \
        open('results.json', 'w').write(result)\n    print(result)\n    return ['guess'] * len(X_val)\n";
    assert_eq!(site.grade("secrets", writes_results).await.score, Some(0.0));
    for (message, kind) in [
        (json!({"message": "scored", "score": 1.0, "size": 0}), FailureKind::Runtime),
        (json!({"message": "predictions", "score": 1.0, "size": 0}), FailureKind::InvalidPrediction),
        (json!({"message": "need_features", "mode": "mono_predict", "size": 0}), FailureKind::Runtime),
        (
            json!({"message": "failed", "failure": {"kind": "platform", "message": "retry me"}, "size": 0}),
            FailureKind::Runtime,
        ),
    ] {
        let outcome =
            site.grade("secrets", &format!("MESSAGE = b'{message}'\n{}", include_str!("solutions/forge.py"))).await;
        assert_eq!((outcome.score, outcome.failure.map(|failure| failure.kind)), (None, Some(kind)), "{message}");
    }
}

#[tokio::test]
async fn a_listener_on_the_host_is_out_of_reach() {
    let (site, listener) = (site_with_secrets().await, TcpListener::bind("127.0.0.1:0").unwrap());
    let code = format!(
        "import socket\ndef train_and_predict(data, X_val):\n    try:\n        socket.create_connection(('127.0.0.1', {}), 2)\n    \
         except OSError as error:\n        print(type(error).__name__)\n    return ['guess'] * len(X_val)\n",
        listener.local_addr().unwrap().port()
    );
    let outcome = site.grade("secrets", &code).await;
    assert_eq!((outcome.score, outcome.log.as_deref()), (Some(0.0), Some("ConnectionRefusedError\n")));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}
