//! Names the cause of an exception, where its message tells.

use api::{Failure, FailureKind, Finding, FindingKind, Phase};

/// How scikit-learn, XGBoost, LightGBM, CatBoost and PyTorch reject input that differs from what they were fitted on.
const INCONSISTENT: [&str; 11] = [
    "feature names should match",
    "features, but",
    "Found unknown categor",
    "previously unseen labels",
    "columns are missing",
    "feature_names mismatch",
    "Feature shape mismatch",
    "The number of features in data",
    "categorical_feature do not match",
    "is present in model but not in pool",
    "is specified as categorical in the model",
];
/// These tell the same only once training is over.
const INCONSISTENT_AFTER_TRAINING: [&str; 6] = [
    "not in index",
    "are in the [columns]",
    "could not convert string to float",
    "contains NaN",
    "shapes cannot be multiplied",
    "could not be broadcast",
];
const NO_NETWORK: [&str; 8] = [
    "failure in name resolution",
    "Name or service not known",
    "Network is unreachable",
    "Tunnel connection failed",
    "ProxyError",
    "couldn't connect to",
    "LocalEntryNotFoundError",
    "OfflineModeIsEnabled",
];

pub fn classify(failure: Failure, findings: &[Finding]) -> Failure {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| failure.message.contains(phrase));
    let undefined = failure.message.strip_prefix("NameError: name '").and_then(|rest| rest.split('\'').next());
    let is_global = |name| {
        findings
            .iter()
            .any(|found| found.kind == FindingKind::GlobalState && found.message.contains(&format!("`{name}`")))
    };
    let kind = match failure.phase {
        _ if failure.kind != FailureKind::Runtime => failure.kind,
        _ if says(&NO_NETWORK) => FailureKind::BlockedNetwork,
        _ if undefined.is_some_and(is_global) => FailureKind::GlobalState,
        Some(Phase::PrepareVal | Phase::Predict) if says(&INCONSISTENT_AFTER_TRAINING) => {
            FailureKind::PreprocessingInconsistency
        }
        Some(Phase::PrepareVal | Phase::Predict | Phase::TrainAndPredict) if says(&INCONSISTENT) => {
            FailureKind::PreprocessingInconsistency
        }
        _ => FailureKind::Runtime,
    };
    Failure { kind, ..failure }
}
