"""What every signal offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from recsys_tui.library.arrays import Array
from recsys_tui.taste.person import Person
from recsys_tui.taste.results import Table

Weights = Mapping[str, float]
MOST_VOTES = 5


class Vote(NamedTuple):
    viewer: int
    """A place in the panel."""
    similarity: float
    stars: float
    value: float


class Account(NamedTuple):
    """Where one signal's value for one film comes from."""

    label: str
    """Empty where the value is 0 and there is nothing to say."""
    drops: Array | None = None
    """What the value would lose without each entry in the history."""
    features: Sequence[tuple[int, float]] = ()
    """Feature columns with their shares of the value, greatest first."""
    votes: Sequence[Vote] = ()
    """The viewers who add most, greatest first."""
    admirers: int = 0
    """How many of the closest viewers liked the film."""
    matches: Sequence[tuple[int, float]] = ()
    """Those of `features` that count in favour, and that the person's own films have."""


class Signal(ABC):
    kind: str
    drawback = ""
    """What a low value means, in a plain phrase."""
    in_lists = 0.0
    """How much more this counts in the default list than in the pure ranking."""
    values: Array
    """One for every film in the library."""

    @abstractmethod
    def accounts(self, rows: Array) -> list[Account]: ...

    def table(self, row: int) -> Table | None:
        return None


class Blended(Signal):
    """A signal of the blend. Its values are linear in its weights, so that they can be fitted."""

    weighted_by: ClassVar[tuple[str, ...]]

    @abstractmethod
    def __init__(self, person: Person, weights: Weights) -> None: ...
