"""Rating elicitation: which film to ask about next. benchmarks/cards.py tuned the constants."""

from collections.abc import Collection

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.item_stats import year_basis
from recsys_tui.model.linalg import normalized, top_k
from recsys_tui.recommender import rerank
from recsys_tui.recommender.taste import Taste

POOL = 800
"""Cards come from this many of the best-known films that have not been answered."""
RIDGE = 0.2
VARIANCE_POWER = 0.2
COLD_DISCOUNT = 0.5
"""Fame from the notes is a guess, and a wrong guess wastes a card."""
RANK, CONSTANT_WEIGHT, FACTOR_WEIGHT, YEAR_WEIGHT = 48, 0.22, 0.65, 0.22


def next_card(taste: Taste, unseen: Collection[int] = ()) -> Film | None:
    """A film that the person has probably seen, and whose rating is hard to guess.

    `unseen` holds the rows answered "not seen", which are evidence too.
    """
    library, history = taste.library, taste.user.history
    unasked = history.codes == 0
    unasked[list(unseen)] = False
    rows = rerank.candidates(history, unasked & history.eligible, films_only=True)
    pool = rows[top_k(library.fame[rows], POOL)]
    if not len(pool):
        return None

    answered = np.flatnonzero(~unasked)
    seen = np.isin(answered, history.rows[history.seen])
    design = _design(library, answered)
    precision = design.T @ design + RIDGE * np.eye(design.shape[1])
    weights = np.linalg.solve(precision, (seen - _prior(library, answered)) @ design)
    chances = _prior(library, pool) + _design(library, pool) @ weights
    variance = taste.user.rating_model.variance(pool)
    return library[pool[np.argmax(chances.clip(max=1) * variance**VARIANCE_POWER)]]


def _prior(library: Library, rows: Array) -> Array:
    prior: Array = library.fame[rows] * np.where(library.model.is_cold(rows), COLD_DISCOUNT, 1)
    return prior


def _design(library: Library, rows: Array) -> Array:
    """Vectors whose dot products are the covariance of having seen two films."""
    model, prior = library.model, _prior(library, rows)[:, None]
    parts = [
        np.full_like(prior, CONSTANT_WEIGHT),
        FACTOR_WEIGHT * normalized(model.item_factors[model.factor_index[rows], :RANK]),
        YEAR_WEIGHT * normalized(year_basis(library.years[rows])),
    ]
    design: Array = np.hstack(parts) * np.sqrt(prior * (1 - prior))
    return design
