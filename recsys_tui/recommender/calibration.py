"""Calibration (Steck, 2018): a list should have the history's mix of languages, eras and genres."""

from functools import lru_cache

import numpy as np

from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.arrays import COO, Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import group_sums
from recsys_tui.recommender.history import History

WEIGHTS = {FeatureKind.GENRE: 1.0, FeatureKind.DECADE: 0.5, FeatureKind.LANGUAGE: 2.0}
"""Tuned with benchmarks/tonight.py."""
_EXCLUSIVE = (FeatureKind.DECADE, FeatureKind.LANGUAGE)
PRIOR_FILMS = 1
"""The mix starts as this many average films."""
LEAST_SHARE = 0.02
SMOOTHING = 0.5
"""A list starts with this many films of the target mix, which keeps the divergence finite."""


class Calibration:
    """A list's divergence from the target mix, as films are added to it.

    A class is a genre, a decade or a language. A film with three genres is a third in each.
    """

    def __init__(self, history: History) -> None:
        self._library = library = history.library
        columns, kinds, usual = _classes(library)
        wanted = history.interest.clip(0) * (not history.ratings_needed)
        entries, held, shares = self._shares(history.cells)
        totals = group_sums(held, shares * wanted[entries], len(library.feature_kinds))[columns]
        mix = (totals + PRIOR_FILMS * usual) / (wanted.sum() + PRIOR_FILMS)
        kept = mix >= LEAST_SHARE
        self._columns, self._kinds = columns[kept], kinds[kept]
        self._weights = (mix[kept] * [WEIGHTS[kind] for kind in self._kinds.tolist()]).astype("f4")
        self._counts = (SMOOTHING * mix[kept]).astype(np.float32)

    def members(self, rows: Array) -> Array:
        """A table of the mix's decades and languages by whether each of these films is of them."""
        tables = [
            _main(self._library, kind)[rows] == self._columns[self._kinds == kind.value, None]
            for kind in _EXCLUSIVE
        ]
        return np.vstack(tables)

    def table(self, cells: COO, size: int) -> Array:
        """Some films, given by their features, by their shares in each class."""
        films, columns, shares = self._shares(cells)
        places = self._columns.searchsorted(columns)
        found = self._columns.take(places, mode="clip") == columns if len(self._columns) else []
        table = np.zeros((size, len(self._columns)), np.float32)
        table[films[found], places[found]] = shares[found]
        return table

    def gains(self, table: Array) -> Array:
        """How far each film would lower the list's Kullback-Leibler divergence, less a constant."""
        gains: Array = np.log(1 + table / self._counts) @ self._weights
        return gains

    def add(self, shares: Array) -> None:
        self._counts += shares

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


@lru_cache(maxsize=2 * len(_EXCLUSIVE))
def _main(library: Library, kind: FeatureKind) -> Array:
    """Each film's feature of a kind that it has at most one of, or -1."""
    columns = np.array(library.columns_of(kind), np.intp)
    places, films, _ = library.films_by_feature.gather(columns)
    main = np.full(len(library), -1, np.int32)
    main[films] = columns[places]
    return main
