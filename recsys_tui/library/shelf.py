"""Which libraries there are, and which one is in use."""

import zlib
from contextlib import suppress
from pathlib import Path

from recsys_tui.errors import UserError
from recsys_tui.files import home, write_atomically
from recsys_tui.library import store
from recsys_tui.library.arrays import Arrays
from recsys_tui.library.seed import SEED_DATA

BUNDLED, FULL = "bundled", "full"
FULL_VERSION = "1"
"""Raise this when the arrays change. The bundled library notices by itself."""


def folder(name: str) -> Path:
    return home() / "libraries" / name


def in_use() -> str:
    with suppress(OSError):
        if folder("in-use").read_bytes() == FULL.encode():
            return FULL
    return BUNDLED


def use(name: str) -> None:
    load(name)
    try:
        write_atomically(folder("in-use"), name.encode())
    except OSError as error:
        raise UserError(f"Could not switch libraries: {error.strerror}.") from error


def load(name: str) -> Arrays:
    if name == BUNDLED:
        return _bundled()
    if arrays := store.load(folder(FULL), FULL_VERSION):
        return arrays
    state = "is damaged or out of date" if folder(FULL).exists() else "has not been built"
    raise UserError(f"The full library {state}. `recsys-tui library get` builds it.")


def _bundled() -> Arrays:
    version = _fingerprint()
    if arrays := store.load(folder(BUNDLED), version):
        return arrays

    from recsys_tui.library import build, bundled  # only a first launch pays for these

    arrays = build.build(*bundled.read())
    with suppress(OSError):  # a full disk or a read-only home costs only the next launch's time
        store.save(folder(BUNDLED), arrays, version)
    return arrays


def _fingerprint() -> str:
    """Changes when the seed data does, or the code that compiles it."""
    sources = [*SEED_DATA.rglob("*.?sv"), *Path(__file__).parent.glob("*.py")]
    stats = (path.stat() for path in sorted(sources))
    return str(zlib.crc32(repr([(s.st_size, s.st_mtime_ns) for s in stats]).encode()))
