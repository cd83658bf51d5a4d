"""Static word vectors, distilled from a sentence model by `scripts/fit_word_vectors.py`.

A text's embedding is the sum of its words' vectors. A vector's length is the word's importance.
"""

from functools import cache

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.terms import places, stem_keys
from recsys_tui.catalog.vocabulary import SEED_DATA

FILE = SEED_DATA / "word-vectors.bin"
WIDTH, NEIGHBOURS, LONGEST_WORD = 128, 16, 18
RECORD = np.dtype(
    [
        ("word", f"S{LONGEST_WORD}"),
        ("length", "<f2"),
        ("direction", "i1", WIDTH),
        ("neighbours", "<u2", NEIGHBOURS),
    ]
)
"""The file has one for each stem, the commonest first. `neighbours` are the nearest records."""
LETTERS_TO_A_SLIP, MOST_SLIPS = 4, 2


class WordVectors:
    def __init__(self, records: Array) -> None:
        self.words: list[str] = records["word"].astype(str).tolist()
        self.keys = stem_keys(self.words)
        self.lengths = records["length"].astype(np.float32)
        self.neighbours = records["neighbours"]
        self._directions = records["direction"]
        self._by_key = np.argsort(self.keys, kind="stable")
        self._sorted_keys = self.keys[self._by_key]

    def rows(self, keys: Array) -> Array:
        """Each term's record, or -1."""
        found = places(self._sorted_keys, keys)
        return np.where(found < 0, -1, self._by_key[found])

    def directions(self, rows: Array) -> Array:
        """Unit vectors."""
        vectors = self._directions[rows].astype(np.float32)
        unit: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
        return unit

    def respelt(self, word: str) -> str:
        """The commonest of the nearest words, if one is a slip or two away; or else this one."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        slips = min((len(word) - 1) // LETTERS_TO_A_SLIP, MOST_SLIPS)
        near = slips and extractOne(word, self.words, scorer=OSA.distance, score_cutoff=slips)
        return near[0] if near else word


@cache
def word_vectors() -> WordVectors:
    return WordVectors(np.fromfile(FILE, RECORD))
