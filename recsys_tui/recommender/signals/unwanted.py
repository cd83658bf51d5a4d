"""What a request steers away from: "less grim", and "nothing like Titanic".

Few people's messages say these, so the constants were set by reading lists.
"""

from collections.abc import Sequence

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.text_query import TextQuery
from recsys_tui.library import Library
from recsys_tui.recommender.query import Described
from recsys_tui.recommender.signals.base import Attribution, Signal
from recsys_tui.recommender.signals.item_similarity import item_similarity, titles

COVERAGE_COST, MEANING_COST, SIMILARITY_COST = 6.0, 12.0, 20.0
TYPICAL_MEANING, TYPICAL_SIMILARITY = 0.1, 0.15
"""Only likeness costs. A film gains nothing by being the very opposite."""


class Unwanted(Signal):
    kind = "unwanted"
    drawback = "it is close to something that you did not want"

    def __init__(self, library: Library, texts: Sequence[Described], films: Sequence[Film]) -> None:
        self._labels = [f"close to “{each.gist}”" for each in texts]
        costs = [_text_cost(TextQuery(library.text_index(), each.text)) for each in texts]
        if films:  # taken together, as the films that a request is to resemble are
            similarity = item_similarity(library, *(film.row for film in films))
            costs.append(_film_cost(len(films) ** 0.5 * similarity))
            self._labels.append(f"like {titles(films)}")
        self._costs = np.array(costs)
        self.values = -self._costs.sum(0)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [
            Attribution(self._labels[costs.argmax()] if costs.any() else "")
            for costs in self._costs[:, rows].T
        ]


def _text_cost(query: TextQuery) -> Array:
    cost: Array = MEANING_COST * (query.meaning - TYPICAL_MEANING).clip(0)
    cost += COVERAGE_COST * query.coverage
    return cost


def _film_cost(similarity: Array) -> Array:
    cost: Array = SIMILARITY_COST * (similarity - TYPICAL_SIMILARITY).clip(0)
    return cost
