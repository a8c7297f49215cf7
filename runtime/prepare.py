"""Reads a task's data with the runtime's own pandas, once. No submission runs in this sandbox."""

import io
import pickle
import platform
from importlib.metadata import distributions
from typing import Any

import numpy as np
import pandas as pd
from columns import encode
from wire import Wire


def read(csv: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(csv))


def write(frame: pd.DataFrame) -> bytes:
    return frame.to_csv(index=False).encode()


def split(wire: Wire, request: dict[str, Any], csv: bytes) -> None:
    """As in ML2B, each side is written as CSV and read again, which settles its dtypes."""
    whole = read(csv)
    targets: list[str] = request["targets"]
    wire.send("read", encode(whole[targets] if request["stratified"] else []), rows=len(whole))
    features = [name for name in whole.columns if name not in targets]
    train = whole.iloc[np.frombuffer(wire.receive()[1], "<u4")]
    validation = whole.iloc[np.frombuffer(wire.receive()[1], "<u4")].dropna(subset=targets)
    labels = validation[targets + request["weights"]]
    wire.send("train", write(train[features + targets]), rows=len(train))
    wire.send("features", write(validation[features]), rows=len(validation))
    wire.send("labels", encode(read(write(labels))), rows=len(labels))


def cache(wire: Wire, csv: bytes) -> None:
    frame = read(csv)
    columns = [{"name": name, "dtype": str(dtype)} for name, dtype in frame.dtypes.items()]
    wire.send("frame", pickle.dumps(frame, protocol=5), columns=columns)


def main() -> None:
    wire = Wire()
    wire.send("ready")
    while True:
        request, csv = wire.receive()
        try:
            if request["message"] == "split":
                split(wire, request, csv)
            elif request["message"] == "describe":
                packages = sorted({f"{package.name.lower()}=={package.version}" for package in distributions()})
                wire.send("runtime", id=request["id"], python=platform.python_version(), packages=packages)
            else:
                cache(wire, csv)
        except Exception as error:
            wire.send("failed", error=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
