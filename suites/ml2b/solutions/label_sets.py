"""Boosted trees for each label, on the words and numbers of a row."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer

TARGET = "target"


def text(rows: pd.DataFrame, columns: list[str]) -> list[str]:
    return [" ".join(map(str, row)) for row in rows[columns].to_numpy()]


def train(data: pd.DataFrame) -> dict[str, Any]:
    """Gets the training rows, whose target holds a list of labels."""
    rows = data.drop(columns=TARGET)
    numbers = list(rows.select_dtypes("number"))
    words = [name for name in rows.columns if name not in numbers]
    topics = make_pipeline(HashingVectorizer(n_features=2**16), TfidfTransformer(), TruncatedSVD(100, random_state=0))
    model = {"numbers": numbers, "words": words, "topics": topics.fit(text(rows, words))}
    model["binarizer"] = MultiLabelBinarizer().fit(data[TARGET])
    trees = OneVsRestClassifier(
        HistGradientBoostingClassifier(l2_regularization=1.0, early_stopping=False, random_state=0)
    )
    model["trees"] = trees.fit(prepare_val(model, rows), model["binarizer"].transform(data[TARGET]))
    return model


def prepare_val(model: dict[str, Any], X_val: pd.DataFrame) -> np.ndarray:
    """Gets the validation rows, once train has returned."""
    return np.hstack([model["topics"].transform(text(X_val, model["words"])), X_val[model["numbers"]]])


def predict(model: dict[str, Any], features: np.ndarray) -> list[list[Any]]:
    """Returns a list of labels a row: the likeliest, and any others that are more likely than not."""
    chances = model["trees"].predict_proba(features)
    return [list(model["binarizer"].classes_[row >= min(0.5, row.max())]) for row in chances]
