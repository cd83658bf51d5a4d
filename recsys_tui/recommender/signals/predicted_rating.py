"""Whether the person would like a film, once they had seen it."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.history import TYPICAL_STARS, History
from recsys_tui.recommender.signals.base import Attribution, Signal, WeightedSignal, Weights
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.stars import LIKED_STARS

STEEPNESS, LIKE_THRESHOLD = 2.2, 3.75
REWATCH_WEIGHT, REWATCH_ZERO = 3, 3


class PredictedRating(WeightedSignal):
    """The log chance of four stars or more, and the margin over what most people give."""

    kind = "stars"
    drawback = "you would probably rate it below your top picks"
    weighted_by = ("liking", "margin")

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._ratings, self._means = user.rating_model, user.rating_model.means
        self._weights = weights
        self._usual = user.history.mean
        self.values = self._value(self._ratings.unclipped, self._means)

    def attributions(self, rows: Array) -> list[Attribution]:
        predicted = self._ratings.stars[rows]
        return [Attribution(f"you would give it about ★{stars:.1f}") for stars in predicted]

    def leave_one_out(self, rows: Array) -> Array:
        without = self._ratings.unclipped[rows, None] - self._ratings.leave_one_out(rows)
        losses: Array = self.values[rows, None] - self._value(without, self._means[rows, None])
        return losses

    def _value(self, stars: Array, means: Array) -> Array:
        # Both are 0 for a film that would be an ordinary one for this person.
        liking = _log_chance(stars) - _log_chance(np.array(self._usual, np.float32))
        margin = stars - means - (self._usual - TYPICAL_STARS)
        value: Array = self._weights["liking"] * liking + self._weights["margin"] * margin
        return value


LONG_UNSEEN, FORGOTTEN_YEARS = 1.5, 5
"""A favourite gains by the root of the years since it was last seen, up to this many."""


class OwnRating(Signal):
    """For a rewatch there is no need to guess: the person has said what they thought."""

    kind = "rewatch"

    def __init__(self, history: History) -> None:
        self._history = history
        unrated = np.where(history.liked, LIKED_STARS, history.neutral)
        stars = np.where(history.rated, history.stars, unrated)
        self.values = np.zeros(len(history.library), np.float32)
        self.values[history.rows] = REWATCH_WEIGHT * (stars - REWATCH_ZERO)
        years = (history.today.toordinal() - history.days).clip(0) / 365
        self.values[history.rows] += LONG_UNSEEN * np.minimum(years, FORGOTTEN_YEARS) ** 0.5

    def attributions(self, rows: Array) -> list[Attribution]:
        given = self._history.stars_of(rows)
        return [Attribution(f"you gave it ★{s:g}" if s else "you have seen it") for s in given]


def _log_chance(stars: Array) -> Array:
    chance: Array = -np.log(1 + np.exp(STEEPNESS * (LIKE_THRESHOLD - stars)))
    return chance
