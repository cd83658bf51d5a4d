"""What a person has said about films, as arrays."""

from dataclasses import dataclass
from enum import IntFlag
from functools import cached_property

import numpy as np

from recsys_tui.errors import UserError
from recsys_tui.library import Film, Library
from recsys_tui.library.arrays import Array
from recsys_tui.library.patterns import interest

PERSONAL_FROM = 3
LIKED_STARS = 4.0
"""From here up a rating is a like, and an unrated like counts as this."""
TYPICAL_STARS = 3.6

_HALF_STARS = {half / 2 for half in range(1, 11)}


@dataclass(frozen=True, slots=True)
class Opinion:
    stars: float | None = None
    seen: bool = False
    liked: bool = False
    watchlist: bool = False
    declined: bool = False

    def __post_init__(self) -> None:
        if self.stars is not None:
            checked(self.stars)


def checked(stars: float) -> float:
    if stars not in _HALF_STARS:
        raise UserError(f"A rating is from 0.5 to 5 in half stars, and {stars!r} is not.")
    return stars


class Mark(IntFlag):
    SEEN = 1
    LIKED = 2
    WATCHLIST = 4
    DECLINED = 8


_UNRATED_INTEREST = {Mark.DECLINED: -0.15, Mark.LIKED: 0.95, Mark.SEEN: 0.7, Mark.WATCHLIST: 0.5}
"""The first mark that a film has decides."""
_MARK_BITS = 4
_INTEREST_BY_MARKS = np.array(
    [next((x for mark, x in _UNRATED_INTEREST.items() if marks & mark), 0) for marks in range(16)],
    np.float32,
)


def encode(opinion: Opinion) -> int:
    """One byte: half stars, then the marks. A rated or liked film is a seen one."""
    seen = opinion.seen or opinion.liked or opinion.stars is not None
    marks = seen | opinion.liked << 1 | opinion.watchlist << 2 | opinion.declined << 3
    return int(2 * (opinion.stars or 0)) << _MARK_BITS | marks


class History:
    """A snapshot. Arrays have one element for each film in `rows`, unless they say otherwise.

    Everything is derived afresh from the codes, so the order of past changes cannot matter.
    """

    def __init__(self, library: Library, codes: Array) -> None:
        self.library = library
        self.codes = codes
        """The encoded opinion of every film in the library."""
        self.rows = np.flatnonzero(codes != 0)
        self.slots = library.community.slots[self.rows]
        self._own = codes[self.rows]
        self.stars = self.stars_of(self.rows)
        self.rated = self.stars > 0
        self.seen = self.marked(Mark.SEEN)
        self.liked = np.where(self.rated, self.stars >= LIKED_STARS, self.marked(Mark.LIKED))

    def __len__(self) -> int:
        return len(self.rows)

    def film(self, entry: int) -> Film:
        return self.library[self.rows[entry]]

    def stars_of(self, rows: Array) -> Array:
        """The person's ratings of any films, with 0 for none."""
        stars: Array = (self.codes[rows] >> _MARK_BITS) / np.float32(2)
        return stars

    def marked(self, mark: Mark) -> Array:
        return np.asarray(self._own & mark.value, bool)

    def everywhere(self, mark: Mark) -> Array:
        """Whether each film in the library has any of these marks."""
        return np.asarray(self.codes & mark.value, bool)

    @cached_property
    def out_of_order(self) -> Array:
        """Whether each film in the library directly continues one that the person has not seen."""
        early: Array = self.library.follows >= 0
        early[early] = ~self.everywhere(Mark.SEEN)[self.library.follows[early]]
        return early

    @cached_property
    def ratings_needed(self) -> int:
        """A like counts as a rating, and so do three films that are only seen or listed."""
        judged = self.rated | self.liked
        noticed = ~judged & ~self.marked(Mark.DECLINED)
        return max(PERSONAL_FROM - int(judged.sum() + noticed.sum() // 3), 0)

    @cached_property
    def neutral(self) -> float:
        """The stars that mean neither like nor dislike: a little under the person's own mean."""
        return float((self.stars.sum() + 8 * TYPICAL_STARS) / (self.rated.sum() + 8)) - 0.5

    @cached_property
    def interest(self) -> Array:
        """How much each film says "more of this", from just below 0 to about 1."""
        harshness = max(TYPICAL_STARS - 0.5 - self.neutral, 0)
        rated = interest(self.stars + harshness * (self.stars - 1).clip(0, 1))
        return np.where(self.rated, rated, _INTEREST_BY_MARKS.take(self._own % 16))

    @cached_property
    def dislike(self) -> Array:
        """How much each film says "less of this", from 0 to about 1."""
        unrated = np.float32(0.3) * self.marked(Mark.DECLINED)
        return np.where(self.rated, (self.neutral - self.stars).clip(0) / 2, unrated)

    @cached_property
    def conviction(self) -> float:
        """Falls from 1 to 0 as dislikes take over: they say what to avoid, not whom to follow."""
        wanted, unwanted = self.interest.clip(0).sum(), -self.interest.clip(max=0).sum()
        return float(np.clip(1.5 * wanted / (wanted + unwanted + 0.5), 0, 1))
