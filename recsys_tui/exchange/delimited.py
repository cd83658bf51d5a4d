"""Read a table whose cells are parted by commas, semicolons, tabs or bars."""

import csv
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from recsys_tui.exchange.sheet import (
    TITLE_ROWS,
    NumberedCells,
    Sheet,
    figures,
    find_header,
    known_headings,
)
from recsys_tui.text import clean

_DELIMITERS = ",;\t|"
_LONGEST_LINE = csv.field_size_limit()
_MOSTLY = 0.7


class _Yield(NamedTuple):
    """What a delimiter makes of a file's opening lines. The greatest is the right one."""

    known_headings: int
    figures: int
    even_share: float
    """Of the rows, those that are as wide as the header."""
    width: int


def delimited_sheet(file: str, lines: list[str]) -> Sheet | None:
    """None if no delimiter makes a table of it, as for a plain list of titles."""
    delimiter = max(_DELIMITERS, key=lambda each: _yield(lines, each))
    if lines[0].lstrip('"').startswith("Letterboxd list export"):
        return _letterboxd_list(file, lines, delimiter)
    found, opening = _yield(lines, delimiter), _opening(lines, delimiter)
    is_even = found.even_share > _MOSTLY and (found.figures or delimiter != ",")
    if found.width < 2 or not (found.known_headings or is_even):
        return None
    rows = [cells or [] for _, cells in opening]
    header, first = find_header(rows)
    start = opening[first][0] - 1 if first < len(opening) else len(lines)
    # Letterboxd's importer wants a backslash before a quote, so a file made for it has one.
    escape = "\\" if "WatchedDate" in header and "SIMKL_ID" not in header else None
    return Sheet.of(file, header, _freeing(lines, _records(lines, start, delimiter, escape)))


def _letterboxd_list(file: str, lines: list[str], delimiter: str) -> Sheet | None:
    """It describes itself in a table of one row, above the films."""
    rows = (row for row in _records(lines, 1, delimiter, None) if row[1] is None or any(row[1]))
    opening = [cells or [] for _, cells in islice(rows, 3)]
    if len(opening) < 3:
        return None
    headings, about, header = opening
    sheet = Sheet.of(file, header, rows)
    sheet.list_name = clean(dict(zip(headings, about, strict=False)).get("Name", ""))
    return sheet


def _yield(lines: list[str], delimiter: str) -> _Yield:
    rows = [cells or [] for _, cells in _opening(lines, delimiter)]
    header, first = find_header(rows)
    data = [row for row in rows[first:] if any(row)]
    even = sum(len(row) == len(header) for row in data) / max(len(data), 1)
    return _Yield(known_headings(header), figures(data), even, len(header))


def _opening(lines: list[str], delimiter: str) -> list[NumberedCells]:
    return list(islice(_records(lines, 0, delimiter, None), 2 * TITLE_ROWS))


def _records(
    lines: list[str], start: int, delimiter: str, escape: str | None
) -> Iterator[NumberedCells]:
    while start < len(lines):
        first = start
        rest = map(_bounded, map(lines.__getitem__, range(first, len(lines))))
        reader = csv.reader(
            rest, delimiter=delimiter, escapechar=escape, skipinitialspace=True, strict=True
        )
        try:
            for cells in reader:
                yield start + 1, cells
                start = first + reader.line_num
        except csv.Error:
            # A quote that is never closed swallows the rows after it, so take them one by one.
            end = max(first + reader.line_num - 1, start + 1)
            for index in range(start, end):
                yield index + 1, _cells(lines[index], delimiter)
            start = end


def _freeing(lines: list[str], rows: Iterator[NumberedCells]) -> Iterator[NumberedCells]:
    for line, cells in rows:
        lines[line - 1] = ""
        yield line, cells


def _bounded(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        raise csv.Error
    return line


def _cells(line: str, delimiter: str) -> list[str] | None:
    if line.count('"') % 2 or len(line) > _LONGEST_LINE:
        return None
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
