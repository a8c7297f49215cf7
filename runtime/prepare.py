"""Reads a task's data with the runtime's own pandas, once. No submission runs in this sandbox."""

import hashlib
import io
import pickle
import pkgutil
import platform
from importlib.metadata import distributions, packages_distributions
from typing import Any

import numpy as np
import pandas as pd
from columns import encode
from loaders import load, read, take
from wire import Wire


def write(side: Any) -> bytes:
    if isinstance(side, pd.DataFrame):
        return side.to_csv(index=False).encode()
    np.savez(file := io.BytesIO(), **side)
    return file.getvalue()


def split(wire: Wire, request: dict[str, Any], file: bytes) -> None:
    """As in ML2B, each side is written and read again, which settles its dtypes. The server chooses the rows."""
    loader, targets = request["loader"], request["targets"]
    whole = table = read(file, loader, targets)
    if loader["kind"] == "arrays":
        if set(whole) != {"images", "labels"} or len(whole["images"]) != whole["labels"].size:
            raise ValueError("the file needs an array of images and an array with one label for each")
        images = whole["images"][..., 0] if whole["images"].shape[-1] == 1 else whole["images"]
        whole = {"images": images, "labels": whole["labels"].ravel()}
        digests = [hashlib.blake2b(image.tobytes(), digest_size=16).hexdigest() for image in images]
        table = pd.DataFrame({"digest": digests, targets[0]: whole["labels"]})
    unlabelled = np.flatnonzero(table[targets].isna().any(axis=1))
    wire.send("read", encode(table[targets] if request["stratified"] else []), unlabelled=unlabelled.tolist())
    wire.send("index", b"" if whole is table else write(table))
    hidden = [name for name in table.columns if name in targets + request["withheld"]]
    features = [name for name in table.columns if name not in hidden]
    for _ in range(request["folds"]):
        train, validation = (np.frombuffer(wire.receive()[1], "<u4") for _ in range(2))
        if whole is table:
            order = table.columns if request["withheld"] else features + targets
            sides = take(table, train)[order], take(table, validation)[features]
        else:
            sides = take(whole, train), {"images": whole["images"][validation]}
        for side in sides:
            wire.send("side", write(side))
        truth = write(take(table, validation)[request["truth"]])
        wire.send("labels", encode(read(truth, loader if whole is table else {"kind": "table"}, targets)))
        wire.send("classes", encode(table[targets[0]].iloc[train].dropna().unique() if request["classes"] else []))


def describe(value: Any) -> str:
    if isinstance(value, pd.DataFrame):
        return f"DataFrame of {', '.join(value.columns)}"
    if isinstance(value, np.ndarray):
        return f"{value.dtype} array of shape {value.shape}"
    return f"Series of {value.dtype}" if isinstance(value, pd.Series) else type(value).__name__


def cache(wire: Wire, request: dict[str, Any]) -> None:
    files = [wire.receive()[1] for _ in range(request["files"])]
    side = load(files, request["loader"], request["targets"], request["rows"])
    types = {key: describe(value) for key, value in side.items()} if isinstance(side, dict) else side.dtypes
    columns = [{"name": name, "dtype": str(dtype)} for name, dtype in types.items()]
    wire.send("frame", pickle.dumps(side, protocol=5), columns=columns)


def main() -> None:
    wire = Wire()
    wire.send("ready")
    while True:
        request, file = wire.receive()
        try:
            if request["message"] == "split":
                split(wire, request, file)
            elif request["message"] == "describe":
                packages = sorted({f"{package.name.lower()}=={package.version}" for package in distributions()})
                modules = sorted({*packages_distributions(), *(module.name for module in pkgutil.iter_modules())})
                runtime = {"id": request["id"], "python": platform.python_version(), "packages": packages}
                wire.send("runtime", runtime=runtime, modules=modules)
            else:
                cache(wire, request)
        except Exception as error:
            wire.send("failed", error=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
