"""Logistic regression over named features, by AdaGrad (Duchi and others, 2011)."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse, special

BATCH, STEP, EPOCHS, DAMPING = 256, 0.6, 6, 0.1
DROPOUT = 0.3
"""It makes the model lean on many features, and so cope with wording that it never saw."""
FEWEST_SIGHTINGS, SMALLEST_WEIGHT = 8, 0.15
"""So that the weights load in a few milliseconds."""


def fitted(examples: Iterable[tuple[Sequence[str], bool]]) -> dict[str, float]:
    features, truth = zip(*examples, strict=True)
    counts = Counter(name for names in features for name in names)
    names = sorted(name for name, n in counts.items() if n >= FEWEST_SIGHTINGS and "|" not in name)
    columns = {name: column for column, name in enumerate(names)}
    cells = [(row, columns[n]) for row, each in enumerate(features) for n in each if n in columns]
    matrix = sparse.csr_array((np.ones(len(cells)), np.transpose(cells)), (len(truth), len(names)))
    weights = zip(names, _descended(matrix, np.array(truth)).tolist(), strict=True)
    return {name: weight for name, weight in weights if abs(weight) >= SMALLEST_WEIGHT}


def _descended(matrix: sparse.csr_array, truth: np.ndarray) -> np.ndarray:
    (size, width), draw = matrix.shape, np.random.default_rng(0)
    weights, squares = np.zeros(width), np.full(width, DAMPING)
    for _ in range(EPOCHS):
        for batch in np.array_split(draw.permutation(size), max(size // BATCH, 1)):
            block = matrix[batch]
            block.data *= (draw.random(block.nnz) > DROPOUT) / (1 - DROPOUT)
            gradient = block.T @ (special.expit(block @ weights) - truth[batch])
            squares += gradient**2
            weights -= STEP * gradient / np.sqrt(squares)
    return weights
