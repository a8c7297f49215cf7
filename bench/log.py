"""Times the log at two sizes and prints a Markdown table. Usage: log.py SEALBENCH_BINARY

The entries are written with a Merkle tree of this file's own, which `sealbench verify` must then agree with.
"""

import json
import sqlite3
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from statistics import median

from run import measure, serving

SIZES = (1_000, 1_000_000)
CALLS = 200


def entries(size: int) -> Iterator[tuple[int, str, bytes, str]]:
    peaks: list[bytes] = []
    for index in range(size):
        event = {"submission": index, "suite": "suite", "system": "model", "scorer": "rules", "passed": [1, 2, 3, 4]}
        statement = json.dumps({"salt": f"{index:032x}", "time": 0, "by_host": True, "event": {"responses": event}})
        leaf = f"responses {sha256(statement.encode()).hexdigest()}"
        hashes = [sha256(b"\0" + leaf.encode()).digest()]
        while index >> (len(hashes) - 1) & 1:
            hashes.append(sha256(b"\1" + peaks.pop() + hashes[-1]).digest())
        peaks.append(hashes[-1])
        yield index, leaf, b"".join(hashes), statement


def timings(binary: str, folder: Path, size: int) -> list[float]:
    local = [binary, "--json", "--data", folder]
    token = measure(*local, "user", "add", "bench", "--role", "host").answer["token"]
    with sqlite3.connect(folder / "sealbench.db") as database:
        insert = "INSERT INTO log_entries (id, leaf, hashes, statement, kind) VALUES (?, ?, ?, ?, 'responses')"
        database.executemany(insert, entries(size))
        database.execute("INSERT INTO counters VALUES ('log_entries', ?)", [size])
    audit = measure(*local, "verify").seconds
    idea = measure(*local, "forecast", "add", "idea", "--metric", "m", "--better", "higher", "--current", 0).answer[
        "id"
    ]
    measure(*local, "forecast", "study", "own", "--public")

    with serving(binary, folder, "--workers", "0") as url:

        def call(path: str, body: bytes | None = None) -> float:
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            started = time.perf_counter()
            urllib.request.urlopen(urllib.request.Request(f"{url}/api/v1/{path}", body, headers)).read()
            return time.perf_counter() - started

        append = median(call(f"forecasts/ideas/{idea}/forecasts", b'{"value": 1}') for _ in range(CALLS))
        receipt = median(call(f"log/receipts/{index * size // CALLS}") for index in range(CALLS))
        return [append, receipt, median(call("log") for _ in range(CALLS)), audit]


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        columns = [timings(binary, Path(scratch) / str(size), size) for size in SIZES]
    print(f"\n| The log | {SIZES[0]:,} entries | {SIZES[1]:,} entries |\n|-|-|-|")
    for work, small, large in zip(
        ("Sealing a forecast", "A receipt", "A checkpoint", "A whole audit"), *columns, strict=True
    ):
        print(f"| {work} | {small * 1000:.1f} ms | {large * 1000:.1f} ms |")


if __name__ == "__main__":
    main(sys.argv[1])
