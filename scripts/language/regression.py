"""Softmax regression over named features, by AdaGrad (Duchi and others, 2011)."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

BATCH, STEP = 256, 0.3
FEWEST_SIGHTINGS, SMALLEST_WEIGHT = 5, 0.1
RARE_CUE, STRONGEST_VETO = 0.02, -5
"""A label is marked down for a cue that is in a smaller share of its examples, by the log ratio."""


class Settings(NamedTuple):
    most_features: int
    """So that the weights load in a few milliseconds."""
    epochs: int = 6
    dropout: float = 0.3
    """It makes a model lean on many features, and so cope with wording that it never saw."""
    damping: float = 0.1
    """Starts AdaGrad's sum of squares. More keeps a rare feature's weight small."""


class Examples:
    """Features are kept as numbers, as there are tens of millions of them."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._cells, self._offsets = array("i"), [0]
        self.labels: list[str] = []

    def add(self, features: Iterable[str], label: str) -> None:
        numbers = self._numbers
        self._cells.extend({numbers.setdefault(each, len(numbers)) for each in features})
        self._offsets.append(len(self._cells))
        self.labels.append(label)

    def matrix(self) -> tuple[list[str], sparse.csr_array]:
        """With its columns in order of name, so that the order of a set makes no difference."""
        counts = np.bincount(self._cells)
        common = (name for name, i in self._numbers.items() if counts[i] >= FEWEST_SIGHTINGS)
        names = sorted(name for name in common if "|" not in name)
        ones = np.ones(len(self._cells), np.float32)
        matrix = sparse.csr_array((ones, np.asarray(self._cells), self._offsets))
        matrix = matrix[:, [self._numbers[name] for name in names]]
        matrix.sort_indices()
        return names, matrix


def fitted(examples: Examples, settings: Settings) -> tuple[dict[str, str], float]:
    """The lines of a weights file, and the share of the examples that they get right."""
    names, matrix = examples.matrix()
    labels, truth = np.unique(examples.labels, return_inverse=True)
    weights = _descended(matrix, truth, settings)
    # Only the differences between a feature's weights matter, so most can be zero.
    weights -= weights[:, -1:] if len(labels) == 2 else np.median(weights, axis=1, keepdims=True)
    weights[np.abs(weights) < SMALLEST_WEIGHT] = 0
    for column in (i for i, name in enumerate(names) if name.startswith("CUE ")):
        shares = np.bincount(truth, matrix[:, [column]].toarray().ravel()) / np.bincount(truth)
        weights[column] += np.log(shares / RARE_CUE + 1e-9).clip(STRONGEST_VETO, 0)
    right = np.mean((matrix @ weights).argmax(1) == truth)
    rows = {name: row for name, row in zip(names, np.rint(10 * weights), strict=True) if row.any()}
    if len(labels) == 2:
        return {name: f"{row[0] / 10:.1f}" for name, row in rows.items()}, right
    cells = {
        name: " ".join(f"{labels[i]}:{row[i]:.0f}" for i in np.flatnonzero(row))
        for name, row in rows.items()
    }
    return {"LABELS": " ".join(labels)} | cells, right


def _descended(matrix: sparse.csr_array, truth: np.ndarray, settings: Settings) -> np.ndarray:
    (size, width), (most_features, epochs, dropout, damping) = matrix.shape, settings
    weights = np.zeros((width, truth.max() + 1), np.float32)
    squares, draw = np.full_like(weights, damping), np.random.default_rng(0)
    live = np.ones(width, np.float32)
    for epoch in range(epochs):
        if epoch == epochs // 2:  # the rest of the fit makes up for the features that go
            worth = np.ptp(weights, axis=1) * np.sqrt(np.minimum(matrix.sum(axis=0), 400))
            live[np.argsort(-worth, kind="stable")[most_features:]] = 0
            weights[live == 0] = 0
        for batch in np.array_split(draw.permutation(size), max(size // BATCH, 1)):
            block = matrix[batch]
            used, columns = np.unique(block.indices, return_inverse=True)
            kept = (draw.random(block.nnz) > dropout).astype(np.float32) / (1 - dropout)
            block = sparse.csr_array((kept * live[block.indices], columns, block.indptr))
            errors = special.softmax(block @ weights[used], axis=1)
            errors[np.arange(len(batch)), truth[batch]] -= 1
            gradient = block.T @ errors
            squares[used] += gradient**2
            weights[used] -= STEP * gradient / np.sqrt(squares[used])
    return weights
