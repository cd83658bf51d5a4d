"""A streaming service's history has no years or ids, and lists every episode and false start."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator

from recsys_tui.catalog import Catalog, Film
from recsys_tui.catalog.title_index import Fit, clear_winner
from recsys_tui.exchange.report import Report, RowStatus
from recsys_tui.exchange.rows import ImportedRow

LEAST_MINUTES = 30
"""For a play to count, where the film's length is unknown. Otherwise it is half of that."""
SITTINGS_APART = datetime.timedelta(days=7)
"""Plays of a film that are closer than this are one viewing."""
NEW_YEARS = 2
"""A service pushes what is new, so a film this young is as likely as a famous namesake."""
LEAST_FAME = ((40, 0.05), (20, 0.01))
"""By a film's age when played: a service has few old films, and many new ones of the same names.

Set by eye. Casablanca's fame is 0.17, and that of The Killers (1946) 0.006.
"""

_SEASON = re.compile(r"(:| -) (Season \d|Series \d|Limited Series)|\(Episode \d+\)")
_EPISODE = re.compile(rf"^:|: .+: |: (Episode|Chapter)\b|{_SEASON.pattern}")


def real_viewings(rows: list[ImportedRow], catalog: Catalog, report: Report) -> list[ImportedRow]:
    """The rows, with episodes marked, false starts left out, and each film one that it can be."""
    by_name: dict[str, list[ImportedRow]] = {}
    for row in rows:
        if row.streamed and row.is_film:
            by_name.setdefault(row.name, []).append(row)
    shows = Counter(name.partition(": ")[0] for name in by_name if ": " in name)
    series = {name.partition(": ")[0] for name in by_name if _SEASON.search(name)}
    dropped = set()
    for name, plays in by_name.items():
        namesakes = [m for m in catalog.titles.named(name) if m.fit <= Fit.ALIAS]
        # `Show: Episode` looks like `Film: Subtitle`, until the show comes round again.
        is_episode = _EPISODE.search(name) or (": " in name and _repeats(name, shows))
        # A series is rated or saved under its own name, but never played under it.
        is_series = name in series and not any(row.entry.viewings for row in plays)
        if is_series or (is_episode and not namesakes):
            for row in plays:
                row.is_film = False
            continue
        film = _settle(plays, catalog) if not plays[0].entry.year else None
        for row in _false_starts(plays, film):
            report.add(RowStatus.BARELY_PLAYED, row.place, row.name)
            dropped.add(row.place)
    return [row for row in rows if row.place not in dropped] if dropped else rows


def _repeats(name: str, shows: Counter[str]) -> bool:
    return shows[name.partition(": ")[0]] > 1


def _settle(plays: list[ImportedRow], catalog: Catalog) -> Film | None:
    """Tie the rows to their film, or else keep them from every film until they are reviewed."""
    days = [day for row in plays for day in (*row.entry.viewings, row.entry.date) if day]
    year = int(min(days)[:4]) if days else datetime.date.today().year
    namesakes = [m for m in catalog.titles.named(plays[0].name) if m.fit <= Fit.ALIAS]
    released = [match for match in namesakes if match.year <= year]
    best = clear_winner(released)
    rivals = [m for m in released if m is not best and year - m.year <= NEW_YEARS]
    film = catalog[best.row] if best and not rivals else None
    if film and any(year - (film.year or 0) > age and film.fame < f for age, f in LEAST_FAME):
        film = None
    # A film that came out later is known not to be it, and so can still be picked.
    later = catalog[namesakes[0].row].key if namesakes and not released else None
    for row in plays:
        if film:
            row.entry = row.entry.about(film)
        elif namesakes:
            row.entry = row.entry._replace(matchable=False, film_key=later)
    return film


def _false_starts(plays: list[ImportedRow], film: Film | None) -> Iterator[ImportedRow]:
    """Each real viewing is dated by its last sitting."""
    least = film.runtime / 2 if film and film.runtime else LEAST_MINUTES
    for sittings in _viewings(
        [row for row in plays if row.entry.viewings or row.minutes is not None]
    ):
        minutes = [row.minutes for row in sittings if row.minutes is not None]
        if minutes and sum(minutes) < least:
            yield from sittings
            continue
        last = ([row for row in sittings if (row.minutes or 0) >= 1] or sittings)[-1].entry
        for row in sittings:
            row.entry = row.entry._replace(viewings=last.viewings, date=last.date)


def _viewings(plays: list[ImportedRow]) -> list[list[ImportedRow]]:
    viewings: list[list[ImportedRow]] = []
    previous = datetime.date.min
    for row in sorted(plays, key=lambda row: row.entry.viewings):
        day = datetime.date.fromisoformat(max(row.entry.viewings, default=str(previous)))
        if not viewings or day - previous > SITTINGS_APART:
            viewings.append([])
        viewings[-1].append(row)
        previous = day
    return viewings
