"""The person's nearest neighbours, by cosine in the factor space."""

from functools import cached_property

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import normalized, top_k
from recsys_tui.model.trained import relative_size
from recsys_tui.recommender.history import History

SIZES, SIZE_GROWTH = {10: 400, 100: 120}, 0.35
"""Neighbours by length of history. A short one says less about whom to listen to."""
SHARPNESS, SHARPNESS_GROWTH = 9.5, 0.1
"""The softmax's inverse temperature."""


class Neighbourhood:
    """The nearest users, nearest first, weighted by a softmax of their similarities.

    In the factor space, two people can be alike before they have rated many of the same films.
    """

    def __init__(self, history: History) -> None:
        self._model = model = history.library.model
        users, width = model.user_factors.shape
        factors = normalized(model.item_factors[history.factor_index, :width])
        self._terms = factors * history.interest[:, None]
        self._user_vector = self._terms.sum(0)
        self.similarities: Array = model.user_factors @ normalized(self._user_vector)
        """For every user in the model."""
        self._sharpness = SHARPNESS * relative_size(users) ** SHARPNESS_GROWTH
        size = np.interp(len(history), list(SIZES), list(SIZES.values()))
        self.neighbours = top_k(self.similarities, int(size * relative_size(users) ** SIZE_GROWTH))
        weights = np.exp(self._sharpness * self.similarities[self.neighbours])
        self.weights: Array = weights / weights.sum()

    def leave_one_out(self, gradient: Array) -> Array:
        """What some totals would lose without each entry in the history, to first order.

        `gradient` has a row for each total: its derivative by each neighbour's log weight.
        """
        slopes = self._sharpness * gradient @ self._model.user_factors[self.neighbours]
        losses: Array = slopes @ self._vector_changes.T
        return losses

    @cached_property
    def _vector_changes(self) -> Array:
        changes: Array = normalized(self._user_vector) - normalized(self._user_vector - self._terms)
        return changes
