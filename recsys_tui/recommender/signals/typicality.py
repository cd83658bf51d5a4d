"""How typical each film is of the kind that a filter asks for."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from recsys_tui.catalog import Feature, FeatureKind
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
    purity = library.strengths(feature) / _totals(library, feature.kind)
    watched = standing(library).watched
    own = purity**PURITY * watched
    rows = np.flatnonzero(own)  # a partition of mostly zeros is slow
    rows = rows[top_k(own[rows], EXAMPLES)]
    return normalized((library.text_index().embedding(rows) - _usual(library)).sum(0))


@lru_cache(maxsize=4)
def _totals(library: Library, kind: FeatureKind) -> Array:
    """How much of all features of a kind each film has."""
    features = library.features
    return row_sums(
        features, features.data * (library.feature_kinds == kind)[features.indices]
    ).clip(1)


@lru_cache(maxsize=2)
def _usual(library: Library) -> Array:
    mean: Array = (
        library.text_index().embedding(top_k(standing(library).watched, USUAL_FILMS)).mean(0)
    )
    return mean
