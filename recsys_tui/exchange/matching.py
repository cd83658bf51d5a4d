"""Work out which rows are about one film, and which film or entry of the profile that is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce

from recsys_tui.exchange.report import Outcome, Report
from recsys_tui.exchange.rows import Row
from recsys_tui.library import Film, Kind
from recsys_tui.profile import Diary, Entry
from recsys_tui.text import titled


@dataclass(slots=True)
class Arrival:
    """All that an import says about one film."""

    rows: list[Row]
    film: Film | None
    key: int | None
    """The profile's entry for it, if there is one."""

    def entry(self) -> Entry:
        return _combined(self.rows)


def arrivals(rows: Iterable[Row], diary: Diary, report: Report) -> list[Arrival]:
    groups = _grouped(_films_only(rows, diary, report))
    names = Counter(str(group[0].entry) for group in groups)
    known = _Known(diary)
    found: dict[object, Arrival] = {}
    for index, group in enumerate(groups):
        key = known.key(group[0], by_name=names[str(group[0].entry)] == 1)
        entry = diary.profile.entries[key] if key else group[0].entry
        films = diary.candidates(entry)
        outcome = {0: Outcome.NOT_IN_LIBRARY, 1: Outcome.MATCHED}.get(len(films), Outcome.AMBIGUOUS)
        by_title = films and not (key or group[0].settled or diary.by_id(entry))
        if by_title and (doubt := _doubt(group[0], films, names)):
            outcome = doubt
            for row in group:
                row.entry = row.entry._replace(matchable=False)
        for row in group:
            report.add(outcome, row.place, str(row.entry))

        film = films[0] if outcome is Outcome.MATCHED else None
        target = ("film", film.row) if film else ("key", key) if key else index
        key = key or (next(iter(diary.keys(film)), None) if film else None)
        found.setdefault(target, Arrival([], film, key)).rows += group
    report.films = sum(arrival.film is not None for arrival in found.values())
    return list(found.values())


def _doubt(row: Row, films: list[Film], names: Counter[str]) -> Outcome | None:
    """Why a title that the library knows should still be left for the person to match."""
    if all(film.kind is Kind.TV and not film.movielens for film in films):
        return Outcome.NOT_A_FILM
    # The file has another film of this name, as Saw (2003) has Saw (2004), that fits as well.
    claims = sum(names[titled(row.entry.title, year)] for year in {row.entry.year, films[0].year})
    return Outcome.AMBIGUOUS if row.id and claims > 1 else None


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
            report.add(Outcome.NOT_A_FILM, row.place, str(entry))


def _grouped(rows: Iterable[Row]) -> list[list[Row]]:
    """A row with no id, such as a diary's, goes with the first of its name."""
    groups: dict[object, list[Row]] = {}
    ids: dict[str, str] = {}
    for row in sorted(rows, key=lambda row: row.id is None):
        name = str(row.entry)
        if row.id:
            ids.setdefault(name, row.id)
        film = row.place if row.settled else row.id or ids.get(name, name)
        groups.setdefault(film, []).append(row)
    return list(groups.values())


def _combined(rows: list[Row]) -> Entry:
    if len(rows) == 1:
        return rows[0].entry
    latest_first = sorted(rows, key=_currency, reverse=True)
    entry = reduce(Entry.merged, (row.entry for row in latest_first))
    viewings = [row.entry.watched for row in rows if row.entry.watched]
    return entry._replace(watched=max(viewings)) if viewings else entry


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

    def key(self, row: Row, by_name: bool) -> int | None:
        if row.settled and (same := self._same.get(_bare(row.entry))):
            return same
        if row.id in self._keys:
            return self._keys[row.id]
        key = self._keys.get(str(row.entry)) if by_name else None
        if key is None or self._diary.by_id(row.entry):
            return None
        mine, theirs = self._diary.profile.entries[key], row.entry
        ids = (mine.imdb, theirs.imdb), (mine.tmdb, theirs.tmdb), (mine.movielens, theirs.movielens)
        return None if any(one and other and one != other for one, other in ids) else key


def _bare(entry: Entry) -> Entry:
    return entry._replace(origin=None, handles=())
