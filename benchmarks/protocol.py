"""The ranking protocol: real people's histories, split into what is shown and what is hidden."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.ingest import movielens
from recsys_tui.ingest.full.compilation import compile_library
from recsys_tui.ingest.movielens_archive import MovieLensArchive
from recsys_tui.ingest.record import Record
from recsys_tui.library import Library
from recsys_tui.recommender import Opinion, Taste

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "movielens"
SAMPLE = DATA / "ml-sample.zip"
SETTINGS = (3, 10, 30, 0.8)
"""How much of a history is shown: a number of ratings, or a share of them."""
HIT, REGRET = 4.0, 2.5
FAMOUS = 200
DISCOUNTS = 1 / np.log2(np.arange(2, 12))


@dataclass(frozen=True)
class Person:
    number: int
    ratings: list[tuple[int, float]]
    """MovieLens film ids and stars, in a fixed random order."""
    last_year: int


@dataclass(frozen=True)
class Case:
    """One person at one setting. Films are library rows."""

    person: int
    shown: dict[int, float]
    hidden: dict[int, float]
    candidates: Array

    def taste(self, library: Library, method: str = "blend", similarity: str = "cosine") -> Taste:
        taste = Taste(library, method, similarity)
        taste.update({row: Opinion(stars) for row, stars in self.shown.items()})
        return taste

    def hits(self, among: Array) -> int:
        return sum(stars >= HIT and among[row] for row, stars in self.hidden.items())

    def ndcg(self, top: Sequence[int], among: Array) -> float:
        gains = [self.hidden.get(row, 0) >= HIT for row in top]
        return float(DISCOUNTS[: len(top)] @ gains / DISCOUNTS[: self.hits(among)].sum())


@cache
def people() -> list[Person]:
    rows = defaultdict(list)
    with (DATA / "people.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            rows[int(row["person"])].append(row)
    return [
        Person(n, [(int(r["movieId"]), float(r["rating"])) for r in own], int(own[0]["last_year"]))
        for n, own in rows.items()
    ]


def odd_people() -> list[Person]:
    """The only people that anything is fitted on."""
    return [person for person in people() if person.number % 2]


@cache
def sample_films() -> dict[int, Record]:
    return {film.movielens: film for film in movielens.films(MovieLensArchive(SAMPLE))}


def open_library(name: str) -> Library:
    """`bundled`, `full` (as built), `sample`, `sample+omdb`, or `sample:N` for N of its viewers."""
    if not name.startswith("sample"):
        return Library.open(name)
    omdb = DATA.parent / "omdb" if name.endswith("+omdb") else None
    with TemporaryDirectory() as scratch, ZipFile(SAMPLE) as archive:
        folder = Path(scratch, "ml-sample")
        archive.extractall(scratch, [n for n in archive.namelist() if n.endswith(".csv")])
        if size := name.partition(":")[2]:
            _thin(folder / "ratings.csv", int(size))
        return Library(compile_library(folder, omdb, lambda stage, fraction: None), name)


def _thin(ratings: Path, size: int) -> None:
    """Keep `size` random viewers. A smaller community is part of every larger one."""
    header, *lines = ratings.read_text(encoding="utf-8").splitlines(keepends=True)
    viewers = sorted({line.partition(",")[0] for line in lines})
    random.Random(0).shuffle(viewers)
    kept = set(viewers[:size])
    lines = [line for line in lines if line.partition(",")[0] in kept]
    ratings.write_text("".join([header, *lines]), encoding="utf-8")


def famous(library: Library) -> Array:
    mask = np.zeros(len(library), bool)
    mask[np.argsort(-library.model.histograms.sum(1), kind="stable")[:FAMOUS]] = True
    return mask


def rated_films(library: Library) -> dict[int, int]:
    """The protocol's film set: library rows by MovieLens id."""
    rows = np.flatnonzero(library.model.histograms.any(1))
    return _dated(dict(zip(library.ids["movielens"][rows].tolist(), rows.tolist(), strict=True)))


def added_films(library: Library) -> dict[int, int]:
    """The films known only by their notes, by the sample's id for the same title and year."""
    added = set(library.model.cold_items.tolist())
    found, rated = {}, rated_films(library)
    for film, record in sample_films().items():
        if film not in rated:
            matches = library.candidates(record.title, record.year)
            if len(matches) == 1 and matches[0].row in added:
                found[film] = matches[0].row
    return _dated(found)


def _dated(rows: dict[int, int]) -> dict[int, int]:
    listed = sample_films()
    return {film: row for film, row in rows.items() if film in listed and listed[film].year}


def cases(
    library: Library,
    setting: float,
    who: Iterable[Person] | None = None,
    shuffle: int = 0,
    films: dict[int, int] | None = None,
) -> Iterator[Case]:
    """`shuffle` reorders each history, for more cases from the same people."""
    films = films or rated_films(library)
    years = np.full(len(library), np.inf)
    years[list(films.values())] = [sample_films()[film].year for film in films]
    for person in people() if who is None else who:
        ratings = [(films[film], stars) for film, stars in person.ratings if film in films]
        if shuffle:
            random.Random(f"{shuffle} {person.number}").shuffle(ratings)
        count = int(setting * len(ratings) if setting < 1 else setting)
        if len(ratings) < 20 or (setting >= 1 and len(ratings) < count + 10):
            continue
        shown = dict(ratings[:count])
        candidates = years <= person.last_year
        candidates[list(shown)] = False
        hidden = {row: stars for row, stars in ratings[count:] if candidates[row]}
        case = Case(person.number, shown, hidden, candidates)
        if case.hits(candidates):
            yield case
