"""What today's film lovers watch and admire."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.signals.base import Attribution, WeightedSignal, Weights
from recsys_tui.recommender.standing import reputation, standing
from recsys_tui.recommender.user_model import UserModel

USUAL_RATING = 3.9
ENOUGH_ABOVE, EXCESS_DISCOUNT, PRIOR_FILMS = 0.35, 0.85, 0.5
"""Acclaim counts for little beyond this far above that of the person's own favourites.

Someone who loves broad comedies wants a good one, and not the best-reviewed drama.
"""
NEW_YEARS, OLDEST = 2, 30
"""Newness falls by a factor of e in the first, and is nothing after the second."""
_NEWNESS = np.exp(-np.arange(OLDEST + 1, dtype=np.float32) / NEW_YEARS)


class StandingToday(WeightedSignal):
    """A film's reach and rating today, and how new it is: people catch up with recent films."""

    kind = "popularity"
    drawback = "it is less widely loved today than your top picks"
    weighted_by = ("reach", "rating", "new")

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._library = library = user.library
        history, films = user.history, standing(library)
        self._ratings, self._weight = films.rating, weights["rating"]
        loves = history.interest.clip(0) * (not history.ratings_needed)
        margins = loves * (films.rating[history.rows] - USUAL_RATING)
        total, count = margins.sum(), loves.sum() + PRIOR_FILMS
        self._level, self._levels_without = total / count, (total - margins) / (count - loves)

        ages = history.today.year - library.years.astype(np.intp)
        self.values = self._acclaim(films.rating, self._level) + weights["reach"] * films.reach
        self.values += (weights["new"] * _NEWNESS).take(ages, mode="clip")

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(reputation(self._library, row)) for row in rows.tolist()]

    def leave_one_out(self, rows: Array) -> Array:
        ratings = self._ratings[rows, None]
        with_all = self._acclaim(ratings, self._level)
        return np.subtract(with_all, self._acclaim(ratings, self._levels_without))

    def _acclaim(self, ratings: Array, level: Array) -> Array:
        margins = ratings - USUAL_RATING
        excess = np.maximum(margins - (level + ENOUGH_ABOVE), 0)
        value: Array = self._weight * (margins - EXCESS_DISCOUNT * excess)
        return value
