"""Build the full library in another process, then swap it in and use it.

`get`, `build_from` and `rebuild` only wait, so a thread is the place to call them from a screen.
They call `progress` about ten times a second, even while a download stalls. If it raises, the work
stops at once, the exception passes on, and the library in use is as it was.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from recsys_tui.catalog.catalog import FULL
from recsys_tui.errors import UserError
from recsys_tui.files import home, locked
from recsys_tui.ingest import array_store, kept_sources, registry
from recsys_tui.ingest.full.about import summary
from recsys_tui.ingest.full.order import MovieLensUnavailableError, Order
from recsys_tui.ingest.movielens_archive import MovieLensArchive
from recsys_tui.progress import Progress
from recsys_tui.text import clean

DOWNLOAD_BYTES, LIBRARY_BYTES = 250 * 10**6, 300 * 10**6
_TICK_SECONDS = 0.1


def get(progress: Progress, order: Order | None = None) -> list[str]:
    """Download, build and use the full library. Returns lines that say what it holds and lacks."""
    return _replace_library(order or Order.to_get(), progress)


def rebuild(progress: Progress) -> list[str]:
    """As `get`, from the sources that the last build kept."""
    if not (kept := registry.kept_sources()):
        raise UserError(
            "There are no kept sources to build from. `recsys-tui library get` downloads them, "
            "and `recsys-tui library build` takes your own copy."
        )
    order = Order(str(kept.movielens or ""), omdb=str(kept.omdb or ""))
    return _replace_library(order._replace(must_be_published=kept.is_verified), progress)


def build_from(movielens: Path, omdb: Path | None, progress: Progress) -> list[str]:
    """As `get`, from a MovieLens release (zipped or unpacked) and a folder of omdb.org's tables."""
    try:
        if omdb:
            os.scandir(omdb).close()
    except OSError as error:
        raise UserError(
            f"Could not read {omdb} ({error.strerror}). Name the folder of omdb.org's tables."
        ) from error
    order = Order(str(movielens.absolute()), omdb=str(omdb.absolute()) if omdb else "")
    return _replace_library(order, progress)


def _replace_library(order: Order, progress: Progress) -> list[str]:
    space = LIBRARY_BYTES + (DOWNLOAD_BYTES if order.movielens_url else 0)
    if order.movielens and not Path(order.movielens).is_relative_to(home().absolute()):
        MovieLensArchive(Path(order.movielens))  # a wrong path is refused before anything starts
        space += sum(path.stat().st_size for path in kept_sources.tables_of(Path(order.movielens)))
    folder = registry.folder(FULL)
    try:
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(folder, seconds=0))
            except TimeoutError:
                raise UserError("The full library is already being built. Wait for that.") from None
            _check_space(folder.parent, space)
            with array_store.replacing(folder, registry.versions().layout) as generation:
                _run([str(generation.absolute()), json.dumps(order)], progress)
    except OSError as error:
        raise UserError(f"Could not write to {folder.parent}: {error.strerror}.") from error
    registry.use(FULL)
    return summary()


def _check_space(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise UserError(
            f"The full library needs {needed // 10**6:,} MB of disk space in {folder}, and "
            f"{free // 10**6:,} MB is free. Free some, or set RECSYS_TUI_HOME to another disk."
        )


def _run(arguments: list[str], progress: Progress) -> None:
    """A process of its own keeps the screen responsive, and gives its gigabyte back at the end."""
    command = [sys.executable, "-m", f"{__package__}.worker", *arguments]
    latest: dict[str, Any] = {"stage": "Starting", "fraction": None}
    with (
        tempfile.TemporaryFile() as complaints,
        subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=complaints,
            cwd=Path(__file__).parents[3],  # `-m` imports from here, never from the user's folder
            env=os.environ | {"RECSYS_TUI_HOME": str(home().absolute())},
        ) as worker,
    ):
        listener = threading.Thread(target=_listen, args=(worker.stdout, latest), daemon=True)
        listener.start()
        try:
            while listener.is_alive():
                progress(latest["stage"], latest["fraction"])
                listener.join(_TICK_SECONDS)
            worker.wait()
        finally:
            worker.kill()
            listener.join()
        if "error" in latest:
            kind = MovieLensUnavailableError if latest.get("unavailable") else UserError
            raise kind(latest["error"])
        if worker.returncode:
            complaints.seek(0)
            last = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            cause = clean(last) or "it was stopped, perhaps for want of memory"
            raise UserError(f"The build failed ({cause}). The library in use is unchanged.")


def _listen(lines: Iterable[bytes], latest: dict[str, Any]) -> None:
    for line in lines:
        if line.endswith(b"\n"):  # a killed worker may leave half of one
            latest.update(json.loads(line))
