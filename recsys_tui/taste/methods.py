"""A method is a list of signals to add up.

To add a signal to the blend, list it in `BLEND` and run `python -m benchmarks.fit`.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recsys_tui.library.arrays import Array
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import Blended, Signal, Weights
from recsys_tui.taste.signals.content import Content
from recsys_tui.taste.signals.enjoyment import Enjoyment
from recsys_tui.taste.signals.fans import Fans
from recsys_tui.taste.signals.neighbours import Neighbours
from recsys_tui.taste.signals.popularity import Popularity, Waiting
from recsys_tui.taste.signals.series import Series
from recsys_tui.taste.signals.textbook import Average, Cosine, Total
from recsys_tui.taste.viewers import guarded_similarities

BLEND: tuple[type[Blended], ...] = (Popularity, Neighbours, Fans, Content, Series, Enjoyment)
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SIZES = (3, 10, 30, 100, 300)
"""The lengths of history at which weights are fitted. Between them, weights are interpolated."""


def blend(person: Person, _similarity: str) -> list[Signal]:
    shares = size_shares(len(person.history))
    weights: Weights = {name: float(shares @ row) for name, row in _fitted().items()}
    return [signal(person, weights) for signal in BLEND]


def popularity(person: Person, _similarity: str) -> list[Signal]:
    return [Popularity(person, {"popularity": 1, "audience": 0, "noted": 0})]


def content(person: Person, _similarity: str) -> list[Signal]:
    return [Cosine(person)]


def total(person: Person, similarity: str) -> list[Signal]:
    return [Total(person, guarded_similarities(person.history, similarity))]


def average(person: Person, similarity: str) -> list[Signal]:
    return [Average(person, guarded_similarities(person.history, similarity))]


def items(person: Person, _similarity: str) -> list[Signal]:
    return [Fans(person, {"fans": 1})]


class Method(NamedTuple):
    signals: Callable[[Person, str], list[Signal]]
    description: str


_METHODS = {
    "blend": Method(blend, "neighbours, fans, content and predicted stars together"),
    "popularity": Method(popularity, "what most people liked, the same for everyone"),
    "content": Method(content, "films whose features match those of the ones you liked"),
    "total": Method(total, "your closest viewers' ratings, weighted and added up"),
    "average": Method(average, "your closest viewers' ratings, weighted and averaged"),
    "items": Method(items, "films that go with yours, by who else liked both"),
}
METHODS = {name: method.description for name, method in _METHODS.items()}


def signals(person: Person, method: str, similarity: str) -> list[Signal]:
    if needed := person.history.ratings_needed:
        waiting = [Waiting(person, kind, needed) for kind in ("neighbours", "content")]
        return [*popularity(person, similarity), *(waiting if method == "blend" else [])]
    return _METHODS[method].signals(person, similarity)


def size_shares(size: int) -> Array:
    """How much each of `SIZES` counts towards the weights for a history this long."""
    place = np.interp(np.log(max(size, 1)), np.log(SIZES), range(len(SIZES)))
    shares: Array = (1 - np.abs(place - np.arange(len(SIZES)))).clip(0)
    return shares


@cache
def _fitted() -> dict[str, Array]:
    table = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return {name: np.array(row) for name, row in table.items()}
