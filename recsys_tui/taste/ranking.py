"""Signals added up into scores, and scores taken apart again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recsys_tui.library import Film
from recsys_tui.library.arrays import Array
from recsys_tui.taste.person import Person
from recsys_tui.taste.results import Part
from recsys_tui.taste.signals.base import Account, Signal, Vote

_BATCH = 20
"""Films to account for at once. Each takes several arrays as long as the history."""


@dataclass(frozen=True)
class Breakdown:
    """One film's score, with every signal's account of it gathered together."""

    film: Film
    score: float
    parts: tuple[Part, ...]
    values: dict[str, float]
    """The parts' values by kind."""
    drops: Array
    """What the score would lose without each entry in the history."""
    features: list[tuple[int, float]]
    matches: list[tuple[int, float]]
    votes: list[Vote]
    admirers: int


class Ranking:
    def __init__(self, person: Person, signals: Sequence[Signal]) -> None:
        self.person = person
        self.signals = signals
        self.scores = np.zeros(len(person.library))
        for signal in signals:
            self.scores += signal.values

    @cached_property
    def keys(self) -> Array:
        """What to sort by: the scores, with a tie going to the better-known film."""
        keys: Array = self.scores + 1e-12 * self.person.library.fame
        return keys

    @cached_property
    def list_keys(self) -> Array:
        """For the default list, which leans to the person's own kind of film and away from fame.

        The pure ranking favours what they have most likely seen, which is less use to be told.
        """
        leaning = [signal.in_lists * signal.values for signal in self.signals if signal.in_lists]
        return sum(leaning, self.keys)

    def breakdowns(self, rows: Array) -> Iterator[Breakdown]:
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            accounts = zip(*(signal.accounts(batch) for signal in self.signals), strict=True)
            yield from map(self._gathered, batch.tolist(), accounts)

    def _gathered(self, row: int, accounts: Sequence[Account]) -> Breakdown:
        drops = np.zeros(len(self.person.history), np.float32)
        for account in accounts:
            if account.drops is not None:
                drops += account.drops
        if self.person.history.codes.item(row):  # a film is no evidence for itself
            drops[self.person.history.rows == row] = 0
        parts = tuple(
            Part(signal.kind, account.label, signal.values.item(row))
            for signal, account in zip(self.signals, accounts, strict=True)
            if account.label
        )
        return Breakdown(
            self.person.library[row],
            self.scores.item(row),
            parts,
            {part.kind: part.value for part in parts},
            drops,
            [feature for account in accounts for feature in account.features],
            [feature for account in accounts for feature in account.matches],
            [vote for account in accounts for vote in account.votes],
            sum(account.admirers for account in accounts),
        )
