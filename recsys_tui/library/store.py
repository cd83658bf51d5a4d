"""Keep a library's arrays on disk, and map them back into memory.

A library's folder holds a manifest and the generation of `.npy` files that it names. Replacing the
manifest swaps generations in one step, even while another process has the old files mapped.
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

from recsys_tui.files import locked, write_atomically
from recsys_tui.library.arrays import Array, Arrays

MANIFEST = "manifest.json"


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
        files = {path.stem: _seal(path) for path in generation.iterdir()}
        manifest = {"version": version, "generation": generation.name, "files": files}
        write_atomically(folder / MANIFEST, json.dumps(manifest).encode())
    finally:
        # The manifest says which to keep, as an interrupt may come on either side of the swap.
        for other in folder.glob("arrays-*"):
            if other.name != _manifest(folder).get("generation"):
                shutil.rmtree(other, ignore_errors=True)


def write(generation: Path, arrays: Arrays) -> None:
    for name, array in arrays.items():
        with (generation / f"{name}.npy").open("wb") as file:
            np.save(file, array, allow_pickle=False)
            file.flush()
            os.fsync(file.fileno())


def load(folder: Path, version: str) -> dict[str, Array] | None:
    """The arrays, or None if they are absent, damaged or of another version."""
    manifest = _manifest(folder)
    try:
        if manifest["version"] != version:
            return None
        generation = folder / manifest["generation"]
        return {
            name: _map(generation / f"{name}.npy", **seal)
            for name, seal in manifest["files"].items()
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError, EOFError):
        return None


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _seal(path: Path) -> dict[str, Any]:
    # The manifest repeats each header, as parsing eighty of them would slow a launch by 15 ms.
    array = np.load(path, mmap_mode="r")
    order = "F" if array.flags.fnc else "C"
    layout = {
        "shape": array.shape,
        "dtype": array.dtype.str,
        "offset": array.offset,
        "order": order,
    }
    return {"modified": path.stat().st_mtime_ns, "checksum": _checksum(path), **layout}


def _map(path: Path, modified: int, checksum: int, **layout: Any) -> Array:
    # Reading every byte would slow each launch, so only a file that was touched is checked.
    if path.stat().st_mtime_ns != modified and _checksum(path) != checksum:
        raise ValueError(f"{path} is damaged")
    with path.open("rb") as file:
        return np.ndarray(buffer=mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), **layout)


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())
