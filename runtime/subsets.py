"""Predicts subsets of the validation rows for the server's probe, and leaves the solution as it found it."""

import contextlib
import copy
import inspect
import io
import random
import sys
from collections.abc import Callable, Iterator
from types import MemberDescriptorType, ModuleType
from typing import Any

import numpy as np
from columns import encode
from loaders import take


def state(owner: Any) -> dict[str, Any]:
    """What a module or a class holds beside code."""
    code = (ModuleType, type, property, staticmethod, classmethod, MemberDescriptorType)
    plain = ((name, value) for name, value in vars(owner).items() if not name.startswith(("__", "_abc")))
    return {name: value for name, value in plain if not isinstance(value, code) and not inspect.isroutine(value)}


def restore(owner: Any, values: dict[str, Any]) -> None:
    for name in state(owner).keys() - values.keys():
        delattr(owner, name)
    for name, value in values.items():
        if vars(owner).get(name) is not value:
            setattr(owner, name, value)


@contextlib.contextmanager
def rewound(solution: ModuleType, model: Any) -> Iterator[Any]:
    """Lends a copy of the model, of the file's globals and of its classes' own, then restores the random state."""
    classes = [own for own in vars(solution).values() if type(own) is type and own.__module__ == solution.__name__]
    owners = [solution, *classes]
    before = [state(owner) for owner in owners]
    model, copies = copy.deepcopy((model, before))
    python, numpy, torch = random.getstate(), np.random.get_state(), sys.modules.get("torch")
    try:
        for owner, values in zip(owners, copies, strict=True):
            restore(owner, values)
        with torch.random.fork_rng(range(torch.cuda.is_initialized())) if torch else contextlib.nullcontext():
            yield model
    finally:
        for owner, values in zip(owners, before, strict=True):
            restore(owner, values)
        random.setstate(python)
        np.random.set_state(numpy)


def predict_passes(
    solution: ModuleType, model: Any, predict: Callable[[Any, Any], Any], side: Any, passes: list[list[int]]
) -> list[bytes]:
    """Each pass's encoded predictions, or none if the solution cannot do them all."""
    answers = []
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            for rows in passes:
                with rewound(solution, model) as borrowed:
                    answers.append(encode(predict(borrowed, take(side, rows))))
    except (Exception, SystemExit):
        return []
    return answers
