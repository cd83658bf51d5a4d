"""What every kind of file is read into: headings, and rows of text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Self

from recsys_tui.exchange.headings import is_known, names_films

HEAD_ROWS = 200
"""How many rows the columns are worked out from."""
TITLE_ROWS = 30
"""How far down the header may be."""
MOST_COLUMNS = 200

NumberedCells = tuple[int, list[str] | None]
"""A row's line, or its place in a JSON list, and its cells. A broken row has none."""
Knows = Callable[[str], bool]
"""Whether the library has a film of this name."""


@dataclass
class Sheet:
    file: str
    header: list[str]
    """Blank, for a table that has none."""
    head: list[NumberedCells]
    rest: Iterable[NumberedCells] = ()
    """The rows after the head. They can be read only once, and are never all in memory."""
    part: str = ""
    """Its tab in a workbook, its key in JSON, or its heading in a document."""
    list_name: str = ""
    """Where the file says that it is a list."""

    @classmethod
    def of(
        cls, file: str, header: list[str], rows: Iterable[NumberedCells], part: str = ""
    ) -> Self:
        rest = (row for row in rows if row[1] is None or "".join(row[1]).strip(" \t,;`"))
        return cls(file, header[:MOST_COLUMNS], list(islice(rest, HEAD_ROWS)), rest, part)

    @property
    def name(self) -> str:
        return f"{self.file} [{self.part}]" if self.part else self.file

    def column(self, index: int) -> list[str]:
        """Its cells in the head."""
        return [row[index].strip() if index < len(row) else "" for _, row in self.head if row]


def known_headings(cells: list[str]) -> int:
    """How much a row looks like a header. A lone `Score` or `Data` may be a film."""
    known = {cell for cell in cells[:MOST_COLUMNS] if is_known(cell)}
    return len(known) if len(known) > 1 or any(map(names_films, known)) else 0


def find_header(rows: list[list[str]]) -> tuple[list[str], int]:
    """The header among a table's opening rows, and the index of the first row of data."""
    widths = [sum(map(bool, row)) for row in rows]
    usual = min(2, max(widths, default=0))
    scores = [known_headings(row) for row in rows[:TITLE_ROWS]]
    # A title such as "Films", above a table, is no header.
    best = max(range(len(scores)), key=lambda i: (scores[i], widths[i] >= usual, -i), default=None)
    if best is not None and scores[best] and (widths[best] >= usual or len(rows[best]) < 2):
        return rows[best], best + 1
    first = next((index for index, width in enumerate(widths) if width >= usual), 0)
    if figures(rows[first : first + 1]) or not figures(rows[first + 1 :]):
        return [""] * max(map(len, rows), default=0), first
    return rows[first], first + 1


def figures(rows: list[list[str]]) -> int:
    """How many cells hold a number, a date or stars, as no heading does."""
    cells = (cell.strip() for row in rows for cell in row[:MOST_COLUMNS])
    return sum(
        bool(cell) and not cell.strip("0123456789.,/-:% ★☆½*") and cell != "-" for cell in cells
    )
