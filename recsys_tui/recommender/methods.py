"""A method is a list of signals to add up.

The standard method, "blend", has two. `DEFAULT_LIST` is for the open question of what to watch.
`BLEND` predicts what the person likes, seen or not. It is the pure ranking, and underlies a request
for particular films. `Pipeline` chooses between them. Both fall back to popularity for a newcomer.

To add a signal to the blend, list it in `BLEND` and run `python benchmarks/fit.py`. To add one to
the default list, list it in `DEFAULT_LIST`, and its weights in fit_default_list.py, and run that.
"""

from collections.abc import Callable
from typing import NamedTuple

from recsys_tui.recommender.fitted import blend_weights, list_weights
from recsys_tui.recommender.signals.already_seen import AlreadySeen
from recsys_tui.recommender.signals.base import Signal, WeightedSignal, Weights
from recsys_tui.recommender.signals.content import Content
from recsys_tui.recommender.signals.era import Era
from recsys_tui.recommender.signals.item_cf import ItemCF
from recsys_tui.recommender.signals.near_loves import NearLoves
from recsys_tui.recommender.signals.popularity import Placeholder, Popularity
from recsys_tui.recommender.signals.predicted_rating import PredictedRating
from recsys_tui.recommender.signals.series import Series
from recsys_tui.recommender.signals.standing_today import StandingToday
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
BORROWED: tuple[type[WeightedSignal], ...] = (UserCF, Content, Era, Series)
"""The default list has these of the blend's signals, each scaled by one weight of its own."""
BY_WHOLE_HISTORY: tuple[type[WeightedSignal], ...] = (PredictedRating, AlreadySeen)
"""The default list's other signals read a history by its loves."""
DEFAULT_LIST: tuple[type[WeightedSignal], ...] = (
    StandingToday,
    NearLoves,
    *BORROWED,
    *BY_WHOLE_HISTORY,
)
POPULARITY_WEIGHTS = {"popularity": 1, "quality": 0.7}
NEWCOMER_WEIGHTS = {"reach": 1, "rating": 3, "new": 1.5}
"""Set by reading the list."""


def blend(user: UserModel, _similarity: str) -> list[Signal]:
    weights = blend_weights(user.library.viewer_count, len(user.history))
    return [signal(user, weights) for signal in BLEND]


def default_list(user: UserModel) -> list[Signal]:
    """The default list's signals: how much the person would love a film, less having seen it."""
    if user.history.ratings_needed:
        return [StandingToday(user, NEWCOMER_WEIGHTS), *_placeholders(user)]
    weights = list_weights(user.library.viewer_count, user.loves)
    return [default_list_signal(signal, user, weights) for signal in DEFAULT_LIST]


def default_list_signal(signal: type[WeightedSignal], user: UserModel, weights: Weights) -> Signal:
    if signal in BORROWED:
        blended = blend_weights(user.library.viewer_count, user.loves)
        weights = {name: weights[signal.kind] * blended[name] for name in signal.weighted_by}
    return signal(user if signal in BY_WHOLE_HISTORY else user.by_loves, weights)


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
    if user.history.ratings_needed:
        return [*popularity(user, similarity), *(_placeholders(user) if method == "blend" else [])]
    return _METHODS[method].signals(user, similarity)


def _placeholders(user: UserModel) -> list[Signal]:
    needed = user.history.ratings_needed
    return [Placeholder(user, kind, needed) for kind in ("neighbours", "content")]
