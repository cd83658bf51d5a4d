"""From a ranking to a list worth reading."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from recsys_tui.library import Kind, Library
from recsys_tui.library.algebra import best
from recsys_tui.library.arrays import Array
from recsys_tui.taste.history import History, Mark
from recsys_tui.taste.signals.resemblance import closeness

VARIETY = {"focused": 0.05, "balanced": 0.5, "varied": 2.5}
GEMS = {"familiar": -0.8, "balanced": 0.0, "gems": 1.5}

NOT_FILMS = {Kind.TV: "TV", Kind.CONCERT: "a concert film", Kind.STAND_UP: "stand-up"}
MOST_OF_A_SERIES = 2
RECENT_YEARS = 10
RECENT_SHARE = 0.3
"""Of a list for someone who has rated nothing. Their own share takes over as they rate."""
RECENT_BOOST = 1.5
_PAGE, _POOL = 10, 100


def candidates(library: Library, allowed: Array, rules: bool) -> Array:
    """The rows to pick from. A rule that would leave nothing is lifted."""
    wanted = [library.pickable]
    if rules:
        wanted += [np.isin(library.kinds, list(NOT_FILMS), invert=True, kind="sort")]
    for mask in wanted:
        if (narrowed := allowed & mask).any():
            allowed = narrowed
    return np.flatnonzero(allowed)


def arrange(history: History, keys: Array, rows: Array, count: int, variety: float) -> Array:
    """The best `count` of these rows under the list rules. A longer list starts the same way."""
    library = history.library
    recent = rows[library.years[rows] >= _recent_from(library)]
    shortlist = np.union1d(*(some[best(keys[some], 400 + 3 * count)] for some in (rows, recent)))
    shortlist = shortlist[np.argsort(-keys[shortlist], kind="stable")]
    # Methods score on scales of their own, so measure in the fall from the first to the 100th.
    scores = (
        keys[shortlist] / max(np.ptp(keys[shortlist[:_POOL]]) / 2, 1e-12) if len(rows) else keys
    )
    chosen = islice(_Arranger(history, shortlist, scores).choose(variety), max(count, 0))
    return shortlist[list(chosen)]


def rules_against(history: History, keys: Array, allowed: Array, row: int) -> Iterator[str]:
    """The list rules that keep a film out of the default list, or further down it."""
    library = history.library
    film = library[row]
    if not library.pickable[row]:
        yield "too little is known about it to recommend it"
    if film.kind in NOT_FILMS:
        yield f"it is {NOT_FILMS[film.kind]}, which is left out unless you ask for it"
    if film.follows and not history.everywhere(Mark.SEEN)[film.follows.row]:
        yield f"it continues {film.follows}, which you have not seen"
    ahead = allowed & (library.series == library.series[row]) & (keys > keys[row])
    if film.series and ahead.sum() >= MOST_OF_A_SERIES:
        yield f"a list has room for two {film.series} films, and {ahead.sum()} rank higher"


def _recent_from(library: Library) -> int:
    return int(library.years[library.pickable].max(initial=0)) - RECENT_YEARS + 1


class _Arranger:
    """Chooses greedily from a shortlist, best first. Arrays have an element for each film on it."""

    def __init__(self, history: History, rows: Array, scores: Array) -> None:
        self._library = library = history.library
        self._rows, self._scores = rows, scores
        self._series, self._follows = library.series[rows], library.follows[rows]
        self._left = np.ones(len(rows), bool)
        self._waiting = (self._follows >= 0) & ~history.everywhere(Mark.SEEN)[self._follows]
        self._room = np.full(len(rows), MOST_OF_A_SERIES)

        recent_from = _recent_from(library)
        self._recent = library.years[rows] >= recent_from
        wanted = history.interest.clip(0)
        recently = wanted[library.years[history.rows] >= recent_from].sum()
        self._recent_share = (recently + 2 * RECENT_SHARE) / (wanted.sum() + 2)

    def choose(self, variety: float) -> Iterator[int]:
        while self._left.any():
            yield from self._page(variety)

    def _page(self, variety: float) -> Iterator[int]:
        ready = self._ready()
        hopeful = ready | (self._left & (self._room > 0))
        pool = np.flatnonzero(hopeful)[:_POOL]
        pool = np.union1d(pool, np.flatnonzero(ready & self._recent)[: 2 * _PAGE])
        pool = np.union1d(pool, np.flatnonzero(ready)[: 2 * _PAGE])
        crowding = closeness(self._library, self._rows[pool]).clip(0) ** 2
        scores, recent = self._scores[pool], self._recent[pool]
        owed = 0.0
        for _ in range(_PAGE):
            if not (ready := self._ready()[pool]).any():
                return
            owed += self._recent_share
            boost = RECENT_BOOST * recent * (owed > 0.75)
            place = int(np.where(ready, scores + boost, -np.inf).argmax())
            scores = scores - variety * crowding[place]
            owed -= recent[place]
            yield self._take(int(pool[place]))

    def _ready(self) -> Array:
        """The films that may come next. When the rules allow none, they give way in turn."""
        in_order = self._left & ~self._waiting
        if (ready := in_order & (self._room > 0)).any():
            return ready
        first_left = self._left & ~np.isin(self._follows, self._rows[self._left])
        return next((films for films in (in_order, first_left) if films.any()), self._left)

    def _take(self, place: int) -> int:
        self._left[place] = False
        self._waiting &= self._follows != self._rows[place]
        if self._series[place] >= 0:
            self._room -= self._series == self._series[place]
        return place
