"""Boosted trees on the numbers that describe a pair and its item. Each user's items are ranked by them."""

from typing import Any

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier

TARGET = "like"
USER = "biker_id"
ITEM = "tour_id"


def describe(side: Any) -> pd.DataFrame:
    """A side is a DataFrame of pairs, or a dict of tables with the pairs under `data`."""
    tables = side if isinstance(side, dict) else {"data": side}
    pairs: pd.DataFrame = tables["data"]
    for name, table in tables.items():
        if name != "data" and ITEM in table:
            items = table.drop_duplicates(ITEM).set_index(ITEM).drop(columns=USER, errors="ignore")
            # A list of ids counts by its length.
            lengths = items.select_dtypes("object").map(lambda cell: len(str(cell).split()))
            pairs = pairs.join(items.select_dtypes("number").join(lengths).add_prefix(f"{name} "), on=ITEM)
    return pairs


def train(data: Any) -> dict[str, Any]:
    pairs = describe(data).dropna(subset=TARGET)
    known = pairs.drop(columns=[TARGET, "dislike", USER], errors="ignore").select_dtypes("number")
    rates = pairs.groupby(ITEM)[TARGET].mean()
    trees = HistGradientBoostingClassifier(l2_regularization=1.0, early_stopping=False, random_state=0)
    return {"columns": list(known), "rates": rates, "trees": trees.fit(known.assign(one=1), pairs[TARGET])}


def prepare_val(model: dict[str, Any], X_val: Any) -> pd.DataFrame:
    return describe(X_val)


def predict(model: dict[str, Any], pairs: pd.DataFrame) -> pd.DataFrame:
    """Returns each pair once, the best first. How well an item was liked breaks ties."""
    features = pairs.reindex(columns=model["columns"]).apply(pd.to_numeric, errors="coerce").assign(one=1)
    ranked = pairs.assign(chance=model["trees"].predict_proba(features)[:, 1], rate=pairs[ITEM].map(model["rates"]))
    return ranked.sort_values(["chance", "rate"], ascending=False)[[USER, ITEM]].drop_duplicates()
