"""A profile read against a library: which film each entry is about."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from recsys_tui.library import Film, Library
from recsys_tui.profile.entry import Entry
from recsys_tui.profile.profile import Change, Profile


class Diary:
    """Matches are worked out on reading and never stored, so they follow the library in use."""

    def __init__(self, profile: Profile, library: Library) -> None:
        self.profile = profile
        self.library = library
        self._rows: dict[Entry, int | None] = {}
        self._latest = _Reading({}, {}, {}, {})

    @property
    def matched(self) -> Mapping[int, Entry]:
        """Entries by library row. It is a new object whenever the profile changes."""
        return self._reading().matched

    @property
    def unmatched(self) -> Mapping[int, Entry]:
        """Entries that this library lacks or cannot settle, by their key in the profile."""
        return self._reading().unmatched

    def __iter__(self) -> Iterator[tuple[Entry, Film | None]]:
        """One item for each film in the profile."""
        for row, entry in self.matched.items():
            yield entry.about(self.library[row]), self.library[row]
        for entry in self.unmatched.values():
            yield entry, None

    def entry(self, film: Film) -> Entry:
        """What the person has said about a film; blank if nothing."""
        return self.matched.get(film.row, Entry("")).about(film)

    def keys(self, film: Film) -> list[int]:
        """The profile's keys for a film. Two entries can turn out to be one in another library."""
        return self._reading().keys.get(film.row, [])

    def by_id(self, entry: Entry) -> Film | None:
        if not (entry.movielens or entry.imdb or entry.tmdb or entry.film_key):
            return None
        return self.library.film(
            movielens=entry.movielens, imdb=entry.imdb, tmdb=entry.tmdb, key=entry.film_key
        )

    def candidates(self, entry: Entry) -> list[Film]:
        """The entry's film; several if it is ambiguous, or none."""
        if film := self.by_id(entry):
            return [film]
        if not entry.matchable or self.library.lacks(entry.film_key):
            return []
        return self.library.candidates(
            entry.title, entry.year, entry.imdb, movielens=entry.movielens, tmdb=entry.tmdb
        )

    def put(self, change: Change, film: Film, entry: Entry) -> None:
        """Make this the film's only entry."""
        keys = self.keys(film)
        change.put(entry.about(film), keys[0] if keys else None)
        for twin in keys[1:]:
            change.remove(twin)

    def _reading(self) -> "_Reading":
        entries = self.profile.entries
        if entries is not self._latest.entries:
            self._latest = self._read(entries)
        return self._latest

    def _read(self, entries: Mapping[int, Entry]) -> "_Reading":
        """Only entries that are new since the last reading are looked up."""
        last = self._latest
        rows = {
            key: last.rows[key] if last.entries.get(key) is entry else self._row(entry)
            for key, entry in entries.items()
        }
        matched = {row: entries[key] for key, row in rows.items() if row is not None}
        unmatched = {key: entries[key] for key, row in rows.items() if row is None}
        reading = _Reading(entries, rows, matched, unmatched)
        if len(matched) + len(unmatched) < len(entries):
            for row, keys in reading.keys.items():
                matched[row] = (
                    Entry.combined([entries[key] for key in keys]) if keys[1:] else matched[row]
                )
        return reading

    def _row(self, entry: Entry) -> int | None:
        if entry not in self._rows:  # a reloaded profile's entries are equal, though not the same
            films = self.candidates(entry)
            self._rows[entry] = films[0].row if len(films) == 1 else None
        return self._rows[entry]


@dataclass
class _Reading:
    entries: Mapping[int, Entry]
    rows: dict[int, int | None]
    matched: dict[int, Entry]
    unmatched: dict[int, Entry]

    @cached_property
    def keys(self) -> dict[int, list[int]]:
        keys: dict[int, list[int]] = {}
        for key, row in self.rows.items():
            if row is not None:
                keys.setdefault(row, []).append(key)
        return keys
