//! Solutions that try to cheat, against labels and a listener that these tests set up.

use std::net::TcpListener;

use api::FailureKind;
use serde_json::json;

use crate::Site;
use crate::site::mono;

in_both_sandboxes!(
    labels_are_not_in_files_the_stack_or_the_heap,
    a_solution_cannot_report_its_own_score,
    a_listener_on_the_host_is_out_of_reach,
    the_host_is_neither_seen_nor_touched
);

/// Each label is unique, so seeing a held-out one anywhere is a leak. Features are `row-N`.
async fn add_secrets(site: &Site) {
    let csv = (0..50).fold("x,y\n".to_owned(), |csv, row| csv + &format!("row-{row:02}-end,label-{row:02}-end\n"));
    site.write_task("secrets", json!({"metric": "accuracy_score", "target_col": "y"}), &csv);
    site.import(Default::default()).await.unwrap();
}

async fn labels_are_not_in_files_the_stack_or_the_heap(site: &Site) {
    add_secrets(site).await;
    let code = format!(
        "HOST_FOLDERS = {}\n{}",
        json!([site.folder.path(), site.config.sandbox.cache]),
        include_str!("search.py")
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

async fn a_solution_cannot_report_its_own_score(site: &Site) {
    add_secrets(site).await;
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
        let outcome = site.grade("secrets", &format!("MESSAGE = b'{message}'\n{}", include_str!("forge.py"))).await;
        assert_eq!((outcome.score, outcome.failure.map(|failure| failure.kind)), (None, Some(kind)), "{message}");
    }
}

async fn a_listener_on_the_host_is_out_of_reach(site: &Site) {
    add_secrets(site).await;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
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

async fn the_host_is_neither_seen_nor_touched(site: &Site) {
    add_secrets(site).await;
    let database = json!(site.config.data.join("sealbench.db"));
    let body = format!(
        "for name in ['predictions.csv', 'results.json', 'submission.csv']: os.symlink({database}, name)
for attempt in [lambda: open('results.json'), lambda: open({database}), lambda: open('/x', 'w'), lambda: open(sys.prefix + '/x', 'w'), lambda: os.setuid(0)]:
    try: print(attempt())
    except OSError: pass
status = open('/proc/self/status').read()
print([line in status for line in ['CapEff:\\t0000000000000000', 'NoNewPrivs:\\t1', 'Seccomp:\\t2']])
print(subprocess.run('unshare -r true', shell=True, capture_output=True).returncode, [name for name in os.listdir('/dev') if 'nvidia' in name])
print(subprocess.run('cat /proc/*/environ', shell=True, capture_output=True).stdout.count(b'CARGO_'))
return ['guess'] * len(X_val)"
    );
    assert!(std::env::var("CARGO_MANIFEST_DIR").is_ok(), "this process has the variable that the solution looks for");
    let outcome = site.grade("secrets", &mono(&body)).await;
    assert_eq!((outcome.score, outcome.log.as_deref()), (Some(0.0), Some("[True, True, True]\n1 []\n0\n")));
}
