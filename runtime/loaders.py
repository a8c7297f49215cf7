"""Makes what a solution is given for one side of a split, as ML2B's loaders do."""

import ast
import io
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import pandas as pd

LISTING_LOADERS = ("label_lists", "captions")


def read(file: bytes, loader: dict[str, Any], targets: list[str]) -> Any:
    """A DataFrame, or a dict of arrays. Lists of labels and the names of images stay text."""
    if loader["kind"] == "arrays":
        with np.load(io.BytesIO(file)) as arrays:
            return {name: arrays[name] for name in ("images", "labels") if name in arrays}
    listed = targets if loader["kind"] in LISTING_LOADERS else []
    texts = [*listed, *([loader["column"]] if "column" in loader else [])]
    return pd.read_csv(io.BytesIO(file), converters=dict.fromkeys(texts, str))


def label_list(cell: str) -> list[str]:
    if not cell.strip().startswith("["):
        return [cell.strip()] if cell.strip() else []
    try:
        return [str(label) for label in ast.literal_eval(cell.strip())]
    except (SyntaxError, ValueError):
        return [label.strip(" '\"") for label in cell.strip(" []").split(",")]


def load(files: list[bytes], loader: dict[str, Any], targets: list[str], rows: list[int] | None) -> Any:
    """The last file holds the side's rows, of which `rows` may choose some. Only the training side has `targets`."""
    main, kind = take(read(files[-1], loader, targets), rows), loader["kind"]
    if kind == "label_lists":
        return main.assign(**{name: main[name].map(label_list) for name in targets})
    if kind == "recommender":
        tables = (pd.read_csv(io.BytesIO(file)) for file in files[:-1])
        return {**dict(zip(loader["tables"], tables, strict=True)), "data": main}
    if kind == "images":
        paths = main[loader["column"]].map(lambda name: str(PurePosixPath(loader["folder"], name)))
        return {loader["key"]: paths} | ({"label": main[targets[0]]} if targets else {})
    if kind == "captions":
        side = {"image": main[loader["column"]].map(lambda name: str(PurePosixPath("/tmp", loader["folder"], name)))}
        if targets:
            side["labels"] = [[int(label) for label in cell.split()] for cell in main[targets[0]]]
        return side | {"caption": main.get(loader["caption"])}
    return main


def take(side: Any, rows: Any) -> Any:
    """Those rows of a side, numbered from 0."""
    if rows is None or side is None:
        return side
    if isinstance(side, dict):
        return {key: take(value, rows) for key, value in side.items()}
    return side[rows] if isinstance(side, np.ndarray) else side.iloc[rows].reset_index(drop=True)
