"""What everybody likes, and the dial that leans away from it."""

import numpy as np

from recsys_tui.library import Library
from recsys_tui.library.arrays import Array
from recsys_tui.taste.history import TYPICAL_STARS
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import Account, Blended, Signal, Weights
from recsys_tui.text import counted

FLOOR = 0.003
"""Differences in approval below this are chance."""
FAMILIAR = 0.06
"""The approval of a film that is neither famous nor obscure."""
GEM_REACH = 0.02
"""Few enough to be a find, and enough that their praise is no accident."""

_RENOWN = ("little known", "niche", "known to enthusiasts", "well known", "a hit", "widely seen")
_ACCLAIM = ("", "poorly liked", "middling", "liked", "well liked", "much loved")


class Popularity(Blended):
    """The logarithm of the share of viewers who saw a film and liked it."""

    kind = "popularity"
    drawback = "fewer people have seen and liked it than your top picks"
    weighted_by = ("popularity", "quality", "noted", "noted habit")
    in_lists = -0.1

    def __init__(self, person: Person, weights: Weights) -> None:
        self._library, community, history = person.library, person.community, person.history
        self.values = weights["popularity"] * np.log((community.approval + FLOOR) / FAMILIAR)
        self.values += weights["quality"] * (community.means - TYPICAL_STARS)
        # Renown in the notes is among today's filmgoers, and this person may or may not be one.
        habit = (history.seen & community.is_noted(history.rows)).sum() / (len(history) + 1)
        self.values[community.noted] += weights["noted"] + weights["noted habit"] * habit**0.5

    def accounts(self, rows: Array) -> list[Account]:
        return [Account(standing(self._library, row)) for row in rows.tolist()]


class Gems(Signal):
    """Above 0, favours films that few have seen but those few rate highly; below, famous ones."""

    kind = "gems"
    drawback = "it is at the wrong end of your familiar-to-gems dial"

    def __init__(self, library: Library, dial: float) -> None:
        community = library.community
        self._label = "you asked for hidden gems" if dial > 0 else "you asked for familiar films"
        fame = np.log((community.reach + FLOOR) / GEM_REACH)
        self.values = dial * (community.means - TYPICAL_STARS - np.abs(fame) if dial > 0 else -fame)

    def accounts(self, rows: Array) -> list[Account]:
        return [Account(self._label)] * len(rows)


class Waiting(Signal):
    """Holds the place of a personal signal, at 0, until there are enough ratings for it."""

    def __init__(self, person: Person, kind: str, needed: int) -> None:
        self.kind = kind
        self._label = f"needs {counted(needed, 'more rating')}"
        self.values = np.zeros(len(person.library), np.float32)

    def accounts(self, rows: Array) -> list[Account]:
        return [Account(self._label)] * len(rows)


def standing(library: Library, row: int) -> str:
    """`88 ratings, mean 3.8`, or what the notes say of a film that has none."""
    if count := library.community.count(row):
        return f"{counted(count, 'rating')}, mean {library.community.mean(row):.1f}"
    words = (_RENOWN[library.renown[row]], _ACCLAIM[library.acclaim[row]])
    return ", ".join(filter(None, words))
