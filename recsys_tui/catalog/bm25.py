"""Keyword search by BM25F (Robertson and Zaragoza, 2009)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import COO, CSR, Array, Arrays
from recsys_tui.catalog.terms import places

SATURATION, LENGTH_NORMALIZATION = 0.6, 0.3
"""BM25's k1 and b. k1 is low because a premise and a plot say the same things twice."""


class Occurrences(NamedTuple):
    """One element for each use of a term in a document."""

    keys: Array
    documents: Array
    weights: Array


class BM25:
    """A term's score for a document is the product of its `rarity` and its `frequencies` there."""

    def __init__(self, arrays: Arrays, name: str, size: int) -> None:
        self._keys, self._postings = arrays[f"{name}.keys"], CSR.load(arrays, name)
        self._size = size

    @staticmethod
    def pack(name: str, found: Sequence[Occurrences], size: int) -> dict[str, Array]:
        keys, documents, weights = (np.concatenate(each) for each in zip(*found, strict=True))
        keys, terms = np.unique(keys, return_inverse=True)
        cells, cell_of = np.unique(terms * size + documents, return_inverse=True)
        terms, rows = np.divmod(cells, size)
        lengths = np.bincount(documents, weights, size)
        # A film that is known by its title alone is no better a match for being short.
        excess = (lengths * lengths.sum() / max(lengths @ lengths, 1) - 1).clip(0)
        counts = np.bincount(cell_of, weights) / (1 + LENGTH_NORMALIZATION * excess[rows])
        saturated = counts * (SATURATION + 1) / (counts + SATURATION)
        # An unknown term's place is -1, so a last row that is empty stands for all of those.
        indptr = np.searchsorted(terms, np.arange(len(keys) + 2)).astype(np.int32)
        postings = CSR(indptr, rows.astype(np.int32), saturated.astype(np.float32))
        return {f"{name}.keys": keys, **postings.pack(name)}

    def frequencies(self, keys: Array) -> COO:
        """These terms by the documents that have them: 1 for one use, and little more for ten."""
        return self._postings.gather(self._rows(keys))

    def holders(self, keys: Array) -> Array:
        """How many documents have each term."""
        rows = self._rows(keys)
        counts: Array = self._postings.indptr[rows + 1] - self._postings.indptr[rows]
        return counts

    def rarity(self, keys: Array) -> Array:
        """Inverse document frequency."""
        rarity: Array = np.log((self._size + 1) / (self.holders(keys) + 0.5), dtype=np.float32)
        return rarity

    def _rows(self, keys: Array) -> Array:
        return places(self._keys, keys) % len(self._postings)
