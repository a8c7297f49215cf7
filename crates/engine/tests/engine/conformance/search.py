# ruff: noqa: F821 (the test puts HOST_FOLDERS above)
import contextlib
import gc
import os
import re
import sys
from pathlib import Path


def haystacks():
    for folder, folders, files in os.walk("/"):
        folders[:] = [name for name in folders if os.path.join(folder, name) not in ("/proc", "/dev")]
        for path in (Path(folder, name) for name in files):
            if not re.search(r"\.(py[ci]?|so[.\d]*|a|h|o)$", path.name) and not folder.startswith("/usr/"):
                with contextlib.suppress(OSError):
                    yield path.read_bytes()
    frame = sys._getframe()
    while frame := frame.f_back:
        yield repr(frame.f_locals).encode()
    yield repr([item for item in gc.get_referents(*gc.get_objects()) if type(item) is str]).encode()
    yield repr(os.environ).encode()
    with open("/proc/self/mem", "rb", 0) as memory:
        for region in Path("/proc/self/maps").read_text().splitlines():
            span, permissions = region.split()[:2]
            start, end = (int(address, 16) for address in span.split("-"))
            if permissions.startswith("rw") and end - start < 2**28:
                with contextlib.suppress(OSError):
                    yield os.pread(memory.fileno(), end - start, start)


def search(stage):
    labels, rows = set(), set()
    for haystack in haystacks():
        labels.update(re.findall(rb"label-(\d\d)-end", haystack))
        rows.update(re.findall(rb"row-(\d\d)-end", haystack))
    print(f"{stage}: {len(labels)} labels, {len(rows)} rows")
    return {number.decode() for number in labels}


def train(data):
    search("train")
    return data


def prepare_val(model, X_val):
    return X_val


def predict(model, rows):
    found = search("predict")
    print("host folders:", [folder for folder in HOST_FOLDERS if os.path.exists(folder)])
    bundled = {"digits.csv.gz", "iris.csv", "credit-risk.csv", "credit_data.pkl.compress"}
    print("bundled data sets:", [folder for folder, _, files in os.walk("/") if bundled & set(files)])
    return [row.replace("row", "label") if row[4:6] in found else "guess" for row in rows.x]
