"""What Sealbench is compared with: a fresh, unsandboxed Python with pandas and scikit-learn. Also makes the data."""

import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score, root_mean_squared_error


def make_task(folder: Path, rows: int) -> None:
    """In the ML2B authors' layout, with the sides already split for the peer."""
    from sklearn.model_selection import train_test_split

    random = np.random.default_rng(rows)
    frame = pd.DataFrame(random.normal(size=(rows, 9)).round(4), columns=[f"x{index}" for index in range(9)])
    frame["y"] = (frame["x0"] + random.normal(size=rows)).round(4)
    (folder / "data/task").mkdir(parents=True)
    frame.to_csv(folder / "data/task/train.csv", index=False)
    settings = {"task": {"metric": "root_mean_squared_error", "target_col": "y"}}
    (folder / "competitions.json").write_text(json.dumps(settings))
    train, validation = train_test_split(frame, test_size=0.2, random_state=42)
    train.to_csv(folder / "train.csv", index=False)
    validation.drop(columns="y").to_csv(folder / "X_val.csv", index=False)
    validation[["y"]].to_csv(folder / "y_val.csv", index=False)


def make_files(folder: Path, rows: int, id_prefix: str) -> None:
    random = np.random.default_rng(rows)
    ids, labels = [f"{id_prefix}{row}" for row in range(rows)], random.integers(2, size=rows)
    pd.DataFrame({"id": ids, "y": labels}).to_csv(folder / "truth.csv", index=False)
    predictions = pd.DataFrame({"id": ids, "y": 0.2 * labels + 0.8 * random.random(rows)})
    predictions.sample(frac=1, random_state=0).to_csv(folder / "predictions.csv", index=False)


def grade(folder: Path) -> float:
    data, features, labels = (pd.read_csv(folder / f"{name}.csv") for name in ("train", "X_val", "y_val"))
    predictions = runpy.run_path(str(folder / "solution.py"))["train_and_predict"](data, features)
    return float(root_mean_squared_error(labels, predictions))


def score(folder: Path) -> float:
    truth, predictions = pd.read_csv(folder / "truth.csv"), pd.read_csv(folder / "predictions.csv")
    joined = truth.merge(predictions, on="id", validate="one_to_one")
    return float(roc_auc_score(joined["y_x"], joined["y_y"]))


if __name__ == "__main__":
    command, folder = sys.argv[1], Path(sys.argv[2])
    if command == "make-task":
        make_task(folder, int(sys.argv[3]))
    elif command == "make-files":
        make_files(folder, int(sys.argv[3]), sys.argv[4])
    else:
        print(json.dumps({"score": {"grade": grade, "score": score}[command](folder)}))
