"""Keep a library's text index beside its arrays. It is built on first need, and not at launch."""

import zlib
from contextlib import suppress
from pathlib import Path

from recsys_tui.catalog import word_vectors
from recsys_tui.catalog.arrays import Arrays
from recsys_tui.catalog.film_table import FilmTable
from recsys_tui.catalog.text_index import TextIndex
from recsys_tui.ingest import array_store, registry

_SOURCES = ("titles.", "premises.", "plots.", "feature_", "films_by_feature.", "pickable")
"""How the names of the arrays that are indexed begin."""


def load(arrays: Arrays, library_folder: Path) -> Arrays:
    """Two processes may both build it. They get the same arrays, and take turns to save them."""
    folder, version = library_folder / "text", _version(arrays)
    if stored := array_store.load(folder, version):
        return stored
    built = TextIndex.pack(FilmTable(arrays))
    with suppress(OSError):  # a full disk or a read-only home costs only the next launch's time
        if library_folder.is_dir():
            array_store.save(folder, built, version)
    return array_store.load(folder, version) or built


def _version(arrays: Arrays) -> str:
    """Of the arrays in hand, since another process may have replaced the library on disk."""
    from Stemmer import version

    checksum = zlib.crc32(word_vectors.FILE.read_bytes())
    for name in sorted(arrays):
        if name.startswith(_SOURCES):
            checksum = zlib.crc32(arrays[name].data, checksum)
    return f"{registry.versions().bundled} {version()} {checksum}"
