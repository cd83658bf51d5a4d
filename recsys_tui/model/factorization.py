"""Matrix factorization of the ratings: who watched what, and who liked it more than expected."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array
from recsys_tui.model.feedback import interest
from recsys_tui.model.linalg import EPSILON, group_sums, matmul, normalized, norms, truncated_svd
from recsys_tui.model.trained import relative_size

RANK, MOST_RANK, RANK_GROWTH = 128, 256, 0.35
USER_RANK, RESIDUAL_RANK = 32, 80
USER_DAMPING, ITEM_DAMPING, RESIDUAL_DAMPING = 0.25, 0.25, 0.15
"""Powers of the number of ratings, so that heavy raters and famous films do not dominate."""
ITEM_SMOOTHING, RESIDUAL_SMOOTHING = 2.0, 3
LEAST_INTEREST = 0.3
"""Even a film that was hated was chosen."""
RIDGE, RIDGE_GROWTH, RIDGE_EIGENVALUE, RIDGE_FLOOR = 0.7, -0.4, 20, 1e-3
"""The ridge is a share of one eigenvalue, at the bundled size. More users need less."""
REFERENCE_ITEMS = 500
"""The target scale averages 1 over this many of the most-rated films."""


class Factors(NamedTuple):
    """Film i adds `source_scale[i] * target_scale[j] * items[i] @ items[j]` to film j."""

    items: Array
    source_scale: Array
    target_scale: Array
    users: Array


def low_rank_ease(ratings: CSR, users: int) -> Factors:
    """A ridge regression of each film on the others (EASE: Steck, 2019), from a truncated SVD."""
    item_weights = ((np.diff(ratings.indptr) + ITEM_SMOOTHING) ** -ITEM_DAMPING).astype(np.float32)
    user_weights = np.bincount(ratings.indices)[ratings.indices] ** -USER_DAMPING
    values = np.maximum(interest(ratings.data), LEAST_INTEREST) * item_weights[ratings.row_ids()]
    damped = replace(ratings, data=(values * user_weights).astype(np.float32))

    size = relative_size(users)
    rank = int(np.clip(RANK * size**RANK_GROWTH, RANK, MOST_RANK))
    vectors, eigenvalues = truncated_svd(damped, users, rank)
    typical = eigenvalues[RIDGE_EIGENVALUE] + RIDGE_FLOOR * eigenvalues[0]
    vectors /= np.sqrt(eigenvalues + RIDGE * size**RIDGE_GROWTH * typical)

    lengths = norms(vectors)
    target_scale = lengths / item_weights / (1 - lengths**2)
    return Factors(
        items=normalized(vectors),
        source_scale=lengths * item_weights,
        target_scale=target_scale / (target_scale[:REFERENCE_ITEMS].mean() + EPSILON),
        users=normalized(matmul(damped.transposed(users), vectors[:, :USER_RANK].copy())),
    )


def residual_factors(ratings: CSR, means: Array, user_bias: Array) -> Array:
    """Films that the same people rated above, or below, expectation lie close together."""
    films = ratings.row_ids()
    residuals = ratings.data - means[films] - user_bias[ratings.indices]
    residuals *= np.bincount(ratings.indices)[ratings.indices] ** -RESIDUAL_DAMPING
    residuals /= np.sqrt(group_sums(films, residuals**2, len(ratings)) + RESIDUAL_SMOOTHING)[films]
    return truncated_svd(replace(ratings, data=residuals), len(user_bias), RESIDUAL_RANK)[0]
