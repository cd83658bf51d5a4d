"""Signals added up into scores, and scores taken apart again."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.results import Part
from recsys_tui.recommender.signals.base import Attribution, Signal, Vote
from recsys_tui.recommender.user_model import UserModel

TIE_BREAK = 1e-12
_BATCH = 20
"""Films to attribute at once. Each takes several arrays as long as the history."""


class Evidence:
    """What some films' scores owe to the history. It is slow, and a request seldom needs it."""

    def __init__(self, user: UserModel, signals: Sequence[Signal], rows: Array) -> None:
        self._user, self._signals, self.rows = user, signals, rows

    @cached_property
    def losses(self) -> Array:
        history = self._user.history
        losses = np.zeros((len(self.rows), len(history)), np.float32)
        for signal in self._signals:
            losses += signal.leave_one_out(self.rows)
        losses[self.rows[:, None] == history.rows] = 0  # a film is no evidence for itself
        return losses

    @cached_property
    def sources(self) -> dict[int, Film | None]:
        sources = self._user.kinship.sources(self.rows, self.losses)
        return dict(zip(self.rows.tolist(), sources, strict=True))


class Breakdown(NamedTuple):
    """One film's score, with every signal's attribution of it gathered together."""

    film: Film
    score: float
    parts: tuple[Part, ...]
    values: dict[str, float]
    """The parts' values by kind."""
    evidence: Evidence
    features: list[tuple[int, float]]
    matches: list[tuple[int, float]]
    votes: list[Vote]
    admirers: int
    requested: list[str]
    """What matched the request."""

    @property
    def leave_one_out(self) -> Array:
        """What the score would lose without each entry in the history."""
        losses: Array = self.evidence.losses[self.evidence.rows == self.film.row][0]
        return losses

    @property
    def source(self) -> Film | None:
        """A liked film that the score owes something to, and that is visibly akin to this one."""
        return self.evidence.sources[self.film.row]


class Ranking:
    def __init__(self, user: UserModel, signals: Sequence[Signal]) -> None:
        self.user = user
        self.signals = signals
        self.scores = np.zeros(len(user.library))
        for signal in signals:
            self.scores += signal.values

    @cached_property
    def keys(self) -> Array:
        """What to sort by: the scores, with a tie going to the better-known film."""
        keys: Array = self.scores + TIE_BREAK * self.user.library.fame
        return keys

    @cached_property
    def list_keys(self) -> Array:
        """For a request's list, which leans to the person's own kind of film and away from fame."""
        boosts = [signal.list_boost * signal.values for signal in self.signals if signal.list_boost]
        return sum(boosts, self.keys)

    def breakdowns(self, rows: Array) -> Iterator[Breakdown]:
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            evidence = Evidence(self.user, self.signals, batch)
            by_film = zip(*(signal.attributions(batch) for signal in self.signals), strict=True)
            for row, attributions in zip(batch.tolist(), by_film, strict=True):
                yield self._gathered(row, attributions, evidence)

    def _gathered(
        self, row: int, attributions: Sequence[Attribution], evidence: Evidence
    ) -> Breakdown:
        parts = tuple(
            Part(signal.kind, attribution.label, signal.values.item(row))
            for signal, attribution in zip(self.signals, attributions, strict=True)
            if attribution.label
        )
        return Breakdown(
            self.user.library[row],
            self.scores.item(row),
            parts,
            {part.kind: part.value for part in parts},
            evidence,
            [feature for attribution in attributions for feature in attribution.features],
            [feature for attribution in attributions for feature in attribution.matches],
            [vote for attribution in attributions for vote in attribution.votes],
            sum(attribution.admirers for attribution in attributions),
            [attribution.reason for attribution in attributions if attribution.reason],
        )
