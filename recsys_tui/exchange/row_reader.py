"""The one reader: a table of any format becomes rows that each say something about a film."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from recsys_tui.exchange import cells
from recsys_tui.exchange.formats import COLUMNS, OWN, heading, recognise
from recsys_tui.exchange.questions import Answers, ask_meaning, is_day_first, meaning_in, scale_of
from recsys_tui.exchange.report import Outcome, Place, Report
from recsys_tui.exchange.sheets import Sheet
from recsys_tui.profile import Entry
from recsys_tui.text import LONGEST_TITLE, clean, split_year, titled

_MARKS = ("seen", "liked", "watchlist", "declined")

Facts = dict[str, str]
"""A row's filled cells, by the names in `COLUMNS`."""
Day = Callable[[str], str | None]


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
    """None where its title reads like an episode's."""
    outranked: bool = False
    settled: bool = False
    """True in our own exports, whose matches have been through all this before."""


def read_rows(tables: list[Sheet], answers: Answers, report: Report) -> Iterator[ImportedRow]:
    """Raises `Ambiguous` where the tables leave something open that `answers` does not settle."""
    readers = [_Reader(table, answers, report) for table in tables]
    day_first = answers.day_first
    if day_first is None:
        day_first = is_day_first(dict(date for reader in readers for date in reader.dates()))
    day = cache(lambda text: cells.day(text, day_first))
    for reader in readers:
        yield from reader.rows(day)


class _Reader:
    def __init__(self, table: Sheet, answers: Answers, report: Report) -> None:
        self.table, self.report = table, report
        headings = [heading(written) for written in table.header]
        self.format = recognise(headings)
        self.columns = [
            (fact, index)
            for fact in COLUMNS
            for index in reversed(self._indices(fact, headings))  # so that the best is read last
        ]
        self.has = dict(self.columns)
        self.records = list(self._records())
        self.scale = answers.scale or self._scale()
        self.meaning = answers.meaning or meaning_in(table.name) or self._plain_meaning()
        if table.rows:
            report.formats[table.name] = self.format.name
        if "rating" in self.has and len(self.format.scales) > 1:
            report.scale = self.scale

    def dates(self) -> Iterator[tuple[str, Place]]:
        for fact in ("date", "watched", "seen"):
            yield from ((facts[fact], place) for place, facts in self.records if fact in facts)

    def rows(self, day: Day) -> Iterator[ImportedRow]:
        for place, facts in self.records:
            try:
                yield self._row(place, facts, day)
            except ValueError as error:
                self.report.add(Outcome.UNREADABLE, place, str(error))

    def _indices(self, fact: str, headings: list[str]) -> list[int]:
        found = [headings.index(name) for name in self.format.headings(fact) if name in headings]
        if fact != "rating" or len(found) < 2:
            return found
        # Only one column is the person's own: not the crowd's after it, nor one of PG and R.
        filled = [row for _, row in self.table.rows if row and len(row) > max(found)]
        return [next((i for i in found if not _is_wordy([row[i] for row in filled])), found[0])]

    def _records(self) -> Iterator[tuple[Place, Facts]]:
        width = len(self.table.header)
        for line, row in self.table.rows:
            place = (self.table.name, line)
            if row is None:
                self.report.add(Outcome.UNREADABLE, place, "it has a stray quote, or is too long")
            elif "".join(row[width:]).strip():
                self.report.add(Outcome.UNREADABLE, place, "it has more cells than the header")
            else:
                there = self.columns if len(row) >= width else self._columns_within(len(row))
                yield place, {fact: text for fact, i in there if (text := _tidy(row[i]))}

    def _columns_within(self, width: int) -> list[tuple[str, int]]:
        return [(fact, index) for fact, index in self.columns if index < width]

    def _scale(self) -> float:
        if len(self.format.scales) == 1:
            return self.format.scales[0]
        values = cells.plain_ratings(facts.get("rating", "") for _, facts in self.records)
        header = self.table.header[self.has["rating"]] if "rating" in self.has else ""
        return scale_of(self.table.name, header, values, self.format.scales)

    def _plain_meaning(self) -> str | None:
        """A person's own table of ratings or of viewings is of films that they have seen."""
        viewed = self.format is OWN and ("rating" in self.has or "watched" in self.has)
        return self.format.meaning or ("seen" if viewed else None)

    def _row(self, place: Place, facts: Facts, day: Day) -> ImportedRow:
        settled = "matchable" in facts
        kind = cells.is_film(facts.get("kind", ""))
        title, year = _title_and_year(facts, settled)
        movielens, imdb, tmdb = _ids(facts, is_series=kind is False)
        if not (title := title or imdb or ""):
            raise ValueError("it has no title")
        name = titled(title, year)
        numbered = f"tmdb:{tmdb}" if tmdb else f"movielens:{movielens}" if movielens else None
        id = imdb or numbered or facts.get("uri", "")[:LONGEST_TITLE] or None
        # A service's type that we do not know may be an episode's, so only its id can match it.
        matchable = kind is not None or self.format is OWN

        entry = Entry(
            title,
            year,
            movielens,
            imdb,
            tmdb,
            origin=name,
            external_keys=(id, name) if id and id != name else (name,),
            matchable=cells.flag(facts["matchable"]) is not False if settled else matchable,
            **self._opinion(place, facts, day, settled, may_ask=kind is not False),
        )
        series = self.format.series_titles
        is_film = None if series and re.search(series, title) else kind is not False
        original = facts.get("original")
        return ImportedRow(
            place, entry, name, id, original, is_film, self.format.outranked, settled
        )

    def _opinion(
        self, place: Place, facts: Facts, day: Day, settled: bool, may_ask: bool
    ) -> dict[str, Any]:
        stars = self._stars(place, facts.get("rating", ""))
        date = self._date(place, facts.get("date"), day)
        watched = self._date(place, facts.get("watched"), day)
        marks = {mark: True for mark in _MARKS if mark in facts and cells.flag(facts[mark])}
        if "seen" in facts and cells.flag(facts["seen"]) is None:  # "Watched" may head dates
            watched = watched or day(facts["seen"])
        if may_ask and not (marks or stars or watched):
            marks[self._meaning(facts)] = True
        if not settled and (stars or watched or "liked" in marks):
            marks["seen"], date = True, date or watched
        return {"stars": stars, "date": date, "viewings": (watched,) if watched else (), **marks}

    def _stars(self, place: Place, text: str) -> float | None:
        if not (rating := cells.rating(text)):
            return None
        if not rating.value and not self.format.zero_is_rating:
            self.report.zeros.append(place)
            return None
        return cells.stars(rating.value, rating.scale or self.scale)

    def _date(self, place: Place, text: str | None, day: Day) -> str | None:
        if not text or text.casefold() in cells.NOTHING:
            return None
        if not (date := day(text)):
            self.report.undated.append(place)
        return date

    def _meaning(self, facts: Facts) -> str:
        if "seen" in self.has and cells.flag(facts.get("seen", "no")) is False:
            return "watchlist"
        if not self.meaning:
            raise ask_meaning(self.table.name)
        return self.meaning


def _title_and_year(facts: Facts, settled: bool) -> tuple[str, int | None]:
    title = cells.title(facts.get("title") or facts.get("original", ""))
    if len(title) > LONGEST_TITLE:
        raise ValueError(f"its title is over {LONGEST_TITLE} characters long")
    year = cells.year(facts.get("year", ""))
    dated = split_year(title)
    return dated if year in (None, dated[1]) and not settled else (title, year)


def _ids(facts: Facts, is_series: bool) -> tuple[int | None, str | None, int | None]:
    return (
        cells.number(facts.get("movielens", "")),
        cells.imdb(facts["imdb"]) if "imdb" in facts else None,
        # TMDB numbers its series and its films separately, so a series can have a film's id.
        None if is_series else cells.number(facts.get("tmdb", "")),
    )


def _is_wordy(column: list[str]) -> bool:
    return 2 * sum(cell[:1].isalpha() for cell in column) > len(column)


def _tidy(cell: str) -> str:
    return cell.strip() if cell.isprintable() and "  " not in cell else clean(cell)
