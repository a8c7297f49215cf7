import time

from sklearn.svm import SVC


def train(data):
    print(f"training on {len(data)} rows")
    # Long enough for the run's page to show it running.
    time.sleep(5)
    return SVC().fit(data.drop(columns="digit"), data["digit"])


def prepare_val(model, X_val):
    return X_val


def predict(model, rows):
    return model.predict(rows)


if __name__ == "__main__":
    from sklearn.datasets import load_digits
    from sklearn.metrics import f1_score
    from sklearn.model_selection import train_test_split

    X_train, X_val, y_train, y_val = train_test_split(*load_digits(return_X_y=True), test_size=0.2, random_state=42)
    print(f1_score(y_val, SVC().fit(X_train, y_train).predict(X_val), average="macro"))
