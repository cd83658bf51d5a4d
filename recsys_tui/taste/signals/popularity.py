"""What everybody likes, and the dial that leans away from it."""

import numpy as np

from recsys_tui.library import Library
from recsys_tui.library.arrays import Array
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import Account, Blended, Signal, Weights
from recsys_tui.text import counted

FLOOR = 0.003
"""Differences in approval below this are chance."""
FAMILIAR = 0.06
"""The approval of a film that is neither famous nor obscure."""

_RENOWN = ("little known", "niche", "known to enthusiasts", "well known", "a hit", "widely seen")
_ACCLAIM = ("", "poorly liked", "middling", "liked", "well liked", "much loved")


class Popularity(Blended):
    """The logarithm of the share of viewers who saw a film and liked it."""

    kind = "popularity"
    drawback = "fewer people have seen and liked it than your top picks"
    weighted_by = ("popularity", "audience", "noted")

    def __init__(self, person: Person, weights: Weights) -> None:
        self._library = person.library
        community = person.community
        self.values = weights["popularity"] * np.log((community.approval + FLOOR) / FAMILIAR)
        # A share of the few who were still rating, or one from the notes, is on a scale of its own.
        self.values += weights["audience"] * np.log(community.audiences.clip(0.2))
        self.values[community.noted] += weights["noted"]

    def accounts(self, rows: Array) -> list[Account]:
        return [Account(standing(self._library, row)) for row in rows.tolist()]


class Gems(Signal):
    """Above 0, favours films that few have seen but those few rate highly; below, famous ones."""

    kind = "gems"
    drawback = "it is at the wrong end of your familiar-to-gems dial"

    def __init__(self, library: Library, dial: float) -> None:
        community = library.community
        self._label = "you asked for hidden gems" if dial > 0 else "you asked for familiar films"
        obscurity = -np.log(np.maximum(community.reach, 0.015) / FAMILIAR)
        self.values = dial * obscurity + max(dial, 0) * (community.means - 3.7)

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
