"""Checksums of the code and data that make a library, so that no version is raised by hand."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from recsys_tui.catalog.vocabulary import SEED_DATA
from recsys_tui.files import write_atomically

PACKAGE = Path(__file__).parents[1]
READERS = ("catalog/*.py", "model/trained.py")
BUILDERS = ("model/*.py", "ingest/*.py", "stars.py", "text.py")
FULL_BUILDERS = ("ingest/full/*.py",)


class Fingerprints(NamedTuple):
    layout: str
    """Of the code that reads the arrays. Those built for other code might be misread."""
    bundled: str
    """Of that too, the seed data, and the code that compiles and trains."""
    full: str
    """Of all those, and the code that joins the full library's sources."""


def current(cache: Path) -> Fingerprints:
    """They go by content, which a reinstall keeps. `cache` spares a launch from reading it all."""
    seed = sorted(SEED_DATA.rglob("*.?sv"))
    groups = _code(READERS), _code(BUILDERS) + seed, _code(FULL_BUILDERS)
    stats = (path.stat() for paths in groups for path in paths)
    stamp = str(zlib.crc32(repr([(s.st_size, s.st_mtime_ns) for s in stats]).encode()))
    with suppress(OSError, ValueError):
        cached_stamp, layout, bundled, full = cache.read_text().split()
        if cached_stamp == stamp:
            return Fingerprints(layout, bundled, full)

    checksum, checksums = 0, []
    for paths in groups:
        for path in paths:
            checksum = zlib.crc32(path.read_bytes(), checksum)
        checksums.append(f"{checksum:08x}")
    with suppress(OSError):
        write_atomically(cache, " ".join([stamp, *checksums]).encode(), durable=False)
    return Fingerprints(*checksums)


def _code(patterns: tuple[str, ...]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(PACKAGE.glob(pattern))]
