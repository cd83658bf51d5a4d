"""The plain-text tables that ship with the program."""

import csv
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the data inside the package; a checkout keeps it beside.
SEED_DATA = next(
    folder for folder in (_PACKAGE / "seed_data", _PACKAGE.parent / "seed_data") if folder.is_dir()
)


def read_table(path: Path) -> Iterator[dict[str, str]]:
    """The rows of a pipe-separated table."""
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="|", quoting=csv.QUOTE_NONE)


def items(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, cell.split(";")))) if cell else []


@cache
def moods() -> dict[str, list[str]]:
    """Each mood or theme, with the other words that people use for it."""
    return {row["term"]: items(row["also called"]) for row in read_table(SEED_DATA / "moods.psv")}


@cache
def languages() -> dict[str, str]:
    """English names by ISO 639-1 code."""
    return {row["code"]: row["name"] for row in read_table(SEED_DATA / "languages.psv")}


class Named(NamedTuple):
    name: str
    also_called: list[str]


@cache
def coded(table: Literal["awards", "countries", "warnings"]) -> dict[str, Named]:
    """What each code in the notes stands for."""
    rows = read_table(SEED_DATA / f"{table}.psv")
    return {row["code"]: Named(row["name"], items(row["also called"])) for row in rows}
