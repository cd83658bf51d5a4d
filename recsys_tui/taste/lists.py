"""From a ranking to a list worth reading."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from recsys_tui.library import FeatureKind, Kind, Library
from recsys_tui.library.algebra import best, cells, unit
from recsys_tui.library.arrays import Array
from recsys_tui.taste.history import History

VARIETY = {"focused": 0.02, "balanced": 0.2, "varied": 2.5}
GEMS = {"familiar": -0.8, "balanced": 0.0, "gems": 2.0}

NOT_FILMS = {Kind.TV: "TV", Kind.CONCERT: "a concert film", Kind.STAND_UP: "stand-up"}
MOST_OF_A_SERIES = 2
RECENT_FROM = 2016
RECENT_SHARE = 0.3
"""Of a list for someone who has rated nothing. Their own share takes over as they rate."""
RECENT_BOOST = 8
"""Times the share: a recent film gets little help to reach someone who never watches them."""
_PAGE, _POOL = 10, 60


def candidates(history: History, allowed: Array, films_only: bool) -> Array:
    """The rows to pick from: those with evidence, or that the person has marked themselves."""
    library = history.library
    allowed = allowed & (library.pickable | (history.codes > 0))
    if films_only:
        films = np.logical_and.reduce([allowed, *(library.kinds != k.value for k in NOT_FILMS)])
        allowed = films if films.any() else allowed  # or else they were what was asked for
    return np.flatnonzero(allowed)


def arrange(
    history: History, keys: Array, rows: Array, count: int, variety: float, topical: bool = True
) -> Array:
    """The best `count` of these rows under the list rules. A longer list starts the same way.

    A `topical` list gives recent films their share.
    """
    if not len(rows) or count <= 0:
        return rows[:0]
    shortlist = rows[best(keys[rows], 200 + 3 * count)]
    recent = rows[history.library.years[rows] >= RECENT_FROM]
    recent = recent[best(keys[recent], 40 + 3 * count)]
    shortlist = np.concatenate([shortlist, recent[keys[recent] < keys[shortlist[-1]]]])
    # Methods score on scales of their own, so make the fall across the first pool always 2.
    scores = 2 * keys[shortlist] / max(np.ptp(keys[shortlist[:_POOL]]), 1e-12)
    arranger = _Arranger(history, shortlist, scores, _recent_share(history) if topical else 0)
    return shortlist[list(islice(arranger.choose(variety), count))]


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


def _crowding(library: Library, rows: Array) -> Array:
    """A table of how much each film repeats each other, in its traits or its director."""
    traits = unit(library.community.traits[library.community.slots[rows], 2:])
    owners, columns, _ = cells(library.features, rows)
    directing = library.feature_kinds[columns] == FeatureKind.DIRECTOR.value
    directors = -1 - np.arange(len(rows))  # unknown ones all differ
    directors[owners[directing]] = columns[directing]
    crowding: Array = np.maximum(traits @ traits.T, 0) ** 2 + (directors[:, None] == directors)
    return crowding


def _recent_share(history: History) -> float:
    if history.ratings_needed:
        return RECENT_SHARE
    wanted = history.interest.clip(0)
    recently = wanted[history.library.years[history.rows] >= RECENT_FROM].sum()
    return min(max(float(recently / (wanted.sum() + 1)), 0.08), 0.6)


class _Arranger:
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
        """Each choice costs the films like it some score, and recent films are owed their share."""
        pool = self._pool()
        crowding = _crowding(self._library, self._rows[pool])
        scores, recent = self._scores[pool], self._recent[pool]
        owed, boost = 0.0, RECENT_BOOST * min(self._recent_share, RECENT_SHARE) * recent
        for _ in range(_PAGE):
            owed += self._recent_share
            bids = scores + boost if owed > 0.75 else scores
            ready = self._ready()[pool]
            place = int(np.where(ready, bids, -np.inf).argmax())
            if not ready[place]:
                return
            scores = scores - variety * crowding[place]
            owed -= recent.item(place)
            yield self._take(pool.item(place))

    def _pool(self) -> Array:
        """The leaders, who may be waiting for a predecessor, and enough who are not."""
        ready = self._ready()
        pooled = np.zeros_like(ready)
        pooled[np.flatnonzero(self._left & (self._room > 0))[:_POOL]] = True
        for films in (ready, ready & self._recent):
            pooled[np.flatnonzero(films)[: 2 * _PAGE]] = True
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
