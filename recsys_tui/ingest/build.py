"""Compile records and ratings into a library's arrays. Every library is made here."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b

import numpy as np

from recsys_tui.catalog.arrays import Array, Arrays, Strings, tally
from recsys_tui.catalog.id_index import SCHEMES, IdIndex
from recsys_tui.catalog.inverted_index import InvertedIndex
from recsys_tui.catalog.normalize import title_key, words
from recsys_tui.catalog.title_index import index_titles, wordings_of
from recsys_tui.ingest.feature_matrix import feature_arrays
from recsys_tui.ingest.record import Ratings, Record, Reference
from recsys_tui.model.training import train

MOST_ADMIRERS = 3
FILM_LOVERS = 13_000
"""In the notes' thousands. It puts the most seen films on a par with the community's own."""


def build(records: Sequence[Record], ratings: Ratings) -> dict[str, Array]:
    arrays = _facts(records) | feature_arrays(records) | _references(records)
    rows = _rows(arrays["movielens"], ratings.movielens)
    viewers, stars = ratings.viewers, ratings.stars
    if not (listed := rows >= 0).all():
        viewers, rows, stars = viewers[listed], rows[listed], stars[listed]
    with ThreadPoolExecutor(1) as pool:  # training is mostly in numpy, which lets this thread run
        trained = pool.submit(train, dict(arrays), viewers, rows, stars)
        arrays |= _texts(records) | _id_indexes(records, arrays)
        features = Strings(arrays, "feature_names")
        arrays |= InvertedIndex.pack("feature_words", [*map(words, features.first(len(features)))])
        names = [wordings_of(record.title, *record.aliases) for record in records]
        arrays |= trained.result()
    arrays["totals"] = np.array([len(rows), np.count_nonzero(tally(viewers))])
    return arrays | index_titles(names, arrays["fame"])


def _facts(records: Sequence[Record]) -> dict[str, Array]:
    series = {name: i for i, name in enumerate(sorted({r.series for r in records} - {""}))}
    return {
        "keys": np.array([_key(r) for r in records], np.int64),
        "movielens": np.array([r.movielens for r in records], np.int32),
        "imdb": np.array([r.imdb for r in records], np.int32),
        "tmdb": np.array([r.tmdb for r in records], np.int32),
        "years": np.array([r.year for r in records], np.int16),
        "runtimes": np.array([r.runtime for r in records], np.int32),
        "kinds": np.array([r.kind for r in records], np.uint8),
        "kids": np.array([r.kids and r.age > 0 for r in records], bool),
        "ages": np.array([r.age for r in records], np.uint8),
        "watched_today": np.array([r.watched for r in records], np.float32) / FILM_LOVERS,
        "rating_today": np.array([r.rating for r in records], np.float32),
        "pickable": np.array([r.pickable for r in records], bool),
        "series": np.array([series.get(r.series, -1) for r in records], np.int32),
        **Strings.pack("series_names", series),
    }


def _id_indexes(records: Sequence[Record], facts: Arrays) -> dict[str, Array]:
    former = [(film, row) for row, record in enumerate(records) for film in record.former_ids]
    arrays: dict[str, Array] = {}
    for scheme in SCHEMES:
        pairs = np.column_stack([facts[scheme], np.arange(len(records))])
        if scheme == "movielens":
            pairs = np.vstack([pairs, *former])
        arrays |= IdIndex.pack(scheme, *pairs.T)
    return arrays


def _texts(records: Sequence[Record]) -> dict[str, Array]:
    return {
        **Strings.pack("titles", (r.title for r in records)),
        **Strings.pack("premises", (r.premise for r in records)),
        **Strings.pack("plots", (r.plot for r in records)),
        **Strings.pack("trailers", (r.trailer for r in records)),
        **InvertedIndex.pack("premise_words", [words(r.premise) for r in records]),
        **Strings.pack("credits", (", ".join(r.credits) for r in records)),
    }


def _key(record: Record) -> int:
    """An id for every film, the same in both libraries. It is negative if only the full has it."""
    digest = blake2b(record.identity.encode(), digest_size=6).digest()  # JSON keeps 53 bits
    return int.from_bytes(digest) * (-1 if record.full_only else 1)


def rows_by_reference(records: Sequence[Record]) -> dict[Reference, int]:
    """The row of each film that a record refers to, where there is one."""
    wanted = {film for r in records for film in (r.follows, *r.admirers) if film}
    last_first = list(enumerate(records))[::-1]  # so that the first of two namesakes is kept
    exact = {(record.title, record.year): row for row, record in last_first}
    years = {year for _, year in wanted - exact.keys()}
    by_key = {
        (title_key(name), record.year): row
        for row, record in last_first
        if record.year in years
        for name in (record.title, *record.aliases)
    }
    rows = {film: exact.get(film, by_key.get((title_key(film[0]), film[1]))) for film in wanted}
    return {film: row for film, row in rows.items() if row is not None}


def _references(records: Sequence[Record]) -> dict[str, Array]:
    row_of = rows_by_reference(records)
    follows = np.array([row_of.get(r.follows, -1) if r.follows else -1 for r in records], np.int32)
    admirers = np.full((len(records), MOST_ADMIRERS), -1, np.int32)
    for row, record in enumerate(records):
        if found := [row_of[film] for film in record.admirers if film in row_of][:MOST_ADMIRERS]:
            admirers[row, : len(found)] = found
    return {"follows": follows, "admirers": admirers}


def _rows(film_ids: Array, rated_ids: Array) -> Array:
    """The library row of each rating, or -1 for a film that is not listed."""
    row_of = np.full(max(film_ids.max(), rated_ids.max()) + 1, -1, np.int32)
    row_of[film_ids] = np.arange(len(film_ids))
    rows: Array = row_of[rated_ids]
    return rows
