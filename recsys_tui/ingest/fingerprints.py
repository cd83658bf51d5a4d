"""Checksums of the code and data that make a library, so that no version is raised by hand."""

import os
import zlib
from contextlib import suppress
from glob import glob
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from recsys_tui.catalog.vocabulary import SEED_DATA
from recsys_tui.files import write_atomically

PACKAGE = Path(__file__).parents[1]
READERS = ("catalog/*.py", "model/trained.py", "model/jagged.py")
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
    builders = _files(PACKAGE, BUILDERS) + _files(SEED_DATA, ("**/*.?sv",))
    groups = _files(PACKAGE, READERS), builders, _files(PACKAGE, FULL_BUILDERS)
    stats = map(os.stat, chain(*groups))
    stamp = str(zlib.crc32(repr([(s.st_size, s.st_mtime_ns) for s in stats]).encode()))
    with suppress(OSError, ValueError):
        cached_stamp, layout, bundled, full = cache.read_text().split()
        if cached_stamp == stamp:
            return Fingerprints(layout, bundled, full)

    checksum, checksums = 0, []
    for paths in groups:
        for path in paths:
            checksum = zlib.crc32(Path(path).read_bytes(), checksum)
        checksums.append(f"{checksum:08x}")
    with suppress(OSError):
        write_atomically(cache, " ".join([stamp, *checksums]).encode(), durable=False)
    return Fingerprints(*checksums)


def _files(folder: Path, patterns: tuple[str, ...]) -> list[str]:
    """As text, since making each a `Path` would triple the time."""
    found = (glob(pattern, root_dir=folder, recursive=True) for pattern in patterns)  # noqa: PTH207
    return [f"{folder}/{name}" for names in found for name in sorted(names)]
