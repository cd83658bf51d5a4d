"""The process that downloads and builds. `install` starts it, and reads its JSON lines."""

import json
import sys
import zlib
from pathlib import Path

import numpy as np

from recsys_tui import tuning
from recsys_tui.catalog.arrays import Array, Strings, tally
from recsys_tui.errors import UserError
from recsys_tui.ingest import array_store, bundled, movielens
from recsys_tui.ingest.build import build
from recsys_tui.ingest.full import keywords, omdb
from recsys_tui.ingest.full.join import join
from recsys_tui.ingest.full.omdb_tables import FILMS, TABLES, OmdbTables, file_name
from recsys_tui.ingest.full.sources import ARCHIVE, LOCAL_COMMAND, Sources
from recsys_tui.ingest.movielens_archive import BadArchiveError, MovieLensArchive
from recsys_tui.progress import Progress


def compile_library(
    path: Path,
    omdb_folder: Path | None,
    progress: Progress,
    unfetched: dict[str, str] | None = None,
) -> dict[str, Array]:
    """The full library's arrays. `unfetched` says why some of omdb.org's tables are absent."""
    release = MovieLensArchive(path, progress)
    films = movielens.films(release)
    ratings = movielens.ratings(release)
    if "tags.csv" in release:
        keywords.add_tags(release, films)
    tables = OmdbTables(omdb_folder, progress) if omdb_folder else None
    omdb_films = omdb.read(tables) if tables else omdb.OmdbFilms()

    progress("Joining the sources", None)
    seeds, _ = bundled.read()
    counts = tally(ratings.movielens, max(record.movielens for record in films + seeds) + 1)
    if not counts[[film.movielens for film in films]].any():
        raise BadArchiveError(path, "none of its ratings is of a film that it lists")
    records = join(films, omdb_films, seeds, counts, int(np.count_nonzero(tally(ratings.viewers))))

    progress("Learning from the ratings", None)
    gaps = _release_gaps(release) + _omdb_gaps(tables, unfetched or {})
    return (
        build(records, ratings)
        | Strings.pack("release", [release.name])
        | Strings.pack("gaps", gaps)
    )


def download_and_compile(sources: Sources, folder: Path, progress: Progress) -> dict[str, Array]:
    from recsys_tui.ingest.full import download  # a local build needs no HTTP client

    url = sources.movielens + ARCHIVE
    # A download from one address must not be finished from another.
    archive = folder / f"{zlib.crc32(url.encode()):08x}" / ARCHIVE
    archive.parent.mkdir(parents=True, exist_ok=True)
    try:
        download.fetch(url, archive, progress)
    except download.DownloadError as error:
        raise UserError(
            f"Could not download {url}: {error}. Try again later, or {LOCAL_COMMAND}"
        ) from error

    tables = folder / "omdb"
    unfetched = download.fetch_tables(sources.omdb, tables, progress)
    try:
        return compile_library(archive, tables, progress, unfetched)
    except BadArchiveError as error:
        archive.unlink()
        raise UserError(
            f"The download from {url} was damaged ({error.cause}) and has been discarded. "
            "`recsys-tui library get` fetches it afresh."
        ) from error


def _release_gaps(release: MovieLensArchive) -> list[str]:
    gives = {"links.csv": "MovieLens's IMDb ids", "tags.csv": "tags"}
    return [
        f"{what} (the release has no {table})"
        for table, what in gives.items()
        if table not in release
    ]


def _omdb_gaps(tables: OmdbTables | None, unfetched: dict[str, str]) -> list[str]:
    everything = "omdb.org's recent films, runtimes, languages, series and cast"
    if not tables:
        return [f"{everything} (no --omdb folder was given)"]
    return [
        f"{everything if table == FILMS else TABLES[table].gives + ' from omdb.org'} "
        f"({file_name(table)}: {fault})"
        for table, fault in (tables.faults | unfetched).items()
    ]


def main(generation: str, command: str, *arguments: str) -> None:
    def say(**message: object) -> None:
        print(
            json.dumps(message), flush=True
        )  # raises, and so stops the work, if `install` is gone

    def progress(stage: str, fraction: float | None) -> None:
        say(stage=stage, fraction=fraction)

    tuning.for_bulk_work()
    try:
        if command == "get":
            arrays = download_and_compile(Sources(*arguments[1:]), Path(arguments[0]), progress)
        else:
            omdb_folder = Path(arguments[1]) if arguments[1:] else None
            arrays = compile_library(Path(arguments[0]), omdb_folder, progress)
        progress("Saving the library", None)
        array_store.write(Path(generation), arrays)
    except UserError as error:
        say(error=str(error))
    except OSError as error:
        say(error=f"Could not write the full library: {error.strerror or 'the disk is full'}.")
    except MemoryError:
        say(error="There is not enough memory to build the full library. It needs about 2 GB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
