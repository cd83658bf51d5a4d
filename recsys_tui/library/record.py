"""What the sources give the builder: one record for each film, and the community's ratings."""

from dataclasses import dataclass, field
from typing import NamedTuple

from recsys_tui.library.arrays import Array
from recsys_tui.library.film import Kind

Reference = tuple[str, int]
"""A film named by title and year."""


@dataclass(slots=True)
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
    series: str = ""
    follows: Reference | None = None
    kids: bool | None = None
    premise: str = ""
    moods: dict[str, float] = field(default_factory=dict)
    keywords: dict[str, float] = field(default_factory=dict)
    renown: int = 0
    acclaim: int = 0
    admirers: list[Reference] = field(default_factory=list)
    pickable: bool = True
    credits: list[str] = field(default_factory=list)


class Ratings(NamedTuple):
    """One element for each rating."""

    viewers: Array
    movielens: Array
    stars: Array
