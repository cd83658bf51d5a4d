"""Which libraries there are, and which one is in use."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from recsys_tui.catalog.arrays import Array, Arrays
from recsys_tui.catalog.catalog import BUNDLED, FULL
from recsys_tui.catalog.vocabulary import SEED_DATA
from recsys_tui.errors import UserError
from recsys_tui.files import home, write_atomically
from recsys_tui.ingest import array_store

FULL_VERSION = "2"
"""Raise this when the arrays change. The bundled library notices by itself."""


_CODE = [
    path
    for package in ("catalog", "model", "ingest")
    for path in (Path(__file__).parents[1] / package).glob("*.py")
]


def folder(name: str) -> Path:
    return home() / "libraries" / name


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
    if arrays := array_store.load(folder(FULL), FULL_VERSION):
        return _FullArrays(arrays)
    raise _unusable("is damaged or out of date" if is_built(FULL) else "has not been built")


def is_built(name: str) -> bool:
    return os.path.exists(folder(name) / array_store.MANIFEST)  # noqa: PTH110 (never raises)


class _FullArrays(dict[str, Array]):
    def __missing__(self, name: str) -> NoReturn:
        raise _unusable("is out of date")  # an older version of the program built it


def _unusable(state: str) -> UserError:
    way_back = " `recsys-tui library use bundled` goes back to the bundled one."
    return UserError(
        f"The full library {state}. `recsys-tui library get` builds it."
        + (way_back if in_use() == FULL else "")
    )


def _bundled() -> Arrays:
    version = fingerprint()
    if arrays := array_store.load(folder(BUNDLED), version):
        return arrays

    from recsys_tui.ingest import (
        build,
        bundled,  # only a first launch pays for these
    )

    arrays = build.build(*bundled.read())
    with suppress(OSError):  # a full disk or a read-only home costs only the next launch's time
        array_store.save(folder(BUNDLED), arrays, version)
    return arrays


def fingerprint() -> str:
    """Changes when the seed data does, or the code that compiles it."""
    sources = [*SEED_DATA.rglob("*.?sv"), *_CODE]
    stats = (path.stat() for path in sorted(sources))
    return str(zlib.crc32(repr([(s.st_size, s.st_mtime_ns) for s in stats]).encode()))
