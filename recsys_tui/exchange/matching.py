"""Work out which rows are about one film, and which film or entry of the profile that is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce

from recsys_tui.exchange.report import Outcome, Report
from recsys_tui.exchange.rows import Row
from recsys_tui.library import Film
from recsys_tui.profile import Diary, Entry
from recsys_tui.text import titled

_OUTCOMES = {0: Outcome.NOT_IN_LIBRARY, 1: Outcome.MATCHED}
"""By how many films a row could be."""


@dataclass(slots=True)
class Arrival:
    """All that an import says about one film."""

    film: Film | None
    key: int | None
    """The profile's entry for it, if there is one."""
    rows: list[Row] = field(default_factory=list)
    renames: list[int] = field(default_factory=list)
    """Unmatched entries that an earlier export gave another name."""

    def entry(self) -> Entry:
        if len(self.rows) == 1:
            return self.rows[0].entry
        entries = [row.entry for row in sorted(self.rows, key=_currency, reverse=True)]
        viewings = [entry.watched for entry in entries if entry.watched]
        return reduce(Entry.merged, entries)._replace(watched=max(viewings, default=None))


def arrivals(rows: Iterable[Row], diary: Diary, report: Report) -> list[Arrival]:
    groups = _grouped(list(_films_only(rows, diary, report)))
    names = Counter(group[0].name for group in groups)
    known = _Known(diary)
    found: dict[object, Arrival] = {}
    for group in groups:
        first = group[0]
        renamed = known.renamed(first)
        key = None if renamed else known.key(first, by_name=names[first.name] == 1)
        entry = diary.profile.entries[key] if key else first.entry
        films = diary.candidates(entry)
        outcome = _OUTCOMES.get(len(films), Outcome.AMBIGUOUS)
        by_title = films and not (key or first.settled or diary.by_id(entry))
        if by_title and _is_contested(first, films[0], names):
            outcome = Outcome.AMBIGUOUS
            for row in group:
                row.entry = row.entry._replace(matchable=False)
        for row in group:
            report.add(outcome, row.place, row.name)

        if outcome is Outcome.MATCHED:
            film = films[0]
            arrival = found.setdefault(
                film, Arrival(film, key or min(diary.keys(film), default=None))
            )
        else:
            arrival = found.setdefault(key or first.place, Arrival(None, key))
        arrival.rows += group
        arrival.renames += [renamed] if renamed else []
    report.films = sum(arrival.film is not None for arrival in found.values())
    return list(found.values())


def _is_contested(row: Row, film: Film, names: Counter[str]) -> bool:
    """Whether the file has another film that fits as well, as Saw (2003) has Saw (2004)."""
    claims = sum(names[titled(row.entry.title, year)] for year in {row.entry.year, film.year})
    return bool(row.id) and claims > 1


def _films_only(rows: Iterable[Row], diary: Diary, report: Report) -> Iterator[Row]:
    """Leave out series and episodes, unless the library is sure that it has them."""
    for row in rows:
        entry = row.entry
        if row.original and row.original != entry.title:
            original = entry._replace(title=row.original)
            row.entry = original if diary.candidates(original) else entry
        if row.is_film or (diary.candidates(entry) if row.is_film is None else diary.by_id(entry)):
            yield row
        else:
            report.add(Outcome.NOT_A_FILM, row.place, row.name)


def _grouped(rows: list[Row]) -> list[list[Row]]:
    """A row with no id, such as a diary's, goes with the first of its name."""
    groups: dict[object, list[Row]] = {}
    _drop_shared_ids(rows)
    ids = {row.name: row.id for row in reversed(rows) if row.id}
    for row in rows:
        film = row.place if row.settled else row.id or ids.get(row.name, row.name)
        groups.setdefault(film, []).append(row)
    return list(groups.values())


def _drop_shared_ids(rows: list[Row]) -> None:
    """An address that a spreadsheet has filled down a column tells no films apart."""
    names = {row.id: row.name for row in rows}
    shared = {row.id for row in rows if row.id and names[row.id] != row.name}
    for row in rows if shared else ():
        if row.id in shared and not row.settled:
            row.id, row.entry = None, row.entry._replace(handles=(row.name,))


def _currency(row: Row) -> tuple[object, ...]:
    return not row.outranked, row.entry.date or "", row.entry.watched or "", row.place


class _Known:
    """The profile's entries, by what files have called them."""

    def __init__(self, diary: Diary) -> None:
        self._diary = diary
        self._keys = {str(entry): key for key, entry in diary.unmatched.items()}
        for key, entry in diary.profile.entries.items():
            self._keys.update(dict.fromkeys(entry.handles, key))

    @cached_property
    def _same(self) -> dict[Entry, int]:
        return {_bare(entry): key for key, entry in self._diary.profile.entries.items()}

    def renamed(self, row: Row) -> int | None:
        key = self._keys.get(row.id) if row.id and not row.settled else None
        entry = self._diary.unmatched.get(key) if key else None
        return key if entry and entry.matchable and row.name not in entry.handles else None

    def key(self, row: Row, by_name: bool) -> int | None:
        if row.settled and (same := self._same.get(_bare(row.entry))):
            return same
        if row.id in self._keys and not self._is_another_film(row, self._keys[row.id]):
            return self._keys[row.id]
        key = self._keys.get(row.name) if by_name else None
        if key is None or self._diary.by_id(row.entry):
            return None
        mine, theirs = self._diary.profile.entries[key], row.entry
        ids = (mine.imdb, theirs.imdb), (mine.tmdb, theirs.tmdb), (mine.movielens, theirs.movielens)
        return None if any(one and other and one != other for one, other in ids) else key

    def _is_another_film(self, row: Row, key: int) -> bool:
        """A new name that is plainly another film's outweighs an address that was met before."""
        entry = self._diary.profile.entries[key]
        if row.entry.imdb or row.name in entry.handles:
            return False
        films = self._diary.candidates(row.entry)
        return len(films) == 1 and key not in self._diary.keys(films[0])


def _bare(entry: Entry) -> Entry:
    return entry._replace(origin=None, handles=(), film_key=None)
