"""Hidden gems: films that are good, and obscure even to this person."""

from functools import lru_cache

import numpy as np

from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.recommender.history import TYPICAL_STARS, History, Mark
from recsys_tui.recommender.signals.base import Attribution, Signal
from recsys_tui.recommender.standing import FEWEST_WATCHED, standing

GEMS = {"familiar": -0.8, "balanced": 0.0, "gems": 2.0}
"""The dial's settings."""
LITTLE_KNOWN, LITTLE_KNOWN_ONCE = 0.015, 0.03
"""The most renown that a gem has today, and the most fame that it had in the community."""
OBSCURITY, LEAST_LIMIT = 0.12, 0.004
"""A gem's renown is at most this share of the audience of the person's median film."""
TALKED_ABOUT_FROM, TALK_PER_STAR, PRIZE_TALK = 3.9, 2.0, 2
"""Far more people have heard of a masterpiece, or of a prize winner, than have seen it."""


def heard_of_from(history: History) -> float:
    """The renown from which this person has probably heard of a film."""
    watched = standing(history.library).watched[history.rows]
    usual = OBSCURITY * np.median(watched) if len(watched) else LITTLE_KNOWN
    return float(np.clip(usual, LEAST_LIMIT, LITTLE_KNOWN))


def unheard_of(history: History) -> Array:
    """For each film in the library. One that is on the watchlist is known."""
    library = history.library
    obscure: Array = _renown(library) <= heard_of_from(history)
    return obscure & (library.fame <= LITTLE_KNOWN_ONCE) & ~history.mask(Mark.WATCHLIST)


@lru_cache(maxsize=2)
def _renown(library: Library) -> Array:
    films = standing(library)
    talk = np.exp(TALK_PER_STAR * (films.rating - TALKED_ABOUT_FROM).clip(0))
    renown: Array = (
        films.watched * talk * np.where(library.has_any(FeatureKind.AWARD), PRIZE_TALK, 1)
    )
    return renown


class Gems(Signal):
    """Above 0, favours films that few have seen but those few rate highly; below, famous ones."""

    kind = "gems"
    drawback = "it is at the wrong end of your familiar-to-gems dial"

    def __init__(self, history: History, dial: float) -> None:
        films = standing(history.library)
        self._label = "you asked for hidden gems" if dial > 0 else "you asked for familiar films"
        fame = np.log((_renown(history.library) + FEWEST_WATCHED) / heard_of_from(history))
        if dial > 0:
            known = fame.clip(0) + history.mask(Mark.WATCHLIST)
            self.values = dial * ((films.means - TYPICAL_STARS) / 2 - known)
        else:
            self.values = -dial * fame

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label)] * len(rows)
