"""What the person's circle likes more than other people do."""

from collections.abc import Iterator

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
ABSENT = 0.15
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
        vouched = sums(films, circle.says.take(members) * APPROVAL.take(halves), len(library))
        # Someone who stopped rating in 1997 has not passed over the films of 2005.
        self._horizons = community.horizons[circle.members]
        leaving = sums(self._horizons, circle.says, int(library.years.max()) + 1)
        self._present = (leaving[::-1].cumsum()[::-1] + ABSENT).astype(np.float32)
        self._approval = vouched.astype(np.float32) / self._present.take(library.years)

        lifts = np.log((self._approval + FLOOR) / (community.approval + FLOOR))
        borrowed = community.stand_ins.values * lifts.take(community.stand_ins.columns)
        lifts[community.noted] = row_sums(community.stand_ins, borrowed)
        self.values = self._weight * lifts

    def accounts(self, rows: Array) -> list[Account]:
        noted = self._community.noted
        borrowers = np.flatnonzero(self._community.is_noted(rows))
        stand_ins = cells(self._community.stand_ins, noted.searchsorted(rows[borrowers]))
        halves, gains, sway = self._workings(np.concatenate([rows, stand_ins.columns]))
        borrowed = (stand_ins.owners == np.arange(len(borrowers))[:, None]) * stand_ins.values
        sway[borrowers] = borrowed @ sway[len(rows) :]
        drops = self._weight * self._circle.drops(sway[: len(rows)])

        votes = self._votes(halves[: len(rows)], gains[: len(rows)])
        admirers = (halves[:, :CLOSEST] >= 2 * LIKED_STARS).sum(1).tolist()
        accounts = [
            Account(self._label(v), drops[i], (), v, admirers[i]) for i, v in enumerate(votes)
        ]
        for i, shares in zip(borrowers.tolist(), borrowed, strict=True):
            nearest = self._library[stand_ins.columns[shares.argmax()]]
            accounts[i] = Account(f"judged by films like {nearest.title}", drops[i])
        return accounts

    def _workings(self, rows: Array) -> tuple[Array, Array, Array]:
        """By film and member: half stars, the share of the approval, and the lift's derivative."""
        halves = halves_given(self._community, rows, self._circle.members)
        years, approval = self._library.years[rows, None], self._approval[rows, None]
        shares = self._circle.says / (self._present[years] * (approval + FLOOR))
        gains = shares * APPROVAL.take(halves)
        return halves, gains, gains - shares * approval * ((self._horizons >= years) + ABSENT)

    def _votes(self, halves: Array, gains: Array) -> Iterator[list[Vote]]:
        members = np.argsort(-gains)[:, :MOST_VOTES]
        viewers, films = self._circle.members[members], np.arange(len(gains))[:, None]
        values = -self._weight * np.log1p(-gains[films, members].clip(max=0.999))
        tables = (viewers, self._circle.similarities[viewers], halves[films, members] / 2, values)
        for columns in zip(*(table.tolist() for table in tables), strict=True):
            yield [vote for vote in map(Vote, *columns) if vote.value > 0]

    def _label(self, votes: list[Vote]) -> str:
        ids = self._community.viewer_ids
        given = [f"viewer {ids.item(vote.viewer)} ★{vote.stars:g}" for vote in votes[:2]]
        return listed(given) or "no close viewer vouches for it"
