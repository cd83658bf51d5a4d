"""Read the films and ratings of a MovieLens release in the CSV layout."""

import io
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from recsys_tui.catalog.features import Kind
from recsys_tui.catalog.normalize import with_article_first
from recsys_tui.ingest import rating_rows
from recsys_tui.ingest.movielens_archive import MovieLensArchive
from recsys_tui.ingest.record import Ratings, Record
from recsys_tui.stars import HIGHEST, LOWEST
from recsys_tui.text import LONGEST_TITLE, clean, split_year

CREDIT = "MovieLens"
LARGEST_ID = 10_000_000
"""Film and viewer ids index arrays. Those of ml-32m stay under 300,000."""

_RAN_FOR_YEARS = re.compile(r"\(\d{4}[-–]\d{0,4}\)+$")
_ALIAS = re.compile(r" \((?:a\.k\.a\.? ?|aka )?([^()]+)\)$")
_NOT_GENRES = {"imax", "(no genres listed)", ""}


def read(path: Path) -> tuple[list[Record], Ratings]:
    release = MovieLensArchive(path)
    return films(release), ratings(release)


def films(release: MovieLensArchive) -> list[Record]:
    with release.reading("movies.csv"):
        rows = release.rows("movies.csv", "movieId", "title", "genres")
        records = {record.movielens: record for record in (_record(*row) for row in rows)}
        if not records:
            raise ValueError("there are no films")
    if "links.csv" in release:
        with release.reading("links.csv"):
            for film, imdb, tmdb in release.rows("links.csv", "movieId", "imdbId", "tmdbId"):
                if record := records.get(int(film)):
                    record.imdb, record.tmdb = _outside_id(imdb), _outside_id(tmdb)
    return list(records.values())


def ratings(release: MovieLensArchive) -> Ratings:
    with release.reading("ratings.csv"):
        places, blocks = release.blocks("ratings.csv", "userId", "movieId", "rating")
        parts = [
            _parse_ratings(block, places) for block in _read_ahead(blocks) if not block.isspace()
        ]
        if not parts:
            raise ValueError("there are no ratings")
    return Ratings(*map(np.concatenate, zip(*parts, strict=True)))


def split_title(listed: str) -> tuple[str, int, list[str]]:
    """`Postman, The (Postino, Il) (1994)` is The Postman, of 1994, also called Il Postino."""
    (title, year), aliases = split_year(clean(listed)[:LONGEST_TITLE]), []
    while found := _ALIAS.search(title):
        title = title[: found.start()]
        aliases.append(with_article_first(found[1]))
    return with_article_first(title), year or 0, aliases


def _record(film: str, listed: str, genres: str) -> Record:
    if not 0 < int(film) <= LARGEST_ID:
        raise ValueError(f"the film id {film} is not from 1 to {LARGEST_ID:,}")
    title, year, aliases = split_title(listed)
    return Record(
        title or f"Untitled MovieLens entry {film}",
        year,
        aliases,
        movielens=int(film),
        kind=Kind.TV if _RAN_FOR_YEARS.search(listed.rstrip()[-20:]) else Kind.FILM,
        genres=[genre for genre in clean(genres).lower().split("|") if genre not in _NOT_GENRES],
        pickable=bool(title),
        credits=[CREDIT],
        identity=f"{CREDIT} {film}",
    )


def _outside_id(cell: str) -> int:
    return int(cell) if cell.isdecimal() and len(cell) < 10 else 0


def _read_ahead(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Unzipping and hashing release the GIL, so they can overlap with the parsing."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, blocks, None)
        while (block := coming.result()) is not None:
            coming = reader.submit(next, blocks, None)
            yield block


def _parse_ratings(block: bytes, places: list[int]) -> Ratings:
    usual = rating_rows.parse(block) if places == [0, 1, 2] else None
    viewers, films, stars = parsed = usual or _parse_any_layout(block, places)
    if not LOWEST <= stars.min() <= stars.max() <= HIGHEST:
        raise ValueError("a rating is not from 0.5 to 5 stars")
    if any(ids.min() < 1 or ids.max() > LARGEST_ID for ids in (viewers, films)):
        raise ValueError(f"an id is not from 1 to {LARGEST_ID:,}")
    return parsed


def _parse_any_layout(block: bytes, places: list[int]) -> Ratings:
    # Stars are read as text, and only the ten spellings converted: that is twice as fast.
    viewers, films, written = np.loadtxt(
        io.BytesIO(block),
        "i4,i4,S8",
        None,
        ",",
        usecols=places,
        ndmin=1,
        unpack=True,
        quotechar='"',
    )
    codes = written.view(np.int64)
    spellings = np.unique_counts(codes).values
    stars = spellings.view("S8").astype(np.float32)
    return Ratings(viewers.copy(), films.copy(), stars[spellings.searchsorted(codes)])
