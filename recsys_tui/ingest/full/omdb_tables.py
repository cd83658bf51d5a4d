"""omdb.org's tables. Any of them may be absent or damaged, and the rest are still of use."""

import bz2
import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from recsys_tui.progress import Progress, quietly

LARGEST_TABLE = 500 * 10**6
"""In bytes, unpacked."""
_BLOCK = 1 << 20
Result = TypeVar("Result")


class TableSpec(NamedTuple):
    columns: int
    """How many of the leading columns are read."""
    gives: str


TABLES = {
    "all_movies": TableSpec(4, "omdb.org's films"),
    "movie_links": TableSpec(4, "IMDb ids"),
    "all_series": TableSpec(4, "which entries are TV"),
    "all_movieseries": TableSpec(2, "film series"),
    "all_movie_aliases_iso": TableSpec(4, "alternative titles"),
    "movie_details": TableSpec(4, "runtimes"),
    "movie_languages": TableSpec(2, "languages"),
    "movie_countries": TableSpec(2, "countries"),
    "movie_abstracts_en": TableSpec(2, "premises"),
    "all_categories": TableSpec(2, "genres"),
    "movie_categories": TableSpec(2, "genres"),
    "category_names": TableSpec(3, "keywords"),
    "movie_keywords": TableSpec(2, "keywords"),
    "trailers": TableSpec(5, "trailers"),
    "all_casts": TableSpec(5, "directors and cast"),
    "all_people": TableSpec(2, "directors and cast"),
}
FILMS = "all_movies"
"""The one table without which the others mean nothing."""


def file_name(table: str) -> str:
    return f"{table}.csv.bz2"


class OmdbTables:
    def __init__(self, folder: Path, progress: Progress = quietly) -> None:
        self._folder, self._progress = folder, progress
        self._opened = 0
        self.faults: dict[str, str] = {}
        """Why each table that could not be read was left out."""

    def files(self) -> list[Path]:
        return [path for path in map(self._path, TABLES) if path.is_file()]

    def rows(self, table: str) -> list[list[str]]:
        """Every row, with null as the empty string; or none, if the table cannot be trusted."""
        return self.stream(table, list)

    def stream(self, table: str, reduce: Callable[[Iterator[list[str]]], Result]) -> Result:
        """What `reduce` makes of those rows, which are never all in memory."""
        self._progress("Reading omdb.org's tables", self._opened / len(TABLES))
        self._opened += 1
        try:
            return reduce(_parse(self._lines(table), TABLES[table].columns))
        except FileNotFoundError:
            self.faults[table] = "it is not in the folder"
        except (OSError, EOFError, ValueError, csv.Error):
            self.faults[table] = "it is damaged or unreadable"
        return reduce(iter([]))

    def paired(self, table: str) -> dict[str, str]:
        """For a table of two columns, the value that goes with each id."""
        return self.stream(table, lambda rows: {row[0]: row[1] for row in rows})

    def grouped(self, table: str) -> defaultdict[str, list[str]]:
        """For a table of two columns, the values that go with each id."""
        groups = defaultdict(list)
        for key, value in self.rows(table):
            if value:
                groups[key].append(value)
        return groups

    def _path(self, table: str) -> Path:
        unpacked = self._folder / f"{table}.csv"
        return unpacked if unpacked.exists() else self._folder / file_name(table)

    def _lines(self, table: str) -> Iterator[str]:
        # The csv module would read the null, \N, as an escaped letter N.
        texts = (
            block.decode(errors="replace").replace(",\\N", ",")
            for block in _blocks(self._path(table))
        )
        return chain.from_iterable(io.StringIO(text, newline="") for text in texts)


def _blocks(path: Path) -> Iterator[bytes]:
    """Of whole lines."""
    with bz2.open(path) if path.suffix == ".bz2" else path.open("rb") as file:
        while block := file.read(_BLOCK):
            yield block + file.readline(_BLOCK)
            if file.tell() > LARGEST_TABLE:
                raise ValueError("the table is too large")


def _parse(lines: Iterable[str], columns: int) -> Iterator[list[str]]:
    rows = csv.reader(lines, escapechar="\\")
    if len(next(rows, [])) < columns:
        raise ValueError("the table has too few columns")
    return (row[:columns] for row in rows if len(row) >= columns)
