"""Read a MovieLens release in the CSV layout."""

import csv
import re
import zipfile
from pathlib import Path

import numpy as np

from recsys_tui.library.record import Ratings, Record
from recsys_tui.library.spelling import with_article_first
from recsys_tui.text import clean

CREDIT = "MovieLens"

_YEAR = re.compile(r"\s*\((\d{4})(?:[-–]\d{0,4})?\)+$")
_ALIAS = re.compile(r"\s+\((?:a\.k\.a\.?\s*|aka\s+)?([^()]+)\)$")
_NOT_GENRES = {"imax", "(no genres listed)", ""}


def read(path: Path) -> tuple[list[Record], Ratings]:
    folder = path if path.is_dir() else next(zipfile.Path(path).iterdir())
    with (folder / "movies.csv").open(encoding="utf-8") as file:
        records = [_record(row) for row in csv.DictReader(file)]
    with (folder / "ratings.csv").open(encoding="utf-8") as file:
        table = np.loadtxt(file, "i4,i4,f4", delimiter=",", skiprows=1, usecols=(0, 1, 2))
    return records, Ratings(table["f0"], table["f1"], table["f2"])


def split_title(listed: str) -> tuple[str, int, list[str]]:
    """`Postman, The (Postino, Il) (1994)` is The Postman, of 1994, also called Il Postino."""
    title, year, aliases = clean(listed), 0, []
    if found := _YEAR.search(title):
        title, year = title[: found.start()], int(found[1])
    while found := _ALIAS.search(title):
        title = title[: found.start()]
        aliases.append(with_article_first(found[1]))
    return with_article_first(title), year, aliases


def _record(row: dict[str, str]) -> Record:
    title, year, aliases = split_title(row["title"])
    return Record(
        title or f"Untitled MovieLens entry {row['movieId']}",
        year,
        aliases,
        movielens=int(row["movieId"]),
        genres=[genre for genre in row["genres"].lower().split("|") if genre not in _NOT_GENRES],
        pickable=bool(title),
        credits=[CREDIT],
    )
