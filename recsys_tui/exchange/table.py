"""What a whole sheet says: its format, columns and scale, and what its unrated films are."""

import re
from collections.abc import Iterator
from itertools import chain

from recsys_tui.exchange import cells
from recsys_tui.exchange.columns import Columns
from recsys_tui.exchange.formats import OWN, recognise
from recsys_tui.exchange.headings import heading
from recsys_tui.exchange.meanings import meaning_of_name, stem
from recsys_tui.exchange.questions import Answers, scale_of
from recsys_tui.exchange.report import Place, Report, RowStatus
from recsys_tui.exchange.rows import Source
from recsys_tui.exchange.sheet import Knows, Sheet
from recsys_tui.text import clean

Facts = dict[str, str]
"""A row's filled cells, by the names in `COLUMNS`."""

_NAMELESS = re.compile(r"ls\d+|[0-9a-f-]{32,}|export", re.IGNORECASE)
_TRAKT_LIST = re.compile(r"^(lists-)?list-\d*-?")


class Table:
    def __init__(self, sheet: Sheet, answers: Answers, knows: Knows, report: Report) -> None:
        self.sheet, self.answers, self.report = sheet, answers, report
        self.format = recognise([heading(written) for written in sheet.header])
        by_name = meaning_of_name(f"{sheet.part}.") or meaning_of_name(sheet.file)
        if (
            self.format.only
            and self.format.streamed
            and (answers.meaning or by_name or "seen") != "seen"
        ):
            self.format = OWN  # two plain headings are all that marks Netflix's history
        is_watchlist = (answers.meaning or by_name) == "watchlist"
        self.columns = Columns(sheet, self.format, answers, knows, is_watchlist)
        self.has, self.named_meaning = self.columns.of, by_name
        self.list_name = self._list_name(by_name)
        self.meaning = answers.meaning or self._meaning(by_name)
        self.records = list(self._records())
        self.scale = answers.scale or self._scale()

    def source(self, service: str) -> Source:
        """A service's file is known by its role, whatever a download has numbered or dated it."""
        format, is_own = self.format, service == OWN.name
        if self.answers.list_name:
            return Source(
                f"{stem(self.sheet.file)} as {self.answers.list_name}".lower(), is_own=True
            )
        if is_own:
            role = f"{stem(self.sheet.file)} {self.sheet.part}".strip()
        elif self.list_name:
            role = f"list {self.list_name}"
        elif self.meaning in ("watchlist", "liked"):
            role = self.meaning
        elif _NAMELESS.fullmatch(stem(self.sheet.file)):
            role = "ratings"
        else:
            role = " ".join(re.findall(r"[^\W\d_]+", stem(self.sheet.file)))
        name = f"{service} {role} {self.answers.whose or ''}".strip().lower()
        return Source(name, format.outranked, format.is_diary, is_own)

    def describe(self) -> None:
        """Tell the report how it was read."""
        report, columns = self.report, self.columns
        if self.sheet.head:
            report.formats[self.sheet.name] = self.format.name
        if len(self.format.scales) > 1 and any("rating" in facts for _, facts in self.records):
            report.scale = self.scale
        report.columns |= {label: fact for fact, label in columns.inferred.items()}
        signs = self.format.signs.split()
        unused = [columns.labels[i] for i in columns.unused if columns.headings[i] not in signs]
        report.unused_columns |= dict.fromkeys(unused)

    def _list_name(self, by_name: str | None) -> str:
        if self.answers.list_name:
            return clean(self.answers.list_name)
        name = _TRAKT_LIST.sub("", stem(self.sheet.file)) or stem(self.sheet.file)
        if self.sheet.list_name or self.answers.meaning == "list":
            return self.sheet.list_name or name
        is_marks = by_name == "watchlist" or (by_name == "liked" and self.format.name == "Trakt")
        is_list = self.format.meaning == "list" and not (is_marks or _NAMELESS.fullmatch(name))
        return name if is_list and not self.answers.meaning else ""

    def _meaning(self, by_name: str | None) -> str | None:
        if self.list_name:  # whatever a list is called, it marks nothing seen
            is_alone = "/" not in self.sheet.file
            return "watchlist" if by_name == "watchlist" and is_alone else "list"
        if by_name or self.format is not OWN:
            return by_name or (None if self.format.meaning == "list" else self.format.meaning)
        # A person's own table of ratings or of viewings is of films that they have seen.
        columns = self.has.get("rating", []) + self.has.get("watched", [])
        return "seen" if any(self.columns.filled[index] for index in columns) else None

    def _records(self) -> Iterator[tuple[Place, Facts]]:
        width, name = len(self.sheet.header), self.sheet.name
        columns = [(fact, i) for fact, indices in self.has.items() for i in reversed(indices)]
        for line, row in chain(self.sheet.head, self.sheet.rest):
            place = (name, line)
            if row is None:
                self.report.add(RowStatus.UNREADABLE, place, "it has a stray quote, or is too long")
            elif "".join(row[width:]).strip():
                self.report.add(RowStatus.UNREADABLE, place, "it has more cells than the header")
            elif row != self.sheet.header:
                row += [""] * (width - len(row))
                yield place, {fact: text for fact, i in columns if (text := _tidy(row[i]))}

    def _scale(self) -> float:
        if len(self.format.scales) == 1 or "rating" not in self.has or self.answers.list_name:
            return self.format.scales[0]
        values = cells.plain_ratings(facts.get("rating", "") for _, facts in self.records)
        header = self.sheet.header[self.has["rating"][0]]
        return scale_of(self.sheet, header, values, self.format.scales)


def _tidy(cell: str) -> str:
    return cell.strip() if cell.isprintable() and "  " not in cell else clean(cell)
