"""What every signal offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import ClassVar, NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.results import WorkedSum
from recsys_tui.recommender.user_model import UserModel

Weights = Mapping[str, float]
MOST_VOTES = 5


class Vote(NamedTuple):
    viewer: int
    """An index into the model's users."""
    similarity: float
    stars: float
    value: float


class Attribution(NamedTuple):
    """Where one signal's value for one film comes from."""

    label: str
    """Empty where the value is 0 and there is nothing to say."""
    features: Sequence[tuple[int, float]] = ()
    """Feature columns with their shares of the value, greatest first."""
    votes: Sequence[Vote] = ()
    """The viewers who add most, greatest first."""
    admirers: int = 0
    """How many of the closest viewers liked the film."""
    matches: Sequence[tuple[int, float]] = ()
    """Those of `features` that count in favour, and that the person's own films have."""
    reason: str = ""
    """For a signal of the request: what matched, in a few words. It leads the pick's reason."""


class Signal(ABC):
    kind: str
    drawback = ""
    """What a low value means, in a plain phrase."""
    list_boost = 0.0
    """How much more this counts in a request's list than in the pure ranking."""
    finds_one = False
    """It is for a request that describes one film."""
    values: Array
    """One for every film in the library."""

    @abstractmethod
    def attributions(self, rows: Array) -> list[Attribution]: ...

    def leave_one_out(self, rows: Array) -> Array | float:
        """What each film's value would lose without each entry in the history."""
        return 0

    def table(self, row: int) -> WorkedSum | None:
        return None


class WeightedSignal(Signal):
    """A signal of the blend. Its values are linear in its weights, so that they can be fitted."""

    weighted_by: ClassVar[tuple[str, ...]]

    @abstractmethod
    def __init__(self, user: UserModel, weights: Weights) -> None: ...


class RequestSignal(Signal):
    """A signal of a request: a weighted sum of named terms, so that the weights can be fitted."""

    def __init__(self, terms: Mapping[str, Array], weights: Weights) -> None:
        self.terms = terms
        self.values = reduce(np.add, (weights[name] * term for name, term in terms.items()))
