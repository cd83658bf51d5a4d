"""The viewers whose tastes point the same way as the person's."""

from functools import cached_property

import numpy as np

from recsys_tui.library.algebra import best, cells, unit
from recsys_tui.library.arrays import Array
from recsys_tui.library.community import Community
from recsys_tui.library.patterns import growth
from recsys_tui.taste.history import History

CIRCLE = {10: 400, 100: 120}
"""Members by length of history. A short one says less about whom to listen to."""
SHARPNESS = 9.5


class Circle:
    """The nearest viewers by cosine, nearest first, each with a say that falls off with distance.

    The cosine is taken along the community's main patterns, not film by film, so two people can be
    alike before they have rated many of the same films.
    """

    def __init__(self, history: History) -> None:
        self._community = community = history.library.community
        viewers, width = community.viewer_bearings.shape
        self._steps = unit(community.directions[history.slots, :width]) * history.interest[:, None]
        self._bearing = self._steps.sum(0)
        self.similarities: Array = community.viewer_bearings @ unit(self._bearing)
        """For every viewer in the panel."""

        self._sharpness = SHARPNESS * growth(viewers) ** 0.1
        size = np.interp(len(history), list(CIRCLE), list(CIRCLE.values()))
        self.members = best(self.similarities, int(size * growth(viewers) ** 0.35))
        says = np.exp(self._sharpness * self.similarities[self.members])
        self.says: Array = says / says.sum()

    def drops(self, sway: Array) -> Array:
        """What some totals would lose without each entry in the history, to first order.

        `sway` has a row for each total: its derivative by the logarithm of each member's say.
        """
        slopes = self._sharpness * sway @ self._community.viewer_bearings[self.members]
        drops: Array = slopes @ self._turns.T
        return drops

    @cached_property
    def _turns(self) -> Array:
        turns: Array = unit(self._bearing) - unit(self._bearing - self._steps)
        return turns


def halves_given(community: Community, rows: Array, viewers: Array) -> Array:
    """A table of these films by these viewers, in half stars, with 0 for no rating."""
    owners, raters, halves = cells(community.by_film, rows)
    table = np.zeros((len(rows), len(community.viewer_ids)), np.uint8)
    table[owners, raters] = halves
    return table[:, viewers]
