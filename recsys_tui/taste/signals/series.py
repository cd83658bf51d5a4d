"""People follow a series, and in order."""

import numpy as np

from recsys_tui.library.algebra import asinh, sums
from recsys_tui.library.arrays import Array
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import Account, Blended, Weights


class Series(Blended):
    kind = "series"
    drawback = "it does not follow on from your films"
    weighted_by = ("series", "out of order", "predecessor")

    def __init__(self, person: Person, weights: Weights) -> None:
        self._library, self._history = library, history = person.library, person.history
        self._weights = weights
        self._interest = history.interest * history.seen
        self._series, self._follows = library.series[history.rows], library.follows[history.rows]

        # Films with no series are counted at place 0 and then dropped.
        self._totals = sums(self._series + 1, self._interest, len(library.series_names) + 1)
        self._totals[0] = 0
        self.values = self._loyalty(self._totals).astype(np.float32).take(library.series + 1)
        sequels = self._follows >= 0
        continued = weights["predecessor"] * self._interest[sequels]
        np.add.at(self.values, self._follows[sequels], continued)
        self.values[history.out_of_order] += weights["out of order"]

    def accounts(self, rows: Array) -> list[Account]:
        series, totals = self._library.series[rows, None], self._totals[self._series + 1]
        losses = self._loyalty(totals) - self._loyalty(totals - self._interest)
        drops = (series == self._series) * (losses * (self._series >= 0))
        drops += (rows[:, None] == self._follows) * (self._weights["predecessor"] * self._interest)
        before = self._library.follows[rows, None] == self._history.rows
        drops -= before * (self._weights["out of order"] * self._history.seen)
        return list(map(Account, map(self._label, rows.tolist()), drops))

    def _loyalty(self, totals: Array) -> Array:
        loyalty: Array = self._weights["series"] * asinh(totals)
        return loyalty

    def _label(self, row: int) -> str:
        film = self._library[row]
        if self._history.out_of_order[row] and film.follows:
            return f"continues {film.follows.title}, which you have not seen"
        return f"your other {film.series or 'related'} films" if self.values[row] else ""
