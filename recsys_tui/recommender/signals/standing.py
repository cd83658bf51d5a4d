"""What makes a film a good answer to any request: it is known, loved and not too old."""

from functools import lru_cache

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.recommender.history import TYPICAL_STARS, History
from recsys_tui.recommender.signals.base import Attribution, RequestSignal, Weights

SMOOTHING, TYPICAL_FAME = 0.001, 0.05
UNNOTED_FAME = 0.3
"""A film that has no note is less seen today than its old ratings say."""
NEW_FOR_YEARS = 10
HALF_HISTORY = 30
"""With this many films in a history, fame and newness count half: it says more of what suits."""


class Standing(RequestSignal):
    kind = "standing"
    drawback = "it is less seen or less loved today than the top picks"

    def __init__(self, history: History, weights: Weights, *, by_fame: bool = True) -> None:
        library = history.library
        stranger = HALF_HISTORY / (HALF_HISTORY + len(history))
        age = (history.today.year - library.years).clip(0).astype(np.float32)
        rating = np.where(library.rating_today > 0, library.rating_today, library.model.means)
        terms = {
            "fame": by_fame * stranger * fame_today(library),
            "rating": rating - TYPICAL_STARS,
            "newness": stranger * np.exp(-age / NEW_FOR_YEARS),
        }
        super().__init__(terms, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution("how seen, loved and new it is today")] * len(rows)


@lru_cache(maxsize=1)
def fame_today(library: Library) -> Array:
    """On a logarithmic scale, with 0 for a film that is neither famous nor obscure."""
    seen = np.where(library.watched_today > 0, library.watched_today, UNNOTED_FAME * library.fame)
    fame: Array = np.log((seen + SMOOTHING) / TYPICAL_FAME)
    return fame
