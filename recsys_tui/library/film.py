"""A film as the rest of the program sees it: a view of one library row."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote_plus

from recsys_tui.text import titled

if TYPE_CHECKING:
    from recsys_tui.library.library import Library


class Kind(IntEnum):
    FILM = 0
    SHORT = 1
    TV = 2
    CONCERT = 3
    STAND_UP = 4

    @property
    def label(self) -> str:
        return "TV" if self is Kind.TV else self.name.lower().replace("_", "-")


class FeatureKind(IntEnum):
    GENRE = 0
    DECADE = 1
    MOOD = 2
    DIRECTOR = 3
    ACTOR = 4
    LANGUAGE = 5
    KEYWORD = 6


class Feature(NamedTuple):
    """Something films share, named for people: `sci-fi`, `1990s`, `Agnès Varda`, `Korean`."""

    kind: FeatureKind
    name: str


@dataclass(frozen=True, slots=True, repr=False)
class Film:
    """Unknown facts are None or empty."""

    library: Library
    row: int

    def __str__(self) -> str:
        return titled(self.title, self.year)

    def __repr__(self) -> str:
        return f"<Film {self}>"

    @property
    def title(self) -> str:
        return self.library.title_texts[self.row]

    @property
    def year(self) -> int | None:
        return self.library.years.item(self.row) or None

    @property
    def movielens(self) -> int | None:
        return self.library.ids["movielens"].item(self.row) or None

    @property
    def imdb(self) -> str | None:
        number = self.library.ids["imdb"].item(self.row)
        return f"tt{number:07d}" if number else None

    @property
    def tmdb(self) -> int | None:
        return self.library.ids["tmdb"].item(self.row) or None

    @property
    def key(self) -> int:
        """Our own id, the same in both libraries, since many films have no published one."""
        return int(self.library.ids["keys"][self.row])

    @property
    def kind(self) -> Kind:
        return Kind(self.library.kinds.item(self.row))

    @property
    def runtime(self) -> int | None:
        return self.library.runtimes.item(self.row) or None

    @property
    def genres(self) -> list[str]:
        return self.named(FeatureKind.GENRE)

    @property
    def directors(self) -> list[str]:
        return self.named(FeatureKind.DIRECTOR)

    @property
    def leads(self) -> list[str]:
        return self.named(FeatureKind.ACTOR)

    @property
    def moods(self) -> list[str]:
        return self.named(FeatureKind.MOOD)

    @property
    def language(self) -> str | None:
        return next(iter(self.named(FeatureKind.LANGUAGE)), None)

    @property
    def premise(self) -> str:
        return self.library.premises[self.row]

    @property
    def series(self) -> str | None:
        series = self.library.series.item(self.row)
        return self.library.series_names[series] if series >= 0 else None

    @property
    def follows(self) -> Film | None:
        """The film that this one directly continues."""
        row = self.library.follows.item(self.row)
        return self.library[row] if row >= 0 else None

    @property
    def credit(self) -> str:
        """Where this film's facts come from."""
        return self.library.credits[self.row]

    @property
    def link(self) -> str:
        if self.imdb:
            return f"https://www.imdb.com/title/{self.imdb}/"
        if self.movielens:
            return f"https://movielens.org/movies/{self.movielens}"
        return f"https://letterboxd.com/search/films/{quote_plus(str(self))}/"

    def named(self, kind: FeatureKind) -> list[str]:
        """The names of this film's features of one kind, strongest first."""
        columns, _ = self.library.features[self.row]
        wanted = columns[self.library.feature_kinds[columns] == kind]
        return [self.library.feature_names[column] for column in wanted]
