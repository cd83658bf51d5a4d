"""What a person has said about one film."""

import datetime
from collections.abc import Mapping
from functools import reduce
from typing import Any, NamedTuple, Self

from recsys_tui.catalog import Film
from recsys_tui.stars import HALF_STARS
from recsys_tui.text import clean, titled

MOST_EXTERNAL_KEYS = 32


class Entry(NamedTuple):
    """It names its film by title, year and ids, so that it outlives any one library."""

    title: str
    year: int | None = None
    movielens: int | None = None
    imdb: str | None = None
    tmdb: int | None = None
    stars: float | None = None
    date: str | None = None
    """The day of the rating or, for an unrated film, of the latest mark, as `2027-01-31`."""
    seen: bool = False
    liked: bool = False
    watchlist: bool = False
    declined: bool = False
    watched: str | None = None
    """The day of the latest viewing, where an imported diary gave one."""
    origin: str | None = None
    """What an imported file called the film, as `Se7en (1995)`."""
    external_keys: tuple[str, ...] = ()
    """The names, ids and addresses by which a re-import finds this entry, even once corrected."""
    matchable: bool = True
    """False if no title match may be made: for an episode, or once the person has rejected one."""
    film_key: int | None = None
    """`Film.key`, which tells the film from a namesake of the same year.

    If the entry is not `matchable`, it is the film that the person rejected as its match.
    """

    def __str__(self) -> str:
        return titled(self.title, self.year)

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Self:
        """Raises `ValueError` for anything that this program would not have written."""
        for field, value in document.items():
            if not isinstance(value, _TYPES.get(field, ())):
                raise ValueError(f"an entry has {value!r} as its {field!r}")
        if "title" not in document:
            raise ValueError("an entry has no title")
        fields = dict(document)
        entry = cls(external_keys=tuple(fields.pop("handles", ())), **fields)
        if not all(isinstance(key, str) for key in entry.external_keys):
            raise ValueError(f"{entry.title!r} has an external key that is not text")
        if entry.stars is not None and entry.stars not in HALF_STARS:
            raise ValueError(f"{entry.title!r} has {entry.stars} stars")
        for day in (entry.date, entry.watched):
            if day and not _is_day(day):
                raise ValueError(f"{entry.title!r} has the date {day!r}")
        return entry if entry.title.isprintable() else entry._replace(title=clean(entry.title))

    def to_document(self) -> dict[str, Any]:
        """Only what differs from the defaults, which keeps a large profile quick to save."""
        return {
            _STORED_AS[index]: value
            for index, value in enumerate(self)
            if value != _DEFAULTS[index]
        }

    @property
    def is_blank(self) -> bool:
        return not (self.stars or self.seen or self.liked or self.watchlist or self.declined)

    def about(self, film: Film) -> Self:
        """The same opinion, of this film. Ids that the library lacks are kept."""
        return self._replace(
            title=film.title,
            year=film.year,
            movielens=film.movielens or self.movielens,
            imdb=film.imdb or self.imdb,
            tmdb=film.tmdb or self.tmdb,
            film_key=film.key,
            matchable=True,
        )

    @staticmethod
    def combined(twins: list["Entry"]) -> "Entry":
        """One entry from several for the same film. The newest has the last word."""
        return reduce(Entry.merged, sorted(twins, key=lambda entry: entry.date or "")[::-1])

    def merged(self, older: "Entry") -> "Entry":
        """This entry, with its gaps filled from another entry for the same film."""
        merged = Entry._make([mine or theirs for mine, theirs in zip(self, older, strict=True)])
        if older.stars and not self.stars:
            merged = merged._replace(date=older.date)
        return merged.also_known_as(older)

    def also_known_as(self, other: "Entry") -> Self:
        if self.external_keys == other.external_keys:
            return self
        external_keys = tuple(dict.fromkeys(self.external_keys + other.external_keys))
        return self._replace(external_keys=external_keys[:MOST_EXTERNAL_KEYS])


_STORED_AS = ["handles" if name == "external_keys" else name for name in Entry._fields]
_DEFAULTS = [Entry._field_defaults.get(name) for name in Entry._fields]
_TYPES: dict[str, Any] = dict(zip(_STORED_AS, Entry.__annotations__.values(), strict=True))
_TYPES |= {"stars": float | int | None, "handles": list | tuple}


def _is_day(text: str) -> bool:
    try:
        return datetime.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
