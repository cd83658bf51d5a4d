"""The parts of a score that answer what was asked for, as against the person's lasting taste."""

from recsys_tui.recommender.history import History
from recsys_tui.recommender.query import Query
from recsys_tui.recommender.signals.base import Signal
from recsys_tui.recommender.signals.item_similarity import ItemSimilarity
from recsys_tui.recommender.signals.text_match import TextMatch


def request_signals(history: History, query: Query) -> list[Signal]:
    signals: list[Signal] = [ItemSimilarity(history.library, query.like)] if query.like else []
    for each in query.described:
        weight = -0.5 if each.negated else 3 if each.identifies else 1
        signals.append(TextMatch(history.library, each, weight))
    return signals
