"""What the picks are being chosen for."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.filters import Filter
from recsys_tui.recommender.history import History

Term = Filter | Film | str
"""A filter, a film to resemble, or the profile of someone else who is watching."""


@dataclass(frozen=True)
class Query:
    terms: tuple[Term, ...] = ()
    count: int = 10
    skipped: int = 0
    """How many better picks the person has already paged past."""

    @property
    def filters(self) -> list[Filter]:
        return [term for term in self.terms if isinstance(term, Filter)]

    @property
    def like(self) -> list[Film]:
        return [term for term in self.terms if isinstance(term, Film)]

    @property
    def guests(self) -> list[str]:
        return [term for term in self.terms if isinstance(term, str)]

    def plus(self, new: Term) -> Self:
        kept = [term for term in self.terms if term != new and not _gives_way(term, new)]
        return replace(self, terms=(*kept, new), skipped=0)

    def alone(self) -> Self:
        return self.without(*self.guests)

    def without(self, *unwanted: Term) -> Self:
        return replace(self, terms=tuple(t for t in self.terms if t not in unwanted), skipped=0)

    def mask(self, history: History) -> Array:
        mask = np.ones(len(history.library), bool)
        for each in self.filters:
            mask &= each.mask(history)
        return mask


def label(term: Term) -> str:
    if isinstance(term, Film):
        return f"like {term.title}"
    return f"with {term}" if isinstance(term, str) else str(term)


def _gives_way(old: Term, new: Term) -> bool:
    return isinstance(old, Filter) and isinstance(new, Filter) and new.replaces(old)
