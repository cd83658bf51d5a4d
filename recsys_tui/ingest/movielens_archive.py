"""The tables of a MovieLens release, zipped or unpacked, checked as they are read."""

import csv
import hashlib
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import IO

from recsys_tui.errors import UserError
from recsys_tui.progress import Progress, quietly
from recsys_tui.text import clean, listed

LARGEST_TABLE = 4 * 10**9
"""In bytes. The ratings of ml-32m take 0.9 billion."""
_BLOCK = 1 << 20
_CHECKSUM = re.compile(r"^([0-9a-fA-F]{32}) [ *](\S+)", re.MULTILINE)
# zipfile raises RuntimeError for a password or an unknown kind of compression.
_FAULTS = (
    *(ValueError, EOFError, RuntimeError, csv.Error),
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
)


class BadArchiveError(UserError):
    """The files are there, but they are not a sound MovieLens release."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"{path} is not a sound MovieLens release: {cause}. "
            "Use a fresh copy of one in the CSV layout, such as ml-32m.zip."
        )
        self.cause = cause


class MovieLensArchive:
    def __init__(self, path: Path, progress: Progress = quietly) -> None:
        self.path, self._progress = path, progress
        with self.reading():
            self._folder = _tables_folder(path)
            listing = self._folder / "checksums.txt"
            with listing.open("rb") if listing.is_file() else io.BytesIO() as file:
                found = _CHECKSUM.findall(file.read(_BLOCK).decode())
        self._checksums = {name: checksum.lower() for checksum, name in found}
        self.name = clean(self._folder.name)
        self.digests: dict[str, str] = {}
        """The MD5 of each table that has been read."""

    def __contains__(self, table: str) -> bool:
        """A table that has a checksum ought to be there, and reading it will say if it is not."""
        return table in self._checksums or (self._folder / table).is_file()

    def size(self, table: str) -> int:
        file = self._folder / table
        with self.reading(table):
            if not file.is_file():
                raise ValueError("the table is missing")
            if isinstance(file, Path):
                return file.stat().st_size
            return file.root.getinfo(file.at).file_size

    def rows(self, table: str, *columns: str) -> Iterator[tuple[str, ...]]:
        """The named columns of each row. Iterate inside `reading`."""
        places, blocks = self.blocks(table, *columns)
        lines = chain.from_iterable(io.StringIO(block.decode(), newline="") for block in blocks)
        return map(itemgetter(*places), filter(None, csv.reader(lines)))

    def blocks(self, table: str, *columns: str) -> tuple[list[int], Iterator[bytes]]:
        """Where the named columns are, and the rows in blocks. Iterate inside `reading`."""
        blocks = self._checked_blocks(table)
        header = next(csv.reader([next(blocks).decode("utf-8-sig")]), [])
        if absent := [column for column in columns if column not in header]:
            raise ValueError(f"its header lacks {listed(absent)}")
        return [header.index(column) for column in columns], blocks

    @contextmanager
    def reading(self, table: str = "") -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(f"Could not read {self.path}: {error.strerror or error}.") from error
        except IndexError as error:
            raise BadArchiveError(self.path, f"in {table}, a row is too short") from error
        except _FAULTS as error:
            cause = clean(str(error))[:160].rstrip(".")
            raise BadArchiveError(self.path, f"in {table}, {cause}" if table else cause) from error

    def _checked_blocks(self, table: str) -> Iterator[bytes]:
        """The header line, then blocks of whole lines."""
        size, done = self.size(table), 0
        if size > LARGEST_TABLE:
            raise ValueError(f"the table is over the limit of {LARGEST_TABLE // 10**9} GB")
        digest = hashlib.md5(usedforsecurity=False)
        with (self._folder / table).open("rb") as file:
            for block in _whole_lines(file):
                digest.update(block)
                done += len(block)
                self._progress(f"Reading {table}", done / max(size, 1))
                yield block
        found = self.digests[table] = digest.hexdigest()
        if self._checksums.get(table, found) != found:
            raise ValueError("the content does not match its checksum in checksums.txt")


def _whole_lines(file: IO[bytes]) -> Iterator[bytes]:
    yield file.readline(_BLOCK)
    while block := file.read(_BLOCK):
        yield block + file.readline(_BLOCK)


def _tables_folder(path: Path) -> Path | zipfile.Path:
    top: Path | zipfile.Path = path.resolve() if path.is_dir() else zipfile.Path(path)
    if (top / "movies.csv").is_file():
        return top
    inside = [folder for folder in top.iterdir() if (folder / "movies.csv").is_file()]
    if len(inside) != 1:
        raise ValueError("it holds several releases" if inside else "it has no movies.csv")
    return inside[0]
