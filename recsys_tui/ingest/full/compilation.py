"""Compile the full library's arrays from local files."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from recsys_tui.catalog.arrays import Array, tally
from recsys_tui.ingest import bundled, movielens
from recsys_tui.ingest.build import build
from recsys_tui.ingest.full import keywords, omdb
from recsys_tui.ingest.full.join import join
from recsys_tui.ingest.full.omdb_tables import FILMS, TABLES, OmdbTables, file_name
from recsys_tui.ingest.movielens_archive import BadArchiveError, MovieLensArchive
from recsys_tui.ingest.record import Ratings, Record
from recsys_tui.progress import Progress

Release = tuple[list[Record], Ratings]


def compile_library(path: Path, omdb_folder: Path | None, progress: Progress) -> dict[str, Array]:
    archive = MovieLensArchive(path, progress)
    tables = OmdbTables(omdb_folder, progress) if omdb_folder else None
    return compile_release(archive, read_release(archive), tables, progress)


def read_release(archive: MovieLensArchive) -> Release:
    films, ratings = movielens.films(archive), movielens.ratings(archive)
    if "tags.csv" in archive:
        keywords.add_tags(archive, films)
    return films, ratings


def compile_release(
    archive: MovieLensArchive, release: Release, tables: OmdbTables | None, progress: Progress
) -> dict[str, Array]:
    films, ratings = release
    omdb_films = omdb.read(tables) if tables else omdb.OmdbFilms()

    progress("Joining the sources", None)
    seeds, _ = bundled.read()
    counts = tally(ratings.movielens, max(record.movielens for record in films + seeds) + 1)
    if not counts[[film.movielens for film in films]].any():
        raise BadArchiveError(archive.path, "none of its ratings is of a film that it lists")
    records = join(films, omdb_films, seeds, counts, int(np.count_nonzero(tally(ratings.viewers))))

    progress("Learning from the ratings", None)
    return build(records, ratings)


def release_gaps(archive: MovieLensArchive) -> list[str]:
    gives = {"links.csv": "MovieLens's IMDb ids", "tags.csv": "tags"}
    return [
        f"{what} (the release has no {table})"
        for table, what in gives.items()
        if table not in archive
    ]


def omdb_gaps(tables: OmdbTables | None, unfetched: Mapping[str, str]) -> list[str]:
    """`unfetched` says why some tables were not downloaded. An earlier copy may have been read."""
    everything = "omdb.org's recent films, runtimes, languages, series and cast"
    if not tables:
        return [f"{everything} (it was built without omdb.org's tables)"]
    gaps = []
    for table, fault in {**tables.faults, **unfetched}.items():
        what = everything if table == FILMS else f"{TABLES[table].gives} from omdb.org"
        lately = "" if table in tables.faults else "the latest changes to "
        gaps.append(f"{lately}{what} ({file_name(table)}: {fault})")
    return gaps
