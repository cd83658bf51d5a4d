"""A sparse matrix laid out for its products with a vector, which every change of taste needs."""

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays

_PARTS = ("columns", "values", "sizes", "places")


class Jagged:
    """Jagged diagonal storage (Saad, 1989): every row's first cell, then every second, and so on.

    With the longest rows first, a product is a few long additions. Summing row by row takes twice
    as long in numpy.
    """

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._columns, self._values, self._sizes, self._places = (
            arrays[f"{name}.jagged.{part}"] for part in _PARTS
        )

    @staticmethod
    def pack(name: str, matrix: CSR) -> dict[str, Array]:
        lengths = np.diff(matrix.indptr)
        order = np.argsort(-lengths, kind="stable")
        starts = matrix.indptr[order]
        sizes = len(order) - np.bincount(lengths, minlength=1).cumsum()
        cells = np.concatenate([starts[:size] + nth for nth, size in enumerate(sizes)])
        columns = matrix.indices[cells].astype(np.intp)  # or each product would convert them
        parts = columns, matrix.data[cells], sizes, np.argsort(order)
        return {f"{name}.jagged.{part}": each for part, each in zip(_PARTS, parts, strict=True)}

    def __matmul__(self, vector: Array) -> Array:
        vector = vector.astype(np.float32, copy=False)
        totals, start = np.zeros(len(self._places), np.float32), 0
        for size in self._sizes.tolist():
            cells, start = slice(start, start + size), start + size
            totals[:size] += vector.take(self._columns[cells], mode="wrap") * self._values[cells]
        return totals.take(self._places)
