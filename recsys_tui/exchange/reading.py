"""From an import's sheets to its rows, with a preview of each answer where it has to ask."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from recsys_tui.errors import UserError
from recsys_tui.exchange import cells
from recsys_tui.exchange.columns import NoTitlesError
from recsys_tui.exchange.formats import OWN
from recsys_tui.exchange.limits import check_rows
from recsys_tui.exchange.questions import Ambiguous, Answers, is_day_first, whose
from recsys_tui.exchange.report import Report, RowStatus
from recsys_tui.exchange.row_reader import RowReader
from recsys_tui.exchange.rows import ImportedRow, Source, described
from recsys_tui.exchange.sheet import Knows, Sheet
from recsys_tui.exchange.table import Table

PREVIEWED_ROWS = 3


class Read(NamedTuple):
    rows: list[ImportedRow]
    sources: dict[Source, bool]
    """Each with whether all of its rows could be read."""


def read_sheets(sheets: list[Sheet], answers: Answers, knows: Knows, report: Report) -> Read:
    """Raises `Ambiguous` where the sheets leave something open that `answers` does not settle."""
    try:
        return _read(sheets, answers, knows, report)
    except Ambiguous as doubt:
        for label, option in doubt.options.items() if doubt.sheet else ():
            assert doubt.sheet
            with suppress(UserError):
                doubt.previews[label] = _preview(doubt.sheet, replace(answers, **option), knows)
        raise


def _read(sheets: list[Sheet], answers: Answers, knows: Knows, report: Report) -> Read:
    tables = _tables(sheets, answers, knows, report)
    records = [record for table in tables for record in table.records]
    people = dict.fromkeys(facts["whose"] for _, facts in records if "whose" in facts)
    person = whose(list(people), answers.whose)
    day_first = answers.day_first
    if day_first is None and not answers.list_name:
        dated = ("date", "watched", "seen")
        day_first = is_day_first({f[x]: place for place, f in records for x in dated if x in f})
    del records
    day = cache(lambda text: cells.day(text, bool(day_first)))

    # A file with no rows, such as an emptied watchlist, is of the same service as the others.
    service = next((table.format.name for table in tables if table.sheet.header), OWN.name)
    read = Read([], {})
    for table in tables:
        source = table.source(table.format.name if table.sheet.header else service)
        read.rows.extend(RowReader(table, source, day, person).rows())
        spoilt = any(name == table.sheet.name for (name, _), _ in report.rows[RowStatus.UNREADABLE])
        read.sources[source] = read.sources.get(source, True) and not spoilt
    return read


def _tables(sheets: list[Sheet], answers: Answers, knows: Knows, report: Report) -> list[Table]:
    tables, count = [], 0
    for sheet in sheets:
        try:
            tables.append(table := Table(sheet, answers, knows, report))
        except NoTitlesError:
            if len(sheets) == 1:
                raise
            report.skipped[sheet.name] = "it has no column of titles"
            continue
        table.describe()
        check_rows(count := count + len(table.records))
    labels = {label.casefold() for table in tables for label in table.columns.labels}
    for name in answers.columns:
        if tables and name.casefold() not in labels and not name.isdecimal():
            raise UserError(f"No column is headed “{cells.shown(name)}”.")
    return tables


def _preview(sheet: Sheet, answers: Answers, knows: Knows) -> str:
    """Whatever else is in doubt is taken in its likeliest way."""
    while True:
        try:
            rows = _read([replace(sheet, rest=())], answers, knows, Report("")).rows
        except Ambiguous as doubt:
            answers, before = replace(answers, **next(iter(doubt.options.values()))), answers
            if answers == before:
                raise
        else:
            return (
                ", ".join(described(row.entry) for row in islice(rows, PREVIEWED_ROWS)) or "nothing"
            )
