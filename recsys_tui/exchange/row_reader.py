"""The one reader: a row of any table becomes what it says about a film."""

import csv
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from recsys_tui.exchange import cells
from recsys_tui.exchange.formats import OWN
from recsys_tui.exchange.meanings import VERDICTS, status
from recsys_tui.exchange.questions import IGNORE, ask_meaning, ask_status
from recsys_tui.exchange.report import UNDATED, ZERO, Place, RowStatus
from recsys_tui.exchange.rows import ImportedRow, Source, drained, named_row
from recsys_tui.exchange.table import Facts, Table
from recsys_tui.profile import Entry
from recsys_tui.profile.entry import OWNED
from recsys_tui.text import LONGEST_TITLE, split_year

_MARKS = ("seen", "liked", "watchlist", "declined")
_THUMBS = {"1": ("seen", "declined"), "2": ("liked",), "3": ("liked",)}

Day = Callable[[str], str | None]


class RowReader:
    def __init__(self, table: Table, source: Source | None, day: Day, whose: str | None) -> None:
        self.table, self.source, self.day, self.whose = table, source, day, whose
        self.format, self.report, self.answers = table.format, table.report, table.answers
        self.statuses = {text.casefold(): s for text, s in self.answers.statuses.items()}
        self.is_of_series = cells.is_film(table.sheet.part) is False and not status(
            table.sheet.part
        )

    def rows(self) -> Iterator[ImportedRow]:
        for place, facts in drained(self.table.records):
            if self.whose and facts.get("whose", self.whose) != self.whose:
                self.report.add(RowStatus.SOMEONE_ELSES, place, facts["whose"])
                continue
            try:
                row = self._row(place, facts)
            except ValueError as error:
                self.report.add(RowStatus.UNREADABLE, place, str(error))
                continue
            if row.is_film is not False and row.entry.is_blank:
                self.report.add(RowStatus.UNMARKED, place, row.name)
            else:
                yield row

    def _row(self, place: Place, facts: Facts) -> ImportedRow:
        settled = "matchable" in facts
        title, year = _title_and_year(facts, settled)
        kind = self._kind(facts)
        movielens, imdb, tmdb = _ids(facts, is_series=kind is False)
        if not (title := title or imdb or ""):
            raise ValueError("it has no title")
        # A service's type that we do not know may be an episode's, so only its id can match it.
        matchable = kind is not None or self.format is OWN
        if settled:
            matchable = cells.flag(facts["matchable"]) is not False
        said = {} if self.answers.list_name else self._said(place, facts, title, kind is not False)
        entry = Entry(title, year, movielens, imdb, tmdb, matchable=matchable, **said)
        if self.table.list_name:
            entry = entry.with_lists(self.table.list_name)

        row = named_row(place, entry, facts.get("uri", "")[:LONGEST_TITLE])
        row.original, row.settled = facts.get("original"), settled and not self.answers.list_name
        row.source, row.streamed = None if row.settled else self.source, self.format.streamed
        # An anime with a year may well be a film.
        row.is_film = (
            None if year and facts.get("kind", "").lower() == "anime" else kind is not False
        )
        row.is_rewatch = "rewatch" in facts and bool(cells.flag(facts["rewatch"]))
        row.minutes = cells.minutes(facts["duration"]) if "duration" in facts else None
        return row

    def _kind(self, facts: Facts) -> bool | None:
        if self.is_of_series or "supplement" in facts or "/tv/" in facts.get("url", ""):
            return False
        return cells.is_film(facts.get("kind", ""))

    def _said(self, place: Place, facts: Facts, title: str, may_ask: bool) -> dict[str, Any]:
        stars = self._stars(place, facts.get("rating", ""))
        date = self._date(place, facts.get("date"))
        viewings = {self._date(place, text) for text in cells.days(facts.get("watched", ""))}
        marks = {mark for mark in _MARKS if mark in facts and cells.flag(facts[mark])}
        marks.update(_THUMBS.get(facts.get("thumbs", ""), ()))
        note = cells.unguarded(facts.get("note", ""))
        said: dict[str, Any] = {
            "note": cells.without_tags(note) if self.format.html_notes else note,
            "path": facts.get("path", ""),
        }
        if "lists" in facts or "owned" in facts:
            said["lists"] = _lists(facts.get("lists", ""), facts.get("owned", ""))

        if "matchable" not in facts:  # our own export says everything outright
            word = self._status_word(facts)
            if word and cells.has_figures(word) and not status(word) and (day := self.day(word)):
                viewings.add(None if word == facts.get("date") else day)  # "Watched" heads dates
                word, date = "seen", date or day
            is_told = bool(marks or stars or any(viewings)) or not may_ask
            meaning = self._meaning(word, facts, title, place, is_told)
            if meaning == IGNORE:
                return {}
            if meaning in VERDICTS and (meaning != "liked" or (word or "").lower() == "liked"):
                stars = stars or VERDICTS[meaning]
            elif meaning in _MARKS:
                marks.add(meaning)
            if stars or any(viewings) or "liked" in marks:
                marks.add("seen")
            date = (date or max(filter(None, viewings), default=None)) if marks else None
        days = tuple(sorted(filter(None, viewings)))
        return {
            "stars": stars,
            "date": date,
            "viewings": days,
            **said,
            **dict.fromkeys(marks, True),
        }

    def _status_word(self, facts: Facts) -> str | None:
        """A status may stand under `Seen` or `Watchlist`, in place of a yes or no."""
        worded = (facts.get(mark) for mark in ("seen", "watchlist"))
        words = (text for text in worded if text and cells.flag(text) is None)
        word = facts.get("status") or next(words, None)
        return None if not word or word.casefold() in cells.NOTHING else word

    def _meaning(
        self, word: str | None, facts: Facts, title: str, place: Place, is_told: bool
    ) -> str | None:
        """`is_told` is whether the row already says what the film is to the person."""
        table = self.table
        if word:
            flagged = {True: "seen", False: "watchlist", None: None}[cells.flag(word)]
            meaning = self.statuses.get(word.casefold()) or status(word) or flagged
            if not (meaning or is_told):
                raise ask_status(word, title, place, self.answers)
            return meaning
        if is_told:
            return "liked" if table.meaning == "liked" else None
        if "thumbs" in table.has or ("seen" in table.has and "watchlist" in table.has):
            return None
        if "seen" in table.has:
            return "watchlist"
        if "status" in table.has and table.columns.filled[table.has["status"][0]]:
            if meaning := self.statuses.get("") or self.answers.meaning or table.named_meaning:
                return meaning
            raise ask_status("", title, place, self.answers)
        if not table.meaning:
            raise ask_meaning(table.sheet)
        return table.meaning

    def _stars(self, place: Place, text: str) -> float | None:
        if not (rating := cells.rating(text)):
            return None
        if not rating.value and not self.format.zero_is_rating:
            self.report.remark(ZERO, place)
            return None
        return cells.stars(rating.value, rating.scale or self.table.scale)

    def _date(self, place: Place, text: str | None) -> str | None:
        if not text or text.casefold() in cells.NOTHING or cells.flag(text) is not None:
            return None
        if not (date := self.day(text)):
            self.report.remark(UNDATED, place)
        return date


def _title_and_year(facts: Facts, settled: bool) -> tuple[str, int | None]:
    title = cells.unguarded(facts.get("title") or facts.get("original", ""))
    if len(title) > LONGEST_TITLE:
        raise ValueError(f"its title is over {LONGEST_TITLE} characters long")
    year = cells.year(facts.get("year", ""))
    dated = split_year(title)
    return dated if year in (None, dated[1]) and not settled else (title, year)


def _ids(facts: Facts, is_series: bool) -> tuple[int | None, str | None, int | None]:
    # TMDB numbers its series and its films separately, so a series can have a film's id.
    is_tmdb = not is_series and facts.get("provider", "tmdb") == "tmdb"
    return (
        cells.number(facts.get("movielens", "")),
        cells.imdb(facts["imdb"]) if "imdb" in facts else None,
        cells.number(facts.get("tmdb", "")) if is_tmdb else None,
    )


@lru_cache(maxsize=1024)
def _lists(cell: str, owned: str) -> tuple[str, ...]:
    text = cells.unguarded(cell)[: csv.field_size_limit()]
    names = next(csv.reader([text], skipinitialspace=True), [])
    if cells.flag(owned):
        names.append(OWNED)
    return Entry("").with_lists(*names).lists
