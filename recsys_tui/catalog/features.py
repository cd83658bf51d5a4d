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


class Feature(NamedTuple):
    """Something films share, named for people: `sci-fi`, `1990s`, `Agnès Varda`, `Korean`."""

    kind: FeatureKind
    name: str
