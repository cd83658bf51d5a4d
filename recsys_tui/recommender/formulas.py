"""The textbook scoring formulas, unguarded. `signals.textbook` adds the guards."""

import numpy as np

from recsys_tui.catalog.arrays import COO, CSR, Array
from recsys_tui.model.linalg import group_sums, norms, row_sums
from recsys_tui.recommender.similarity_measures import ratio_or_zero


def profile(features: CSR, rows: Array, weights: Array, width: int) -> Array:
    """`Σ weight × film / Σ |weight|`"""
    films, columns, strengths = features.gather(rows)
    return ratio_or_zero(
        group_sums(columns, strengths * weights[films], width), np.abs(weights).sum()
    )


def cosines(features: CSR, vector: Array) -> Array:
    """`film · vector / (|film| |vector|)`, for every film."""
    dots = row_sums(features, features.data * vector[features.indices])
    return ratio_or_zero(dots, np.sqrt(row_sums(features, features.data**2)) * norms(vector))


def totals(ratings: COO, similarities: Array, films: int) -> Array:
    """`Σ similarity × rating`, for every film. The ratings have a row for each viewer."""
    return group_sums(ratings.col, similarities[ratings.row] * ratings.data, films)


def support(ratings: COO, similarities: Array, films: int) -> Array:
    """`Σ similarity` over each film's raters."""
    return group_sums(ratings.col, similarities[ratings.row], films)


def averages(ratings: COO, similarities: Array, films: int, shrinkage: float = 0) -> Array:
    """`total / (support + shrinkage)`"""
    divisors = support(ratings, similarities, films) + shrinkage
    return ratio_or_zero(totals(ratings, similarities, films), divisors)
