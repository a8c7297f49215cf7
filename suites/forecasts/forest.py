"""A small random forest. The starter study's ideas change its settings."""

from typing import Any

import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

TREES = 20
MAX_DEPTH = 6
MIN_LEAF_ROWS = 5
SHARE_OF_ROWS = 1.0
SHARE_OF_FEATURES = 0.5


def train_and_predict(data: pd.DataFrame, X_val: pd.DataFrame) -> Any:
    data = data.sample(frac=SHARE_OF_ROWS)
    target = data[data.columns.difference(X_val.columns)[0]]
    features = pd.get_dummies(data[X_val.columns])
    rows = pd.get_dummies(X_val).reindex(columns=features.columns, fill_value=0)
    settings = {"max_depth": MAX_DEPTH, "min_samples_leaf": MIN_LEAF_ROWS, "max_features": SHARE_OF_FEATURES}
    if target.nunique() == 2:
        return RandomForestClassifier(TREES, **settings).fit(features, target).predict_proba(rows)[:, 1]
    return RandomForestRegressor(TREES, **settings).fit(features, target).predict(rows)
