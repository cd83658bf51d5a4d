"""Keep a library's arrays on disk, and map them back into memory.

A library's folder holds a manifest and the generation that it names. Replacing the manifest swaps
generations in one step, even while another process has the old one mapped. A generation is one
file of `.npy` records, because each mapping holds a descriptor and macOS allows only 256.
"""

import json
import mmap
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from recsys_tui.catalog.arrays import Array, Arrays
from recsys_tui.files import locked, write_atomically

MANIFEST, DATA, INDEX = "manifest.json", "arrays.npy", "index.json"
ALIGNMENT = 64


def save(folder: Path, arrays: Arrays, version: str) -> None:
    with locked(folder), replacing(folder, version) as generation:
        write(generation, arrays)


@contextmanager
def replacing(folder: Path, version: str) -> Iterator[Path]:
    """A new generation to `write`, swapped in unless the block raises. Hold the folder's lock."""
    folder.mkdir(exist_ok=True)
    generation = Path(tempfile.mkdtemp(prefix="arrays-", dir=folder))
    try:
        yield generation
        manifest = {
            "version": version,
            "generation": generation.name,
            "modified": (generation / DATA).stat().st_mtime_ns,
            "checksum": _checksum(generation / DATA),
            "arrays": json.loads((generation / INDEX).read_bytes()),
        }
        write_atomically(folder / MANIFEST, json.dumps(manifest).encode())
    finally:
        # The manifest says which to keep, as an interrupt may come on either side of the swap.
        for other in folder.glob("arrays-*"):
            if other.name != _manifest(folder).get("generation"):
                shutil.rmtree(other, ignore_errors=True)


def write(generation: Path, arrays: Arrays) -> None:
    """The index repeats each header, as parsing eighty of them would slow a launch by 15 ms."""
    index = {}
    with (generation / DATA).open("wb") as file:
        for name, array in arrays.items():
            np.save(file, np.ascontiguousarray(array), allow_pickle=False)
            offset = file.tell() - array.nbytes
            index[name] = {"shape": array.shape, "dtype": array.dtype.str, "offset": offset}
            file.write(bytes(-file.tell() % ALIGNMENT))
        file.flush()
        os.fsync(file.fileno())
    (generation / INDEX).write_text(json.dumps(index))


def load(folder: Path, version: str) -> dict[str, Array] | None:
    """The arrays, or None if they are absent, damaged or of another version."""
    manifest = _manifest(folder)
    try:
        if manifest["version"] != version:
            return None
        path = folder / manifest["generation"] / DATA
        # Reading every byte would slow each launch, so only a file that was touched is checked.
        touched = path.stat().st_mtime_ns != manifest["modified"]
        if touched and _checksum(path) != manifest["checksum"]:
            return None
        mapped = _map(path)
        return {name: np.ndarray(buffer=mapped, **at) for name, at in manifest["arrays"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def version(folder: Path) -> str | None:
    return _manifest(folder).get("version")


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _map(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _checksum(path: Path) -> int:
    return zlib.crc32(_map(path))
