"""One row of a file, once it has been read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from recsys_tui.exchange.report import Place
from recsys_tui.profile import Entry

Item = TypeVar("Item")


class Source(NamedTuple):
    """Where rows come from, as it will be known when it is imported again."""

    name: str
    outranked: bool = False
    is_diary: bool = False
    is_own: bool = False
    """It is known only by the name of its file, which another file may share."""


@dataclass(slots=True)
class ImportedRow:
    place: Place
    entry: Entry
    name: str
    """Its title and year, as written."""
    id: str | None = None
    """What tells the film from its namesakes, if the file gives anything."""
    original: str | None = None
    """Its title in its own language, where the entry's may be a translation."""
    is_film: bool | None = True
    """None where it reads like an episode, and is a film only if the library has it."""
    source: Source | None = None
    settled: bool = False
    """True in our own exports, whose matches have been through all this before."""
    streamed: bool = False
    minutes: float | None = None
    """How long it was played for."""
    is_rewatch: bool = False


def named_row(place: Place, entry: Entry, uri: str = "") -> ImportedRow:
    """With the keys by which importing it again will find its entry."""
    name, tmdb, movielens = str(entry), entry.tmdb, entry.movielens
    numbered = f"tmdb:{tmdb}" if tmdb else f"movielens:{movielens}" if movielens else None
    id = entry.imdb or numbered or uri or None
    keys = (id, name) if id and id != name else (name,)
    return ImportedRow(place, entry._replace(origin=name, external_keys=keys), name, id)


def drained(items: list[Item]) -> Iterator[Item]:
    """Each in turn, taken out of the list, so that a large import is never in memory twice."""
    items.reverse()
    while items:
        yield items.pop()


def described(entry: Entry) -> str:
    """As `Heat (1995) ★4.5`."""
    marks = [mark for mark in ("seen", "liked", "watchlist", "declined") if getattr(entry, mark)]
    said = [f"★{entry.stars:g}"] if entry.stars else marks or [f"on {x}" for x in entry.lists]
    return " ".join([str(entry), *said])
