"""AutoGluon's default preset, on its boosted models. Its forests would not fit in a run's disk limit."""

import tempfile
from typing import Any

import numpy as np
import pandas as pd
from autogluon.tabular import TabularPredictor

OUTPUT = "number"
METRIC = "root_mean_squared_error"
SECONDS = 600

OBJECTIVES = {
    "roc_auc_score": "roc_auc",
    "log_loss": "log_loss",
    "mean_average_precision": "log_loss",
    "f1_score": "f1",
    "f1_score_avg_macro": "f1_macro",
    "balanced_accuracy": "balanced_accuracy",
    "mean_absolute_error": "mean_absolute_error",
    "wmae": "mean_absolute_error",
}


def answer(rows: pd.DataFrame, target: str, X_val: pd.DataFrame, seconds: float) -> Any:
    classes = np.unique(rows[target])
    problem = "regression" if OUTPUT == "number" else "binary" if len(classes) == 2 else "multiclass"
    predictor = TabularPredictor(target, problem, OBJECTIVES.get(METRIC), path=tempfile.mkdtemp(), verbosity=1)
    predictor.fit(rows, time_limit=seconds, hyperparameters={"GBM": {}, "CAT": {}, "XGB": {}})
    if OUTPUT in ("number", "label"):
        return predictor.predict(X_val).to_numpy()
    chances = predictor.predict_proba(X_val).reindex(columns=classes, fill_value=0).to_numpy()
    if OUTPUT == "ranked_labels":
        return classes[np.argsort(-chances)[:, :5]]
    return chances[:, 1] if OUTPUT == "positive_score" else chances


def train_and_predict(data: pd.DataFrame, X_val: pd.DataFrame) -> Any:
    targets = [name for name in data.columns if name not in X_val.columns]
    tables = {name: data[[*X_val.columns, name]].dropna(subset=name) for name in targets}
    answers = [answer(rows, name, X_val, SECONDS / len(targets)) for name, rows in tables.items()]
    return answers[0] if len(answers) == 1 else np.column_stack(answers)
