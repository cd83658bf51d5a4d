"""What the picks are being chosen for."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recsys_tui.catalog import Film, Kind
from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.filters import Filter, OfKind, Within, is_for_a_child
from recsys_tui.recommender.history import History

HOUR = 60


@dataclass(frozen=True)
class Described:
    """Words that are no filter. They are matched with what the films are about."""

    text: str
    """As typed, less any titles and anything that is not wanted."""
    gist: str
    """A few of its words, to show."""
    negated: bool = False
    identifies: bool = False
    """It describes one film that the person is trying to name, which they may have seen."""


@dataclass(frozen=True)
class Unlike:
    film: Film


Term = Filter | Described | Film | Unlike | str
"""A `Film` is one to resemble, and a `str` the profile of someone else who is watching."""


@dataclass(frozen=True)
class Query:
    terms: tuple[Term, ...] = ()
    count: int = 10
    mentioned: tuple[Film, ...] = ()
    """Films that the request named in passing, which would be no news as picks."""
    skipped: int = 0
    """How many better picks the person has already paged past."""

    @property
    def filters(self) -> list[Filter]:
        return [term for term in self.terms if isinstance(term, Filter)]

    @property
    def like(self) -> list[Film]:
        return [term for term in self.terms if isinstance(term, Film)]

    @property
    def unlike(self) -> list[Film]:
        return [term.film for term in self.terms if isinstance(term, Unlike)]

    @property
    def described(self) -> list[Described]:
        return [term for term in self.terms if isinstance(term, Described)]

    @property
    def guests(self) -> list[str]:
        return [term for term in self.terms if isinstance(term, str)]

    def plus(self, new: Term) -> Self:
        kept = [term for term in self.terms if term != new and not _gives_way(term, new)]
        return replace(self, terms=(*kept, new), skipped=0)

    def alone(self) -> Self:
        return self.without(*self.guests)

    def without_audience(self) -> Self:
        return self.alone().without(*filter(is_for_a_child, self.terms))

    def without(self, *unwanted: Term) -> Self:
        return replace(self, terms=tuple(t for t in self.terms if t not in unwanted), skipped=0)

    def mask(self, history: History) -> Array:
        mask = np.ones(len(history.library), bool)
        mask[[film.row for film in (*self.mentioned, *self.like, *self.unlike)]] = False
        for each in self.filters:
            mask &= each.mask(history)
        if self._has_time_for_a_feature:
            mask &= history.library.kinds != Kind.SHORT.value
        return mask

    @property
    def _has_time_for_a_feature(self) -> bool:
        """Someone with an hour and a half, or a child to amuse, is not asking for ten minutes."""
        filters = [each for each in self.filters if not each.negated]
        limits = [f.high for f in filters if isinstance(f, Within) and f.measure == "runtimes"]
        for_child = any(map(is_for_a_child, filters))
        has_time = min(limits) > HOUR if limits else for_child
        return has_time and OfKind(Kind.SHORT) not in filters


def label(term: Term) -> str:
    if isinstance(term, Film):
        return f"like {term.title}"
    if isinstance(term, Unlike):
        return f"not like {term.film.title}"
    if isinstance(term, Described):
        return f"not “{term.gist}”" if term.negated else f"“{term.gist}”"
    return f"with {term}" if isinstance(term, str) else str(term)


def _gives_way(old: Term, new: Term) -> bool:
    if isinstance(old, Film | Unlike):
        return new == (Unlike(old) if isinstance(old, Film) else old.film)
    return isinstance(old, Filter) and isinstance(new, Filter) and new.replaces(old)
