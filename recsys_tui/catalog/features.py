"""The kinds of film, and of the features that describe them."""

from enum import IntEnum
from typing import NamedTuple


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
    COUNTRY = 7
    STUDIO = 8
    COMPOSER = 9
    AWARD = 10
    CERTIFICATE = 11
    WARNING = 12
    ATTRIBUTE = 13


TASTE_KINDS = tuple(kind for kind in FeatureKind if kind <= FeatureKind.STUDIO)
"""The kinds that the recommender learns from. The others only filter."""
PEOPLE = (FeatureKind.DIRECTOR, FeatureKind.ACTOR, FeatureKind.COMPOSER)
CERTIFICATES = ("G", "PG", "PG-13", "R", "NC-17")
NO_WARNINGS = "none"
"""The warning of a film that is known to need none, as against one that is not known."""
ATTRIBUTES = {
    "black-and-white": "black and white",
    "woman-director": "directed by a woman",
    "woman-lead": "led by a woman",
}


class Feature(NamedTuple):
    """Something films share, named for people: `sci-fi`, `1990s`, `Agnès Varda`, `Korean`."""

    kind: FeatureKind
    name: str
