"""A history as the default list reads it: by what the person loved, and loved lately."""

from functools import cached_property

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.history import History, Mark, by_marks

LOVE_BY_STARS = {0.5: -0.25, 2: -0.05, 3: 0.03, 3.5: 0.2, 4: 0.65, 4.5: 0.9, 5: 1.05}
_LOVE_BY_MARKS = by_marks(
    {Mark.DECLINED: -0.15, Mark.LIKED: 0.95, Mark.SEEN: 0.2, Mark.WATCHLIST: 0.3}
)
TOP_SHARE, USUAL_TOP, MOST_LIFT = 0.1, 4.5, 1
"""If a person's top tenth starts lower than is usual, their stars are lifted by up to this."""
FADE_FILMS, FADE_FLOOR = 150, 0.25
"""A love fades towards the floor with the number of films logged since."""


class Loves(History):
    """The pure ranking takes any film that was chosen as evidence. Here a shrug counts for none."""

    @cached_property
    def interest(self) -> Array:
        ratings = np.sort(self.stars[self.rated])
        top = ratings[-1 - int(TOP_SHARE * len(ratings))] if len(ratings) else USUAL_TOP
        lifted = self.stars + min(max(USUAL_TOP - top, 0), MOST_LIFT) * (self.stars - 2).clip(0, 1)
        rated = np.interp(lifted, list(LOVE_BY_STARS), list(LOVE_BY_STARS.values()))
        love = np.where(self.rated, rated, _LOVE_BY_MARKS.take(self.marks))
        return np.asarray(love * self._freshness, np.float32)

    @property
    def _freshness(self) -> Array:
        """Counting films and not years spares a short history, and one imported in a day."""
        days = self.days
        since = len(days) - np.sort(days).searchsorted(days, "right")
        freshness: Array = FADE_FLOOR + (1 - FADE_FLOOR) * np.exp(-since / FADE_FILMS)
        return freshness
