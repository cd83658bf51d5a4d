"""What the sources give the builder: one record for each film, and the community's ratings."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.features import Kind

Reference = tuple[str, int]
"""A film named by title and year."""


@dataclass(slots=True, eq=False)
class Record:
    """Unknown facts are 0, empty or None."""

    title: str
    year: int = 0
    aliases: list[str] = field(default_factory=list)
    movielens: int = 0
    imdb: int = 0
    tmdb: int = 0
    kind: Kind = Kind.FILM
    genres: list[str] = field(default_factory=list)
    directors: list[str] = field(default_factory=list)
    leads: list[str] = field(default_factory=list)
    runtime: int = 0
    language: str = ""
    """The main one."""
    spoken: list[str] = field(default_factory=list)
    """Every language heard in it, the likeliest to be the main one first."""
    series: str = ""
    follows: Reference | None = None
    kids: bool = False
    premise: str = ""
    moods: dict[str, float] = field(default_factory=dict)
    keywords: dict[str, float] = field(default_factory=dict)
    plot: str = ""
    cast: list[str] = field(default_factory=list)
    """Beyond the leads."""
    composers: list[str] = field(default_factory=list)
    countries: list[str] = field(default_factory=list)
    studios: list[str] = field(default_factory=list)
    awards: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    certificate: str = ""
    age: int = 0
    warnings: list[str] = field(default_factory=list)
    watched: int = 0
    """By how many thousands of today's film lovers."""
    rating: float = 0
    trailer: str = ""
    """A YouTube key."""
    admirers: list[Reference] = field(default_factory=list)
    erotic: bool = False
    pickable: bool = True
    credits: list[str] = field(default_factory=list)
    former_ids: list[int] = field(default_factory=list)
    """MovieLens ids that the film had in the bundled library's release."""
    identity: str = ""
    """What tells the film from its namesakes, in every library that has it."""
    full_only: bool = False
    """Whether the bundled library is known to lack it."""

    def absorb(self, other: "Record") -> None:
        """Fill this record's gaps from another source's record of the same film."""
        for fact in _FACTS:
            if not getattr(self, fact):
                setattr(self, fact, getattr(other, fact))
        self.cast = list(dict.fromkeys(self.cast + other.leads + other.cast))
        self.countries.sort(key=lambda country: country not in other.countries[:1])
        self.keywords = other.keywords | self.keywords
        names = dict.fromkeys([*self.aliases, other.title, *other.aliases])
        self.aliases = [name for name in names if name not in ("", self.title)]
        self.credits = list(dict.fromkeys(self.credits + other.credits))

    def rename(self, title: str) -> None:
        """The old title stays findable."""
        self.aliases = [name for name in (self.title, *self.aliases) if name != title]
        self.title = title


_MERGED_BY_RULE = {"keywords", "aliases", "cast", "credits", "pickable"}
_FACTS = [fact.name for fact in fields(Record) if fact.name not in _MERGED_BY_RULE]


class Ratings(NamedTuple):
    """One element for each rating."""

    viewers: Array
    movielens: Array
    stars: Array
