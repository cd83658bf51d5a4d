"""A profile read against a library: which film each entry is about."""

from collections.abc import Iterator, Mapping

from recsys_tui.library import Film, Library
from recsys_tui.profile.entry import Entry
from recsys_tui.profile.profile import Change, Profile


class Diary:
    """Matches are worked out on reading and never stored, so they follow the library in use."""

    def __init__(self, profile: Profile, library: Library) -> None:
        self.profile = profile
        self.library = library
        self._rows: dict[Entry, int | None] = {}
        self._latest = _Reading({}, {}, {})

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
            keys: dict[int, list[int]] = {}
            unmatched = {}
            for key, entry in entries.items():
                if entry not in self._rows:
                    films = self.candidates(entry)
                    self._rows[entry] = films[0].row if len(films) == 1 else None
                if (row := self._rows[entry]) is None:
                    unmatched[key] = entry
                else:
                    keys.setdefault(row, []).append(key)
            self._latest = _Reading(entries, keys, unmatched)
        return self._latest


class _Reading:
    def __init__(
        self, entries: Mapping[int, Entry], keys: dict[int, list[int]], unmatched: dict[int, Entry]
    ) -> None:
        self.entries, self.keys, self.unmatched = entries, keys, unmatched
        self.matched = {
            row: Entry.combined([entries[key] for key in twins]) if twins[1:] else entries[twins[0]]
            for row, twins in keys.items()
        }
