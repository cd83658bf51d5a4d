"""What the person has said that they like, in so many words."""

from collections.abc import Sequence

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.filters import Filter
from recsys_tui.recommender.history import History
from recsys_tui.recommender.signals.base import Attribution, Signal

LIFT = 0.45
"""Times a liking's surprisal, so a director counts for more than a genre. Set by reading lists."""


class Likings(Signal):
    kind = "liking"

    def __init__(self, history: History, likings: Sequence[Filter]) -> None:
        self._names = [each.subject() for each in likings]
        masks = np.array([each.mask(history) for each in likings])
        surprisal = -np.log(masks.mean(axis=1, keepdims=True) + 1 / len(history.library))
        self._lifts = (LIFT * surprisal * masks).astype(np.float32)
        self.values = self._lifts.max(axis=0)

    def attributions(self, rows: Array) -> list[Attribution]:
        strongest = self._lifts[:, rows].argmax(axis=0)
        labels = [
            f"you like {self._names[liking]}" if self.values[row] else ""
            for row, liking in zip(rows, strongest, strict=True)
        ]
        return [Attribution(label, reason=label) for label in labels]
