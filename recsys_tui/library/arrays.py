"""Lists of strings and sparse matrices as flat arrays, which can be memory-mapped."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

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


class Strings:
    """A read-only list of one-line strings, decoded one at a time."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._text = arrays[f"{name}.text"].data
        self._starts = arrays[f"{name}.starts"].data

    @staticmethod
    def pack(name: str, strings: Iterable[str]) -> dict[str, Array]:
        text = np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)
        starts = np.concatenate([[0], np.flatnonzero(text == ord("\n")) + 1])
        return {f"{name}.text": text, f"{name}.starts": starts.astype(np.int32)}

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._text[self._starts[index] : self._starts[index + 1] - 1], "utf-8")

    def first(self, count: int) -> list[str]:
        return str(self._text[: self._starts[min(count, len(self))]], "utf-8").split("\n")[:-1]


@dataclass(frozen=True)
class Sparse:
    """A matrix in compressed rows: row `r` owns the cells `starts[r]:starts[r + 1]`."""

    starts: Array
    columns: Array
    values: Array

    @classmethod
    def from_cells(cls, rows: ArrayLike, columns: ArrayLike, values: ArrayLike, size: int) -> Self:
        """`size` rows, each with its cells in the order given."""
        rows = np.asarray(rows, np.int32)
        order = np.argsort(rows, kind="stable")
        starts = np.concatenate([[0], np.cumsum(np.bincount(rows, minlength=size))])
        return cls(starts, np.asarray(columns, np.int32)[order], np.asarray(values)[order])

    @classmethod
    def load(cls, arrays: Arrays, name: str) -> Self:
        return cls(arrays[f"{name}.starts"], arrays[f"{name}.columns"], arrays[f"{name}.values"])

    def pack(self, name: str) -> dict[str, Array]:
        return {f"{name}.{part}": array for part, array in vars(self).items()}

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> tuple[Array, Array]:
        """The row's columns and values."""
        cells = slice(self.starts[row], self.starts[row + 1])
        return self.columns[cells], self.values[cells]
