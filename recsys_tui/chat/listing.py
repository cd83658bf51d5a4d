"""A long list of films that makes each `Film` only when it is drawn."""

from collections.abc import Sequence
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from recsys_tui.library import Film, Library
from recsys_tui.library.search import search
from recsys_tui.library.spelling import words
from recsys_tui.profile import Entry


class Listing(Sequence[Film | Entry]):
    """Some library rows, then some entries that the library lacks; those that fit `query`."""

    def __init__(
        self, library: Library, rows: ArrayLike, query: str = "", unmatched: Sequence[Entry] = ()
    ) -> None:
        self._library, self._rows, self._unmatched = library, np.asarray(rows, np.intp), unmatched
        if typed := words(query):
            fitting = np.append(
                search(library, query), library.titles.rows_with(typed[:-1], typed[-1])
            )
            self._rows = self._rows[np.isin(self._rows, fitting)]
            self._unmatched = [e for e in unmatched if query.casefold() in e.title.casefold()]

    def __len__(self) -> int:
        return len(self._rows) + len(self._unmatched)

    @overload
    def __getitem__(self, index: int) -> Film | Entry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Film | Entry]: ...
    def __getitem__(self, index: int | slice) -> Film | Entry | list[Film | Entry]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if index < len(self._rows):
            return self._library[self._rows[index]]
        return self._unmatched[index - len(self._rows)]
