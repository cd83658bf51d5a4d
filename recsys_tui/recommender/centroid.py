"""How near each film is to a weighted mean of the person's films (Rocchio, 1971)."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.history import History

SMOOTHING = 0.5
"""Added to the centroid's squared length, so that a few shrugs point nowhere."""


class Centroid:
    def __init__(self, history: History, weights: Array) -> None:
        self._index = history.library.model.factor_index
        self._directions = history.library.model.item_directions
        own = self._directions.take(history.factor_index, axis=0)
        terms = own * weights[:, None]
        total = terms.sum(0)
        self._without = _unit(total - terms)
        cosines = self._directions @ _unit(total)
        # A film is no evidence for itself.
        cosines[history.factor_index] = np.einsum("it,it->i", own, self._without)
        self.cosines: Array = cosines.take(self._index)
        """For every film in the library."""

    def leave_one_out(self, rows: Array) -> Array:
        """What each film's cosine would lose without each entry in the history."""
        without = self._directions[self._index[rows]] @ self._without.T
        losses: Array = self.cosines[rows, None] - without
        return losses


def _unit(vectors: Array) -> Array:
    squares = np.einsum("...t,...t", vectors, vectors)[..., None]
    unit: Array = vectors / np.sqrt(squares + np.float32(SMOOTHING))
    return unit
