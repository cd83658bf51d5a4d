"""A sparse matrix laid out for its products with a vector, which every change of taste needs."""

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array


class Jagged:
    """Jagged diagonal storage (Saad, 1989): every row's first cell, then every second, and so on.

    With the longest rows first, a product is a few long additions. Summing row by row takes twice
    as long in numpy.
    """

    def __init__(self, matrix: CSR) -> None:
        lengths = np.diff(matrix.indptr).astype(np.int16)
        order = np.argsort(-lengths, kind="stable")
        starts, self._places = matrix.indptr[order], np.empty_like(order)
        self._places[order] = np.arange(len(order))
        self._sizes: list[int] = (len(order) - np.bincount(lengths).cumsum()).tolist()
        cells = np.concatenate([starts[:size] + nth for nth, size in enumerate(self._sizes)])
        self._columns = matrix.indices.take(cells).astype(np.intp)  # or each product converts them
        self._values = matrix.data.take(cells)

    def __matmul__(self, vector: Array) -> Array:
        products = vector.astype(np.float32, copy=False).take(self._columns, mode="wrap")
        products *= self._values
        totals, start = np.zeros(len(self._places), np.float32), 0
        for size in self._sizes:
            totals[:size] += products[start : start + size]
            start += size
        return totals.take(self._places)
