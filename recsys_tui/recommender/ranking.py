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


class Breakdown(NamedTuple):
    """One film's score, with every signal's attribution of it gathered together."""

    film: Film
    score: float
    parts: tuple[Part, ...]
    values: dict[str, float]
    """The parts' values by kind."""
    leave_one_out: Array
    """What the score would lose without each entry in the history."""
    source: Film | None
    """A liked film that the score owes something to, and that is visibly akin to this one."""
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
        """For a request's list, which leans to the person's own kind of film and away from fame."""
        boosts = [signal.list_boost * signal.values for signal in self.signals if signal.list_boost]
        return sum(boosts, self.keys)

    def breakdowns(self, rows: Array) -> Iterator[Breakdown]:
        history = self.user.history
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            by_signal = [signal.attributions(batch) for signal in self.signals]
            losses = np.zeros((len(batch), len(history)), np.float32)
            for attributions in by_signal:
                for total, attribution in zip(losses, attributions, strict=True):
                    if attribution.leave_one_out is not None:
                        total += attribution.leave_one_out
            losses[batch[:, None] == history.rows] = 0  # a film is no evidence for itself
            by_film = zip(*by_signal, strict=True)
            sources = self.user.kinship.sources(batch, losses)
            yield from map(self._gathered, batch.tolist(), by_film, losses, sources)

    def _gathered(
        self, row: int, attributions: Sequence[Attribution], losses: Array, source: Film | None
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
            losses,
            source,
            [feature for attribution in attributions for feature in attribution.features],
            [feature for attribution in attributions for feature in attribution.matches],
            [vote for attribution in attributions for vote in attribution.votes],
            sum(attribution.admirers for attribution in attributions),
            [attribution.reason for attribution in attributions if attribution.reason],
        )
