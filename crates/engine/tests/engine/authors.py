"""Writes competitions, and prints what ML2B's own procedure makes of each: its frames, and a solution's score."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.model_selection import train_test_split

SOLUTION = """
import hashlib
import numpy as np

def describe(frame):
    text = repr([frame.index, frame.dtypes.to_dict(), frame.to_dict("list")])
    return hashlib.sha256(text.encode()).hexdigest()

def train_and_predict(data, X_val):
    print(describe(data), describe(X_val))
    random, rows = np.random.default_rng(0), len(X_val)
    return ANSWER
"""
SCORERS = {
    "roc_auc_score": ("flag", "random.integers(9, size=rows)", metrics.roc_auc_score),
    "f1_score": ("flag", "random.random(rows) < 0.5", metrics.f1_score),
    "matthews_corrcoef": ("grade", "random.choice(data.grade, rows)", metrics.matthews_corrcoef),
    "f1_score_avg_macro": (
        "kind",
        "random.choice(data.kind, rows)",
        lambda *pair: metrics.f1_score(*pair, average="macro"),
    ),
    "log_loss": ("kind", "random.dirichlet([1] * 5, rows)", metrics.log_loss),
    "r2_score": ("amount", "random.normal(size=rows)", metrics.r2_score),
    "root_mean_squared_error_multitarget": (
        ["amount", "grade"],
        "random.normal(size=(rows, 2))",
        metrics.root_mean_squared_error,
    ),
}

random, rows = np.random.default_rng(1), 1003
whole = pd.DataFrame(
    {
        "flag": random.integers(2, size=rows),
        "kind": random.choice(["b", "a", "Z", "é", "c"], rows),
        "grade": random.choice([2, 10, -1, 3], rows),
        "amount": random.normal(size=rows),
        "one gap": pd.array([None, *range(rows - 1)], dtype="Int64"),
        "note": random.choice(["two\nlines", 'a "quote", a comma', "", "NA", " 007 "], rows),
        "truth": random.random(rows) < 0.5,
    }
)
settings, expected = {}, {}
for place, (metric, (target, answer, scorer)) in enumerate(SCORERS.items()):
    stratified = place < 5 and place != 1
    settings[metric] = {"metric": metric, "target_col": target, "stratified_split": stratified}
    Path("data", metric).mkdir(parents=True)
    whole.to_csv(f"data/{metric}/train.csv", index=False, sep=",;"[place % 2])
    frame = pd.read_csv(f"data/{metric}/train.csv", sep=",;"[place % 2])
    X, y = frame.drop(columns=target), frame[target]
    X_train, X_val, y_train, y_val = train_test_split(
        X, y, test_size=0.2, random_state=42, stratify=y if stratified else None
    )
    sides = (pd.concat([X_train, y_train], axis=1), X_val, y_val)
    data, features, labels = (pd.read_csv(io.StringIO(side.to_csv(index=False))) for side in sides)
    code, solution = SOLUTION.replace("ANSWER", answer), {"print": lambda *_: None}
    exec(code, solution)
    expected[metric] = {
        "code": code,
        "log": f"{solution['describe'](data)} {solution['describe'](features)}\n",
        "score": scorer(labels, solution["train_and_predict"](data, features)),
    }
Path("competitions.json").write_text(json.dumps(settings))
print(json.dumps(expected))
