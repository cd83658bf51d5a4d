"""What a message, or a key, asks for."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple, Self

from recsys_tui.catalog import Film
from recsys_tui.profile import Entry
from recsys_tui.recommender.filters import WELL_KNOWN, Filter
from recsys_tui.recommender.query import Described, Term, Unlike


@dataclass(frozen=True)
class Mention:
    """A film as it was referred to, and the films that could be meant, likeliest first."""

    text: str
    films: tuple[Film, ...] = ()
    sure: bool = False
    """It is the first film or, if there is none, `unlisted`. Other films are its namesakes."""
    unlisted: Entry | None = None
    """The film as typed, where it may be one that the library lacks."""
    pronoun: bool = False
    numbered: bool = False
    """It is a pick, referred to by its number."""

    @classmethod
    def of(cls, subject: Film | Entry) -> Self:
        if isinstance(subject, Film):
            return cls(str(subject), (subject,), sure=True)
        return cls(str(subject), sure=True, unlisted=subject)

    @property
    def film(self) -> Film:
        return self.films[0]

    @property
    def is_well_known(self) -> bool:
        return bool(self.films) and self.film.fame >= WELL_KNOWN

    @property
    def subject(self) -> Film | Entry:
        return self.film if self.films or not self.unlisted else self.unlisted


class Link(NamedTuple):
    """A mention, by its tokens."""

    start: int
    end: int
    mention: Mention
    chance: float = 1


class Stars(NamedTuple):
    value: float | None
    """None for a number that is on no scale."""
    note: str = ""
    """How it was converted, or what is wrong with it."""


@dataclass(frozen=True)
class Wish:
    """What kind of film is wanted."""

    filters: tuple[Filter, ...] = ()
    described: tuple[Described, ...] = ()
    unlike: tuple[Film, ...] = ()
    mentioned: tuple[Film, ...] = ()
    """Films that it names in passing."""
    refines: bool = False
    """It narrows the last request, and does not replace it."""
    by_example: bool = False
    """Its films were only spoken well of, and not asked to be resembled."""
    corrects: bool = False
    """Its genre or person is in place of the last one."""
    count: int | None = None
    unknown: tuple[str, ...] = ()
    """Its words to search by, if the library knows none of them."""
    lacking: tuple[str, ...] = ()
    """Titles to be resembled that the library lacks."""
    streaming: bool = False
    """It asks what is on some service, which the app cannot know."""
    is_alone: bool = False
    """Whoever else was watching has gone."""
    is_guess: bool = False
    """Nothing was asked for, and its words are searched for want of anything better."""

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.filters, *self.described, *map(Unlike, self.unlike))


@dataclass(frozen=True)
class Intent:
    command: str
    mentions: tuple[Mention, ...] = ()
    stars: Stars | None = None
    wish: Wish = Wish()
    text: str = ""
    """Free words, such as a search."""
    number: int | None = None
    names: tuple[str, ...] = ()
    """Of other profiles."""
    day: date | None = None
    """When the film was seen."""
    path: Path | None = None
    term: Term | None = None
    doubtful: bool = False
    """It must be confirmed before anything is stored."""
    in_passing: bool = False
    """It was said beside a request, so it is no error if there is nothing to do."""
    confirmed: bool = False
    by_key: bool = False

    @property
    def film(self) -> Film:
        return self.mentions[0].film

    @property
    def films(self) -> tuple[Film, ...]:
        return tuple(dict.fromkeys(mention.film for mention in self.mentions))


Reading = tuple[Intent, ...]
"""All that one message asks for, in order."""
