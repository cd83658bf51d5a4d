"""How alike films are, in what they are about and in who likes them."""

from collections.abc import Sequence

import numpy as np

from recsys_tui.catalog import FeatureKind, Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.embedding import LATENT
from recsys_tui.model.linalg import EPSILON, group_sums, normalized, norms
from recsys_tui.recommender.signals.base import Attribution, Signal
from recsys_tui.text import listed

WEIGHT = 7.0
"""Enough that a real likeness outweighs fame, and little enough that taste still sorts the list."""
SMOOTHING, TYPICAL = 0.1, 0.35
EMBEDDING_SHARE, FEATURE_SHARE = 0.45, 0.55
WATCH_RATE_PRIOR = 0.01
RATE_RANGE = (0.02, 0.9)
_KIND_WEIGHTS = {
    FeatureKind.GENRE: 2.5,
    FeatureKind.DECADE: 0.4,
    FeatureKind.ACTOR: 0.5,
    FeatureKind.COUNTRY: 0.3,
    FeatureKind.STUDIO: 0.3,
}


class ItemSimilarity(Signal):
    """The part of a score that answers "something like these"."""

    kind = "like"
    drawback = "it is not much like the films that you named"

    def __init__(self, library: Library, films: Sequence[Film]) -> None:
        self._label = f"like {listed(film.title for film in films)}"
        # Logarithms favour a film that is somewhat like all of them over a twin of one.
        similarities = [item_similarity(library, film.row).clip(0) for film in films]
        logs = [np.log((each + SMOOTHING) / TYPICAL) for each in similarities]
        self.values = WEIGHT * np.mean(logs, axis=0)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label)] * len(rows)


def item_similarity(library: Library, row: int) -> Array:
    """Every film's similarity to this one, up to about 1."""
    model = library.model
    vectors = model.item_embedding[:, LATENT]
    cosines = vectors @ normalized(model.embedding(row)[LATENT]) / (norms(vectors) + EPSILON)
    # Two films with three viewers each can share all three by chance.
    evidence = np.sqrt(model.watch_rate / (model.watch_rate + WATCH_RATE_PRIOR))
    by_embedding: Array = EMBEDDING_SHARE * evidence * cosines[model.factor_index]
    return by_embedding + FEATURE_SHARE * _shared_features(library, row)


def _shared_features(library: Library, row: int) -> Array:
    """The share of a film's features that each film has too, with rare ones counting for more."""
    columns, strengths = library.features[row]
    weights = strengths * -np.log(library.model.feature_rates[columns].clip(*RATE_RANGE))
    weights *= [_KIND_WEIGHTS.get(kind, 1) for kind in library.feature_kinds[columns].tolist()]
    places, films, held = library.films_by_feature.gather(columns)
    shared = group_sums(
        films, weights[places] * np.minimum(held / strengths[places], 1), len(library)
    )
    share: Array = (shared / (weights.sum() + EPSILON)).astype(np.float32)
    return share
