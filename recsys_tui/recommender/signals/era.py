"""People watch far more from some years than from others, and a decade is too coarse to show it."""

from functools import lru_cache

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import group_sums
from recsys_tui.recommender.signals.base import Attribution, WeightedSignal, Weights
from recsys_tui.recommender.user_model import UserModel

FIRST_YEAR, YEARS = 1900, 140
PRIOR_FILMS, BANDWIDTH, SMOOTHING = 4, 1.5, 1e-3
_KERNEL = np.exp(-np.abs(np.arange(YEARS)[:, None] - np.arange(YEARS)) / BANDWIDTH)


class Era(WeightedSignal):
    """The log lift of a film's year, and of those either side, in the person's history."""

    kind = "era"
    drawback = "you seldom watch films of its time"
    weighted_by = ("era",)

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._library = library = user.library
        history = user.history
        self._weight = weights["era"]
        self._years, usual = _years(library)
        self._own, self._wanted = self._years[history.rows], history.interest.clip(0)

        self._density = group_sums(self._own, self._wanted, YEARS) @ _KERNEL + PRIOR_FILMS * usual
        lifts = np.log(self._density / usual / (self._wanted.sum() + PRIOR_FILMS))
        self.values = (self._weight * lifts).astype(np.float32).take(self._years)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label(row)) for row in rows.tolist()]

    def leave_one_out(self, rows: Array) -> Array:
        years = self._years[rows]
        shares = _KERNEL[years][:, self._own] * self._wanted / self._density[years, None]
        losses: Array = self._weight * np.log(1 / (1 - shares))
        return losses

    def _label(self, row: int) -> str:
        year = self._library.years.item(row)
        amount = "more" if self.values.item(row) > 0 else "less"
        return f"you watch {amount} from around {year} than most" if year else "its year is unknown"


@lru_cache(maxsize=2)
def _years(library: Library) -> tuple[Array, Array]:
    """Each film's year as an index, and the density of each year in what most people watch."""
    years = np.clip(library.years - FIRST_YEAR, 0, YEARS - 1).astype(np.intp)
    return years, group_sums(years, library.fame, YEARS) @ _KERNEL / library.fame.sum() + SMOOTHING
