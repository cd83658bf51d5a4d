"""Match a text with what each film is about."""

from itertools import chain

import numpy as np

from recsys_tui.catalog.arrays import Array, Arrays
from recsys_tui.catalog.bm25 import BM25, Occurrences, pair_keys, stem_keys
from recsys_tui.catalog.documents import Passages, passages
from recsys_tui.catalog.film_table import FilmTable
from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.terms import stems, stop_words


class TextIndex:
    def __init__(self, arrays: Arrays, size: int) -> None:
        self.stems, self.pairs = BM25(arrays, "stems", size), BM25(arrays, "pairs", size)

    @staticmethod
    def pack(table: FilmTable) -> dict[str, Array]:
        singles, pairs = zip(*map(_occurrences, passages(table)), strict=True)
        return BM25.pack("stems", singles, len(table)) | BM25.pack("pairs", pairs, len(table))


def _occurrences(passages: Passages) -> tuple[Occurrences, Occurrences]:
    """Of stems, and of pairs of them."""
    written = list(map(words, passages.texts))
    every = list(chain.from_iterable(written))
    distinct = list(set(every) - stop_words())
    key_of = dict.fromkeys(stop_words(), 0)
    key_of.update(zip(distinct, stem_keys(stems(distinct)).tolist(), strict=True))
    keys = np.fromiter(map(key_of.__getitem__, every), np.uint64, len(every))
    texts = np.arange(len(written)).repeat(list(map(len, written)))[keys > 0]
    keys = keys[keys > 0]

    def by_film(keys: Array, texts: Array) -> Occurrences:
        places, films, weights = passages.films.gather(texts)
        return Occurrences(keys[places], films, weights)

    together = texts[:-1] == texts[1:]
    return by_film(keys, texts), by_film(pair_keys(keys)[together], texts[1:][together])
