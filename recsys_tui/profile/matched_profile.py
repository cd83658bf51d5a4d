"""A profile read against a catalog: which film each entry is about."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from recsys_tui.catalog import Catalog, Film
from recsys_tui.profile.entry import Entry
from recsys_tui.profile.profile import Change, Profile


class Matches(NamedTuple):
    keys: Mapping[int, int]
    """The key of each film's entry, by the film's row."""
    matched: Mapping[int, Entry]
    unmatched: Mapping[int, Entry]
    disputed: frozenset[int]


class MatchedProfile:
    """Matches are worked out on reading and never stored, so they follow the library in use."""

    def __init__(self, profile: Profile, catalog: Catalog) -> None:
        self.profile = profile
        self.catalog = catalog
        self._rows: dict[tuple[object, ...], list[int]] = {}
        self._read: Mapping[int, Entry] = {}
        self._rows_by_key: dict[int, list[int]] = {}
        self._latest = Matches({}, {}, {}, frozenset())

    @property
    def matched(self) -> Mapping[int, Entry]:
        """Entries by film row. It is a new object whenever the profile changes."""
        return self._matches().matched

    @property
    def unmatched(self) -> Mapping[int, Entry]:
        """Entries that this library lacks or cannot settle, by their key in the profile."""
        return self._matches().unmatched

    @property
    def disputed(self) -> frozenset[int]:
        """The rows that a seen or declined entry may turn out to be, once it is reviewed."""
        return self._matches().disputed

    def __iter__(self) -> Iterator[tuple[Entry, Film | None]]:
        for row, entry in self.matched.items():
            yield entry.about(self.catalog[row]), self.catalog[row]
        for entry in self.unmatched.values():
            yield entry, None

    def for_thread(self) -> "MatchedProfile":
        """A copy that another thread may use. What it looks up is not looked up again here."""
        profile = self.profile
        copy = MatchedProfile(Profile(profile.name, profile.run, profile.storage), self.catalog)
        copy._rows = self._rows
        return copy

    def forget_lookups(self) -> None:
        """Free their memory, at the cost of making them again."""
        self._rows.clear()

    def entry(self, film: Film) -> Entry:
        """What the person has said about a film; blank if nothing."""
        return self.matched.get(film.row, Entry("")).about(film)

    def key(self, film: Film) -> int | None:
        return self._matches().keys.get(film.row)

    def unmatched_key(self, typed: Entry) -> int | None:
        """The key for a film that the library lacks, if something was said of it before."""
        unmatched, title = self.unmatched, typed.title.casefold()
        keys = [
            key
            for key, entry in unmatched.items()
            if entry.title.casefold() == title and typed.year in (None, entry.year)
        ]
        return min(keys, key=lambda key: unmatched[key] != typed, default=None)

    def put(self, change: Change, film: Film, entry: Entry) -> None:
        change.put(entry.about(film), self.key(film))

    def by_id(self, entry: Entry) -> Film | None:
        key = entry.film_key if entry.matchable else None
        if not (entry.movielens or entry.imdb or entry.tmdb or key):
            return None
        return self.catalog.film(
            movielens=entry.movielens, imdb=entry.imdb, tmdb=entry.tmdb, key=key
        )

    def candidates(self, entry: Entry) -> list[Film]:
        """The entry's film; several if it is ambiguous, or none."""
        return [self.catalog[row] for row in self._candidate_rows(entry)]

    def _candidate_rows(self, entry: Entry) -> list[int]:
        name = (entry.title, entry.year, entry.movielens, entry.imdb, entry.tmdb)
        if (key := (*name, entry.film_key, entry.matchable)) not in self._rows:
            self._rows[key] = [film.row for film in self._look_up(entry)]
        return self._rows[key]

    def _look_up(self, entry: Entry) -> list[Film]:
        if film := self.by_id(entry):
            return [film]
        if not entry.matchable or self.catalog.lacks(entry.film_key):
            return []
        return self.catalog.candidates(
            entry.title, entry.year, entry.imdb, movielens=entry.movielens, tmdb=entry.tmdb
        )

    def _matches(self) -> Matches:
        if (entries := self.profile.entries) is not (last := self._read):
            self._rows_by_key = {
                key: self._rows_by_key[key] if last.get(key) is e else self._candidate_rows(e)
                for key, e in entries.items()
            }
            self._read, self._latest = entries, self._assign(entries)
        return self._latest

    def _assign(self, entries: Mapping[int, Entry]) -> Matches:
        """A film has one entry at most. Others that claim it wait for review, and never merge."""
        keys: dict[int, int] = {}
        rivals: dict[int, list[int]] = {}
        for key, rows in self._rows_by_key.items():
            if len(rows) == 1 and (first := keys.setdefault(rows[0], key)) != key:
                rivals.setdefault(rows[0], [first]).append(key)
        for row, claims in rivals.items():
            if certain := [key for key in claims if self.by_id(entries[key])]:
                keys[row] = max(certain, key=lambda key: _precedence(entries[key], key))
            else:
                del keys[row]
        unmatched = {key: entries[key] for key in sorted(entries.keys() - keys.values())}
        disputed = frozenset(
            row
            for key, entry in unmatched.items()
            if entry.seen or entry.stars or entry.liked or entry.declined or entry.viewings
            for row in (self._rows_by_key[key] if entry.matchable else self._namesakes(entry))
        )
        return Matches(keys, {row: entries[key] for row, key in keys.items()}, unmatched, disputed)

    def _namesakes(self, entry: Entry) -> list[int]:
        """For an entry that an import held back. One that the person rejected has none."""
        return [] if entry.film_key else self._candidate_rows(entry._replace(matchable=True))


def _precedence(entry: Entry, key: int) -> tuple[object, ...]:
    return bool(entry.stars), entry.date or "", -key
