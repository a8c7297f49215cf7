"""A reference solution. The settings below choose its pipeline."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.decomposition import TruncatedSVD
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
)
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

MODEL = "boosted"
OUTPUT = "number"
USE_CATEGORIES = True
USE_TEXT = True

FREE_TEXT_CHARACTERS = 60


def estimator() -> Any:
    regressor, classifier = {
        "constant": (DummyRegressor(), DummyClassifier()),
        "linear": (Ridge(), LogisticRegression(max_iter=1000)),
        "forest": (
            ExtraTreesRegressor(50, min_samples_leaf=2, random_state=0),
            ExtraTreesClassifier(200, min_samples_leaf=2, random_state=0),
        ),
        "boosted": (
            HistGradientBoostingRegressor(early_stopping=False, random_state=0),
            # Without the penalty, a rare class makes it diverge.
            HistGradientBoostingClassifier(l2_regularization=1.0, early_stopping=False, random_state=0),
        ),
    }[MODEL]
    return regressor if OUTPUT == "number" else classifier


def encoder(features: pd.DataFrame, strings: list[str]) -> Any:
    numbers = [name for name in features.columns if name not in strings]
    texts = [name for name in strings if features[name].str.len().mean() > FREE_TEXT_CHARACTERS]
    categories = [name for name in strings if name not in texts]
    steps: list[tuple[Any, str | list[str]]] = [
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers)
    ]
    if USE_CATEGORIES:
        one_hot = OneHotEncoder(handle_unknown="ignore", max_categories=50)
        ordinal = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
        steps.append((one_hot if MODEL == "linear" else ordinal, categories))
    for name in texts if USE_TEXT else []:
        # Hashed, so that there are enough dimensions however few the words.
        counts = HashingVectorizer(n_features=2**15, alternate_sign=False, norm=None)
        words = make_pipeline(counts, TfidfTransformer(sublinear_tf=True))
        steps.append((words if MODEL == "linear" else make_pipeline(words, TruncatedSVD(50, random_state=0)), name))
    return make_column_transformer(*steps)


def answer(model: Any, rows: pd.DataFrame) -> Any:
    if OUTPUT == "positive_score":
        return model.predict_proba(rows)[:, 1]
    if OUTPUT == "probabilities":
        return model.predict_proba(rows)
    if OUTPUT == "ranked_labels":
        return model.classes_[np.argsort(-model.predict_proba(rows))[:, :5]]
    return model.predict(rows)


def train_and_predict(data: pd.DataFrame, X_val: pd.DataFrame) -> Any:
    targets = [name for name in data.columns if name not in X_val.columns]
    data = data.dropna(subset=targets)
    strings = [name for name in X_val.columns if object in (data[name].dtype, X_val[name].dtype)]
    types = {name: str if name in strings else float for name in X_val.columns}
    features, rows = (frame[X_val.columns].astype(types).replace([np.inf, -np.inf], np.nan) for frame in (data, X_val))
    preparation = [] if MODEL == "constant" else [encoder(features, strings)]
    answers = [answer(make_pipeline(*preparation, estimator()).fit(features, data[name]), rows) for name in targets]
    return answers[0] if len(answers) == 1 else np.column_stack(answers)
