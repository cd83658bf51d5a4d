"""Lists of strings and sparse matrices as flat arrays, which can be memory-mapped."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Arrays = Mapping[str, Array]


def tally(ids: Array, size: int = 0) -> Array:
    """`np.bincount`, without its 64-bit copy of what may be 32 million ids."""
    counts = np.zeros(max(size, ids.max() + 1), np.intp)
    for part in np.array_split(ids, len(ids) // 4_000_000 + 1):
        counts += np.bincount(part, minlength=len(counts))
    return counts


def factorize(strings: Iterable[str]) -> tuple[Array, list[str]]:
    """As in pandas: each string's place among the distinct ones, and those in sorted order."""
    first_seen: defaultdict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(first_seen.__getitem__, strings), np.int32)
    distinct = list(first_seen)
    order = sorted(range(len(distinct)), key=distinct.__getitem__)
    return np.argsort(order)[codes], [distinct[place] for place in order]


class Strings:
    """A read-only list of one-line strings, decoded one at a time."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._text = arrays[f"{name}.text"].data
        self._starts = arrays[f"{name}.starts"].data

    @staticmethod
    def pack(name: str, strings: Iterable[str]) -> dict[str, Array]:
        text = np.frombuffer("\n".join([*strings, ""]).encode(), np.uint8)
        starts = np.concatenate([[0], np.flatnonzero(text == ord("\n")) + 1])
        return {f"{name}.text": text, f"{name}.starts": starts.astype(np.int32)}

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._text[self._starts[index] : self._starts[index + 1] - 1], "utf-8")

    def first(self, most: int) -> list[str]:
        return str(self._text[: self._starts[min(most, len(self))]], "utf-8").split("\n")[:-1]


class COO(NamedTuple):
    """The filled cells of a sparse matrix, in coordinate form, with scipy's names."""

    row: Array
    col: Array
    data: Array


@dataclass(frozen=True)
class CSR:
    """A matrix in compressed sparse rows, with scipy's names. scipy takes 90 ms to import."""

    indptr: Array
    indices: Array
    data: Array

    @classmethod
    def from_coo(cls, row: ArrayLike, col: ArrayLike, data: ArrayLike, size: int) -> Self:
        """`size` rows, each with its cells in the order given."""
        row = np.asarray(row, np.int32)
        order = np.argsort(row, kind="stable")
        indptr = np.concatenate([[0], np.cumsum(np.bincount(row, minlength=size))])
        return cls(indptr, np.asarray(col, np.int32)[order], np.asarray(data)[order])

    @classmethod
    def load(cls, arrays: Arrays, name: str) -> Self:
        return cls(arrays[f"{name}.indptr"], arrays[f"{name}.indices"], arrays[f"{name}.data"])

    def pack(self, name: str) -> dict[str, Array]:
        return {f"{name}.{part}": array for part, array in vars(self).items()}

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def __getitem__(self, row: int) -> tuple[Array, Array]:
        """The row's columns and values."""
        cells = slice(self.indptr[row], self.indptr[row + 1])
        return self.indices[cells], self.data[cells]

    def gather(self, rows: Array) -> COO:
        """The cells of these rows, which are renumbered from 0 in the order given."""
        starts = self.indptr[rows]
        sizes = self.indptr[rows + 1] - starts
        row = np.arange(len(rows)).repeat(sizes)
        places = (starts - sizes.cumsum() + sizes).take(row)
        places += np.arange(len(places))
        return COO(row, self.indices.take(places).astype(np.intp), self.data.take(places))

    def row_ids(self) -> Array:
        """The row of every cell."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.indptr))

    def transposed(self, width: int) -> Self:
        return self.from_coo(self.indices, self.row_ids(), self.data, width)
