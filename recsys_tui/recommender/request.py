"""The parts of a score that answer what was asked for, as against the person's lasting taste."""

from recsys_tui.library import Library
from recsys_tui.recommender.query import Query
from recsys_tui.recommender.signals.base import Signal
from recsys_tui.recommender.signals.item_similarity import ItemSimilarity


def request_signals(library: Library, query: Query) -> list[Signal]:
    return [ItemSimilarity(library, query.like)] if query.like else []
