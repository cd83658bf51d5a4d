"""What the picks are being chosen for."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recsys_tui.chat.filters import Filter
from recsys_tui.library import Film
from recsys_tui.library.arrays import Array
from recsys_tui.profile import Diary

Term = Filter | Film | str
"""A filter, a film to resemble, or the profile of someone else who is watching."""


@dataclass(frozen=True)
class Request:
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
    def company(self) -> list[str]:
        return [term for term in self.terms if isinstance(term, str)]

    def plus(self, new: Term) -> Self:
        kept = [term for term in self.terms if term != new and not _gives_way(term, new)]
        return replace(self, terms=(*kept, new), skipped=0)

    def without(self, unwanted: Term) -> Self:
        return replace(self, terms=tuple(t for t in self.terms if t != unwanted), skipped=0)

    def mask(self, diary: Diary) -> Array:
        mask = np.ones(len(diary.library), bool)
        for each in self.filters:
            mask &= each.mask(diary)
        return mask


def label(term: Term) -> str:
    if isinstance(term, Film):
        return f"like {term.title}"
    return f"with {term}" if isinstance(term, str) else str(term)


def _gives_way(old: Term, new: Term) -> bool:
    return isinstance(old, Filter) and isinstance(new, Filter) and new.replaces(old)
