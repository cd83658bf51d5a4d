"""Signals added up into scores, and scores taken apart again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.results import Part
from recsys_tui.recommender.signals.base import Attribution, Signal, Vote
from recsys_tui.recommender.user_model import UserModel

TIE_BREAK = 1e-12
_BATCH = 20
"""Films to attribute at once. Each takes several arrays as long as the history."""


@dataclass(frozen=True)
class Breakdown:
    """One film's score, with every signal's attribution of it gathered together."""

    film: Film
    score: float
    parts: tuple[Part, ...]
    values: dict[str, float]
    """The parts' values by kind."""
    leave_one_out: Array
    """What the score would lose without each entry in the history."""
    features: list[tuple[int, float]]
    matches: list[tuple[int, float]]
    votes: list[Vote]
    admirers: int
    requested: list[str]
    """What matched the request."""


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
        """For the default list, which leans to the person's own kind of film and away from fame.

        The pure ranking favours what they have most likely seen, which is less use to be told.
        """
        boosts = [signal.list_boost * signal.values for signal in self.signals if signal.list_boost]
        return sum(boosts, self.keys)

    def breakdowns(self, rows: Array) -> Iterator[Breakdown]:
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            attributions = zip(
                *(signal.attributions(batch) for signal in self.signals), strict=True
            )
            yield from map(self._gathered, batch.tolist(), attributions)

    def _gathered(self, row: int, attributions: Sequence[Attribution]) -> Breakdown:
        leave_one_out = np.zeros(len(self.user.history), np.float32)
        for attribution in attributions:
            if attribution.leave_one_out is not None:
                leave_one_out += attribution.leave_one_out
        if self.user.history.codes.item(row):  # a film is no evidence for itself
            leave_one_out[self.user.history.rows == row] = 0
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
            leave_one_out,
            [feature for attribution in attributions for feature in attribution.features],
            [feature for attribution in attributions for feature in attribution.matches],
            [vote for attribution in attributions for vote in attribution.votes],
            sum(attribution.admirers for attribution in attributions),
            [attribution.reason for attribution in attributions if attribution.reason],
        )
