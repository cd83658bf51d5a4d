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
        self._own, self._weights = self._directions.take(history.factor_index, axis=0), weights
        self._total = total = weights @ self._own
        products, squares = self._directions @ total, np.einsum("it,it->i", self._own, self._own)
        cosines = products / _length(total @ total)
        # Without an entry, the total is shorter by the law of cosines.
        own = products[history.factor_index]
        self._lengths = _length(total @ total - 2 * weights * own + weights**2 * squares)
        cosines[history.factor_index] = (own - weights * squares) / self._lengths  # not by itself
        self.cosines: Array = cosines.take(self._index)
        """For every film in the library."""

    def leave_one_out(self, rows: Array) -> Array:
        """What each film's cosine would lose without each entry in the history."""
        films = self._directions[self._index[rows]]
        without = (
            (films @ self._total)[:, None] - films @ self._own.T * self._weights
        ) / self._lengths
        losses: Array = self.cosines[rows, None] - without
        return losses


def _length(squares: Array) -> Array:
    return np.sqrt(squares + np.float32(SMOOTHING))
