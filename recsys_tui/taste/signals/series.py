"""People follow a series, and in order."""

import numpy as np

from recsys_tui.library.algebra import sums
from recsys_tui.library.arrays import Array
from recsys_tui.taste.history import Mark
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

        # Films with no series, or no predecessor, are counted at place 0 and then dropped.
        self._totals = sums(self._series + 1, self._interest, len(library.series_names) + 1)
        self._totals[0] = 0
        continued = sums(self._follows + 1, self._interest, len(library) + 1)[1:]
        self._early = (library.follows >= 0) & ~history.everywhere(Mark.SEEN)[library.follows]
        self.values = self._loyalty(self._totals).take(library.series + 1)
        self.values += weights["predecessor"] * continued + weights["out of order"] * self._early

    def accounts(self, rows: Array) -> list[Account]:
        series, totals = self._library.series[rows, None], self._totals[self._series + 1]
        losses = self._loyalty(totals) - self._loyalty(totals - self._interest)
        drops = ((series == self._series) & (series >= 0)) * losses
        drops += self._weights["predecessor"] * (rows[:, None] == self._follows) * self._interest
        before = self._library.follows[rows, None] == self._history.rows
        drops -= self._weights["out of order"] * (before & self._history.seen)
        return list(map(Account, map(self._label, rows.tolist()), drops))

    def _loyalty(self, totals: Array) -> Array:
        loyalty: Array = self._weights["series"] * np.arcsinh(totals)
        return loyalty

    def _label(self, row: int) -> str:
        film = self._library[row]
        if self._early[row] and film.follows:
            return f"continues {film.follows.title}, which you have not seen"
        return f"your other {film.series or 'related'} films" if self.values[row] else ""
