"""How typical each film is of the kind that a filter asks for."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from recsys_tui.catalog import Feature
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import normalized, row_sums, top_k
from recsys_tui.recommender.signals.base import Attribution, RequestSignal, Weights
from recsys_tui.recommender.standing import standing
from recsys_tui.text import listed

EXAMPLES, USUAL_FILMS = 200, 2000
PURITY = 3
"""A film of one genre is a far better example of it than a film of five."""


class Typicality(RequestSignal):
    """A filter lets in any film that is partly a comedy. This favours those that mostly are."""

    kind = "typical"
    drawback = "it is only partly the kind of film that you asked for"

    def __init__(self, library: Library, features: Sequence[Feature], weights: Weights) -> None:
        self._label = f"how typical it is of {listed(each.name for each in features)}"
        centre = normalized(np.sum([_centre(library, each) for each in features], axis=0))
        super().__init__({"typical": library.text_index().similarities(centre)}, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label)] * len(rows)


@lru_cache(maxsize=64)
def _centre(library: Library, feature: Feature) -> Array:
    """What sets the best-known films with a feature apart from the best-known of all."""
    index, watched = library.text_index(), standing(library).watched
    rivals = (
        library.features.data * (library.feature_kinds == feature.kind)[library.features.indices]
    )
    purity = library.strengths(feature) / row_sums(library.features, rivals).clip(1)
    own = purity**PURITY * watched
    rows = top_k(own, min(EXAMPLES, int(np.count_nonzero(own))))
    usual = index.embedding(top_k(watched, USUAL_FILMS)).mean(0)
    return normalized((index.embedding(rows) - usual).sum(0))
