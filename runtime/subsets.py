"""Predicts subsets of the validation rows for the server's probe, and leaves the solution as it found it."""

import contextlib
import copy
import io
import random
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import numpy as np
from columns import encode
from loaders import take


@contextlib.contextmanager
def rewound(solution: ModuleType, model: Any) -> Iterator[Any]:
    """Lends a copy of the model, with the file's globals copied too, and then restores the random state."""
    names = vars(solution)
    before = dict(names)
    own = {name: value for name, value in before.items() if name[:2] != "__" and not isinstance(value, ModuleType)}
    model, own = copy.deepcopy((model, own))
    python, numpy, torch = random.getstate(), np.random.get_state(), sys.modules.get("torch")
    names.update(own)
    try:
        with torch.random.fork_rng(range(torch.cuda.is_initialized())) if torch else contextlib.nullcontext():
            yield model
    finally:
        names.clear()
        names.update(before)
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
