"""A pick that the person has already seen is a wasted one."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.history import Mark
from recsys_tui.recommender.signals.base import Attribution, WeightedSignal, Weights
from recsys_tui.recommender.user_model import UserModel

USUAL_CHANCE = 0.3


class AlreadySeen(WeightedSignal):
    """The log chance that a film is new to the person."""

    kind = "seen"
    drawback = "you are more likely to have seen it already than your top picks"
    weighted_by = ("unseen",)

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._model, self._history, self._weight = user.seen_model, user.history, weights["unseen"]
        self.values = self._value(self._model.log_odds)

    def attributions(self, rows: Array) -> list[Attribution]:
        labels = map(self._label, rows.tolist(), self._model.chances(rows).tolist())
        return list(map(Attribution, labels))

    def leave_one_out(self, rows: Array) -> Array:
        without = self._model.log_odds[rows, None] - self._model.leave_one_out(rows)
        losses: Array = self.values[rows, None] - self._value(without)
        return losses

    def _value(self, log_odds: Array) -> Array:
        value: Array = -self._weight * np.log((1 + np.exp(log_odds)) * (1 - USUAL_CHANCE))
        return value

    def _label(self, row: int, chance: float) -> str:
        if self._history.codes.item(row) & Mark.SEEN.value:
            return "you have seen it"
        if round(chance, 1):
            return f"about {round(10 * chance)} in 10 that you have seen it already"
        return "new to you, most likely"
