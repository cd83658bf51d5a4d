"""What a person has said about one film."""

import datetime
from collections.abc import Iterable, Mapping
from functools import cache, reduce
from typing import Any, NamedTuple, Self

from recsys_tui.catalog import Film
from recsys_tui.stars import HALF_STARS
from recsys_tui.text import clean, titled

MOST_EXTERNAL_KEYS = 32
NOTES_APART = " · "
OWNED = "owned"
"""The list that importing a folder of videos keeps."""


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
    viewings: tuple[str, ...] = ()
    """The days on which it is known to have been watched, oldest first and each once."""
    note: str = ""
    lists: tuple[str, ...] = ()
    """The names of the lists that it is on, in order. Letter case tells no two lists apart."""
    path: str = ""
    """The person's own copy. It is as the file system spells it, so `clean` it to show it."""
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
        _check_types(tuple(document), tuple(map(type, document.values())))
        fields = dict(document)
        for field in _SEQUENCES & fields.keys():
            if not all(isinstance(each, str) for each in fields[field]):
                raise ValueError(f"{fields['title']!r} has {field} that are not text")
        if "viewings" in fields:
            fields["viewings"] = tuple(sorted(set(fields["viewings"])))
        if "lists" in fields:
            fields["lists"] = _list_names(fields["lists"])
        if not fields.get("note", "").isprintable():
            fields["note"] = clean(fields["note"])
        entry = cls(external_keys=tuple(fields.pop("handles", ())), **fields)
        if entry.stars is not None and entry.stars not in HALF_STARS:
            raise ValueError(f"{entry.title!r} has {entry.stars} stars")
        for day in (entry.date, *entry.viewings) if entry.date else entry.viewings:
            if not _is_day(day):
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
        marked = self.stars or self.seen or self.liked or self.watchlist or self.declined
        return not (marked or self.viewings or self.note or self.lists or self.path)

    def said(self) -> tuple[tuple[str, object], ...]:
        """The fields that say something, with their values."""
        return tuple((field, value) for field in _SAID if (value := getattr(self, field)))

    def blanked(self) -> Self:
        """The same film, with nothing said of it."""
        return self._replace(**{field: self._field_defaults[field] for field in _SAID})

    def with_viewings(self, *days: str) -> Self:
        viewings = tuple(sorted({*self.viewings, *days}))
        return self._replace(viewings=viewings, seen=self.seen or bool(days))

    def without_viewings(self, *days: str) -> Self:
        return self._replace(viewings=tuple(day for day in self.viewings if day not in days))

    def is_on(self, name: str) -> bool:
        return clean(name).casefold() in map(str.casefold, self.lists)

    def with_lists(self, *names: str) -> Self:
        return self._replace(lists=_list_names((*self.lists, *names)))

    def without_lists(self, *names: str) -> Self:
        """A film that is no longer owned has no path."""
        gone = {clean(name).casefold() for name in names}
        lists = tuple(name for name in self.lists if name.casefold() not in gone)
        return self._replace(lists=lists, path="" if OWNED in gone else self.path)

    def with_note(self, note: str) -> Self:
        """Add to the note, unless one of the two already says what the other does."""
        if note in self.note or self.note in note:
            return self._replace(note=max(self.note, note, key=len))
        return self._replace(note=f"{self.note}{NOTES_APART}{note}")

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
        if self.viewings and older.viewings:
            merged = merged.with_viewings(*older.viewings)
        if self.lists and older.lists:
            merged = merged.with_lists(*older.lists)
        if self.note and older.note:
            merged = merged._replace(note=older.with_note(self.note).note)
        return merged.also_known_as(older)

    def also_known_as(self, other: "Entry") -> Self:
        if self.external_keys == other.external_keys:
            return self
        external_keys = tuple(dict.fromkeys(self.external_keys + other.external_keys))
        return self._replace(external_keys=external_keys[:MOST_EXTERNAL_KEYS])


_STORED_AS = ["handles" if name == "external_keys" else name for name in Entry._fields]
_DEFAULTS = [Entry._field_defaults.get(name) for name in Entry._fields]
_TYPES: dict[str, Any] = dict(zip(_STORED_AS, Entry.__annotations__.values(), strict=True))
_SEQUENCES = {"handles", "viewings", "lists"}
_TYPES |= {"stars": float | int | None} | dict.fromkeys(_SEQUENCES, list | tuple)
_SAID = ("stars", "seen", "liked", "watchlist", "declined", "viewings", "note", "lists", "path")


@cache  # most entries have the same fields
def _check_types(fields: tuple[str, ...], types: tuple[type, ...]) -> None:
    for field, kind in zip(fields, types, strict=True):
        if not issubclass(kind, _TYPES.get(field, ())):
            raise ValueError(f"an entry has a {kind.__name__} as its {field!r}")
    if "title" not in fields:
        raise ValueError("an entry has no title")


def _list_names(names: Iterable[str]) -> tuple[str, ...]:
    spellings: dict[str, str] = {}
    for name in filter(None, map(clean, names)):
        spellings.setdefault(name.casefold(), name)
    return tuple(spellings[key] for key in sorted(spellings))


@cache
def _is_day(text: str) -> bool:
    try:
        return datetime.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
