"""From a ranking to a list: diversity by maximal marginal relevance (Carbonell and Goldstein,
1998), calibration, and rules. benchmarks/dials.py measures the dials.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.arrays import COO, Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import EPSILON, top_k
from recsys_tui.recommender.calibration import Calibration
from recsys_tui.recommender.history import History, Mark
from recsys_tui.recommender.user_model import UserModel

VARIETY = {"focused": 0.02, "balanced": 0.2, "varied": 2.5}

MOST_OF_A_SERIES = 2
MOST_FROM_WATCHLIST, MOST_RECENT, RECENT_YEARS = 3, 4, 3
"""Of each ten in the default list: films from the watchlist, and from the last few years."""
GENEROUS_MARGIN = 0.15
"""Someone who names only favourites has a mean that no film could be expected to reach."""
SHORTLIST, PER_PICK = 1500, 4
PAGE, _POOL, POOL_RANGE = 10, 60, 2
_BREACH = 1000
"""The cost of breaking a rule, which is paid only when every film left would break one."""


def rerank(
    user: UserModel, keys: Array, rows: Array, count: int, variety: float, is_default_list: bool
) -> Array:
    """The best `count` of these rows under the list rules. A longer list starts the same way.

    The default list, with or without filters, is also calibrated, and has quotas and a floor.
    """
    if not len(rows) or count <= 0:
        return rows[:0]
    shortlist = rows[top_k(keys[rows], max(SHORTLIST, PER_PICK * count))]
    # Methods score on scales of their own, so make the fall across the first pool the same.
    scores = POOL_RANGE * keys[shortlist] / max(np.ptp(keys[shortlist[:_POOL]]), EPSILON)
    reranker = _Reranker(user, shortlist, scores, is_default_list)
    return shortlist[list(islice(reranker.choose(variety), count))]


def least_stars(history: History) -> float:
    """The default list takes a film predicted under this only when no other is left."""
    if history.ratings_needed or not history.rated.any():
        return 0
    return min(float(history.stars[history.rated].mean()), history.mean + GENEROUS_MARGIN)


class _Redundancy:
    """How much some films repeat one of them, in their embeddings or their director."""

    def __init__(self, library: Library, rows: Array, cells: COO) -> None:
        self._vectors = library.model.item_directions[library.model.factor_index[rows]]
        directing = library.feature_kinds.take(cells.col) == FeatureKind.DIRECTOR.value
        self._directors = -1 - np.arange(len(rows))  # unknown ones all differ
        self._directors[cells.row[directing]] = cells.col[directing]

    def __getitem__(self, place: int) -> Array:
        cosines = np.maximum(self._vectors @ self._vectors[place], 0)
        redundancy: Array = cosines**2 + (self._directors == self._directors[place])
        return redundancy


def _quotas(history: History, rows: Array) -> list[tuple[Array, int]]:
    """Kinds of film, with the most of each that a page may have."""
    recent = history.library.years[rows] > history.today.year - RECENT_YEARS
    return [(history.mask(Mark.WATCHLIST)[rows], MOST_FROM_WATCHLIST), (recent, MOST_RECENT)]


class _Reranker:
    """Chooses greedily from a shortlist, best first. Arrays have an element for each film on it."""

    def __init__(self, user: UserModel, rows: Array, scores: Array, is_default_list: bool) -> None:
        self._library = library = user.library
        history = user.history
        self._rows, self._scores = rows, scores
        self._series, self._follows = library.series[rows], library.follows[rows]
        self._left = np.ones(len(rows), bool)
        self._in_order = ~history.out_of_order[rows]
        self._room = np.full(len(rows), MOST_OF_A_SERIES, np.int16)

        self._calibration = Calibration(user.by_loves.history) if is_default_list else None
        self._quotas = _quotas(history, rows) if is_default_list else []
        self._too_low = user.rating_model.stars[rows] < least_stars(history) * is_default_list

    def choose(self, variety: float) -> Iterator[int]:
        while self._left.any():
            yield from self._page(variety)

    def _page(self, variety: float) -> Iterator[int]:
        """Each choice costs the films like it some score, and those of its classes some gain."""
        pool, mix = self._pool(), self._calibration
        cells = self._library.features.gather(self._rows[pool])
        redundancy = _Redundancy(self._library, self._rows[pool], cells)
        shares = mix.table(cells, len(pool)) if mix else np.zeros((len(pool), 0))
        scores = self._scores[pool] - _BREACH * self._too_low[pool]
        quotas = [(members[pool], most) for members, most in self._quotas]
        taken: list[int] = []
        for _ in range(PAGE):
            ready = self._ready()[pool]
            gains = mix.gains(shares) if mix else 0
            place = int(np.where(ready, scores + gains, -np.inf).argmax())
            if not ready[place]:
                return
            taken.append(place)
            scores -= variety * redundancy[place]
            for members, most in quotas:
                if members[place] and members[taken].sum() == most:
                    scores -= _BREACH * members
            if mix:
                mix.add(shares[place])
            yield self._take(pool.item(place))

    def _pool(self) -> Array:
        """The leaders, who may be breaking a rule, and enough of each class who are not."""
        ready = self._ready()
        fit = ready & ~self._too_low
        free = np.logical_and.reduce([fit, *(~members for members, _ in self._quotas)])
        pooled = np.zeros_like(ready)
        pooled[np.flatnonzero(self._left & (self._room > 0))[:_POOL]] = True
        for films in (ready, fit, free):
            pooled[np.flatnonzero(films)[: 2 * PAGE]] = True
        if self._calibration:
            pooled[fit] |= self._calibration.leaders(self._rows[fit])
        return np.flatnonzero(pooled)

    def _ready(self) -> Array:
        """The films that may come next. When the rules allow none, they give way in turn."""
        in_order: Array = self._left & self._in_order
        ready: Array = in_order & (self._room > 0)
        if ready.any():
            return ready
        first_left = self._left & ~np.isin(self._follows, self._rows[self._left])
        return next((films for films in (in_order, first_left) if films.any()), self._left)

    def _take(self, place: int) -> int:
        self._left[place] = False
        self._in_order |= self._follows == self._rows[place]
        if self._series[place] >= 0:
            self._room -= self._series == self._series[place]
        return place
