"""Which of many short texts contain a word."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from recsys_tui.catalog.arrays import Array, Arrays, Strings, factorize


class InvertedIndex:
    def __init__(self, arrays: Arrays, name: str) -> None:
        self._vocabulary = Strings(arrays, name)
        self._runs, self._texts = arrays[f"{name}.runs"], arrays[f"{name}.texts"]
        self.count = lru_cache(maxsize=4096)(self._count)
        """How many texts have a word."""

    @staticmethod
    def pack(name: str, texts: Sequence[Sequence[str]]) -> dict[str, Array]:
        codes, vocabulary = factorize(chain.from_iterable(texts))
        numbers = np.arange(len(texts)).repeat(list(map(len, texts)))
        pairs = np.sort(codes * len(texts) + numbers)
        codes, numbers = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(texts))
        return {
            f"{name}.runs": codes.searchsorted(np.arange(len(vocabulary) + 1)),
            f"{name}.texts": numbers.astype(np.int32),
            **Strings.pack(name, vocabulary),
        }

    def __contains__(self, word: str) -> bool:
        return self.count(word) > 0

    def _count(self, word: str) -> int:
        return len(self.with_word(word))

    def with_word(self, word: str) -> Array:
        place = bisect_left(self._vocabulary, word)
        is_known = place < len(self._vocabulary) and self._vocabulary[place] == word
        return self._texts[self._runs[place] : self._runs[place + is_known]]

    def having(self, whole: Iterable[str], prefix: str = "") -> Array:
        """In order, the texts with all these words, and with one that starts with `prefix`."""
        runs = [*map(self.with_word, whole)]
        if prefix:  # words sort together with their prefix, so this too is a single run
            runs.append(self._starting(prefix))
        if not runs or not all(map(len, runs)):
            return np.empty(0, np.intp)
        hits = np.ones(max(run.max() for run in runs) + 1, bool)
        for run in runs:
            has_word = np.zeros_like(hits)
            has_word[run] = True
            hits &= has_word
        return np.flatnonzero(hits)

    def _starting(self, prefix: str) -> Array:
        bounds = prefix, prefix + "\U0010ffff"
        start, stop = (self._runs[bisect_left(self._vocabulary, word)] for word in bounds)
        return self._texts[start:stop]
