"""The process that downloads and builds. `install` starts it, and reads its JSON lines."""

import json
import shutil
import sys
from pathlib import Path

import numpy as np

from recsys_tui import tuning
from recsys_tui.catalog.arrays import Array, Strings
from recsys_tui.catalog.catalog import FULL
from recsys_tui.catalog.vocabulary import SEED_DATA
from recsys_tui.errors import UserError
from recsys_tui.ingest import array_store, kept_sources, registry, text_store
from recsys_tui.ingest.full import compilation
from recsys_tui.ingest.full.omdb_tables import OmdbTables
from recsys_tui.ingest.full.order import MovieLensUnavailableError, Order
from recsys_tui.ingest.full.sources import BUNDLED_RELEASE, OTHER_WAYS, RELEASE
from recsys_tui.ingest.movielens_archive import BadArchiveError, MovieLensArchive
from recsys_tui.progress import Progress
from recsys_tui.text import listed

BUNDLED_RATINGS = SEED_DATA / "movielens"


def carry_out(order: Order, generation: Path, progress: Progress) -> None:
    """Write the arrays to `generation`, index them, and keep their sources."""
    movielens = Path(order.movielens) if order.movielens else None
    if order.movielens_url:
        from recsys_tui.ingest.full import acquisition  # a local build needs no HTTP client

        movielens = acquisition.movielens(order.movielens_url, progress)
    try:
        archive = MovieLensArchive(movielens or BUNDLED_RATINGS, progress)
        release = compilation.read_release(archive)
        verified = _verify(archive, order)
        tables, unfetched = _omdb_tables(order, progress)
        arrays = compilation.compile_release(archive, release, tables, progress)
    except BadArchiveError as error:
        raise _refusal(order, movielens, error) from error
    del release  # a third of the memory
    arrays["fingerprint"] = np.frombuffer(registry.versions().full.encode(), np.uint8)
    arrays |= _provenance(archive, verified, compilation.omdb_gaps(tables, unfetched))

    progress("Indexing what the films are about", None)
    text_store.load(arrays, registry.folder(FULL))  # or the first request would wait for it
    progress("Saving the library", None)
    array_store.write(generation, arrays)
    omdb_files = tables.files() if tables else []
    kept_sources.keep(registry.folder("sources"), movielens, omdb_files, verified=verified)
    # An unfinished download of MovieLens is carried on another day.
    shutil.rmtree(
        registry.folder("downloads" if verified else "downloads/omdb"), ignore_errors=True
    )


def _verify(archive: MovieLensArchive, order: Order) -> bool:
    """Whether it is the published release. Its own list of checksums could be forged with it."""
    wrong = [table for table, md5 in order.checksums.items() if archive.digests.get(table) != md5]
    if wrong and order.must_be_published:
        cause = f"{RELEASE}'s published checksums do not fit its {listed(wrong)}"
        raise BadArchiveError(archive.path, cause)
    return not wrong


def _omdb_tables(order: Order, progress: Progress) -> tuple[OmdbTables | None, dict[str, str]]:
    """The tables, and why any could not be downloaded."""
    folder = Path(order.omdb) if order.omdb else None
    unfetched: dict[str, str] = {}
    if order.omdb_url:
        from recsys_tui.ingest.full import acquisition

        is_vital = not order.must_be_published  # nothing else was to be fetched
        folder, unfetched = acquisition.omdb(order.omdb_url, folder, progress, is_vital=is_vital)
    return OmdbTables(folder, progress) if folder else None, unfetched


def _refusal(order: Order, movielens: Path | None, error: BadArchiveError) -> UserError:
    """A bad copy of ours is not tried again. The person's own is left alone."""
    if order.movielens_url and movielens:
        movielens.unlink()
        return MovieLensUnavailableError(
            f"The download from {order.movielens_url} was damaged or is not {RELEASE} "
            f"({error.cause}), and has been discarded.\n{OTHER_WAYS}"
        )
    if (kept := registry.kept_sources()) and movielens == kept.movielens:
        kept.distrust()
        return UserError(
            f"The kept copy of MovieLens is damaged ({error.cause}). "
            "`recsys-tui library get` fetches it afresh."
        )
    if order.must_be_published:
        return UserError(
            f"{movielens} is damaged or is not {RELEASE} ({error.cause}). Fetch it again, "
            "or give another release to `recsys-tui library build`."
        )
    return error


def _provenance(archive: MovieLensArchive, verified: bool, gaps: list[str]) -> dict[str, Array]:
    """What `about` has to tell."""
    if archive.path == BUNDLED_RATINGS:
        name = BUNDLED_RELEASE
        gaps = ["MovieLens 32M (these are the bundled ratings, until `library get` works)", *gaps]
    else:
        name = f"{archive.name}, without {RELEASE}'s published checksums"
        gaps = compilation.release_gaps(archive) + gaps
    if verified:
        name = f"{RELEASE}, checked against its published checksums"
    return Strings.pack("release", [name]) | Strings.pack("gaps", gaps)


def main(generation: str, order: str) -> None:
    def say(**message: object) -> None:
        # This raises, and so stops the work, if `install` is gone.
        print(json.dumps(message), flush=True)

    def progress(stage: str, fraction: float | None) -> None:
        say(stage=stage, fraction=fraction)

    tuning.for_bulk_work()
    try:
        carry_out(Order(*json.loads(order)), Path(generation), progress)
    except UserError as error:
        say(error=str(error), unavailable=isinstance(error, MovieLensUnavailableError))
    except OSError as error:
        say(error=f"Could not write the full library: {error.strerror or 'the disk is full'}.")
    except MemoryError:
        say(error="There is not enough memory to build the full library. It needs about 2 GB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
