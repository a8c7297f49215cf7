"""Times Sealbench beside its peers and prints a Markdown table. Usage: run.py SEALBENCH_BINARY [PART...]"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

ROUNDS = 7
# Long enough for the server to have started its next sandbox, and so to be idle.
SETTLE_SECONDS = 2
PEER = Path(__file__).with_name("peer.py")
CORPUS = Path(__file__).parents[1] / "crates/pycheck/tests/corpus"
PARSE = """import ast, sys, time
code, started = open(sys.argv[1]).read(), time.perf_counter()
tree = ast.parse(code)
print(time.perf_counter() - started)
"""
MTM_STARTER = Path(__file__).parents[1] / "suites/mtm/starter"
MTM_RESPONSES = Path(__file__).parents[1] / "crates/tracks/tests/mtm/responses.tsv"
LINGUA = """import json, sys, time
sys.path.append(sys.argv[1])
from lingua import Language, LanguageDetectorBuilder
builder = LanguageDetectorBuilder.from_languages(Language.ENGLISH, Language.SPANISH, Language.CHINESE)
detector = builder.with_preloaded_language_models().build()
texts, started = [json.loads(line)["output_text"] for line in open(sys.argv[2])], time.perf_counter()
languages = [detector.detect_language_of(text) for text in texts]
print(time.perf_counter() - started)
"""
SOLUTION = """from sklearn.dummy import DummyRegressor

def train_and_predict(data, X_val):
    return DummyRegressor().fit(data.drop(columns="y"), data["y"]).predict(X_val)
"""


@dataclass
class Measured:
    seconds: float
    mib: float
    answer: Any


def measure(*command: object) -> Measured:
    started = time.perf_counter()
    with subprocess.Popen([str(part) for part in command], stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Measured(time.perf_counter() - started, usage.ru_maxrss / 1024, json.loads(output or "null"))


def row(work: str, pairs: list[tuple[Measured, Measured]], target: str, memory: bool = False) -> str:
    if not all(math.isclose(ours.answer["score"], peer.answer["score"], rel_tol=1e-9) for ours, peer in pairs):
        sys.exit(f"{work}: the scores differ")
    ours, peer = (
        median(one.mib if memory else one.seconds * 1000 for one in side) for side in zip(*pairs, strict=True)
    )
    unit = "MiB" if memory else "ms"
    return f"| {work} | {ours:.0f} {unit} | {peer:.0f} {unit} | {peer / ours:.1f}x | {target} |"


def wait_until_idle(url: str) -> None:
    while True:
        time.sleep(SETTLE_SECONDS)
        with urllib.request.urlopen(f"{url}/api/v1/status") as reply:
            status = json.load(reply)
        if status["problem"]:
            sys.exit(status["problem"])
        if not status["waiting"] and not status["activity"]:
            return


@contextmanager
def serving(binary: str, data: Path, *options: str) -> Iterator[str]:
    serve = [binary, "--data", str(data), "serve", "--no-starter", "--listen", "127.0.0.1:0", *options]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def upload_to_score(binary: str, python: str, scratch: Path) -> Iterator[str]:
    local = [binary, "--json", "--data", str(scratch / "site")]
    token = measure(*local, "user", "add", "bench", "--role", "host").answer["token"]
    with serving(binary, scratch / "site") as url:
        for rows, target in ((1_000, "10x"), (1_000_000, "5x")):
            folder, suite = scratch / f"task-{rows}", f"rows-{rows}"
            measure(python, PEER, "make-task", folder, rows)
            measure(*local, "import", "ml2b", folder, "--suite", suite, "--repeats", 1)
            submit = ["submit", folder / "solution.py", "--suite", suite, "--system", "bench", "--wait"]
            pairs = []
            for attempt in range(ROUNDS):
                # Different each time, or the site would answer with the earlier result.
                (folder / "solution.py").write_text(f"{SOLUTION}# {attempt}\n")
                wait_until_idle(url)
                peer = measure(python, PEER, "grade", folder)
                pairs.append((measure(binary, "--json", "--url", url, "--token", token, *submit), peer))
            yield row(f"Upload to score, {rows:,} rows", pairs, target)


def file_scoring(binary: str, python: str, folder: Path) -> Iterator[str]:
    ours = [binary, "--json", "score", folder / "truth.csv", folder / "predictions.csv", "--metric", "roc_auc_score"]
    for ids, prefix in (("numeric", ""), ("text", "row_")):
        measure(python, PEER, "make-files", folder, 1_000_000, prefix)
        pairs = [(measure(*ours), measure(python, PEER, "score", folder)) for _ in range(ROUNDS)]
        yield row(f"AUC of a shuffled 1,000,000-row file, {ids} ids", pairs, "10x")
        yield row("Its peak memory", pairs, "3x", memory=True)


def checking(binary: str, python: str, folder: Path) -> Iterator[str]:
    timer, file = Path(binary).parent / "examples/time", folder / "checked.py"
    solutions, scripts = (
        [
            program["source"]
            for path in sorted(CORPUS.glob(kind))
            for program in tomllib.loads(path.read_text())["program"]
        ]
        for kind in ("*-contract.toml", "*-scripts.toml")
    )
    # In a script every line runs, so all of a long one is analysed.
    for code in (max(solutions, key=len), "".join(scripts) * 8):
        file.write_text(code)
        commands = ([timer], [python, "-c", PARSE])
        ours, peer = (median(measure(*command, file).answer * 1000 for _ in range(ROUNDS)) for command in commands)
        yield f"| Check of {len(code.splitlines()):,} lines | {ours:.1f} ms | {peer:.1f} ms | {peer / ours:.1f}x | 1x |"


def mtm_scoring(binary: str, python: str, folder: Path) -> Iterator[str]:
    local, packages = [binary, "--json", "--data", folder / "mtm"], folder / "packages"
    measure(python, "-m", "pip", "install", "-q", "--target", packages, "lingua-language-detector==2.1.1")
    # The starter's items twenty times over, so that one file holds as many responses as the paper's 20 models gave.
    items = "".join(path.read_text() for path in sorted(MTM_STARTER.glob("*.yaml")))
    (folder / "bank.yaml").write_text("".join(items.replace("- id: ", f"- id: {copy}x") for copy in range(20)))
    measure(*local, "import", "mtm", folder / "bank.yaml", "--suite", "large")
    prompts = measure(*local, "prompts", "--suite", "large").answer["prompts"]
    written = defaultdict(list)
    for line in MTM_RESPONSES.read_text().splitlines()[1:]:
        item, language, _, response = line.split("\t")
        written[item[0], language].append(response)
    with (file := folder / "responses.jsonl").open("w") as lines:
        for place, prompt in enumerate(prompts):
            texts = written[prompt["family"], prompt["response_language"]]
            row = {"item_id": prompt["item_id"], "output_text": texts[place % len(texts)]}
            print(json.dumps(row), file=lines)
    timer = Path(binary).parent / "examples/time_mtm"
    commands = ([timer, folder / "bank.yaml"], [python, "-c", LINGUA, packages])
    ours, peer = (median(measure(*command, file).answer * 1000 for _ in range(ROUNDS)) for command in commands)
    yield f"| Scoring {len(prompts):,} MTM responses | {ours:.0f} ms | {peer:.0f} ms | {peer / ours:.1f}x | 5x |"


PARTS = (upload_to_score, file_scoring, checking, mtm_scoring)


def main(binary: str, *only: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        python = measure(binary, "--json", "--data", scratch / "site", "doctor", "--sandbox", "bubblewrap").answer[
            "python"
        ]
        parts = [part for part in PARTS if not only or part.__name__ in only]
        rows = [line for part in parts for line in part(binary, python, scratch)]
    print("| Work | Sealbench | Peer | Ratio | Target |\n|-|-|-|-|-|", *rows, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
