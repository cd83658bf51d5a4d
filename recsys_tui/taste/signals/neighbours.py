"""What the person's circle likes more than other people do."""

import numpy as np

from recsys_tui.library.algebra import cells, row_sums, sums
from recsys_tui.library.arrays import Array
from recsys_tui.library.community import APPROVAL
from recsys_tui.taste.circle import halves_given
from recsys_tui.taste.history import LIKED_STARS
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import MOST_VOTES, Account, Blended, Vote, Weights
from recsys_tui.text import listed

FLOOR = 0.005
ABSENT = 0.05
"""A say for nobody, so that one viewer cannot speak for a year that the rest never saw."""
CLOSEST = 40


class Neighbours(Blended):
    """`log(the circle's approval / everybody's)`. A film without ratings takes its stand-ins'."""

    kind = "neighbours"
    drawback = "viewers like you are keener on other films"
    weighted_by = ("neighbours",)

    def __init__(self, person: Person, weights: Weights) -> None:
        self._library, self._circle = library, circle = person.library, person.circle
        self._community = community = person.community
        self._weight = weights["neighbours"] * person.history.conviction

        members, films, halves = cells(community.by_viewer, circle.members)
        vouched = sums(films, circle.says[members] * APPROVAL.take(halves), len(library))
        # Someone who stopped rating in 1997 has not passed over the films of 2005.
        self._horizons = community.horizons[circle.members]
        leaving = sums(self._horizons, circle.says, int(library.years.max()) + 1)
        self._present = (leaving[::-1].cumsum()[::-1] + ABSENT).astype(np.float32)
        self._approval = vouched.astype(np.float32) / self._present.take(library.years)

        lifts = np.log((self._approval + FLOOR) / (community.approval + FLOOR))
        stand_ins = community.stand_ins
        lifts[community.noted] = row_sums(stand_ins, stand_ins.values * lifts[stand_ins.columns])
        self.values = self._weight * lifts

    def accounts(self, rows: Array) -> list[Account]:
        halves, gains, sway = self._workings(rows)
        drops = self._weight * self._circle.drops(sway)
        loudest = np.argsort(-gains, axis=1, kind="stable")[:, :MOST_VOTES]
        admirers = (halves[:, :CLOSEST] >= 2 * LIKED_STARS).sum(1).tolist()
        places = np.searchsorted(self._community.noted, rows).tolist()
        accounts = []
        for i, (row, place) in enumerate(zip(rows.tolist(), places, strict=True)):
            if row in self._community.noted[place : place + 1]:
                accounts.append(self._borrowed(place))
            else:
                votes = self._votes(loudest[i], halves[i], gains[i])
                accounts.append(Account(self._label(votes), drops[i], (), votes, admirers[i]))
        return accounts

    def _workings(self, rows: Array) -> tuple[Array, Array, Array]:
        """By film and member: half stars, the share of the approval, and the lift's derivative."""
        halves = halves_given(self._community, rows, self._circle.members)
        years, approval = self._library.years[rows, None], self._approval[rows, None]
        shares = self._circle.says / self._present[years] / (approval + FLOOR)
        gains = shares * APPROVAL.take(halves)
        return halves, gains, gains - shares * approval * ((self._horizons >= years) + ABSENT)

    def _borrowed(self, place: int) -> Account:
        rows, shares = self._community.stand_ins[place]
        sway = shares @ self._workings(rows)[2]
        label = f"no ratings yet; judged by films like {self._library[rows[0]].title}"
        return Account(label, self._weight * self._circle.drops(sway))

    def _votes(self, members: Array, halves: Array, gains: Array) -> list[Vote]:
        members = members[self._weight * gains[members] > 0]
        viewers = self._circle.members[members]
        values = -self._weight * np.log1p(-gains[members])
        columns = (viewers, self._circle.similarities[viewers], halves[members] / 2, values)
        return list(map(Vote, *(column.tolist() for column in columns)))

    def _label(self, votes: list[Vote]) -> str:
        ids = self._community.viewer_ids
        given = [f"viewer {ids[vote.viewer]} ★{vote.stars:g}" for vote in votes[:3]]
        return listed(given) or "no close viewer vouches for it"
