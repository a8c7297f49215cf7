"""Boosted trees on thumbnails of the images, and on the words of their captions if they have any."""

from typing import Any

import numpy as np
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer

OUTPUT = "label"

SIDE = 16
MAX_ROWS = 100_000
MAX_COMPONENTS = 64


def pixels(side: dict[str, Any], rows: slice) -> np.ndarray:
    images = next(iter(side.values()))[rows]
    if isinstance(images, np.ndarray):
        return images.reshape(len(images), -1).astype("float32")
    thumbnails = [Image.open(path).convert("RGB").resize((SIDE, SIDE)) for path in images]
    return np.array([np.ravel(thumbnail) for thumbnail in thumbnails], dtype="float32")


def with_words(components: np.ndarray, side: dict[str, Any]) -> np.ndarray:
    if side.get("caption") is None:
        return components
    captions = side["caption"][: len(components)].fillna("").astype(str)
    words = HashingVectorizer(n_features=512, stop_words="english").transform(captions)
    return np.hstack([components, words.toarray()])


def train(data: dict[str, Any]) -> dict[str, Any]:
    """Gets the images or their paths, and their labels."""
    images, labels = pixels(data, slice(MAX_ROWS)), data["label" if "label" in data else "labels"][:MAX_ROWS]
    reducer = PCA(min(MAX_COMPONENTS, *images.shape), random_state=0).fit(images)
    features = with_words(reducer.transform(images), data)
    trees = HistGradientBoostingClassifier(l2_regularization=1.0, early_stopping=False, random_state=0)
    if OUTPUT != "label_set":
        return {"reducer": reducer, "trees": trees.fit(features, labels)}
    binarizer = MultiLabelBinarizer().fit(labels)
    trees = OneVsRestClassifier(trees).fit(features, binarizer.transform(labels))
    return {"reducer": reducer, "trees": trees, "binarizer": binarizer}


def prepare_val(model: dict[str, Any], X_val: dict[str, Any]) -> np.ndarray:
    """Gets the validation images, once train has returned."""
    return with_words(model["reducer"].transform(pixels(X_val, slice(None))), X_val)


def predict(model: dict[str, Any], features: np.ndarray) -> Any:
    """Returns one answer an image, in the order of the images."""
    if OUTPUT == "label":
        return model["trees"].predict(features)
    chances = model["trees"].predict_proba(features)
    if OUTPUT == "label_set":
        return [list(model["binarizer"].classes_[row >= min(0.5, row.max())]) for row in chances]
    if OUTPUT == "ranked_labels":
        return model["trees"].classes_[np.argsort(-chances)[:, :5]]
    return chances[:, 1] if OUTPUT == "positive_score" else chances
