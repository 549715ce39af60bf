"""A small neural network over byte-sized features: fitted by scikit-learn, kept as arrays, and run by numpy alone."""

import warnings
from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array

_UNITS = 128
_BATCH = 256
_EPOCHS = 6
_FEWEST_STEPS = 600  # A small corpus is gone through more often.
_MOST_CATEGORIES = 11  # A feature with no more values also gets an input for each.


@dataclass(frozen=True, slots=True)
class Network:
    """Its inputs are the features, and for each (feature, value) column of ``tests`` whether it holds."""

    tests: Array
    hidden_weights: Array
    hidden_biases: Array
    weights: Array
    bias: Array

    def log_odds(self, features: Array) -> Array:
        """``features`` has a row for each feature and a column for each candidate."""
        # In single precision, a product's last digits would depend on how many candidates share it.
        hidden = _inputs(features, self.tests).T @ self.hidden_weights.astype(np.float64) + self.hidden_biases
        log_odds: Array = np.maximum(hidden, 0) @ self.weights + self.bias
        return log_odds.astype(np.float32)


def grow_network(features: Array, right: Array) -> Network:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    categorical = [(row, values) for row, values in enumerate(features) if 1 < values.max() < _MOST_CATEGORIES]
    pairs = [(row, value) for row, values in categorical for value in np.flatnonzero(np.bincount(values))]
    tests = np.array(pairs, np.uint8).reshape(-1, 2).T
    inputs = _inputs(features, tests).T.copy()
    means = inputs.mean(axis=0)
    # A feature that is nearly constant would otherwise be blown up.
    scales = np.maximum(inputs.std(axis=0), np.ptp(inputs, axis=0) / 8).clip(min=0.25)
    scales[len(features) :] = 1
    inputs -= means
    inputs /= scales
    batch = min(_BATCH, len(right))
    epochs = max(_EPOCHS, _FEWEST_STEPS * batch // len(right))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is what keeps it from overfitting.
        fitted = MLPClassifier((_UNITS,), alpha=0.01, max_iter=epochs, batch_size=batch, random_state=0).fit(
            inputs, right
        )
    hidden = fitted.coefs_[0] / scales[:, None]
    return Network(tests, hidden, fitted.intercepts_[0] - means @ hidden, fitted.coefs_[1][:, 0], fitted.intercepts_[1])


def _inputs(features: Array, tests: Array) -> Array:
    return np.concatenate((features, features[tests[0]] == tests[1][:, None]), dtype=np.float32)
