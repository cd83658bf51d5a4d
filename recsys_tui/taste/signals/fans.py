"""Item-based filtering: what else the fans of the person's films went for."""

from collections.abc import Iterator

import numpy as np

from recsys_tui.library.algebra import TINY, asinh, lengths
from recsys_tui.library.arrays import Array
from recsys_tui.taste.person import Person
from recsys_tui.taste.results import Table
from recsys_tui.taste.signals.base import Account, Blended, Weights
from recsys_tui.taste.tables import figure, worked
from recsys_tui.text import listed

KNEE = 0.1
"""Totals count in full up to about here, and logarithmically beyond."""


class Fans(Blended):
    """`asinh(Σ link × interest)` over the person's films, with the links in `library.patterns`."""

    kind = "fans"
    drawback = "other films go better with yours"
    weighted_by = ("fans",)

    def __init__(self, person: Person, weights: Weights) -> None:
        self._history = history = person.history
        self._community = community = person.community
        self._weight = weights["fans"] * history.conviction
        self._directions = community.directions[history.slots]
        self._pulls = history.interest * community.pulls[history.slots]
        self._heading = self._pulls @ self._directions
        self._scale = KNEE * float(lengths(self._heading)) + TINY

        totals = community.directions @ self._heading
        totals[history.slots] -= self._pulls  # a film is no evidence for itself
        self._totals = totals * community.pushes
        self.values = (self._weight * asinh(self._totals / self._scale)).take(community.slots)

    def accounts(self, rows: Array) -> list[Account]:
        terms = self._links(rows) * self._history.interest
        # Without an entry the heading is shorter, and what remains counts for more.
        overlap = 2 * self._pulls * (self._directions @ self._heading) - self._pulls**2
        scales = KNEE * np.sqrt((self._heading @ self._heading - overlap).clip(1e-12))
        totals = self._totals[self._community.slots[rows], None]
        without = self._weight * asinh((totals - terms) / scales)
        drops = self.values[rows, None] - without
        praise = terms * (self._history.interest > 0)
        return list(map(Account, self._labels(praise), drops))

    def table(self, row: int) -> Table | None:
        links = self._links(np.array([row]))[0] / self._scale
        terms = links * self._history.interest
        return worked(
            ("Your film", "Link", "Interest", "Link × interest"),
            lambda i: (
                str(self._history.film(i)),
                figure(links[i]),
                figure(self._history.interest[i]),
            ),
            terms,
            [("Score, the total damped", self.values[row])],
        )

    def _links(self, rows: Array) -> Array:
        slots, community = self._community.slots[rows], self._community
        cosines = community.directions[slots] @ self._directions.T
        links = cosines * community.pushes[slots, None] * community.pulls[self._history.slots]
        return np.where(rows[:, None] == self._history.rows, 0, links)

    def _labels(self, praise: Array) -> Iterator[str]:
        leaders = np.argpartition(-praise, 1)[:, :2]
        strengths = np.take_along_axis(praise, leaders, 1).tolist()
        for rows, values in zip(self._history.rows[leaders].tolist(), strengths, strict=True):
            titles = self._history.library.title_texts
            named = listed(
                titles[row] for row, value in zip(rows, values, strict=True) if value > 0
            )
            yield f"goes with {named}" if named else "no link to your films"
