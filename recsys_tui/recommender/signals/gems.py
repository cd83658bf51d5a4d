"""Hidden gems: films that are good, and obscure even to this person."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.history import TYPICAL_STARS, History, Mark
from recsys_tui.recommender.signals.base import Attribution, Signal
from recsys_tui.recommender.standing import FEWEST_WATCHED, standing

LITTLE_KNOWN, LITTLE_KNOWN_ONCE = 0.015, 0.03
"""The most that a gem is watched today, and was by the community."""
OBSCURITY, LEAST_LIMIT = 0.15, 0.004
"""A gem has at most this share of the audience of the person's median film."""


def heard_of_from(history: History) -> float:
    """How widely watched a film must be for this person to have heard of it."""
    watched = standing(history.library).watched[history.rows]
    usual = OBSCURITY * np.median(watched) if len(watched) else LITTLE_KNOWN
    return float(np.clip(usual, LEAST_LIMIT, LITTLE_KNOWN))


def unheard_of(history: History) -> Array:
    """For each film in the library. One that is on the watchlist is known."""
    library = history.library
    obscure: Array = standing(library).watched <= heard_of_from(history)
    return obscure & (library.fame <= LITTLE_KNOWN_ONCE) & ~history.mask(Mark.WATCHLIST)


class Gems(Signal):
    """Above 0, favours films that few have seen but those few rate highly; below, famous ones."""

    kind = "gems"
    drawback = "it is at the wrong end of your familiar-to-gems dial"

    def __init__(self, history: History, dial: float) -> None:
        films = standing(history.library)
        self._label = "you asked for hidden gems" if dial > 0 else "you asked for familiar films"
        fame = np.log((films.watched + FEWEST_WATCHED) / heard_of_from(history))
        if dial > 0:
            known = fame.clip(0) + history.mask(Mark.WATCHLIST)
            self.values = dial * ((films.means - TYPICAL_STARS) / 2 - known)
        else:
            self.values = -dial * fame

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label)] * len(rows)
