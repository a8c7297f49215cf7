"""Loads one submission, calls it and returns its predictions. The server scores them."""

import contextlib
import errno
import gc
import importlib
import inspect
import os
import random
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import relay
from columns import NotTabularError, encode
from subsets import predict_passes
from wire import Wire

SOLUTION = Path("/tmp/solution.py")
MONO = ("train_and_predict",)
MODULAR = ("train", "prepare_val", "predict")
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


def function(solution: ModuleType, name: str) -> Callable[..., Any]:
    found: Callable[..., Any] | None = getattr(solution, name, None)
    if not callable(found):
        advice = "define train_and_predict(data, X_val), or all of train, prepare_val and predict"
        raise ContractError("missing_function", f"{name} is not defined; {advice}")
    return found


def misfit(step: Callable[..., Any], parameters: list[str]) -> TypeError | None:
    try:
        inspect.signature(step).bind(*parameters)
    except TypeError as error:
        return error
    return None


def parameters(train: list[str], validation: list[str]) -> dict[str, list[str]]:
    steps = train + validation, train, ["model", *validation], ["model", "prepared"]
    return dict(zip(MONO + MODULAR, steps, strict=True))


def uses_extended_schema(steps: dict[str, Callable[..., Any]], keys: list[list[str]]) -> bool:
    """Whether each value of a side's dict is an argument of its own. The first function's signature decides."""
    plain, extended = parameters(["data"], ["X_val"]), parameters(keys[0], [f"{key}_val" for key in keys[1]])
    first, step = next(iter(steps.items()))
    is_extended = bool(keys[0] and misfit(step, plain[first]) and not misfit(step, extended[first]))
    for name, step in steps.items():
        expected = (extended if is_extended else plain)[name]
        if error := misfit(step, expected):
            line = step.__code__.co_firstlineno if inspect.isfunction(step) else None
            raise ContractError("signature", f"{name} is called as {name}({', '.join(expected)}): {error}", line)
    return is_extended


def solve(wire: Wire, phases: list[str]) -> Any:
    request, code = wire.receive()
    _, data = wire.receive_frame()
    random.seed(request["seed"])
    np.random.seed(request["seed"])
    if request["message"] == "explore":
        SOLUTION.write_bytes(code)
        runpy.run_path(str(SOLUTION), {"data": data}, "__main__")
        return []
    solution = load(code)
    modular = not hasattr(solution, MONO[0]) and any(hasattr(solution, name) for name in MODULAR)
    steps = {name: function(solution, name) for name in (MODULAR if modular else MONO)}
    is_extended = uses_extended_schema(steps, request["keys"])

    def spread(side: Any) -> list[Any]:
        return list(side.values()) if is_extended else [side]

    def call(name: str, *arguments: Any) -> Any:
        phases.append(name)
        return steps[name](*arguments)

    def predict(model: Any, side: Any) -> Any:
        return call("predict", model, call("prepare_val", model, *spread(side)))

    if not modular:
        wire.send("need_features", mode="mono_predict")
        return call(MONO[0], *spread(data), *spread(wire.receive_frame()[1]))
    model = call("train", *spread(data))
    wire.send("need_features", mode="modular_predict")
    header, side = wire.receive_frame()
    if "passes" in header:
        answers = predict_passes(solution, model, predict, side, header["passes"])
        wire.send("probed", b"".join(answers), sizes=[len(answer) for answer in answers])
        _, side = wire.receive_frame()
    return predict(model, side)


def describe(error: BaseException) -> dict[str, object]:
    if isinstance(error, ContractError):
        return {"kind": error.kind, "message": str(error), "line": error.line}
    if isinstance(error, NotTabularError):
        return {"kind": "invalid_prediction", "message": str(error)}
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename in (__file__, "<frozen runpy>"):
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
    phases = ["import"]
    try:
        message, payload, failure = "predictions", encode(solve(wire, phases)), None
    except BaseException as error:
        message, payload, failure = "failed", b"", describe(error) | {"phase": phases[-1]}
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
