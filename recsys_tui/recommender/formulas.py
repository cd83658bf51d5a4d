"""The textbook formulas, unguarded. `user_similarity` and `signals.textbook` add the guards."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from recsys_tui.catalog.arrays import COO, CSR, Array
from recsys_tui.model.linalg import group_sums, norms, row_sums


def profile(features: CSR, rows: Array, weights: Array, width: int) -> Array:
    """`Σ weight × film / Σ |weight|`"""
    films, columns, strengths = features.gather(rows)
    return _ratio(group_sums(columns, strengths * weights[films], width), np.abs(weights).sum())


def cosines(features: CSR, vector: Array) -> Array:
    """`film · vector / (|film| |vector|)`, for every film."""
    dots = row_sums(features, features.data * vector[features.indices])
    return _ratio(dots, np.sqrt(row_sums(features, features.data**2)) * norms(vector))


def totals(ratings: COO, similarities: Array, films: int) -> Array:
    """`Σ similarity × rating`, for every film. The ratings have a row for each viewer."""
    return group_sums(ratings.col, similarities[ratings.row] * ratings.data, films)


def support(ratings: COO, similarities: Array, films: int) -> Array:
    """`Σ similarity` over each film's raters."""
    return group_sums(ratings.col, similarities[ratings.row], films)


def averages(ratings: COO, similarities: Array, films: int, shrinkage: float = 0) -> Array:
    """`total / (support + shrinkage)`"""
    divisors = support(ratings, similarities, films) + shrinkage
    return _ratio(totals(ratings, similarities, films), divisors)


@dataclass(frozen=True)
class Overlap:
    """One person's ratings beside every viewer's."""

    viewers: Array
    """This and the next two have an element for each film that a viewer and the person rated."""
    mine: Array
    theirs: Array
    my_ratings: Array
    their_counts: Array
    """How many films each viewer has rated in all."""
    their_norms: Array
    """The length of each viewer's whole rating vector."""

    def total(self, values: Array) -> Array:
        return group_sums(self.viewers, values, len(self.their_counts))

    @property
    def shared(self) -> Array:
        return np.bincount(self.viewers, minlength=len(self.their_counts))


def cosine(overlap: Overlap) -> Array:
    """Over whole rating vectors, with 0 for an unrated film."""
    both = norms(overlap.my_ratings) * overlap.their_norms
    return _ratio(overlap.total(overlap.mine * overlap.theirs), both)


def pearson(overlap: Overlap) -> Array:
    """Correlation over the shared films; 0 where either person gave them all the same."""
    mine, theirs, shared = overlap.mine, overlap.theirs, overlap.shared
    my_sum, their_sum = overlap.total(mine), overlap.total(theirs)
    together = shared * overlap.total(mine * theirs) - my_sum * their_sum
    my_spread = shared * overlap.total(mine**2) - my_sum**2
    their_spread = shared * overlap.total(theirs**2) - their_sum**2
    return _ratio(together, np.sqrt(my_spread * their_spread))


def euclidean(overlap: Overlap) -> Array:
    """`1 / (1 + straight-line distance)` over the shared films."""
    distances = np.sqrt(overlap.total((overlap.mine - overlap.theirs) ** 2))
    return _ratio(overlap.shared > 0, 1 + distances)


def manhattan(overlap: Overlap) -> Array:
    """`1 / (1 + Σ |difference|)` over the shared films."""
    return _ratio(overlap.shared > 0, 1 + overlap.total(np.abs(overlap.mine - overlap.theirs)))


def jaccard(overlap: Overlap) -> Array:
    """Films that both rated, over films that either did."""
    shared = overlap.shared
    return _ratio(shared, len(overlap.my_ratings) + overlap.their_counts - shared)


MEASURES: dict[str, Callable[[Overlap], Array]] = {
    measure.__name__: measure for measure in (cosine, pearson, euclidean, manhattan, jaccard)
}


def _ratio(above: Array, below: Array) -> Array:
    """0 where `below` is."""
    ratio: Array = np.divide(above, below, out=np.zeros(len(above)), where=below > 0)
    return ratio
