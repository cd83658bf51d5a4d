"""Keep a library's arrays on disk, and map them back into memory.

A library's folder holds a manifest and the generation of `.npy` files that it names. Replacing the
manifest swaps generations in one step, even while another process has the old files mapped.
"""

import json
import os
import shutil
import tempfile
import zlib
from pathlib import Path

import numpy as np

from recsys_tui.files import locked, write_atomically
from recsys_tui.library.arrays import Array, Arrays

MANIFEST = "manifest.json"


def save(folder: Path, arrays: Arrays, version: str) -> None:
    with locked(folder):
        folder.mkdir(exist_ok=True)
        generation = Path(tempfile.mkdtemp(prefix="arrays-", dir=folder))
        try:
            files = {name: _write(generation / f"{name}.npy", a) for name, a in arrays.items()}
            manifest = {"version": version, "generation": generation.name, "files": files}
            write_atomically(folder / MANIFEST, json.dumps(manifest).encode())
        except BaseException:
            shutil.rmtree(generation, ignore_errors=True)
            raise
        for older in set(folder.glob("arrays-*")) - {generation}:
            shutil.rmtree(older, ignore_errors=True)


def load(folder: Path, version: str) -> dict[str, Array] | None:
    """The arrays, or None if they are absent, damaged or of another version."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["version"] != version:
            return None
        generation = folder / manifest["generation"]
        return {
            name: _map(generation / f"{name}.npy", **seal)
            for name, seal in manifest["files"].items()
        }
    except (OSError, ValueError, LookupError, TypeError, EOFError):
        return None


def _write(path: Path, array: Array) -> dict[str, int]:
    with path.open("wb") as file:
        np.save(file, array, allow_pickle=False)
        file.flush()
        os.fsync(file.fileno())
    return {"modified": path.stat().st_mtime_ns, "checksum": _checksum(path)}


def _map(path: Path, modified: int, checksum: int) -> Array:
    # Reading every byte would slow each launch, so only a file that was touched is checked.
    if path.stat().st_mtime_ns != modified and _checksum(path) != checksum:
        raise ValueError(f"{path} is damaged")
    return np.asarray(np.load(path, mmap_mode="r"))  # a plain view indexes faster than a memmap


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())
