"""Lay out a sum the way that a textbook would."""

from collections.abc import Callable, Sequence

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender.results import WorkedSum

MOST_ROWS = 8


def figure(value: float) -> str:
    return f"{value:z.3f}"


def worked_sum(
    header: tuple[str, str, str, str],
    factors: Callable[[int], tuple[str, str, str]],
    terms: Array,
    steps: Sequence[tuple[str, float]],
) -> WorkedSum:
    """The largest terms beside their factors, the rest as one row, the total, and what follows."""
    shown = top_k(np.abs(terms), MOST_ROWS).tolist()
    rows: list[tuple[str, ...]] = [(*factors(i), figure(terms[i])) for i in shown]
    if others := len(terms) - len(shown):
        rows.append((f"{others:,} more", "", "", figure(terms.sum() - terms[shown].sum())))
    results = [("Total", terms.sum()), *steps]
    return WorkedSum(header, rows, [(name, "", "", figure(value)) for name, value in results])
