"""A long list of films that makes each row only when it is drawn."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from recsys_tui.catalog import Catalog
from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.search import search
from recsys_tui.chat.lines import dim, given, spans
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Row
from recsys_tui.chat.views.page_source import Opinions
from recsys_tui.chat.views.rows import film_row, unmatched_row
from recsys_tui.profile import Entry

Item = TypeVar("Item")
Made = TypeVar("Made")


class LazyRows(Sequence[Made], Generic[Item, Made]):
    def __init__(self, items: Sequence[Item], row: Callable[[Item], Made]) -> None:
        self._items, self._row = items, row

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> Made: ...
    @overload
    def __getitem__(self, index: slice) -> list[Made]: ...
    def __getitem__(self, index: int | slice) -> Made | list[Made]:
        if isinstance(index, slice):
            return list(map(self._row, self._items[index]))
        return self._row(self._items[index])


class Listing(LazyRows[int, Row]):
    """Some films, then some entries that the library lacks; those that fit `filter`."""

    def __init__(
        self,
        person: Person,
        rows: ArrayLike,
        filter: str,
        unmatched: Sequence[Entry] = (),
        *,
        dated: bool = False,
        all_saved: bool = False,
        their_stars: Mapping[int, float] | None = None,
    ) -> None:
        self._catalog, self._opinions = person.library, Opinions.of(person)
        self._rows = fitting(person.library, rows, filter)
        self._unmatched = [e for e in unmatched if filter.casefold() in e.title.casefold()]
        self._dated, self._all_saved, self._their_stars = dated, all_saved, their_stars
        super().__init__(range(len(self._rows) + len(self._unmatched)), self._row_at)

    def _row_at(self, index: int) -> Row:
        if index < len(self._rows):
            film = self._catalog[self._rows[index]]
            entry = self._marked(self._opinions.entries.get(film.row, Entry("")))
            row = film_row(film, entry, self._opinions.predicted[film.row])
        else:
            entry = self._unmatched[index - len(self._rows)]
            row = unmatched_row(entry)._replace(line=unmatched_row(self._marked(entry)).line)
        right = row.line.right
        if self._dated:
            right = spans(right, dim(f"  {entry.date or '':10}"))
        if self._their_stars:
            right = spans(dim("they "), given(self._their_stars[film.row]), dim(", you "), right)
        return row._replace(line=row.line._replace(right=right))

    def _marked(self, entry: Entry) -> Entry:
        """Less the mark that every row would repeat."""
        return entry._replace(watchlist=False) if self._all_saved else entry


def fitting(catalog: Catalog, rows: ArrayLike, filter: str) -> Array:
    """Those of the rows that have these words, of which the last may be half typed."""
    rows = np.asarray(rows, np.intp)
    if not (typed := words(filter)):
        return rows
    found = np.append(search(catalog, filter), catalog.titles.rows_with(typed[:-1], typed[-1]))
    return rows[np.isin(rows, found)]
