"""Writes small data in the ML2B authors' layout for each competition in SETTINGS, which the test defines first."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

ROWS = 120
random = np.random.default_rng(0)
kind = np.arange(ROWS) % 3
names = np.array(["ash", "birch", "cedar"])[kind]


def write_images(folder, files):
    for file, shade in zip(files, kind, strict=True):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray((random.integers(120, size=(8, 8, 3)) + 60 * shade).astype("uint8")).save(folder / file)


def table(settings):
    rows = pd.DataFrame({"breath_id": np.arange(ROWS) // 2, "x": kind + random.normal(size=ROWS), "w": 2.0})
    rows["note"] = [f"a long line about the {name} tree " * 3 + str(random.integers(9)) for name in names]
    noisy = np.where(random.random(ROWS) < 0.7, kind, random.integers(3, size=ROWS))
    targets = {
        "roc_auc_score": noisy % 2,
        "f1_score": noisy % 2,
        "accuracy_score": noisy,
        "f1_score_avg_macro": noisy,
        "log_loss": names[noisy],
        "mean_average_precision": names[noisy],
        "f1_score_multilabel": [f"[u'{name}', u'tree']" for name in names[noisy]],
    }
    for name in np.atleast_1d(settings["target_col"]):
        rows[name] = targets.get(settings["metric"], noisy + random.random(ROWS))
    return rows


def write(folder, settings):
    loader, files = settings.get("load_strategy"), [f"{number:03}.png" for number in range(ROWS)]
    if settings.get("split_strategy") == "image_folder":
        write_images(folder / "train", [f"{name}/{file}" for name, file in zip(names, files, strict=True)])
    elif loader == "emnist":
        images = random.integers(120, size=(ROWS, 28, 28, 1)) + 60 * kind.reshape(-1, 1, 1, 1)
        np.savez(folder / "train.npz", images=images.astype("uint8"), labels=kind)
    elif loader == "classify_leaves":
        write_images(folder / "images", files)
        pd.DataFrame({"image": [f"images/{file}" for file in files], "label": names}).to_csv(folder / "train.csv")
    elif loader == "sheep_classification":
        write_images(folder / "train", files)
        pd.DataFrame({"filename": files, "label": names}).to_csv(folder / "train_labels.csv", index=False)
    elif loader == "photo_classification":
        write_images(folder / "data", files)
        labels = np.array(["1", "3 13", ""])[kind]
        pd.DataFrame({"ImageID": files, "Labels": labels, "Caption": names}).to_csv(folder / "train.csv", index=False)
    elif loader == "biker_recommender" or "user_col" in settings:
        bikers, tours = [f"b{row // 6}" for row in range(ROWS)], [f"t{row % 40}" for row in range(ROWS)]
        pairs = {"biker_id": bikers, "tour_id": tours, "invited": kind, "like": (kind == 1) * 1, "dislike": 0}
        pd.DataFrame(pairs).to_csv(folder / "train.csv", index=False)
        tables = {
            "bikers": {"biker_id": [*bikers[::6], "other"], "bornIn": 1990},
            "bikers_network": {"biker_id": bikers[::6], "friends": "b1 b2"},
            "tours": {"tour_id": tours[:40], "biker_id": "organiser", "w1": range(40)},
            "tour_convoy": {"tour_id": tours[:40], "going": "b1 b2"},
        }
        for name, columns in tables.items():
            pd.DataFrame(columns).to_csv(folder / f"{name}.csv", index=False)
    else:
        file = settings.get("file_mapping", {}).get("train", {}).get("filename", "train.csv")
        table(settings).to_csv(folder / file, index=False, sep=",;"[len(folder.name) % 2])


for name, settings in json.loads(SETTINGS).items():  # noqa: F821
    if not name.startswith("_"):
        Path("data", name).mkdir(parents=True)
        write(Path("data", name), settings)
print("null")
