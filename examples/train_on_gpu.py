"""A small network for a table of numbers with class labels, such as the starter's digits. Needs the full runtime."""

from typing import Any

import pandas as pd
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def train_and_predict(data: pd.DataFrame, X_val: pd.DataFrame) -> Any:
    print("training on", torch.cuda.get_device_name() if DEVICE == "cuda" else "the CPU")
    torch.manual_seed(0)
    features = data[X_val.columns]
    codes, classes = pd.factorize(data[data.columns[-1]])

    def tensor(frame: pd.DataFrame) -> Any:
        scaled = (frame - features.mean()) / (features.std() + 1)
        return torch.tensor(scaled.fillna(0).to_numpy("float32"), device=DEVICE)

    inputs, labels = tensor(features), torch.tensor(codes, device=DEVICE)
    layers = torch.nn.Linear(inputs.shape[1], 256), torch.nn.ReLU(), torch.nn.Linear(256, len(classes))
    network = torch.nn.Sequential(*layers).to(DEVICE)
    optimiser = torch.optim.AdamW(network.parameters(), lr=0.01)
    for _ in range(200):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(network(inputs), labels).backward()
        optimiser.step()
    return classes[network(tensor(X_val)).argmax(dim=1).cpu().numpy()]
