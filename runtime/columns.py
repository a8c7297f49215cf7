"""Turns predictions or labels into plain data: a line of JSON that lists the columns, then their bytes."""

import json
from typing import Any

import numpy as np
import pandas as pd

SEQUENCES = (list, tuple, set, frozenset, np.ndarray)
NUMERIC = {"integer", "floating", "mixed-integer-float", "boolean", "decimal", "empty"}


class NotTabularError(Exception):
    pass


def encode(values: Any) -> bytes:
    described, chunks = [], []
    for name, column in _named_columns(values):
        kind, chunk = _encode_column(column)
        described.append({"name": str(name), "kind": kind, "size": len(chunk)})
        chunks.append(chunk)
    return b"".join([json.dumps(described).encode(), b"\n", *chunks])


def _named_columns(values: Any) -> list[tuple[object, np.ndarray]]:
    if isinstance(values, pd.DataFrame):
        return [(name, column.to_numpy()) for name, column in values.items()]
    if np.ma.is_masked(values):
        raise NotTabularError("some values are masked")
    # As objects, because NumPy would turn a mixed list into text.
    array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    if array.ndim == 1 and len(array) and isinstance(array[0], SEQUENCES):
        array = np.asarray(list(array), dtype=object)
    if array.ndim == 1:
        return [("", array)]
    if array.ndim == 2 and not array.shape[1]:
        return [("", pd.Series([[]] * len(array)).to_numpy())]
    if array.ndim == 2:
        return [("", column) for column in array.T]
    found = f"an array of shape {array.shape}" if array.ndim else type(values).__name__
    raise NotTabularError(f"expected an array, list, Series or DataFrame with one entry a row, but got {found}")


def _encode_column(column: np.ndarray) -> tuple[str, bytes]:
    kind = pd.api.types.infer_dtype(column, skipna=False)
    if kind in NUMERIC:
        return "numbers", column.astype("<f8").tobytes()
    if kind == "string":
        return "labels", json.dumps(column.tolist()).encode()
    if all(isinstance(row, SEQUENCES) for row in column):
        return "lists", json.dumps([[str(item) for item in row] for row in column]).encode()
    missing = np.flatnonzero(pd.isna(column))
    if len(missing):
        raise NotTabularError(f"value {missing[0] + 1} is missing")
    types = ", ".join(sorted({type(value).__name__ for value in column}))
    raise NotTabularError(f"expected all numbers or all text, but got {types}")
