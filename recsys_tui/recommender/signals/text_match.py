"""How well what each film is about matches the words of a request."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.bm25 import pair_keys, stem_keys
from recsys_tui.catalog.terms import tokens
from recsys_tui.library import Library
from recsys_tui.model.linalg import group_sums
from recsys_tui.recommender.query import Described
from recsys_tui.recommender.signals.base import Attribution, Signal


class TextMatch(Signal):
    kind = "text"
    drawback = "it is not much like what you described"

    def __init__(self, library: Library, described: Described, weight: float) -> None:
        index, self._described = library.text_index(), described
        keys = stem_keys(token.stem for token in tokens(described.text))
        singles, pairs = index.stems.scores(np.unique(keys)), index.pairs.scores(pair_keys(keys))
        self.values = group_sums(singles.col, singles.data, len(library))
        self.values += 0.3 * group_sums(pairs.col, pairs.data, len(library))
        self.values *= weight / max(len(keys), 1) ** 0.3

    def attributions(self, rows: Array) -> list[Attribution]:
        label = f"matches “{self._described.gist}”"
        return [
            Attribution(label, reason=label if value > 0 else "") for value in self.values[rows]
        ]
