"""Calibration (Steck, 2018): a list should have the history's mix of languages, eras and genres."""

from functools import lru_cache

import numpy as np

from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.arrays import COO, Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import group_sums
from recsys_tui.recommender.history import History

WEIGHTS = {FeatureKind.GENRE: 1.2, FeatureKind.DECADE: 0.4, FeatureKind.LANGUAGE: 1.2}
"""Tuned with benchmarks/default_list.py."""
LONG_HISTORY = 100
"""The mix is that of the person's loves, and as the history grows, of all that they watch."""
TRUSTED_FROM, LEAST_TRUST = 20, 0.25
"""Five films are a poor sample of a mix, so the weights grow with their number."""
LEADERS, SPARE = 30, 2
PRIOR_FILMS = 1
"""The mix starts as this many average films."""
LEAST_SHARE = 0.02
"""The pool is sure to have films of a class that has this much of the mix."""
SMOOTHING = 0.5


class Calibration:
    """A list's shortfall in each class, as films are added to it.

    A class is a genre, a decade or a language. A film with three genres is a third in each. Steck's
    Kullback-Leibler divergence hardly minds a surplus, so this descends the squared gap instead.
    """

    def __init__(self, history: History) -> None:
        self._library = library = history.library
        columns, kinds, usual = _classes(library)
        length = len(history) / (len(history) + LONG_HISTORY)
        wanted = history.interest.clip(0) + length * history.seen * (history.dislike == 0)
        wanted *= not history.ratings_needed
        entries, held, shares = self._shares(history.cells)
        totals = group_sums(held, shares * wanted[entries], len(library.feature_kinds))[columns]
        totals_by_kind = group_sums(kinds, totals, len(FeatureKind))[kinds]
        self._mix = (totals + PRIOR_FILMS * usual) / (totals_by_kind + PRIOR_FILMS)
        trust = max(wanted.sum() / (wanted.sum() + TRUSTED_FROM), LEAST_TRUST)
        self._weights = trust * np.array([WEIGHTS.get(kind, 0) for kind in FeatureKind])[kinds]
        self._columns, self._expected, self._shortfalls = columns, self._mix, self._mix

    def leaders(self, rows: Array) -> Array:
        """Whether each of these films is among the first of a class: enough to fill its share."""
        leading = np.zeros(len(rows), bool)
        large = np.flatnonzero(self._mix >= LEAST_SHARE)
        needs = (SPARE + LEADERS * self._mix[large]).astype(int)
        for column, most in zip(self._columns[large].tolist(), needs.tolist(), strict=True):
            leading[_having(self._library, column).take(rows).nonzero()[0][:most]] = True
        return leading

    def table(self, cells: COO, size: int) -> Array:
        """Some films, given by their features, by their shares in each class."""
        films, columns, shares = self._shares(cells)
        table = np.zeros((size, len(self._columns)), np.float32)
        table[films, self._columns.searchsorted(columns)] = shares
        return table

    def gains(self, table: Array) -> Array:
        """How well each film would make up the shortfalls, each in units of its Poisson noise."""
        urgency = self._shortfalls / np.sqrt(self._expected + SMOOTHING)
        gains: Array = table @ (self._weights * urgency).astype(np.float32)
        return gains

    def add(self, shares: Array) -> None:
        self._expected = self._expected + self._mix
        self._shortfalls = self._shortfalls + self._mix - shares

    def _shares(self, cells: COO) -> COO:
        kinds = self._library.feature_kinds.take(cells.col)
        kept = np.flatnonzero(_IS_CLASS.take(kinds))
        films = cells.row.take(kept)
        groups = films * len(FeatureKind) + kinds.take(kept)
        return COO(films, cells.col.take(kept), 1 / np.bincount(groups).take(groups))


_IS_CLASS = np.array([kind in WEIGHTS for kind in FeatureKind])


@lru_cache(maxsize=2)
def _classes(library: Library) -> tuple[Array, Array, Array]:
    """Their feature columns, their kinds, and their shares of what most people watch."""
    columns = np.flatnonzero(_IS_CLASS[library.feature_kinds])
    kinds, rates = library.feature_kinds[columns], library.model.feature_rates[columns]
    return columns, kinds, rates / group_sums(kinds, rates, len(FeatureKind)).clip(1)[kinds]


@lru_cache(maxsize=64)
def _having(library: Library, column: int) -> Array:
    having = np.zeros(len(library), bool)
    having[library.films_by_feature[column][0]] = True
    return having
