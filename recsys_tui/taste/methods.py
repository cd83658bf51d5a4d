"""A method is a list of signals to add up.

To add a signal to the blend, list it in `BLEND` and run `python benchmarks/fit.py`.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recsys_tui.library.arrays import Array
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import Blended, Signal
from recsys_tui.taste.signals.content import Content
from recsys_tui.taste.signals.enjoyment import Enjoyment
from recsys_tui.taste.signals.era import Era
from recsys_tui.taste.signals.fans import Fans
from recsys_tui.taste.signals.neighbours import Neighbours
from recsys_tui.taste.signals.popularity import Popularity, Waiting
from recsys_tui.taste.signals.series import Series
from recsys_tui.taste.signals.textbook import Average, Cosine, Total
from recsys_tui.taste.viewers import guarded_similarities

BLEND: tuple[type[Blended], ...] = (Popularity, Neighbours, Fans, Content, Era, Series, Enjoyment)
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SIZES = (3, 10, 30, 100, 300)
COMMUNITIES = (671, 4564)
"""Weights are fitted at these lengths of history and sizes of community, and interpolated."""


def blend(person: Person, _similarity: str) -> list[Signal]:
    by_community = shares(person.library.viewer_count, COMMUNITIES)
    by_history = shares(len(person.history), SIZES)
    names, table = _fitted()
    weights = dict(zip(names, (by_community @ table @ by_history).tolist(), strict=True))
    return [signal(person, weights) for signal in BLEND]


def popularity(person: Person, _similarity: str) -> list[Signal]:
    return [
        Popularity(
            person, dict.fromkeys(Popularity.weighted_by, 0.0) | {"popularity": 1, "quality": 0.7}
        )
    ]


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


def shares(size: int, knots: tuple[int, ...]) -> Array:
    """How much each knot counts at this size, on a logarithmic scale. The ends hold beyond."""
    place = np.interp(np.log(max(size, 1)), np.log(knots), np.arange(len(knots)))
    nearness: Array = np.maximum(1 - np.abs(place - np.arange(len(knots))), 0)
    return nearness


@cache
def _fitted() -> tuple[list[str], Array]:
    """The weights' names, and a table of them by name, community and history."""
    table = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return list(table), np.array(list(table.values()))
