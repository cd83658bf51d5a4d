"""The textbook formulas, unguarded. `viewers` and `signals.textbook` add the guards."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from recsys_tui.library.algebra import Cells, cells, lengths, row_sums, sums
from recsys_tui.library.arrays import Array, Sparse


def profile(features: Sparse, rows: Array, weights: Array, width: int) -> Array:
    """`Σ weight × film / Σ |weight|`"""
    owners, columns, strengths = cells(features, rows)
    return _ratio(sums(columns, strengths * weights[owners], width), np.abs(weights).sum())


def cosines(features: Sparse, vector: Array) -> Array:
    """`film · vector / (|film| |vector|)`, for every film."""
    dots = row_sums(features, features.values * vector[features.columns])
    return _ratio(dots, np.sqrt(row_sums(features, features.values**2)) * lengths(vector))


def totals(ratings: Cells, similarities: Array, films: int) -> Array:
    """`Σ similarity × rating`, for every film. The ratings' owners are the viewers."""
    return sums(ratings.columns, similarities[ratings.owners] * ratings.values, films)


def support(ratings: Cells, similarities: Array, films: int) -> Array:
    """`Σ similarity` over each film's raters."""
    return sums(ratings.columns, similarities[ratings.owners], films)


def averages(ratings: Cells, similarities: Array, films: int, shrinkage: float = 0) -> Array:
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
    their_lengths: Array
    """The length of each viewer's whole rating vector."""

    def total(self, values: Array) -> Array:
        return sums(self.viewers, values, len(self.their_counts))

    @property
    def shared(self) -> Array:
        return np.bincount(self.viewers, minlength=len(self.their_counts))


def cosine(overlap: Overlap) -> Array:
    """Over whole rating vectors, with 0 for an unrated film."""
    both = lengths(overlap.my_ratings) * overlap.their_lengths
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
