"""People watch far more from some years than from others, and a decade is too coarse to show it."""

import numpy as np

from recsys_tui.library.algebra import sums
from recsys_tui.library.arrays import Array
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import Account, Blended, Weights

FIRST_YEAR, YEARS = 1900, 140
PRIOR_FILMS = 4
_NEARNESS = np.exp(-np.abs(np.arange(YEARS)[:, None] - np.arange(YEARS)) / 1.5)


class Era(Blended):
    """The log lift of a film's year, and of those either side, in the person's history."""

    kind = "era"
    drawback = "you seldom watch films of its time"
    weighted_by = ("era",)

    def __init__(self, person: Person, weights: Weights) -> None:
        self._library = library = person.library
        history = person.history
        self._weight = weights["era"]
        self._years = np.clip(library.years - FIRST_YEAR, 0, YEARS - 1).astype(np.intp)
        self._own, self._wanted = self._years[history.rows], history.interest.clip(0)

        usual = sums(self._years, library.fame, YEARS) @ _NEARNESS / library.fame.sum() + 1e-3
        self._met = sums(self._own, self._wanted, YEARS) @ _NEARNESS + PRIOR_FILMS * usual
        lifts = np.log(self._met / usual / (self._wanted.sum() + PRIOR_FILMS))
        self.values = (self._weight * lifts).astype(np.float32).take(self._years)

    def accounts(self, rows: Array) -> list[Account]:
        years = self._years[rows]
        shares = _NEARNESS[years][:, self._own] * self._wanted / self._met[years, None]
        drops = self._weight * np.log(1 / (1 - shares))
        return list(map(Account, map(self._label, rows.tolist()), drops))

    def _label(self, row: int) -> str:
        year = self._library.years.item(row)
        amount = "more" if self.values.item(row) > 0 else "less"
        return f"you watch {amount} from around {year} than most" if year else "its year is unknown"
