"""From a ranking to a list: diversity by maximal marginal relevance (Carbonell and Goldstein,
1998), and rules for series and recent films. benchmarks/dials.py measures the dials.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from recsys_tui.catalog import FeatureKind, Kind
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.embedding import LATENT
from recsys_tui.model.linalg import EPSILON, normalized, top_k
from recsys_tui.recommender.history import History

VARIETY = {"focused": 0.02, "balanced": 0.2, "varied": 2.5}
GEMS = {"familiar": -0.8, "balanced": 0.0, "gems": 2.0}

NOT_FILMS = {Kind.TV: "TV", Kind.CONCERT: "a concert film", Kind.STAND_UP: "stand-up"}
MOST_OF_A_SERIES = 2
RECENT_FROM = 2016
RECENT_SHARE = 0.3
"""Of a list for someone who has rated nothing. Their own share takes over as they rate."""
RECENT_BOOST = 8
"""Times the share: a recent film gets little help to reach someone who never watches them."""
RECENT_SHARE_RANGE, DEFICIT_TO_BOOST = (0.08, 0.6), 0.75
SHORTLIST, RECENT_SHORTLIST, PER_PICK = 200, 40, 3
PAGE, _POOL, POOL_RANGE = 10, 60, 2


def candidates(history: History, allowed: Array, films_only: bool) -> Array:
    """The rows to pick from: those with evidence, or that the person has marked themselves."""
    library = history.library
    allowed = allowed & history.released & (library.pickable | (history.codes > 0))
    if films_only:
        films = np.logical_and.reduce([allowed, *(library.kinds != k.value for k in NOT_FILMS)])
        allowed = films if films.any() else allowed  # or else they were what was asked for
    return np.flatnonzero(allowed)


def rerank(
    history: History, keys: Array, rows: Array, count: int, variety: float, topical: bool = True
) -> Array:
    """The best `count` of these rows under the list rules. A longer list starts the same way.

    A `topical` list gives recent films their share.
    """
    if not len(rows) or count <= 0:
        return rows[:0]
    shortlist = rows[top_k(keys[rows], SHORTLIST + PER_PICK * count)]
    recent = rows[history.library.years[rows] >= RECENT_FROM]
    recent = recent[top_k(keys[recent], RECENT_SHORTLIST + PER_PICK * count)]
    shortlist = np.concatenate([shortlist, recent[keys[recent] < keys[shortlist[-1]]]])
    # Methods score on scales of their own, so make the fall across the first pool the same.
    scores = POOL_RANGE * keys[shortlist] / max(np.ptp(keys[shortlist[:_POOL]]), EPSILON)
    reranker = _Reranker(history, shortlist, scores, _recent_share(history) if topical else 0)
    return shortlist[list(islice(reranker.choose(variety), count))]


def rules_against(history: History, keys: Array, allowed: Array, row: int) -> Iterator[str]:
    """The list rules that keep a film out of the default list, or further down it."""
    library = history.library
    film = library[row]
    if not library.pickable[row]:
        yield "too little is known about it to recommend it"
    if film.kind in NOT_FILMS:
        yield f"it is {NOT_FILMS[film.kind]}, which is left out unless you ask for it"
    if history.out_of_order[row]:
        yield f"it continues {film.follows}, which you have not seen"
    ahead = allowed & (library.series == library.series[row]) & (keys > keys[row])
    if film.series and ahead.sum() >= MOST_OF_A_SERIES:
        yield f"a list has room for two {film.series} films, and {ahead.sum()} rank higher"


def _redundancy(library: Library, rows: Array) -> Array:
    """A table of how much each film repeats each other, in its embedding or its director."""
    vectors = normalized(library.model.embedding(rows)[:, LATENT])
    places, columns, _ = library.features.gather(rows)
    directing = library.feature_kinds[columns] == FeatureKind.DIRECTOR.value
    directors = -1 - np.arange(len(rows))  # unknown ones all differ
    directors[places[directing]] = columns[directing]
    redundancy: Array = np.maximum(vectors @ vectors.T, 0) ** 2 + (directors[:, None] == directors)
    return redundancy


def _recent_share(history: History) -> float:
    if history.ratings_needed:
        return RECENT_SHARE
    wanted = history.interest.clip(0)
    recently = wanted[history.library.years[history.rows] >= RECENT_FROM].sum()
    return float(np.clip(recently / (wanted.sum() + 1), *RECENT_SHARE_RANGE))


class _Reranker:
    """Chooses greedily from a shortlist, best first. Arrays have an element for each film on it."""

    def __init__(self, history: History, rows: Array, scores: Array, recent_share: float) -> None:
        self._library = library = history.library
        self._rows, self._scores = rows, scores
        self._series, self._follows = library.series[rows], library.follows[rows]
        self._left = np.ones(len(rows), bool)
        self._in_order = ~history.out_of_order[rows]
        self._room = np.full(len(rows), MOST_OF_A_SERIES)

        self._recent = library.years[rows] >= RECENT_FROM
        self._recent_share = recent_share

    def choose(self, variety: float) -> Iterator[int]:
        while self._left.any():
            yield from self._page(variety)

    def _page(self, variety: float) -> Iterator[int]:
        """Each choice costs the films like it some score, and recent films get their share."""
        pool = self._pool()
        redundancy = _redundancy(self._library, self._rows[pool])
        scores, recent = self._scores[pool], self._recent[pool]
        deficit, boost = 0.0, RECENT_BOOST * min(self._recent_share, RECENT_SHARE) * recent
        for _ in range(PAGE):
            deficit += self._recent_share
            boosted = scores + boost if deficit > DEFICIT_TO_BOOST else scores
            ready = self._ready()[pool]
            place = int(np.where(ready, boosted, -np.inf).argmax())
            if not ready[place]:
                return
            scores = scores - variety * redundancy[place]
            deficit -= recent.item(place)
            yield self._take(pool.item(place))

    def _pool(self) -> Array:
        """The leaders, who may be waiting for a predecessor, and enough who are not."""
        ready = self._ready()
        pooled = np.zeros_like(ready)
        pooled[np.flatnonzero(self._left & (self._room > 0))[:_POOL]] = True
        for films in (ready, ready & self._recent):
            pooled[np.flatnonzero(films)[: 2 * PAGE]] = True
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
