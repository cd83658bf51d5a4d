"""Work out which rows are about one film, and which film or entry of the profile that is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce

from recsys_tui.catalog import Film
from recsys_tui.exchange.liberties import is_loose, known_title
from recsys_tui.exchange.report import Report, RowStatus
from recsys_tui.exchange.rows import ImportedRow, drained
from recsys_tui.profile import Entry, MatchedProfile
from recsys_tui.text import titled

_OUTCOMES = {0: RowStatus.NOT_IN_LIBRARY, 1: RowStatus.MATCHED}
"""By how many films a row could be."""


@dataclass(slots=True)
class ImportedFilm:
    """All that an import says about one film."""

    film: Film | None
    key: int | None
    """The profile's entry for it, if there is one."""
    rows: list[ImportedRow] = field(default_factory=list)
    renames: tuple[int, ...] = ()
    """Unmatched entries that an earlier export gave another name."""

    def entry(self) -> Entry:
        return combined(self.rows)


def combined(rows: list[ImportedRow]) -> Entry:
    if len(rows) == 1:
        return rows[0].entry
    return reduce(Entry.merged, [row.entry for row in sorted(rows, key=_currency, reverse=True)])


def imported_films(
    rows: Iterable[ImportedRow], matches: MatchedProfile, report: Report
) -> list[ImportedFilm]:
    groups = _grouped(list(_films_only(rows, matches, report)))
    names = Counter(group[0].name for group in groups)
    known = KnownEntries(matches)
    found: dict[object, ImportedFilm] = {}
    for group in drained(groups):
        first = group[0]
        renamed = known.renamed(first)
        key = None if renamed else known.key(first, by_name=names[first.name] == 1)
        entry = matches.profile.entries[key] if key else first.entry
        films = matches.candidates(entry)
        outcome = _OUTCOMES.get(len(films), RowStatus.AMBIGUOUS)
        if films and key in matches.unmatched:  # another entry claims the same film
            outcome = RowStatus.AMBIGUOUS
        by_title = films and not (key or first.settled or matches.by_id(entry))
        if by_title and (
            _is_contested(first, films[0], names) or _is_unsafe(group, films[0], matches)
        ):
            outcome = RowStatus.AMBIGUOUS
            for row in group:
                row.entry = row.entry._replace(matchable=False)
        for row in group:
            report.add(outcome, row.place, row.name)

        # Our own export lists the entries that wait for review after the one that has their film.
        if outcome is RowStatus.MATCHED and not (first.settled and films[0] in found):
            film = films[0]
            if not (key or first.settled) and is_loose(first.entry, film, matches, first.original):
                report.liberties[first.name] = str(film)
            imported = found.setdefault(film, ImportedFilm(film, key or matches.key(film)))
        else:
            imported = found.setdefault(key or first.place, ImportedFilm(None, key))
        imported.rows = imported.rows + group if imported.rows else group
        imported.renames += (renamed,) if renamed else ()
    report.films = sum(imported.film is not None for imported in found.values())
    return list(found.values())


def catch_up(found: list[ImportedFilm], matches: MatchedProfile) -> None:
    """Find each film's entry again, in a profile that has changed since the matching."""
    known = KnownEntries(matches)
    for each in found:
        each.renames = tuple(key for key in each.renames if key in matches.unmatched)
        if each.film:
            each.key = matches.key(each.film)
        elif each.key not in matches.profile.entries:
            each.key = (
                None if each.renames else known.key(each.rows[0], by_name=not each.rows[0].id)
            )


def _is_contested(row: ImportedRow, film: Film, names: Counter[str]) -> bool:
    """Whether the file has another film that fits as well, as Saw (2003) has Saw (2004)."""
    claims = sum(names[titled(row.entry.title, year)] for year in {row.entry.year, film.year})
    return bool(row.id) and claims > 1


def _is_unsafe(rows: list[ImportedRow], film: Film, matches: MatchedProfile) -> bool:
    """Whether the film came out after it was seen, or a wrong year would spoil what was said."""
    theirs, mine = combined(rows), matches.matched.get(film.row)
    if not theirs.year:
        return bool(theirs.viewings and int(theirs.viewings[0][:4]) < (film.year or 0))
    if not mine or theirs.year == film.year:
        return False
    return theirs.stars not in (None, mine.stars) or (theirs.seen and not mine.seen)


def _films_only(
    rows: Iterable[ImportedRow], matches: MatchedProfile, report: Report
) -> Iterator[ImportedRow]:
    """Leave out series and episodes, unless the library is sure that it has them."""
    for row in rows:
        entry = row.entry
        if (
            row.is_film
            and not row.settled
            and (row.original or entry.title[-1] == ")" or " / " in entry.title)
        ):
            row.entry = known_title(entry, row.original, matches)
        if row.is_film or (
            matches.candidates(entry) if row.is_film is None else matches.by_id(entry)
        ):
            yield row
        else:
            report.add(RowStatus.NOT_A_FILM, row.place, row.name)


def _grouped(rows: list[ImportedRow]) -> list[list[ImportedRow]]:
    """A row with no id, such as a diary's, goes with the first of its name."""
    groups: dict[object, list[ImportedRow]] = {}
    _drop_shared_ids(rows)
    ids = {row.name: row.id for row in reversed(rows) if row.id}
    for row in rows:
        film = row.place if row.settled else row.id or ids.get(row.name, row.name)
        groups.setdefault(film, []).append(row)
    return list(groups.values())


def _drop_shared_ids(rows: list[ImportedRow]) -> None:
    """An address that a spreadsheet has filled down a column tells no films apart."""
    names = {row.id: row.name for row in rows}
    shared = {row.id for row in rows if row.id and names[row.id] != row.name}
    for row in rows if shared else ():
        if row.id in shared and not row.settled:
            row.id, row.entry = None, row.entry._replace(external_keys=(row.name,))


def _currency(row: ImportedRow) -> tuple[object, ...]:
    outranked = row.source and row.source.outranked
    return not outranked, row.entry.date or "", row.entry.viewings, row.place


class KnownEntries:
    """The profile's entries, by what files have called them."""

    def __init__(self, matches: MatchedProfile) -> None:
        self._matches = matches
        self._keys = {str(entry): key for key, entry in matches.unmatched.items()}
        for key, entry in matches.profile.entries.items():
            self._keys.update(dict.fromkeys(entry.external_keys, key))

    @cached_property
    def _same(self) -> dict[Entry, int]:
        return {_bare(entry): key for key, entry in self._matches.profile.entries.items()}

    def named(self, name: str) -> int | None:
        return self._keys.get(name)

    def renamed(self, row: ImportedRow) -> int | None:
        key = self._keys.get(row.id) if row.id and not row.settled else None
        entry = self._matches.unmatched.get(key) if key else None
        return key if entry and entry.matchable and row.name not in entry.external_keys else None

    def key(self, row: ImportedRow, by_name: bool) -> int | None:
        if row.settled and (same := self._same.get(_bare(row.entry))):
            return same
        if row.id in self._keys and not self._is_another_film(row, self._keys[row.id]):
            return self._keys[row.id]
        key = self._keys.get(row.name) if by_name else None
        if key is None or self._matches.by_id(row.entry):
            return None
        mine, theirs = self._matches.profile.entries[key], row.entry
        ids = (mine.imdb, theirs.imdb), (mine.tmdb, theirs.tmdb), (mine.movielens, theirs.movielens)
        return None if any(one and other and one != other for one, other in ids) else key

    def _is_another_film(self, row: ImportedRow, key: int) -> bool:
        """A new name that is plainly another film's outweighs an address that was met before."""
        entry = self._matches.profile.entries[key]
        if row.entry.imdb or row.name in entry.external_keys:
            return False
        films = self._matches.candidates(row.entry)
        return len(films) == 1 and key != self._matches.key(films[0])


def _bare(entry: Entry) -> Entry:
    return entry._replace(origin=None, external_keys=(), film_key=None)
