"""How alike films are, in what they are about and in who likes them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from recsys_tui.catalog import FeatureKind, Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.embedding import LATENT
from recsys_tui.model.linalg import EPSILON, group_sums, normalized, norms
from recsys_tui.recommender.signals.base import Attribution, RequestSignal, Weights
from recsys_tui.text import listed

SHARES = {"same audience": 0.3, "same features": 0.3, "same tone": 0.15, "same subject": 0.25}
"""For similarity outside a request. They were set by reading lists."""
MOST_NAMED = 3
WATCH_RATE_PRIOR = 0.01
RATE_RANGE = (0.02, 0.9)
_KIND_WEIGHTS = {
    FeatureKind.GENRE: 2.5,
    FeatureKind.DECADE: 0.4,
    FeatureKind.ACTOR: 0.5,
    FeatureKind.COUNTRY: 0.3,
    FeatureKind.STUDIO: 0.3,
}
_TONE_WEIGHTS = {FeatureKind.GENRE: 0.7, FeatureKind.MOOD: 1.0}


class ItemSimilarity(RequestSignal):
    """The part of a score that answers "something like these"."""

    kind = "like"
    drawback = "it is not much like the films that you named"

    def __init__(self, library: Library, films: Sequence[Film], weights: Weights) -> None:
        self._label = f"like {titles(films)}"
        terms = similarities(library, np.array([film.row for film in films]))
        # What several films have in common is less than any one has, and is surer.
        super().__init__({name: len(films) ** 0.5 * each for name, each in terms.items()}, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label)] * len(rows)


def titles(films: Sequence[Film]) -> str:
    others = [f"{len(films) - MOST_NAMED} more"] * (len(films) > MOST_NAMED)
    return listed([*(film.title for film in films[:MOST_NAMED]), *others])


def item_similarity(library: Library, *rows: int) -> Array:
    """Every film's mean similarity to these, up to about 1."""
    terms = similarities(library, np.array(rows))
    total: Array = np.sum([SHARES[name] * each for name, each in terms.items()], axis=0)
    return total


def similarities(library: Library, rows: Array) -> dict[str, Array]:
    """Every film's mean similarity to these, by each measure."""
    index = library.text_index()
    return {
        "same audience": same_audience(library, rows, np.full(len(rows), 1 / len(rows))),
        "same features": _same_features(library, rows),
        "same tone": _same_tone(library, rows),
        "same subject": index.similarities(index.embedding(rows).mean(0)),
    }


def same_audience(library: Library, rows: Array, shares: Array) -> Array:
    """The cosine in the rating model's embedding, averaged over these films in these shares."""
    model = library.model
    centre = shares.astype(np.float32) @ normalized(model.embedding(rows)[:, LATENT])
    products = model.item_embedding[:, LATENT] @ centre
    cosines: Array = products[model.factor_index] * _audience_scale(library)
    return cosines


@lru_cache(maxsize=1)
def _audience_scale(library: Library) -> Array:
    model = library.model
    # Two films with three viewers each can share all three by chance.
    evidence = np.sqrt(model.watch_rate / (model.watch_rate + WATCH_RATE_PRIOR))
    scale: Array = evidence / (norms(model.item_embedding[:, LATENT]) + EPSILON)[model.factor_index]
    return scale


def _same_features(library: Library, rows: Array) -> Array:
    """The share of a film's features that each film has too, with rare ones counting for more."""
    owners, columns, strengths = library.features.gather(rows)
    weights = strengths * -np.log(library.model.feature_rates[columns].clip(*RATE_RANGE))
    weights *= [_KIND_WEIGHTS.get(kind, 1) for kind in library.feature_kinds[columns].tolist()]
    weights /= len(rows) * group_sums(owners, weights, len(rows))[owners] + EPSILON
    # Each feature is looked up once, however many of the films have it.
    columns, places = np.unique(columns, return_inverse=True)
    typical = group_sums(places, strengths, len(columns)) / np.bincount(places)
    weights = group_sums(places, weights, len(columns))
    places, films, held = library.films_by_feature.gather(columns)
    shared = weights[places] * np.minimum(held / typical[places], 1)
    return group_sums(films, shared, len(library)).astype(np.float32)


def _same_tone(library: Library, rows: Array) -> Array:
    """The cosine of genres and moods."""
    weights, lengths = _tones(library)
    owners, columns, strengths = library.features.gather(rows)
    centre = np.bincount(columns, strengths * weights[columns] ** 2 / lengths[rows][owners])
    columns = np.flatnonzero(centre)
    places, films, held = library.films_by_feature.gather(columns)
    products = group_sums(films, held * centre[columns][places], len(library))
    cosines: Array = (products / lengths / len(rows)).astype(np.float32)
    return cosines


@lru_cache(maxsize=1)
def _tones(library: Library) -> tuple[Array, Array]:
    """Each feature's weight in a tone, and the length of each film's tone."""
    by_kind = np.array([_TONE_WEIGHTS.get(kind, 0) for kind in FeatureKind], np.float32)
    weights, features = by_kind[library.feature_kinds], library.features
    squares = (features.data * weights[features.indices]) ** 2
    return weights, np.sqrt(group_sums(features.row_ids(), squares, len(library))) + EPSILON
