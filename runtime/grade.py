"""Loads one submission, calls it and returns its predictions. The server scores them."""

import contextlib
import errno
import gc
import importlib
import inspect
import os
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import relay
from columns import NotTabularError, encode
from wire import Wire

SOLUTION = Path("/tmp/solution.py")
MONO = {"train_and_predict": ("data", "X_val")}
MODULAR = {"train": ("data",), "prepare_val": ("model", "X_val"), "predict": ("model", "prepared")}
# Imported while the sandbox waits for work.
PRELOADED = ("compose", "dummy", "ensemble", "feature_extraction.text", "impute", "linear_model", "pipeline")


class ContractError(Exception):
    def __init__(self, kind: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.line = line


def load(code: bytes) -> ModuleType:
    try:
        compile(code, SOLUTION, "exec")
    except (SyntaxError, ValueError) as error:
        raise ContractError("syntax", str(error), getattr(error, "lineno", None)) from None
    SOLUTION.write_bytes(code)
    sys.path.append(str(SOLUTION.parent))
    return __import__(SOLUTION.stem)


def function(solution: ModuleType, name: str, parameters: tuple[str, ...]) -> Callable[..., Any]:
    found: Callable[..., Any] | None = getattr(solution, name, None)
    if not callable(found):
        advice = "define train_and_predict(data, X_val), or all of train, prepare_val and predict"
        raise ContractError("missing_function", f"{name} is not defined; {advice}")
    try:
        inspect.signature(found).bind(*parameters)
    except TypeError as error:
        line = found.__code__.co_firstlineno if inspect.isfunction(found) else None
        raise ContractError(
            "signature", f"{name} is called as {name}({', '.join(parameters)}): {error}", line
        ) from None
    return found


def solve(wire: Wire) -> Any:
    request, code = wire.receive()
    data = wire.receive_frame()
    random.seed(request["seed"])
    np.random.seed(request["seed"])
    solution = load(code)
    modular = not hasattr(solution, "train_and_predict") and any(hasattr(solution, name) for name in MODULAR)
    steps = [function(solution, name, parameters) for name, parameters in (MODULAR if modular else MONO).items()]
    if not modular:
        wire.send("need_features", mode="mono_predict")
        return steps[0](data, wire.receive_frame())
    train, prepare_val, predict = steps
    model = train(data)
    wire.send("need_features", mode="modular_predict")
    return predict(model, prepare_val(model, wire.receive_frame()))


def describe(error: BaseException) -> dict[str, object]:
    if isinstance(error, ContractError):
        return {"kind": error.kind, "message": str(error), "line": error.line}
    if isinstance(error, NotTabularError):
        return {"kind": "invalid_prediction", "message": str(error)}
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)
    lines = [frame.lineno for frame in traceback.extract_tb(trace) if frame.filename == str(SOLUTION)]
    kind = "runtime"
    if isinstance(error, ImportError):
        kind = "import"
    elif isinstance(error, MemoryError):
        kind = "memory"
    elif isinstance(error, OSError) and error.errno == errno.ENOSPC:
        kind = "disk"
    return {"kind": kind, "message": f"{type(error).__name__}: {error}"[:2000], "line": lines[-1] if lines else None}


def main() -> None:
    wire = Wire()
    relay.start()
    with contextlib.suppress(ImportError):
        for module in PRELOADED:
            importlib.import_module(f"sklearn.{module}")
    gc.freeze()
    wire.send("ready")
    try:
        message, payload, failure = "predictions", encode(solve(wire)), None
    except BaseException as error:
        message, payload, failure = "failed", b"", describe(error)
    if not os.statvfs(SOLUTION.parent).f_bavail:
        message, payload, failure = "failed", b"", {"kind": "disk", "message": "the run went over its disk limit"}
    # Closing the log first spares the worker the wait for this process to be torn down.
    os.dup2(0, 1)
    os.dup2(0, 2)
    wire.send(message, payload, failure=failure)
    # Stay alive, so that the worker can see which limit a failure ran into.
    wire.receive()


if __name__ == "__main__":
    main()
