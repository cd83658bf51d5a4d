"""A film as the rest of the program sees it: a view of one row of the catalog."""

from dataclasses import dataclass
from urllib.parse import quote_plus

from recsys_tui.catalog.arrays import CSR
from recsys_tui.catalog.features import NO_WARNINGS, FeatureKind, Kind
from recsys_tui.catalog.film_table import FilmTable
from recsys_tui.text import titled


@dataclass(frozen=True, slots=True, repr=False)
class Film:
    """Unknown facts are None or empty."""

    table: FilmTable
    row: int

    def __str__(self) -> str:
        return titled(self.title, self.year)

    def __repr__(self) -> str:
        return f"<Film {self}>"

    @property
    def title(self) -> str:
        return self.table.title_texts[self.row]

    @property
    def year(self) -> int | None:
        return self.table.years.item(self.row) or None

    @property
    def movielens(self) -> int | None:
        return self.table.ids["movielens"].item(self.row) or None

    @property
    def imdb(self) -> str | None:
        number = self.table.ids["imdb"].item(self.row)
        return f"tt{number:07d}" if number else None

    @property
    def tmdb(self) -> int | None:
        return self.table.ids["tmdb"].item(self.row) or None

    @property
    def key(self) -> int:
        """Our own id, the same in both libraries, since many films have no published one."""
        return int(self.table.ids["keys"][self.row])

    @property
    def kind(self) -> Kind:
        return Kind(self.table.kinds.item(self.row))

    @property
    def runtime(self) -> int | None:
        return self.table.runtimes.item(self.row) or None

    @property
    def fame(self) -> float:
        return float(self.table.fame[self.row])

    @property
    def genres(self) -> list[str]:
        return self.named(FeatureKind.GENRE)

    @property
    def directors(self) -> list[str]:
        return self.named(FeatureKind.DIRECTOR)

    @property
    def leads(self) -> list[str]:
        return self._names(self.table.features, FeatureKind.ACTOR)

    @property
    def cast(self) -> list[str]:
        """The leads, and then others."""
        return self.named(FeatureKind.ACTOR)

    @property
    def composers(self) -> list[str]:
        return self.named(FeatureKind.COMPOSER)

    @property
    def countries(self) -> list[str]:
        return self.named(FeatureKind.COUNTRY)

    @property
    def studios(self) -> list[str]:
        return self.named(FeatureKind.STUDIO)

    @property
    def awards(self) -> list[str]:
        """Wins, such as `Oscar: Best Picture` and `Palme d'Or`."""
        return self.named(FeatureKind.AWARD)

    @property
    def certificate(self) -> str | None:
        return next(iter(self.named(FeatureKind.CERTIFICATE)), None)

    @property
    def age(self) -> int | None:
        """The youngest that it suits."""
        return self.table.ages.item(self.row) or None

    @property
    def warnings(self) -> list[str]:
        return [name for name in self.named(FeatureKind.WARNING) if name != NO_WARNINGS]

    @property
    def trailer(self) -> str | None:
        key = self.table.trailers[self.row]
        return f"https://www.youtube.com/watch?v={key}" if key else None

    @property
    def moods(self) -> list[str]:
        return self.named(FeatureKind.MOOD)

    @property
    def language(self) -> str | None:
        return next(iter(self.named(FeatureKind.LANGUAGE)), None)

    @property
    def premise(self) -> str:
        return self.table.premises[self.row]

    @property
    def series(self) -> str | None:
        series = self.table.series.item(self.row)
        return self.table.series_names[series] if series >= 0 else None

    @property
    def follows(self) -> "Film | None":
        """The film that this one directly continues."""
        row = self.table.follows.item(self.row)
        return Film(self.table, row) if row >= 0 else None

    @property
    def credit(self) -> str:
        """Where this film's facts come from."""
        return self.table.credits[self.row]

    @property
    def link(self) -> str:
        if self.imdb:
            return f"https://www.imdb.com/title/{self.imdb}/"
        if self.movielens:
            return f"https://movielens.org/movies/{self.movielens}"
        return f"https://letterboxd.com/search/films/{quote_plus(str(self))}/"

    def named(self, kind: FeatureKind) -> list[str]:
        """The names of this film's features of one kind, strongest first."""
        return self._names(self.table.features, kind) + self._names(self.table.facts, kind)

    def _names(self, matrix: CSR, kind: FeatureKind) -> list[str]:
        columns, _ = matrix[self.row]
        wanted = columns[self.table.feature_kinds[columns] == kind]
        return [self.table.feature_names[column] for column in wanted]
