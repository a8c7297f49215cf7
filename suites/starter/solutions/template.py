from typing import Any

import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OrdinalEncoder

TARGET = "target"


def train(data: pd.DataFrame) -> Pipeline:
    """Gets the training rows, target included."""
    data = data.dropna(subset=TARGET)
    categories = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    encoder = make_column_transformer(
        (categories, make_column_selector(dtype_include="object")),
        remainder="passthrough",
    )
    forest = RandomForestRegressor(n_estimators=50, min_samples_leaf=2)
    model = make_pipeline(encoder, SimpleImputer(), forest)
    return model.fit(data.drop(columns=TARGET), data[TARGET])


def prepare_val(model: Pipeline, X_val: pd.DataFrame) -> pd.DataFrame:
    """Gets the validation rows, once train has returned."""
    return X_val


def predict(model: Pipeline, rows: pd.DataFrame) -> Any:
    """Returns one answer a row, in the order of the rows."""
    return model.predict(rows)
