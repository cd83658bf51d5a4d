"""Look films up: by row, by id, or by a written title."""

from collections.abc import Iterator

from recsys_tui.catalog.arrays import Arrays
from recsys_tui.catalog.film import Film
from recsys_tui.catalog.film_table import FilmTable
from recsys_tui.catalog.id_index import SCHEMES, IdIndex
from recsys_tui.catalog.imported_titles import match_title
from recsys_tui.catalog.title_index import Fit, Match, TitleIndex

BUNDLED, FULL = "bundled", "full"


class Catalog(FilmTable):
    def __init__(self, arrays: Arrays, name: str) -> None:
        super().__init__(arrays)
        self.name = name
        self.rating_count, self.viewer_count = arrays["totals"].tolist()
        self.titles = TitleIndex(arrays)
        self._by_id = {scheme: IdIndex(arrays, scheme) for scheme in SCHEMES}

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
            if number and (row := self._by_id[scheme].get(number)) is not None:
                return Film(self, row)
        return None

    def lacks(self, key: int | None) -> bool:
        """Whether the film is known not to be here, so that any namesake is another film."""
        return self.name == BUNDLED and key is not None and key < 0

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

        matches = match_title(title, year, self.titles, self.title_texts, may_be)
        return [Film(self, match.row) for match in matches]

    def has_word(self, word: str) -> bool:
        """Whether any title, premise or feature uses a word: a rough test of its spelling."""
        return word in self.titles.words or word in self.premise_words or word in self.feature_words
