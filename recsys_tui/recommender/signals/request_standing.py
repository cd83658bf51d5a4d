"""What makes a film a likely answer to a request, before its words are matched."""

from math import exp

import numpy as np

from recsys_tui.catalog import Kind
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.recommender.history import TYPICAL_STARS, History
from recsys_tui.recommender.signals.base import Attribution, RequestSignal, Weights
from recsys_tui.recommender.standing import standing

NEW_FOR_YEARS = 5
HALF_HISTORY = 30
"""With this many films in a history, fame and newness count half: it says more of what suits."""
FAMOUS, BRIEF = 0.7, 10
"""The reach from which more fame adds nothing, and the words over which fame fades."""


class RequestStanding(RequestSignal):
    """A good pick is known, loved and not too old."""

    kind = "standing"
    drawback = "it is less seen or less loved today than the top picks"

    def __init__(self, history: History, weights: Weights, words: int, by_fame: bool) -> None:
        library = history.library
        stranger = HALF_HISTORY / (HALF_HISTORY + len(history))
        age = (history.today.year - library.years).clip(0).astype(np.float32)
        terms = {
            "fame": by_fame * stranger * standing(library).reach,
            "fame if brief": by_fame * _fame_if_brief(library, words),
            "rating": standing(library).rating - TYPICAL_STARS,
            "newness": stranger * np.exp(-age / NEW_FOR_YEARS),
        }
        super().__init__(terms, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution("how seen, loved and new it is today")] * len(rows)


class IdentityPrior(RequestSignal):
    """A half-remembered film need not be good or new, and is famous only if few words will do."""

    kind = "standing"
    finds_one = True
    drawback = "it is less often asked after than the top picks"

    def __init__(self, library: Library, weights: Weights, words: int) -> None:
        terms = {
            "fame if brief": _fame_if_brief(library, words),
            # With no plot to match, a film could otherwise never rival those that have one.
            "no note": (library.watched_today == 0).astype(np.float32),
            "feature film": (library.kinds == Kind.FILM.value).astype(np.float32),
        }
        super().__init__(terms, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution("how likely it is to be the film that you mean")] * len(rows)


def _fame_if_brief(library: Library, words: int) -> Array:
    """The fewer words describe a film, the likelier it is to be a famous one."""
    fame: Array = standing(library).reach.clip(max=FAMOUS) * exp(-words / BRIEF)
    return fame
