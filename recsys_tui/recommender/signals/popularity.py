"""What everybody likes."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.recommender.history import TYPICAL_STARS
from recsys_tui.recommender.signals.base import Attribution, Signal, WeightedSignal, Weights
from recsys_tui.recommender.standing import reputation
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.text import counted

SMOOTHING = 0.003
"""Differences in like rate below this are chance."""
TYPICAL_LIKE_RATE = 0.06
"""That of a film that is neither famous nor obscure."""


class Popularity(WeightedSignal):
    """The logarithm of the share of viewers who saw a film and liked it."""

    kind = "popularity"
    drawback = "fewer people have seen and liked it than your top picks"
    weighted_by = ("popularity", "quality", "cold", "cold share")
    list_boost = -0.1

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._library, model, history = user.library, user.model, user.history
        self.values = weights["popularity"] * np.log(
            (model.like_rate + SMOOTHING) / TYPICAL_LIKE_RATE
        )
        self.values += weights["quality"] * (model.means - TYPICAL_STARS)
        # Renown in the notes is among today's filmgoers, and this person may or may not be one.
        cold_share = (history.seen & model.is_cold(history.rows)).sum() / (len(history) + 1)
        self.values[model.cold_items] += weights["cold"] + weights["cold share"] * np.sqrt(
            cold_share
        )

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(reception(self._library, row)) for row in rows.tolist()]


class Placeholder(Signal):
    """Holds the place of a personal signal, at 0, until there are enough ratings for it."""

    def __init__(self, user: UserModel, kind: str, needed: int) -> None:
        self.kind = kind
        self._label = f"needs {counted(needed, 'more rating')}"
        self.values = np.zeros(len(user.library), np.float32)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label)] * len(rows)


def reception(library: Library, row: int) -> str:
    """`88 ratings, mean 3.8`, or what the notes say of a film that has none."""
    if count := library.model.count(row):
        return f"{counted(count, 'rating')}, mean {library.model.mean(row):.1f}"
    return reputation(library, row)
