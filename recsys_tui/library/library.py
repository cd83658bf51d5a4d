"""A library of films, read from memory-mapped arrays."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Self

import numpy as np

from recsys_tui.library import shelf
from recsys_tui.library.arrays import Array, Arrays, Sparse, Strings
from recsys_tui.library.community import Community
from recsys_tui.library.film import Feature, FeatureKind, Film
from recsys_tui.library.titles import Fit, Match, TitleIndex
from recsys_tui.library.word_index import WordIndex
from recsys_tui.library.written import meant


class Library:
    """Films by row. Each array has one element for each film; 0 is unknown, and -1 is no row."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.name = name
        self.rating_count, self.viewer_count = arrays["totals"].tolist()
        self.ids = {scheme: arrays[scheme] for scheme in ("movielens", "imdb", "tmdb", "keys")}
        self.title_texts = Strings(arrays, "titles")
        self.premises = Strings(arrays, "premises")
        self.premise_words = WordIndex(arrays, "premise_words")
        self.credits = Strings(arrays, "credits")
        self.years = arrays["years"]
        self.runtimes = arrays["runtimes"]
        self.kinds = arrays["kinds"]
        self.kids = arrays["kids"]
        self.series = arrays["series"]
        self.series_names = Strings(arrays, "series_names")
        self.follows = arrays["follows"]
        self.renown = arrays["renown"]
        self.acclaim = arrays["acclaim"]
        self.admirers = arrays["admirers"]
        """Up to three rated films that an unrated film's admirers also love."""
        self.fame = arrays["fame"]
        """Roughly the share of viewers who have seen each film."""
        self.pickable = arrays["pickable"]

        self.feature_kinds = arrays["feature_kinds"]
        self.feature_names = Strings(arrays, "feature_names")
        self.feature_words = WordIndex(arrays, "feature_words")
        self.features = Sparse.load(arrays, "features")
        """Films by features, weighted from 0 to 1. Features are sorted by kind, then name."""
        self.featured = Sparse.load(arrays, "featured")
        """Features by films."""

        self.titles = TitleIndex(arrays)
        self.community = Community(arrays)
        self._former_ids = arrays["former_ids"]
        self._rows_by_id: dict[str, dict[int, int]] = {}

    @classmethod
    def open(cls, name: str | None = None) -> Self:
        """The library in use, or the one named: `bundled` or `full`."""
        name = name or shelf.in_use()
        return cls(shelf.load(name), name)

    def __len__(self) -> int:
        return len(self.years)

    def __getitem__(self, row: int) -> Film:
        return Film(self, int(row))

    def __iter__(self) -> Iterator[Film]:
        return (Film(self, row) for row in range(len(self)))

    def film(
        self,
        *,
        movielens: int | None = None,
        imdb: str | None = None,
        tmdb: int | None = None,
        key: int | None = None,
    ) -> Film | None:
        """The film with any of these ids, if the library has it."""
        digits = (imdb or "").removeprefix("tt")
        numbers = {
            "imdb": digits.isdecimal() and int(digits),
            "movielens": movielens,
            "tmdb": tmdb,
            "keys": key,
        }
        for scheme, number in numbers.items():
            if number and (row := self._rows_of(scheme).get(number)) is not None:
                return Film(self, row)
        return None

    def lacks(self, key: int | None) -> bool:
        """Whether the film is known not to be here, so that any namesake is another film."""
        return self.name == shelf.BUNDLED and key is not None and key < 0

    def candidates(
        self,
        title: str,
        year: int | None,
        imdb: str | None = None,
        *,
        movielens: int | None = None,
        tmdb: int | None = None,
    ) -> list[Film]:
        """The film that a written title means; several if it is ambiguous, or none.

        Any ids are ones that this library lacks. A film with another is another film, whatever its
        name, except that MovieLens renumbers a few, which then keep their title and year.
        """

        def may_be(match: Match) -> bool:
            if (imdb and self.ids["imdb"][match.row]) or (tmdb and self.ids["tmdb"][match.row]):
                return False
            if movielens and self.ids["movielens"][match.row]:
                return match.year == year and match.fit <= Fit.ALIAS
            return True

        matches = meant(title, year, self.titles, self.title_texts, may_be)
        return [Film(self, match.row) for match in matches]

    def has_word(self, word: str) -> bool:
        """Whether any title, premise or feature uses a word: a rough test of its spelling."""
        return word in self.titles.words or word in self.premise_words or word in self.feature_words

    def feature(self, column: int) -> Feature:
        return Feature(FeatureKind(self.feature_kinds[column]), self.feature_names[column])

    def columns_of(self, kind: FeatureKind) -> range:
        return range(*np.searchsorted(self.feature_kinds, [kind, kind + 1]))

    def strengths(self, feature: Feature) -> Array:
        """How strongly each film has a feature, from 0 to 1."""
        columns = self.columns_of(feature.kind)
        column = bisect_left(self.feature_names, feature.name, columns.start, columns.stop)
        strengths = np.zeros(len(self), np.float32)
        if column in columns and self.feature_names[column] == feature.name:
            rows, weights = self.featured[column]
            strengths[rows] = weights
        return strengths

    def _rows_of(self, scheme: str) -> dict[int, int]:
        if scheme not in self._rows_by_id:
            rows = np.flatnonzero(self.ids[scheme])
            numbers = self.ids[scheme][rows].tolist()
            self._rows_by_id[scheme] = dict(zip(numbers, rows.tolist(), strict=True))
            if scheme == "movielens":
                self._rows_by_id[scheme].update(self._former_ids.tolist())
        return self._rows_by_id[scheme]
