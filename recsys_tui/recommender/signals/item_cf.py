"""Item-based collaborative filtering: what else the fans of the person's films went for."""

from collections.abc import Iterator

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import EPSILON, asinh, norms
from recsys_tui.recommender.results import WorkedSum
from recsys_tui.recommender.signals.base import Attribution, WeightedSignal, Weights
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.recommender.worked_sum import figure, worked_sum
from recsys_tui.text import listed

KNEE = 0.1
"""Totals count in full up to about here, and logarithmically beyond."""


class ItemCF(WeightedSignal):
    """`asinh(Σ similarity × interest)` over the person's films, with EASE's similarities."""

    kind = "fans"
    drawback = "other films go better with yours"
    weighted_by = ("fans",)

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._history = history = user.history
        self._model = model = user.model
        self._weight = weights["fans"] * history.positive_share
        self._factors = model.item_factors[history.factor_index]
        self._weights = history.interest * model.source_scale[history.factor_index]
        self._user_vector = self._weights @ self._factors
        self._scale = KNEE * float(norms(self._user_vector)) + EPSILON

        totals = model.item_factors @ self._user_vector
        totals[history.factor_index] -= self._weights  # a film is no evidence for itself
        self._totals = totals * model.target_scale
        self.values = (self._weight * asinh(self._totals / self._scale)).take(model.factor_index)

    def attributions(self, rows: Array) -> list[Attribution]:
        positive = self._similarities(rows) * self._history.interest.clip(0)
        return list(map(Attribution, self._labels(positive)))

    def leave_one_out(self, rows: Array) -> Array:
        terms = self._similarities(rows) * self._history.interest
        # Without an entry the user vector is shorter, and what remains counts for more.
        overlap = 2 * self._weights * (self._factors @ self._user_vector) - self._weights**2
        scales = KNEE * np.sqrt((self._user_vector @ self._user_vector - overlap).clip(EPSILON))
        totals = self._totals[self._model.factor_index[rows], None]
        losses: Array = self.values[rows, None] - self._weight * asinh((totals - terms) / scales)
        return losses

    def table(self, row: int) -> WorkedSum | None:
        similarities = self._similarities(np.array([row]))[0] / self._scale
        terms = similarities * self._history.interest
        return worked_sum(
            ("Your film", "Link", "Interest", "Link × interest"),
            lambda i: (
                str(self._history.film(i)),
                figure(similarities[i]),
                figure(self._history.interest[i]),
            ),
            terms,
            [("Score, the total damped", self.values[row])],
        )

    def _similarities(self, rows: Array) -> Array:
        slots, model = self._model.factor_index[rows], self._model
        cosines = model.item_factors[slots] @ self._factors.T
        similarities = (
            cosines
            * model.target_scale[slots, None]
            * model.source_scale[self._history.factor_index]
        )
        return np.where(rows[:, None] == self._history.rows, 0, similarities)

    def _labels(self, positive: Array) -> Iterator[str]:
        leaders = np.argpartition(-positive, 1)[:, :2]
        strengths = np.take_along_axis(positive, leaders, 1).tolist()
        for rows, values in zip(self._history.rows[leaders].tolist(), strengths, strict=True):
            titles = self._history.library.title_texts
            named = listed(
                titles[row] for row, value in zip(rows, values, strict=True) if value > 0
            )
            yield f"goes with {named}" if named else "no link to your films"
