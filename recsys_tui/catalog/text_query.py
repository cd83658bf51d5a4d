"""One text, matched with every film in a `TextIndex`."""

from functools import cached_property

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.terms import common_words, pair_keys, stem_keys, tokens
from recsys_tui.catalog.text_index import TextIndex

UNRELATED = 0.3
"""The cosine at which a neighbouring word stops counting for the word that was typed."""
MOST_IMPORTANCE = 1.5
WEAK = 0.15
"""Scales a word that says little outside a phrase: good, but feel good."""
LEAST_LENGTH = 0.5
"""A text of weak words alone is not scaled up to mean as much as any other."""
REPETITION = 0.3
"""A term counts as this power of the times that it is typed."""
OPENING_BONUS, OPENING_TOKENS = 0.6, 12
"""People lead with what matters most. The bonus decays over about this many tokens."""
LEAST_WORTH = 0.4
"""A neighbour that is worth less is skipped: it is a common word, and the slowest to look up."""
MOST_TOKENS, MOST_RESPELT = 400, 3
"""They bound the time that a text can take."""


class TextQuery:
    """Each kind of match has a value for every film, and 0 means none."""

    def __init__(self, index: TextIndex, text: str, settled: str = "") -> None:
        """`settled` has words that tell no film from another, such as a filter's own."""
        self._index, self.text = index, text
        self.tokens = tokens(text)[:MOST_TOKENS]
        self._sequence = stem_keys([token.word for token in self.tokens])
        unknown = (index.words.rows(self._sequence) < 0) & (
            index.stems.holders(self._sequence) == 0
        )
        for place in np.flatnonzero(unknown)[:MOST_RESPELT].tolist():
            (self._sequence[place],) = stem_keys([index.words.respelt(self.tokens[place].word)])
        self._keys, firsts, self._term_of, counts = np.unique(
            self._sequence, return_index=True, return_inverse=True, return_counts=True
        )
        self._rows = index.words.rows(self._keys)
        self._lengths = np.where(self._rows < 0, 1, index.words.lengths[self._rows])
        weak = stem_keys([*common_words("phrases"), *words(settled)])
        self._lengths[np.isin(self._keys, weak)] *= WEAK
        bonus = OPENING_BONUS * np.exp(-firsts / OPENING_TOKENS)
        stress = counts**REPETITION * (1 + bonus) / (1 + OPENING_BONUS)
        self._importance = stress * self._lengths.clip(max=MOST_IMPORTANCE)
        self._lengths *= stress
        self._rarity = index.stems.rarity(self._keys)

    def __len__(self) -> int:
        """The number of distinct terms."""
        return len(self._keys)

    def written(self, place: int) -> str:
        """One of `tokens`, as it was typed."""
        return self.text[self.tokens[place].start : self.tokens[place].stop]

    @property
    def coverage(self) -> Array:
        """`keywords` as a share of what a film that has every term once would score."""
        shares: Array = (self.keywords / max(float(self._importance @ self._rarity), 1)).clip(max=1)
        return shares

    @cached_property
    def keywords(self) -> Array:
        """BM25, in which each term takes a film's best match among itself and its neighbours.

        That is late interaction (Khattab and Zaharia, 2020), with static vectors.
        """
        keys, worth = self._alternatives()
        cells, documents, scores = self._index.stems.frequencies(keys[worth > 0])
        scores *= worth[worth > 0].take(cells)
        ends = cells.searchsorted((worth > 0).sum(1).cumsum()).tolist()
        total, best = np.zeros((2, self._index.size), np.float32)
        for term in map(slice, [0, *ends], ends):
            np.maximum.at(best, documents[term], scores[term])
            total += best
            best.fill(0)
        return self._index.by_film(total)

    @cached_property
    def phrases(self) -> Array:
        """BM25 over each two terms in a row."""
        keys = np.unique(pair_keys(self._sequence))
        pairs, documents, frequencies = self._index.pairs.frequencies(keys)
        scores = frequencies * self._index.pairs.rarity(keys)[pairs]
        return self._index.by_film(np.bincount(documents, scores, self._index.size))

    @cached_property
    def meaning(self) -> Array:
        """The cosine between the text's embedding and the film's."""
        known = self._rows >= 0
        vector = self._lengths[known] @ self._index.words.directions(self._rows[known])
        return self._index.similarities(vector / max(np.linalg.norm(vector), LEAST_LENGTH))

    def shares(self, rows: Array) -> Array:
        """A table of these films by `tokens`: what each word scores where a film has that word."""
        terms, documents, frequencies = self._index.stems.frequencies(self._keys)
        place_of = np.full(self._index.size, len(rows))  # the last row takes the unwanted
        place_of[self._index.document_of[rows]] = np.arange(len(rows))
        table = np.zeros((len(rows) + 1, len(self)), np.float32)
        table[place_of[documents], terms] = frequencies
        shares: Array = (table[:-1] * self._importance * self._rarity)[:, self._term_of]
        return shares

    def _alternatives(self) -> tuple[Array, Array]:
        """Tables with a row for each term: its key and its neighbours', and what each is worth."""
        vectors = self._index.words
        neighbours = vectors.neighbours[self._rows]
        cosines = np.einsum("tnd,td->tn", *map(vectors.directions, (neighbours, self._rows)))
        closeness = (cosines - UNRELATED) / (1 - UNRELATED) * (self._rows >= 0)[:, None]
        keys = np.column_stack([self._keys, vectors.keys[neighbours]])
        # A common word says little, even where it stands in for a rare one.
        worth = np.minimum(self._index.stems.rarity(keys), self._rarity[:, None])
        worth[:, 1:] *= closeness
        worth *= self._importance[:, None]
        worth[:, 1:] *= worth[:, 1:] >= LEAST_WORTH
        return keys, worth
