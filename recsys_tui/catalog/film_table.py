"""What is known about every film, as one array for each fact."""

from bisect import bisect_left

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays, Strings
from recsys_tui.catalog.features import Feature, FeatureKind
from recsys_tui.catalog.id_index import SCHEMES
from recsys_tui.catalog.inverted_index import InvertedIndex


class FilmTable:
    """Each array has one element for each film; 0 is unknown, and -1 is no row."""

    def __init__(self, arrays: Arrays) -> None:
        self.ids = {scheme: arrays[scheme] for scheme in SCHEMES}
        self.title_texts = Strings(arrays, "titles")
        self.premises = Strings(arrays, "premises")
        self.premise_words = InvertedIndex(arrays, "premise_words")
        self.credits = Strings(arrays, "credits")
        self.years = arrays["years"]
        self.runtimes = arrays["runtimes"]
        self.kinds = arrays["kinds"]
        self.kids = arrays["kids"]
        self.series = arrays["series"]
        self.series_names = Strings(arrays, "series_names")
        self.follows = arrays["follows"]
        self.ages = arrays["ages"]
        """The youngest age that each film suits."""
        self.watched_today = arrays["watched_today"]
        """From the notes: the share of today's film lovers who have seen each film."""
        self.rating_today = arrays["rating_today"]
        """From the notes: the mean stars that they give it."""
        self.plots = Strings(arrays, "plots")
        """They may spoil, so they are searched and never shown."""
        self.trailers = Strings(arrays, "trailers")
        self.fame = arrays["fame"]
        """Roughly the share of viewers who have seen each film."""
        self.pickable = arrays["pickable"]

        self.feature_kinds = arrays["feature_kinds"]
        self.feature_names = Strings(arrays, "feature_names")
        self.feature_words = InvertedIndex(arrays, "feature_words")
        self.features = CSR.load(arrays, "features")
        """Films by features, weighted from 0 to 1. Features are sorted by kind, then name."""
        self.facts = CSR.load(arrays, "facts")
        """Films by the features that only filter, such as awards and the supporting cast."""
        self.films_by_feature = CSR.load(arrays, "films_by_feature")
        """Both of those, transposed."""

    def __len__(self) -> int:
        return len(self.years)

    def feature(self, column: int) -> Feature:
        return Feature(FeatureKind(self.feature_kinds[column]), self.feature_names[column])

    def columns_of(self, kind: FeatureKind) -> range:
        return range(*np.searchsorted(self.feature_kinds, [kind, kind + 1]))

    def has_any(self, kind: FeatureKind) -> Array:
        """Whether each film has a feature of this kind: if not, it may simply be unknown."""
        columns, postings = self.columns_of(kind), self.films_by_feature
        start, stop = postings.indptr[[columns.start, columns.stop]]
        known = np.zeros(len(self), bool)
        known[postings.indices[start:stop]] = True
        return known

    def strengths(self, feature: Feature) -> Array:
        """How strongly each film has a feature, from 0 to 1."""
        columns = self.columns_of(feature.kind)
        column = bisect_left(self.feature_names, feature.name, columns.start, columns.stop)
        strengths = np.zeros(len(self), np.float32)
        if column in columns and self.feature_names[column] == feature.name:
            rows, weights = self.films_by_feature[column]
            strengths[rows] = weights
        return strengths
