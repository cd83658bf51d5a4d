"""Bring the two sources to the downloads folder, and say what to do if one does not come."""

import shutil
import zlib
from pathlib import Path

from recsys_tui.errors import UserError
from recsys_tui.ingest import registry
from recsys_tui.ingest.full.download import DownloadError, UnavailableError, fetch
from recsys_tui.ingest.full.omdb_tables import FILMS, TABLES, OmdbTables, file_name
from recsys_tui.ingest.full.order import MovieLensUnavailableError
from recsys_tui.ingest.full.sources import ARCHIVE, OTHER_WAYS
from recsys_tui.progress import Progress

MOST_OUTAGES = 3
"""Tables in a row that may use up their retries, before the rest are given up."""


def movielens(url: str, progress: Progress) -> Path:
    # A download from one address must not be finished from another.
    archive = registry.folder("downloads") / f"{zlib.crc32(url.encode()):08x}" / ARCHIVE
    archive.parent.mkdir(parents=True, exist_ok=True)
    try:
        fetch(url, archive, progress)
    except DownloadError as error:
        message = f"Could not download {url}: {error}.\n{OTHER_WAYS}"
        raise MovieLensUnavailableError(message) from error
    return archive


def omdb(
    base: str, earlier: Path | None, progress: Progress, *, is_vital: bool = False
) -> tuple[Path, dict[str, str]]:
    """The folder, and why any table did not come. For those, it has the `earlier` folder's."""
    folder = registry.folder("downloads") / "omdb"
    shutil.rmtree(folder, ignore_errors=True)  # they change daily, so an old part would not fit
    folder.mkdir(parents=True)
    unfetched = _fetch_tables(base, folder, progress)
    if FILMS in unfetched and is_vital:
        raise UserError(
            f"Could not download {base}{file_name(FILMS)}: {unfetched[FILMS]}. "
            "The library in use is unchanged."
        )
    for path in OmdbTables(earlier).files() if earlier else []:
        if not (folder / file_name(path.name.partition(".")[0])).exists():
            shutil.copyfile(path, folder / path.name)
    return folder, unfetched


def _fetch_tables(base: str, folder: Path, progress: Progress) -> dict[str, str]:
    unfetched: dict[str, str] = {}
    outages = 0
    for table in TABLES:
        target = folder / file_name(table)
        try:
            if outages == MOST_OUTAGES:
                raise DownloadError("the server had stopped answering")
            fetch(base + target.name, target, progress)
            outages = 0
        except DownloadError as error:
            target.unlink(missing_ok=True)
            unfetched[table] = str(error)
            outages += isinstance(error, UnavailableError)
            if table == FILMS:
                break
    return unfetched
