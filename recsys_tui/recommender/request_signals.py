"""The parts of a score that answer what was asked for, as against the person's lasting taste."""

import json
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np

from recsys_tui.catalog import Feature, FeatureKind
from recsys_tui.catalog.documents import wording
from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.terms import common_words, tokens
from recsys_tui.recommender.filters import Having
from recsys_tui.recommender.query import Query
from recsys_tui.recommender.signals.base import Signal, Weights
from recsys_tui.recommender.signals.item_similarity import ItemSimilarity
from recsys_tui.recommender.signals.relevance_feedback import RelevanceFeedback
from recsys_tui.recommender.signals.request_standing import IdentityPrior, RequestStanding
from recsys_tui.recommender.signals.stated_era import StatedEra, stated_years
from recsys_tui.recommender.signals.text_match import TextMatch
from recsys_tui.recommender.signals.typicality import Typicality
from recsys_tui.recommender.signals.unwanted import Unwanted
from recsys_tui.recommender.taste import Taste

WEIGHTS_FILE = Path(__file__).with_name("request_weights.json")
"""Written by benchmarks/fit_request.py."""
Purpose = Literal["filter", "describe", "identify"]
RECOUNTING_WORDS = 2
"""How many of "he", "her", "remember" and their like mark a text as the plot of one film.
It takes one more beside the name of a film, whose plot they may be telling."""
_KINDS_OF_FILM = {FeatureKind.GENRE, FeatureKind.MOOD, FeatureKind.KEYWORD}


def purpose(query: Query) -> Purpose:
    """Each has its own weights. To identify a film, the words count for far more than taste."""
    wanted = [each for each in query.described if not each.negated]
    enough = RECOUNTING_WORDS + bool(query.like)
    if any(each.identifies or _recounting_words(each.text) >= enough for each in wanted):
        return "identify"
    return "describe" if wanted else "filter"


def request_signals(
    taste: Taste, query: Query, gems: float = 0, weights: Weights | None = None
) -> list[Signal]:
    """Nothing, if nothing was asked for. With `gems` above 0, fame earns a film nothing here."""
    library, history = taste.library, taste.user.history
    weights = weights or fitted_weights()[purpose(query)]
    identifies = purpose(query) == "identify"
    signals: list[Signal] = []
    kinds = _kinds_of_film(query)
    if wanted := [each for each in query.described if not each.negated]:
        settled = [*map(wording, kinds), *(common_words("viewing") if identifies else ())]
        signals.append(TextMatch(library, wanted, " ".join(settled), weights))
    text = "\n".join(each.text for each in wanted)
    if identifies and (years := stated_years(text, history.today.year)):
        signals.append(StatedEra(library, years, weights))
    if query.like:
        signals.append(ItemSimilarity(library, query.like, weights))
    if (negated := [each for each in query.described if each.negated]) or query.unlike:
        signals.append(Unwanted(library, negated, query.unlike))
    # A textbook method is chosen for its formula, so only what was said in words is added to it.
    if taste.method != "blend" or not query.alone().terms:
        return signals
    if kinds:
        signals.append(Typicality(library, kinds, weights))
    if taste.personal and not (wanted or query.like):
        return signals  # filters narrow the default list, which has weighed fame already
    if identifies:
        return [*signals, IdentityPrior(library, weights, len(tokens(text)))]
    if (wanted or query.like) and (allowed := query.mask(history) & history.released).any():
        match = np.sum([signal.values for signal in signals], axis=0)
        signals.append(RelevanceFeedback(library, match, allowed, weights))
    return [*signals, RequestStanding(history, weights, len(tokens(text)), by_fame=gems <= 0)]


@cache
def fitted_weights() -> dict[Purpose, Weights]:
    return dict(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


def _recounting_words(text: str) -> int:
    """After "my wife", a "she" is more likely to be her than a character."""
    typed = words(text)
    owned = {word for before, word in pairwise(typed) if before in ("my", "our")}
    is_accompanied = not owned.isdisjoint(common_words("companion"))
    signs = common_words("memory") if is_accompanied else common_words("memory", "character")
    return sum(word in signs for word in typed)


def _kinds_of_film(query: Query) -> list[Feature]:
    wanted = (each for each in query.filters if isinstance(each, Having) and not each.negated)
    return [
        feature for each in wanted for feature in each.features if feature.kind in _KINDS_OF_FILM
    ]
