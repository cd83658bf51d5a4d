"""People follow a series, and in order."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import asinh, group_sums
from recsys_tui.recommender.signals.base import Attribution, WeightedSignal, Weights
from recsys_tui.recommender.user_model import UserModel


class Series(WeightedSignal):
    kind = "series"
    drawback = "it does not follow on from your films"
    weighted_by = ("series", "out of order", "predecessor")

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._library, self._history = library, history = user.library, user.history
        self._weights = weights
        self._interest = history.interest * history.seen
        self._series, self._follows = library.series[history.rows], library.follows[history.rows]

        # Films with no series are counted at place 0 and then dropped.
        self._totals = group_sums(self._series + 1, self._interest, len(library.series_names) + 1)
        self._totals[0] = 0
        self.values = self._saturated(self._totals).astype(np.float32).take(library.series + 1)
        sequels = self._follows >= 0
        continued = weights["predecessor"] * self._interest[sequels]
        np.add.at(self.values, self._follows[sequels], continued)
        self.values[history.out_of_order] += weights["out of order"]

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label(row)) for row in rows.tolist()]

    def leave_one_out(self, rows: Array) -> Array:
        series, totals = self._library.series[rows, None], self._totals[self._series + 1]
        shares = self._saturated(totals) - self._saturated(totals - self._interest)
        losses: Array = (series == self._series) * (shares * (self._series >= 0))
        losses += (rows[:, None] == self._follows) * (self._weights["predecessor"] * self._interest)
        before = self._library.follows[rows, None] == self._history.rows
        losses -= before * (self._weights["out of order"] * self._history.seen)
        return losses

    def _saturated(self, totals: Array) -> Array:
        value: Array = self._weights["series"] * asinh(totals)
        return value

    def _label(self, row: int) -> str:
        film = self._library[row]
        if self._history.out_of_order[row] and film.follows:
            return f"continues {film.follows.title}, which you have not seen"
        return f"your other {film.series or 'related'} films" if self.values[row] else ""
