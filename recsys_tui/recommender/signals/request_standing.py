"""What makes a film a good answer to any request: it is known, loved and not too old."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.history import TYPICAL_STARS, History
from recsys_tui.recommender.signals.base import Attribution, RequestSignal, Weights
from recsys_tui.recommender.standing import standing

NEW_FOR_YEARS = 10
FEWEST_WORDS = 3
HALF_HISTORY = 30
"""With this many films in a history, fame and newness count half: it says more of what suits."""


class RequestStanding(RequestSignal):
    kind = "standing"
    drawback = "it is less seen or less loved today than the top picks"

    def __init__(self, history: History, weights: Weights, words: int, by_fame: bool) -> None:
        """The fewer `words` describe a film, the likelier it is to be a famous one."""
        library = history.library
        stranger = HALF_HISTORY / (HALF_HISTORY + len(history))
        age = (history.today.year - library.years).clip(0).astype(np.float32)
        fame = by_fame * standing(library).reach
        terms = {
            "fame": stranger * fame,
            "fame if brief": fame / max(words, FEWEST_WORDS),
            "rating": standing(library).rating - TYPICAL_STARS,
            "newness": stranger * np.exp(-age / NEW_FOR_YEARS),
        }
        super().__init__(terms, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution("how seen, loved and new it is today")] * len(rows)
