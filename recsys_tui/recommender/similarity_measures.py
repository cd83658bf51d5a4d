"""Cosine, Pearson and the other measures between viewers. `user_similarity` adds the guards."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import group_sums, norms


class Overlap(NamedTuple):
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
    return ratio_or_zero(overlap.total(overlap.mine * overlap.theirs), both)


def pearson(overlap: Overlap) -> Array:
    """Correlation over the shared films; 0 where either person gave them all the same."""
    mine, theirs, shared = overlap.mine, overlap.theirs, overlap.shared
    my_sum, their_sum = overlap.total(mine), overlap.total(theirs)
    together = shared * overlap.total(mine * theirs) - my_sum * their_sum
    my_spread = shared * overlap.total(mine**2) - my_sum**2
    their_spread = shared * overlap.total(theirs**2) - their_sum**2
    return ratio_or_zero(together, np.sqrt(my_spread * their_spread))


def euclidean(overlap: Overlap) -> Array:
    """`1 / (1 + straight-line distance)` over the shared films."""
    distances = np.sqrt(overlap.total((overlap.mine - overlap.theirs) ** 2))
    return ratio_or_zero(overlap.shared > 0, 1 + distances)


def manhattan(overlap: Overlap) -> Array:
    """`1 / (1 + Σ |difference|)` over the shared films."""
    return ratio_or_zero(
        overlap.shared > 0, 1 + overlap.total(np.abs(overlap.mine - overlap.theirs))
    )


def jaccard(overlap: Overlap) -> Array:
    """Films that both rated, over films that either did."""
    shared = overlap.shared
    return ratio_or_zero(shared, len(overlap.my_ratings) + overlap.their_counts - shared)


MEASURES: dict[str, Callable[[Overlap], Array]] = {
    measure.__name__: measure for measure in (cosine, pearson, euclidean, manhattan, jaccard)
}


def ratio_or_zero(above: Array, below: Array) -> Array:
    """0 where `below` is."""
    ratio: Array = np.divide(above, below, out=np.zeros(len(above)), where=below > 0)
    return ratio
