"""Keyword search by BM25F (Robertson and Zaragoza, 2009), over stems and pairs of them."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import COO, CSR, Array, Arrays

SATURATION, LENGTH_NORMALIZATION = 1.2, 0.3
"""BM25's k1 and b."""


class Occurrences(NamedTuple):
    """One element for each use of a term about a film."""

    keys: Array
    films: Array
    weights: Array


def stem_keys(stems: Iterable[str]) -> Array:
    """Terms are known by their hashes, so that the index needs no vocabulary."""
    return np.array([zlib.crc32(stem.encode()) for stem in stems], np.uint64)


def pair_keys(keys: Array) -> Array:
    """One for each stem and the next, so that New York is more than new and York."""
    pairs: Array = keys[:-1] << np.uint64(32) | keys[1:]
    return pairs


class BM25:
    def __init__(self, arrays: Arrays, name: str, size: int) -> None:
        self._keys, self._postings = arrays[f"{name}.keys"], CSR.load(arrays, name)
        self._size = size

    @staticmethod
    def pack(name: str, found: Sequence[Occurrences], size: int) -> dict[str, Array]:
        keys, films, weights = (np.concatenate(each) for each in zip(*found, strict=True))
        keys, terms = np.unique(keys, return_inverse=True)
        cells, places = np.unique(terms * size + films, return_inverse=True)
        terms, rows = np.divmod(cells, size)
        lengths = np.bincount(films, weights, size)
        # A film that is known by its title alone is no better a match for being short.
        relative = (lengths / np.average(lengths, weights=lengths + 1e-9)).clip(1)
        counts = np.bincount(places, weights) / (1 + LENGTH_NORMALIZATION * (relative[rows] - 1))
        saturated = counts * (SATURATION + 1) / (counts + SATURATION)
        indptr = np.searchsorted(terms, np.arange(len(keys) + 1)).astype(np.int32)
        postings = CSR(indptr, rows.astype(np.int32), saturated.astype(np.float32))
        return {f"{name}.keys": keys, **postings.pack(name)}

    def scores(self, keys: Array) -> COO:
        """These terms by the films that have them: what each adds to the film's score."""
        places = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        known = np.flatnonzero(self._keys[places] == keys)
        terms, films, saturated = self._postings.gather(places[known])
        holders = self._postings.indptr[places[known] + 1] - self._postings.indptr[places[known]]
        rarity = np.log((self._size + 1) / (holders + 0.5)).astype(np.float32)
        return COO(known[terms], films, saturated * rarity[terms])
