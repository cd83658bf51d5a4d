"""The inputs to a person's rating model: a dense embedding of each film, and sparse biases."""

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays
from recsys_tui.catalog.features import FeatureKind
from recsys_tui.model.item_stats import ItemStats, dense_features, year_basis
from recsys_tui.model.linalg import normalized, principal_axes

WIDTH = 96
LATENT = slice(2, None)
"""The embedding without its first two columns, which are a constant and the film's mean."""
DIRECTION_WIDTH = 48
"""The leading components, for cosines. The rest cost time and add nothing measurable."""
CONSTANT_WEIGHT, MEAN_WEIGHT, MIDDLE_STARS = 0.45, 0.4, 3.5
FACTOR_WEIGHT, RESIDUAL_WEIGHT, GENRE_WEIGHT, MOOD_WEIGHT, YEAR_WEIGHT = 0.45, 0.5, 0.24, 0.24, 0.18
BIAS_WEIGHTS = {
    FeatureKind.MOOD: 0.18,
    FeatureKind.DIRECTOR: 0.38,
    FeatureKind.ACTOR: 0.22,
    FeatureKind.KEYWORD: 0.08,
}
SERIES_WEIGHT = 1.0


def item_embedding(
    films: Arrays, stats: ItemStats, rows: Array, factors: Array, residuals: Array
) -> Array:
    """Dot products say how alike one person's ratings of two films will be. A blank row is last."""
    wide = np.hstack(
        [
            FACTOR_WEIGHT * factors[:, :WIDTH],
            RESIDUAL_WEIGHT * residuals,
            GENRE_WEIGHT * normalized(dense_features(films, rows, FeatureKind.GENRE)),
            MOOD_WEIGHT * normalized(dense_features(films, rows, FeatureKind.MOOD)),
            YEAR_WEIGHT * normalized(year_basis(films["years"][rows])),
        ]
    )
    axes, _ = principal_axes(wide * np.sqrt(stats.watch_rate[rows, None]), WIDTH - LATENT.start)
    known = np.column_stack([MEAN_WEIGHT * (stats.means[rows] - MIDDLE_STARS), wide @ axes])
    embedding = np.pad(known, ((0, 1), (1, 0)))
    embedding[:, 0] = CONSTANT_WEIGHT
    return embedding


def directions(embedding: Array) -> Array:
    return normalized(embedding[:, LATENT][:, :DIRECTION_WIDTH])


def bias_features(films: Arrays, rows: Array) -> CSR:
    """What is too particular for the embedding: a series, a director, a lead, a theme."""
    kinds, series = films["feature_kinds"], films["series"][rows]
    places, columns, strengths = CSR.load(films, "features").gather(rows)
    by_kind = np.array([BIAS_WEIGHTS.get(kind, 0) for kind in FeatureKind])
    weights = strengths * by_kind[kinds[columns]]
    places = np.concatenate([places, np.arange(len(rows))])
    columns = np.concatenate([columns, len(kinds) + series])
    weights = np.concatenate([weights, SERIES_WEIGHT * (series >= 0)], dtype=np.float32)
    kept = weights > 0
    columns = np.unique(columns[kept], return_inverse=True)[1]
    return CSR.from_coo(places[kept], columns, weights[kept], len(rows) + 1)
