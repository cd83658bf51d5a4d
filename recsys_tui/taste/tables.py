"""Lay out a sum the way that a textbook would."""

from collections.abc import Callable, Sequence

import numpy as np

from recsys_tui.library.algebra import best
from recsys_tui.library.arrays import Array
from recsys_tui.taste.results import Table

MOST_ROWS = 8


def figure(value: float) -> str:
    return f"{value:z.3f}"


def worked(
    header: tuple[str, str, str, str],
    factors: Callable[[int], tuple[str, str, str]],
    terms: Array,
    steps: Sequence[tuple[str, float]],
) -> Table:
    """The largest terms beside their factors, the rest as one row, the total, and what follows."""
    shown = best(np.abs(terms), MOST_ROWS).tolist()
    rows: list[tuple[str, ...]] = [(*factors(i), figure(terms[i])) for i in shown]
    if others := len(terms) - len(shown):
        rows.append((f"{others:,} more", "", "", figure(terms.sum() - terms[shown].sum())))
    results = [("Total", terms.sum()), *steps]
    return Table(header, rows, [(name, "", "", figure(value)) for name, value in results])
