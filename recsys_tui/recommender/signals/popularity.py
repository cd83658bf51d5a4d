"""What everybody likes, and the dial that leans away from it."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.recommender.history import TYPICAL_STARS
from recsys_tui.recommender.signals.base import Attribution, Signal, WeightedSignal, Weights
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.text import counted

SMOOTHING = 0.003
"""Differences in like rate below this are chance."""
TYPICAL_LIKE_RATE = 0.06
"""That of a film that is neither famous nor obscure."""
GEM_WATCH_RATE = 0.02
"""Few enough to be a find, and enough that their praise is no accident."""

_RENOWN = {
    0: "niche",
    0.003: "known to enthusiasts",
    0.015: "well known",
    0.05: "a hit",
    0.14: "widely seen",
}
_ACCLAIM = {
    0: "",
    0.5: "poorly liked",
    2.5: "middling",
    3.1: "liked",
    3.6: "well liked",
    4: "much loved",
}
"""Words for a film's standing today, by the least value that earns them."""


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


class Gems(Signal):
    """Above 0, favours films that few have seen but those few rate highly; below, famous ones."""

    kind = "gems"
    drawback = "it is at the wrong end of your familiar-to-gems dial"

    def __init__(self, library: Library, dial: float) -> None:
        model = library.model
        self._label = "you asked for hidden gems" if dial > 0 else "you asked for familiar films"
        fame = np.log((model.watch_rate + SMOOTHING) / GEM_WATCH_RATE)
        self.values = dial * (model.means - TYPICAL_STARS - np.abs(fame) if dial > 0 else -fame)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label)] * len(rows)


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
    scales = (_RENOWN, library.watched_today[row]), (_ACCLAIM, library.rating_today[row])
    words = (scale[max(least for least in scale if least <= value)] for scale, value in scales)
    return ", ".join(filter(None, words))
