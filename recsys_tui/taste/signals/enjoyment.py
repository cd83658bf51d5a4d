"""Whether the person would like a film, once they had seen it."""

import numpy as np

from recsys_tui.library.arrays import Array
from recsys_tui.taste.history import LIKED_STARS, TYPICAL_STARS, History
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import Account, Blended, Signal, Weights

STEEPNESS = 2.2


class Enjoyment(Blended):
    """The log chance of four stars or more, and the margin over what most people give."""

    kind = "stars"
    drawback = "you would probably rate it below your top picks"
    weighted_by = ("liking", "margin")

    def __init__(self, person: Person, weights: Weights) -> None:
        self._model, self._means = person.star_model, person.community.means
        self._weights = weights
        self._usual = person.history.neutral + 0.5
        self.values = self._value(self._model.unclipped, self._means)

    def accounts(self, rows: Array) -> list[Account]:
        without = self._model.unclipped[rows, None] - self._model.drops(rows)
        drops = self.values[rows, None] - self._value(without, self._means[rows, None])
        labels = (f"you would give it about ★{stars:.1f}" for stars in self._model.stars[rows])
        return list(map(Account, labels, drops))

    def _value(self, stars: Array, means: Array) -> Array:
        # Both are 0 for a film that would be an ordinary one for this person.
        liking = _log_chance(stars) - _log_chance(np.array(self._usual, np.float32))
        margin = stars - means - (self._usual - TYPICAL_STARS)
        value: Array = self._weights["liking"] * liking + self._weights["margin"] * margin
        return value


class Fondness(Signal):
    """For a rewatch there is no need to guess: the person has said what they thought."""

    kind = "rewatch"

    def __init__(self, history: History) -> None:
        self._history = history
        unrated = np.where(history.liked, LIKED_STARS, history.neutral)
        self.values = np.zeros(len(history.library), np.float32)
        self.values[history.rows] = 3 * (np.where(history.rated, history.stars, unrated) - 3)

    def accounts(self, rows: Array) -> list[Account]:
        given = self._history.stars_of(rows)
        return [Account(f"you gave it ★{s:g}" if s else "you have seen it") for s in given]


def _log_chance(stars: Array) -> Array:
    chance: Array = -np.log(1 + np.exp(STEEPNESS * (3.75 - stars)))
    return chance
