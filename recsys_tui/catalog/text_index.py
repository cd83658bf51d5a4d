"""What each film is about, indexed by keyword and by embedding."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays, factorize
from recsys_tui.catalog.bm25 import BM25, Occurrences
from recsys_tui.catalog.documents import Passages, documents, passages
from recsys_tui.catalog.film_table import FilmTable
from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.terms import pair_keys, stem_keys, stop_words
from recsys_tui.catalog.word_vectors import WIDTH, word_vectors

FEWEST_WORDS = 10
"""A film that is known by fewer has no embedding: a title and a genre would mislead."""


class TextIndex:
    """It has a document for each film that is searched, and a blank last one for all the rest."""

    def __init__(self, arrays: Arrays) -> None:
        self.document_of, self._embedding = arrays["document_of"], arrays["embedding"]
        self.size = len(self._embedding)
        self.stems, self.pairs = BM25(arrays, "stems", self.size), BM25(arrays, "pairs", self.size)
        self.words = word_vectors()

    @staticmethod
    def pack(table: FilmTable) -> dict[str, Array]:
        document_of = documents(table)
        size = int(np.count_nonzero(document_of >= 0)) + 1
        singles, pairs = zip(*map(_occurrences, passages(table)), strict=True)
        arrays = BM25.pack("stems", singles, size) | BM25.pack("pairs", pairs, size)
        embedding = _embedding(BM25(arrays, "stems", size), size)
        return arrays | {"document_of": document_of % size, "embedding": embedding}

    def mentions(self, some: Sequence[str]) -> bool:
        return bool(self.stems.holders(stem_keys(some)).any())

    def by_film(self, values: Array) -> Array:
        """One value for each film, given one for each document."""
        return values.astype(np.float32, copy=False).take(self.document_of)

    def embedding(self, rows: Array) -> Array:
        """A unit vector for each film, or zeros."""
        vectors: Array = self._embedding[self.document_of[rows]]
        return vectors

    def similarities(self, vector: Array) -> Array:
        """Its dot product with every film's embedding."""
        return self.by_film(self._embedding @ vector.astype(np.float32))


def _occurrences(passages: Passages) -> tuple[Occurrences, Occurrences]:
    """Of stems, and of pairs of them."""
    written = list(map(words, passages.texts))
    codes, distinct = factorize(chain.from_iterable(written))
    kept = np.array([word not in stop_words() for word in distinct], bool)[codes]
    keys = stem_keys(distinct)[codes[kept]]
    texts = np.arange(len(written)).repeat(list(map(len, written)))[kept]

    def by_document(keys: Array, texts: Array) -> Occurrences:
        places, documents, weights = passages.documents.gather(texts)
        return Occurrences(keys[places], documents, weights)

    together = texts[:-1] == texts[1:]
    return by_document(keys, texts), by_document(pair_keys(keys)[together], texts[1:][together])


def _embedding(stems: BM25, size: int) -> Array:
    """Each document's words added up, less what all documents have in common."""
    words = word_vectors()
    vectors = words.directions(np.arange(len(words.keys))) * words.lengths[:, None]
    terms, documents, frequencies = stems.frequencies(words.keys)
    bags = CSR.from_coo(documents, terms, frequencies, size)
    wordy = np.flatnonzero(np.diff(bags.indptr) >= FEWEST_WORDS)
    embedding = np.zeros((size, WIDTH), np.float32)
    for document in wordy.tolist():
        used, weights = bags[document]
        embedding[document] = weights @ vectors.take(used, axis=0)
    directions = _unit(embedding[wordy])
    embedding[wordy] = _unit(directions - directions.sum(0) / max(len(wordy), 1))
    return embedding


def _unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled
