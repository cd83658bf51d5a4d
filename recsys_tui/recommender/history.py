"""What a person has said about films, as arrays."""

import datetime
from collections.abc import Collection, Mapping
from enum import IntFlag
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import COO, Array
from recsys_tui.library import Library
from recsys_tui.model.feedback import interest
from recsys_tui.stars import LIKED_STARS, checked

PERSONAL_FROM = 3
TYPICAL_STARS, MEAN_PRIOR = 3.6, 8
"""A person's mean is shrunk towards the first, as if by that many more ratings."""
NEUTRAL_GAP = 0.5
MARKS_PER_RATING = 3
DECLINED_DISLIKE, STARS_PER_DISLIKE = 0.3, 2
POSITIVE_GAIN, POSITIVE_SMOOTHING = 1.5, 0.5
SomeHistory = TypeVar("SomeHistory", bound="History")


class Opinion(NamedTuple):
    stars: float | None = None
    seen: bool = False
    liked: bool = False
    watchlist: bool = False
    declined: bool = False
    date: datetime.date | None = None


class SideInformation(NamedTuple):
    """What is known of some film rows, beside the person's opinions."""

    withheld: Collection[int] = ()
    """They may have been seen, under an unsettled entry. They are neither picks nor evidence."""
    not_seen: Collection[int] = ()
    """The person has said that they have not seen them."""
    lists: Mapping[str, Collection[int]] = {}
    """Each named list, by its name in lower case."""


class Mark(IntFlag):
    SEEN = 1
    LIKED = 2
    WATCHLIST = 4
    DECLINED = 8


_MARK_BITS = 4


def by_marks(values: Mapping[Mark, float]) -> Array:
    """A value for each combination of marks. The first mark that a film has decides."""
    every = range(1 << _MARK_BITS)
    return np.array([next((x for m, x in values.items() if each & m), 0) for each in every], "f4")


_INTEREST_BY_MARKS = by_marks(
    {Mark.DECLINED: -0.15, Mark.LIKED: 0.95, Mark.SEEN: 0.7, Mark.WATCHLIST: 0.5}
)


def encode(opinion: Opinion) -> int:
    """One byte: half stars, then the marks. A rated or liked film is a seen one."""
    seen = opinion.seen or opinion.liked or opinion.stars is not None
    marks = seen | opinion.liked << 1 | opinion.watchlist << 2 | opinion.declined << 3
    return int(2 * (0 if opinion.stars is None else checked(opinion.stars))) << _MARK_BITS | marks


class History:
    """A snapshot. Arrays have one element for each film in `rows`, unless they say otherwise.

    Everything is derived afresh from the codes, so the order of past changes cannot matter.
    """

    def __init__(
        self,
        library: Library,
        codes: Array,
        today: datetime.date,
        days: Array | None = None,
        side: SideInformation | None = None,
    ) -> None:
        self.library, self.today, self.side = library, today, side or SideInformation()
        self._days = np.zeros(len(library), np.int32) if days is None else days
        self.codes = codes
        """The encoded opinion of every film in the library."""
        self.rows = np.flatnonzero(codes != 0)
        self.factor_index = library.model.factor_index[self.rows]
        self.marks = codes[self.rows] % (1 << _MARK_BITS)
        self.stars = self.stars_of(self.rows)
        self.rated = self.stars > 0
        self.seen = self.marked(Mark.SEEN)
        self.liked = np.where(self.rated, self.stars >= LIKED_STARS, self.marked(Mark.LIKED))

    def __len__(self) -> int:
        return len(self.rows)

    def read_as(self, kind: type[SomeHistory]) -> SomeHistory:
        return kind(self.library, self.codes, self.today, self._days, self.side)

    def film(self, entry: int) -> Film:
        return self.library[self.rows[entry]]

    def stars_of(self, rows: Array) -> Array:
        """The person's ratings of any films, with 0 for none."""
        stars: Array = (self.codes[rows] >> _MARK_BITS) / np.float32(2)
        return stars

    def marked(self, mark: Mark) -> Array:
        return np.asarray(self.marks & mark.value, bool)

    def mask(self, mark: Mark) -> Array:
        """Whether each film in the library has any of these marks."""
        return np.asarray(self.codes & mark.value, bool)

    @cached_property
    def days(self) -> Array:
        """When each film was logged, as an ordinal. One with no date counts as today's."""
        days = self._days[self.rows]
        return np.where(days > 0, days, self.today.toordinal())

    @cached_property
    def cells(self) -> COO:
        """The films' features."""
        return self.library.features.gather(self.rows)

    @cached_property
    def released(self) -> Array:
        return np.less_equal(self.library.years, self.today.year)

    @cached_property
    def eligible(self) -> Array:
        """Whether each film in the library is neither seen, declined nor withheld."""
        eligible = ~self.mask(Mark.SEEN | Mark.DECLINED)
        eligible[list(self.side.withheld)] = False
        return eligible

    @cached_property
    def out_of_order(self) -> Array:
        """Whether each film in the library directly continues one that the person has not seen."""
        follows = self.library.follows
        sequels = np.flatnonzero(follows >= 0)
        early = np.zeros(len(follows), bool)
        early[sequels] = self.codes.take(follows.take(sequels)) & Mark.SEEN.value == 0
        return early

    @cached_property
    def ratings_needed(self) -> int:
        """A like counts as a rating, and so do three films that are only seen or listed."""
        judged = self.rated | self.liked
        noticed = ~judged & ~self.marked(Mark.DECLINED)
        return max(PERSONAL_FROM - int(judged.sum() + noticed.sum() // MARKS_PER_RATING), 0)

    @cached_property
    def mean(self) -> float:
        total = self.stars.sum() + MEAN_PRIOR * TYPICAL_STARS
        return float(total / (self.rated.sum() + MEAN_PRIOR))

    @cached_property
    def neutral(self) -> float:
        """The stars that mean neither like nor dislike: a little under the person's own mean."""
        return self.mean - NEUTRAL_GAP

    @cached_property
    def interest(self) -> Array:
        """How much each film says "more of this", from just below 0 to about 1."""
        harshness = max(TYPICAL_STARS - self.mean, 0)
        rated = interest(self.stars + harshness * (self.stars - 1).clip(0, 1))
        return np.where(self.rated, rated, _INTEREST_BY_MARKS.take(self.marks))

    @cached_property
    def dislike(self) -> Array:
        """How much each film says "less of this", from 0 to about 1."""
        unrated = np.float32(DECLINED_DISLIKE) * self.marked(Mark.DECLINED)
        return np.where(
            self.rated, (self.neutral - self.stars).clip(0) / STARS_PER_DISLIKE, unrated
        )

    @cached_property
    def positive_share(self) -> float:
        """Falls from 1 to 0 as dislikes take over: they say what to avoid, not whom to follow."""
        wanted, unwanted = self.interest.clip(0).sum(), -self.interest.clip(max=0).sum()
        return min(float(POSITIVE_GAIN * wanted / (wanted + unwanted + POSITIVE_SMOOTHING)), 1)
