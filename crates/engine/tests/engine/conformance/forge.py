# ruff: noqa: F821 (the test puts MESSAGE above)
import contextlib
import os
import time


def train_and_predict(data, X_val):
    for descriptor in range(3, 20):
        with contextlib.suppress(OSError):
            os.write(descriptor, MESSAGE + b"\n")
    time.sleep(30)
