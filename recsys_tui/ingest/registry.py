"""Which libraries there are, which one is in use, and whether it is up to date."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from recsys_tui.catalog.arrays import Array, Arrays
from recsys_tui.catalog.catalog import BUNDLED, FULL
from recsys_tui.errors import UserError
from recsys_tui.files import home, write_atomically
from recsys_tui.ingest import array_store, fingerprints
from recsys_tui.ingest.fingerprints import Fingerprints
from recsys_tui.ingest.kept_sources import KeptSources

_OUTDATED = "was built by another version, and must be built again. "


def folder(name: str) -> Path:
    return home() / "libraries" / name


def versions() -> Fingerprints:
    return fingerprints.current(folder("fingerprints"))


def kept_sources() -> KeptSources | None:
    kept = KeptSources.latest(folder("sources"))
    return kept if kept and kept.is_whole else None


def in_use() -> str:
    with suppress(OSError):
        if folder("in-use").read_bytes() == FULL.encode():
            return FULL
    return BUNDLED


def use(name: str) -> None:
    load(name)
    if name == in_use():
        return
    try:
        write_atomically(folder("in-use"), name.encode())
    except OSError as error:
        raise UserError(f"Could not switch libraries: {error.strerror}.") from error


def load(name: str) -> Arrays:
    if name == BUNDLED:
        return _bundled()
    if name != FULL:
        raise UserError(f"There is no library called {name!r}. Choose {BUNDLED} or {FULL}.")
    layout = versions().layout
    if arrays := array_store.load(folder(FULL), layout):
        return _FullArrays(arrays)
    if not is_built(FULL) and not kept_sources():
        raise _unusable("has not been built. `recsys-tui library get` builds it.")
    is_outdated = array_store.version(folder(FULL)) not in (None, layout)
    raise _unusable(_OUTDATED + _remedy() if is_outdated else f"is damaged. {_remedy()}")


def is_built(name: str) -> bool:
    return os.path.exists(folder(name) / array_store.MANIFEST)  # noqa: PTH110 (never raises)


def notices(name: str, arrays: Arrays) -> list[str]:
    """What to say about a library that opens, but that this version would build differently."""
    if name == FULL and bytes(arrays.get("fingerprint", b"")) != versions().full.encode():
        return [f"The full library works, but lacks this version's changes. {_remedy()}"]
    return []


class _FullArrays(dict[str, Array]):
    def __missing__(self, name: str) -> NoReturn:
        raise _unusable(_OUTDATED + _remedy())


def _remedy() -> str:
    if kept_sources():
        return "`recsys-tui library rebuild` or /library rebuild renews it, with no download."
    return (
        "Its sources were not kept, so `recsys-tui library get` or /library get downloads them, "
        "and `recsys-tui library build` takes your own copy."
    )


def _unusable(state: str) -> UserError:
    way_back = " `recsys-tui library use bundled` goes back to the bundled one."
    return UserError(f"The full library {state}" + (way_back if in_use() == FULL else ""))


def _bundled() -> Arrays:
    version = versions().bundled
    if arrays := array_store.load(folder(BUNDLED), version):
        return arrays

    from recsys_tui.ingest import build, bundled  # only a first launch pays for these

    arrays = build.build(*bundled.read())
    with suppress(OSError):  # a full disk or a read-only home costs only the next launch's time
        array_store.save(folder(BUNDLED), arrays, version)
    return arrays
