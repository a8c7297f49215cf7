//! What a solution may look like, and the name of each way to fail.

use api::FailureKind::*;
use api::Mode;
use api::ml2b::ImportOptions;

use crate::Site;
use crate::site::{DOUBLE, assert_fails, mono};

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
        (
            "def train(data): pass\ndef predict(m, x): pass\n".into(),
            MissingFunction,
            "prepare_val is not defined",
            None,
        ),
        ("def train_and_predict(data): pass\n".into(), Signature, "too many positional", Some(1)),
        (format!("import no_such_package\n{DOUBLE}"), Import, "no_such_package", Some(1)),
        (mono("return X_val.y"), Runtime, "AttributeError", Some(3)),
        (" \n".into(), NoFile, "no code", None),
        (
            mono("import socket\nsocket.create_connection(('host.invalid', 80))"),
            BlockedNetwork,
            "name resolution",
            Some(4),
        ),
        (
            mono("from sklearn.linear_model import Ridge\nRidge().fit(data, data.y).predict(X_val)"),
            PreprocessingInconsistency,
            "feature names",
            Some(4),
        ),
        (mono("pass"), InvalidPrediction, "NoneType", None),
        (mono("return [1.0]"), InvalidPrediction, "expected 10 predictions", None),
        (mono("return X_val.x / 0"), InvalidPrediction, "finite", None),
        (mono("return [1] * 9 + [None]"), InvalidPrediction, "value 10 is missing", None),
        (mono("return X_val.x.astype(str)"), InvalidPrediction, "got text", None),
    ] {
        let outcome = site.grade("line", &code).await;
        assert_fails(&outcome, kind, cause);
        assert_eq!(
            (outcome.failure.unwrap().line, outcome.findings.len()),
            (line, usize::from(kind.finding().is_some())),
            "{code}"
        );
    }
}

#[tokio::test]
async fn a_failure_names_its_phase_and_any_global_at_fault() {
    let site = Site::with_line(ImportOptions::default()).await;
    let code = "def train(data): pass\ndef prepare_val(m, X): return scale\ndef predict(m, x): pass\nif __name__ == '__main__': scale = 2\n";
    let outcome = site.grade("line", code).await;
    assert_fails(&outcome, GlobalState, "NameError");
    assert_eq!(outcome.failure.unwrap().phase, Some(api::Phase::PrepareVal));
}
