"""Rating elicitation: which film to ask about next. benchmarks/cards.py tuned the constants."""

from collections.abc import Collection

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.item_stats import year_basis
from recsys_tui.model.linalg import normalized, top_k
from recsys_tui.recommender.candidates import candidates
from recsys_tui.recommender.history import History
from recsys_tui.recommender.standing import standing
from recsys_tui.recommender.taste import Taste

POOL = 1000
"""Cards come from this many of the best-known films that have not been answered."""
RIDGE = 0.2
RANK, CONSTANT_WEIGHT, FACTOR_WEIGHT, YEAR_WEIGHT = 48, 0.22, 0.65, 0.22
NEARNESS, STARS, ERA_REPEAT = 2.0, 1.0, 0.7
"""Weights beside the log chance of having seen a film."""
ERAS = (4, 12, 25, 45)
"""Where they divide, in years before today."""
LEAST_CHANCE, MOST_PRIOR = 0.01, 0.9


def next_card(taste: Taste, unseen: Collection[int] = ()) -> Film | None:
    """A film that the person has probably seen and may love, from an era not just asked about.

    It is loves that shape the picks. `unseen` holds the rows answered "not seen".
    """
    library, user, history = taste.library, taste.user, taste.user.history
    unasked = history.codes == 0
    unasked[list(unseen)] = False
    rows = candidates(history, unasked & history.eligible, films_only=True)
    pool = rows[top_k(standing(library).watched[rows], POOL)]
    if not len(pool):
        return None

    todays = [*unseen, *history.rows[history.days >= history.today.toordinal()]]
    eras = np.digitize(history.today.year - library.years.astype(np.intp), ERAS)
    repeats = np.bincount(eras[todays], minlength=len(ERAS) + 1)
    merit = np.log(_seen_chances(history, np.flatnonzero(~unasked), pool))
    merit += NEARNESS * user.by_loves.centroid.cosines[pool] + STARS * user.rating_model.stars[pool]
    return library[pool[np.argmax(merit - ERA_REPEAT * np.log1p(repeats[eras[pool]]))]]


def _seen_chances(history: History, answered: Array, rows: Array) -> Array:
    """A ridge regression of the answers so far, which unlike `SeenModel` learns from "not seen"."""
    library = history.library
    seen = np.isin(answered, history.rows[history.seen])
    design = _design(library, answered)
    precision = design.T @ design + RIDGE * np.eye(design.shape[1])
    weights = np.linalg.solve(precision, (seen - _prior(library, answered)) @ design)
    chances: Array = _prior(library, rows) + _design(library, rows) @ weights
    return chances.clip(LEAST_CHANCE, 1)


def _prior(library: Library, rows: Array) -> Array:
    prior: Array = np.sqrt(standing(library).watched[rows]).clip(max=MOST_PRIOR)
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
