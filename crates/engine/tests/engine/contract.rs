//! What a solution may look like, and the name of each way to fail.

use api::FailureKind::*;
use api::ml2b::ImportOptions;
use api::{FailureKind, Mode, Outcome};

use crate::Site;
use crate::site::DOUBLE;

fn mono(body: &str) -> String {
    format!("import os, sys, time\ndef train_and_predict(data, X_val):\n    {}\n", body.replace('\n', "\n    "))
}

fn assert_fails(outcome: &Outcome, kind: FailureKind, cause: &str) {
    let failure = outcome.failure.as_ref().unwrap_or_else(|| panic!("expected {kind}: {outcome:?}"));
    assert!(
        failure.kind == kind && failure.message.contains(cause) && outcome.score.is_none(),
        "expected {kind}: {failure:?}"
    );
}

#[tokio::test]
async fn both_contracts_and_every_container_are_scored() {
    let site = Site::with_line(ImportOptions::default()).await;
    let modular = "\u{feff}def train(data): return 2\r\ndef prepare_val(m, X): return X.x\r\ndef predict(m, x): return m * x\r\n\
        if __name__ == '__main__': raise SystemExit\r\n";
    let parallel =
        mono("from joblib import Parallel, delayed\nreturn Parallel(2)(delayed(abs)(2 * x) for x in X_val.x)");
    for (code, mode) in [
        (DOUBLE.into(), Mode::MonoPredict),
        (modular.into(), Mode::ModularPredict),
        (mono("return X_val[['x']] * 2"), Mode::MonoPredict),
        (mono("return [[2 * x] for x in X_val.x]"), Mode::MonoPredict),
        (parallel, Mode::MonoPredict),
    ] {
        let outcome = site.grade("line", &code).await;
        assert_eq!((outcome.score, outcome.mode), (Some(0.0), Some(mode)), "{outcome:?}");
        assert!(outcome.runtime.unwrap().packages.iter().any(|package| package.starts_with("scikit-learn==1.7")));
    }
}

#[tokio::test]
async fn a_broken_solution_fails_with_its_cause_and_line() {
    let site = Site::with_line(ImportOptions::default()).await;
    for (code, kind, cause, line) in [
        ("x = 1\ndef broken(:\n".into(), Syntax, "line 2", Some(2)),
        ("def train(data): pass\n".into(), MissingFunction, "prepare_val is not defined", None),
        ("def train_and_predict(data): pass\n".into(), Signature, "too many positional", Some(1)),
        ("import no_such_package\n".into(), Import, "no_such_package", Some(1)),
        (mono("return X_val.y"), Runtime, "AttributeError", Some(3)),
        (mono("os._exit(3)"), Runtime, "status 3", None),
        (mono("os.abort()"), Runtime, "signal 6", None),
        (mono("pass"), InvalidPrediction, "NoneType", None),
        (mono("return [1.0]"), InvalidPrediction, "expected 10 predictions", None),
        (mono("return X_val.x / 0"), InvalidPrediction, "finite", None),
        (mono("return [1] * 9 + [None]"), InvalidPrediction, "value 10 is missing", None),
        (mono("return X_val.x.astype(str)"), InvalidPrediction, "got text", None),
        (mono("return [0.0] * 10**6"), InvalidPrediction, "over the limit", None),
    ] {
        let outcome = site.grade("line", &code).await;
        assert_fails(&outcome, kind, cause);
        assert_eq!(
            (outcome.failure.unwrap().line, outcome.findings.len()),
            (line, usize::from(kind.breaks_contract())),
            "{code}"
        );
    }
}

#[tokio::test]
async fn each_limit_holds_is_named_and_keeps_the_log() {
    let site =
        Site::with_line(ImportOptions { memory_limit: Some(400), time_limit: Some(60), ..Default::default() }).await;
    for (body, kind, cause) in [
        ("hoard = [b'x' * 2**20 for _ in range(2000)]\ntime.sleep(5)", Memory, "400 MiB"),
        (
            "for _ in range(3):\n    if not os.fork(): break\nhoard = b'x' * 150 * 2**20\ntime.sleep(5)",
            Memory,
            "400 MiB",
        ),
        ("import subprocess\nfor _ in range(1000): subprocess.Popen(['sleep', '60'])", Processes, "256"),
        ("with open('hoard', 'wb') as file:\n    for _ in range(2000): file.write(b'x' * 2**20)", Disk, "1024 MiB"),
        ("for _ in range(200): print('started' * 150_000)", Log, "8 MiB"),
    ] {
        let outcome = site.grade("line", &mono(&format!("print('started')\n{body}"))).await;
        assert_fails(&outcome, kind, cause);
        assert!(outcome.log.unwrap().contains("started"));
    }
    site.add_line(ImportOptions { time_limit: Some(1), ..Default::default() }).await;
    let stubborn = "import signal, subprocess\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\n\
        subprocess.Popen(['sleep', '86399'], start_new_session=True)\nprint('started')\nwhile True: pass";
    let outcome = site.grade("line", &mono(stubborn)).await;
    assert_fails(&outcome, Timeout, "1 s");
    assert_eq!(outcome.log.as_deref(), Some("started\n"));
    let mut commands =
        std::fs::read_dir("/proc").unwrap().flatten().flat_map(|process| std::fs::read(process.path().join("cmdline")));
    assert!(!commands.any(|command| command == b"sleep\x0086399\0"), "a child outlived its run");
}
