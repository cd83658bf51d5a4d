"""What each film is about, indexed by keyword and by embedding."""

from itertools import chain

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays
from recsys_tui.catalog.bm25 import BM25, Occurrences
from recsys_tui.catalog.documents import Passages, passages
from recsys_tui.catalog.film_table import FilmTable
from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.terms import pair_keys, stem_keys, stop_words
from recsys_tui.catalog.word_vectors import WIDTH, word_vectors

FEWEST_WORDS = 10
"""A film that is known by fewer has no embedding: a title and a genre would mislead."""


class TextIndex:
    def __init__(self, arrays: Arrays, size: int) -> None:
        self.size = size
        self.stems, self.pairs = BM25(arrays, "stems", size), BM25(arrays, "pairs", size)
        self.words = word_vectors()
        self._embedding, self._embedding_index = arrays["embedding"], arrays["embedding_index"]

    @staticmethod
    def pack(table: FilmTable) -> dict[str, Array]:
        size = len(table)
        singles, pairs = zip(*map(_occurrences, passages(table)), strict=True)
        arrays = BM25.pack("stems", singles, size) | BM25.pack("pairs", pairs, size)
        return arrays | _embeddings(BM25(arrays, "stems", size), table)

    def embedding(self, rows: Array) -> Array:
        """A unit vector for each film, or zeros."""
        vectors: Array = self._embedding[self._embedding_index[rows]]
        return vectors

    def similarities(self, vector: Array) -> Array:
        """Its dot product with every film's embedding."""
        products: Array = (self._embedding @ vector.astype(np.float32))[self._embedding_index]
        return products


def _occurrences(passages: Passages) -> tuple[Occurrences, Occurrences]:
    """Of stems, and of pairs of them."""
    written = list(map(words, passages.texts))
    every = list(chain.from_iterable(written))
    distinct = list(set(every) - stop_words())
    key_of = dict.fromkeys(stop_words(), 0)
    key_of.update(zip(distinct, stem_keys(distinct).tolist(), strict=True))
    keys = np.fromiter(map(key_of.__getitem__, every), np.uint64, len(every))
    texts = np.arange(len(written)).repeat(list(map(len, written)))[keys > 0]
    keys = keys[keys > 0]

    def by_film(keys: Array, texts: Array) -> Occurrences:
        places, films, weights = passages.films.gather(texts)
        return Occurrences(keys[places], films, weights)

    together = texts[:-1] == texts[1:]
    return by_film(keys, texts), by_film(pair_keys(keys)[together], texts[1:][together])


def _embeddings(stems: BM25, table: FilmTable) -> dict[str, Array]:
    """Each film's words added up, less what all films have in common. A blank row is last."""
    words, size = word_vectors(), len(table)
    vectors = words.directions(np.arange(len(words.keys))) * words.lengths[:, None]
    terms, films, frequencies = stems.frequencies(words.keys)
    bags = CSR.from_coo(films, terms, frequencies, size)
    # The full library's long tail would make every request slower, and is never picked.
    wanted = table.pickable | np.fromiter(map(bool, table.premises.first(size)), bool)
    rows = np.flatnonzero(wanted & (np.diff(bags.indptr) >= FEWEST_WORDS))
    embedding = np.zeros((len(rows) + 1, WIDTH), np.float32)
    for place, row in enumerate(rows.tolist()):
        used, weights = bags[row]
        embedding[place] = weights @ vectors[used]
    embedding[:-1] = _unit(_unit(embedding[:-1]) - _unit(embedding).mean(0))
    index = np.full(size, len(rows), np.int32)
    index[rows] = np.arange(len(rows))
    return {"embedding": embedding, "embedding_index": index}


def _unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled
