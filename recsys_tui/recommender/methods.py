"""A method is a list of signals to add up.

To add a signal to the blend, list it in `BLEND` and run `python benchmarks/fit.py`.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.signals.base import Signal, WeightedSignal
from recsys_tui.recommender.signals.content import Content
from recsys_tui.recommender.signals.era import Era
from recsys_tui.recommender.signals.item_cf import ItemCF
from recsys_tui.recommender.signals.popularity import Placeholder, Popularity
from recsys_tui.recommender.signals.predicted_rating import PredictedRating
from recsys_tui.recommender.signals.series import Series
from recsys_tui.recommender.signals.textbook import Average, Cosine, Total
from recsys_tui.recommender.signals.user_cf import UserCF
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.recommender.user_similarity import guarded_similarities

BLEND: tuple[type[WeightedSignal], ...] = (
    Popularity,
    UserCF,
    ItemCF,
    Content,
    Era,
    Series,
    PredictedRating,
)
POPULARITY_WEIGHTS = {"popularity": 1, "quality": 0.7}
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SIZES = (3, 10, 30, 100, 300)
COMMUNITIES = (671, 4564)
"""Weights are fitted at these lengths of history and sizes of community, and interpolated."""


def blend(user: UserModel, _similarity: str) -> list[Signal]:
    by_community = knot_weights(user.library.viewer_count, COMMUNITIES)
    by_history = knot_weights(len(user.history), SIZES)
    names, table = _fitted()
    weights = dict(zip(names, (by_community @ table @ by_history).tolist(), strict=True))
    return [signal(user, weights) for signal in BLEND]


def popularity(user: UserModel, _similarity: str) -> list[Signal]:
    return [Popularity(user, dict.fromkeys(Popularity.weighted_by, 0.0) | POPULARITY_WEIGHTS)]


def content(user: UserModel, _similarity: str) -> list[Signal]:
    return [Cosine(user)]


def total(user: UserModel, similarity: str) -> list[Signal]:
    return [Total(user, guarded_similarities(user.history, similarity))]


def average(user: UserModel, similarity: str) -> list[Signal]:
    return [Average(user, guarded_similarities(user.history, similarity))]


def items(user: UserModel, _similarity: str) -> list[Signal]:
    return [ItemCF(user, {"fans": 1})]


class Method(NamedTuple):
    signals: Callable[[UserModel, str], list[Signal]]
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


def signals(user: UserModel, method: str, similarity: str) -> list[Signal]:
    if needed := user.history.ratings_needed:
        placeholders = [Placeholder(user, kind, needed) for kind in ("neighbours", "content")]
        return [*popularity(user, similarity), *(placeholders if method == "blend" else [])]
    return _METHODS[method].signals(user, similarity)


def knot_weights(size: int, knots: tuple[int, ...]) -> Array:
    """How much each knot counts at this size, on a logarithmic scale. The ends hold beyond."""
    place = np.interp(np.log(max(size, 1)), np.log(knots), np.arange(len(knots)))
    weights: Array = np.maximum(1 - np.abs(place - np.arange(len(knots))), 0)
    return weights


@cache
def _fitted() -> tuple[list[str], Array]:
    """The weights' names, and a table of them by name, community and history."""
    table = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return list(table), np.array(list(table.values()))
