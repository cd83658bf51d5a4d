"""Read the lists and tables of a plain-text or Markdown document, under their headings."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress

from recsys_tui.exchange import cells
from recsys_tui.exchange.headings import names_films
from recsys_tui.exchange.list_items import Item, plain, read_item, with_bare_rating
from recsys_tui.exchange.meanings import status
from recsys_tui.exchange.report import Report
from recsys_tui.exchange.sheet import HEAD_ROWS, Knows, NumberedCells, Sheet, find_header
from recsys_tui.text import clean

_LONGEST_LINE = 2000
_LABEL_LEVEL = 7
"""`Loved:` ranks below every Markdown heading."""
_BULLET = re.compile(r"(\s*)(?:[-*+•–]|\d{1,4}[.)])\s+(?:\[([ xX])\]\s*)?(?=\S)")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_RULE = re.compile(r"[-=_*|: ]{3,}|```.*")
_TABLE_RULE = re.compile(r"\|? *:?-+:? *\|[-|: ]*")
_PERIOD = re.compile(
    rf"({'|'.join(calendar.month_name[:] + calendar.month_abbr[:])}) ?(\d{{4}})?", re.I
)
_INLINE = re.compile(r"([^:]{2,30}): +(.+)")


def is_marked_up(lines: list[str]) -> bool:
    return any(_BULLET.match(line) or _TABLE_RULE.fullmatch(line.strip()) for line in lines[:60])


def has_labels(lines: list[str]) -> bool:
    """Such as `Loved:`, on a line of its own."""
    return any(line.strip().endswith(":") and status(line) for line in lines[:60])


def document_sheets(file: str, lines: list[str], knows: Knows, report: Report) -> list[Sheet]:
    return _Document(file, [line.rstrip() for line in lines], knows, report).sheets()


class _Document:
    def __init__(self, file: str, lines: list[str], knows: Knows, report: Report) -> None:
        self.file, self.lines, self.knows, self.report = file, lines, knows, report
        self.has_bullets = is_marked_up(lines)
        self.headings: dict[int, str] = {}
        """Those that the present line is under, by level."""
        self.has_statuses = False
        self.items: list[tuple[int, Item, str]] = []
        """Each with its line, and the heading that it is under."""
        self.indent = 0

    def sheets(self) -> list[Sheet]:
        tables, index = [], self._after_front_matter()
        while index < len(self.lines):
            if _TABLE_RULE.fullmatch(self._line(index + 1).strip()):
                tables.append(self._table(index))
                index += 2 + len(self._table_lines(index + 2))
            else:
                self._read(index)
                index += 1
        listed = Sheet.of(self.file, list(Item._fields), self._rows())
        return [listed, *tables] if listed.head or not tables else tables

    def _rows(self) -> Iterator[NumberedCells]:
        # `Scream 7` may be a film that the library lacks, unless many lines end in a number.
        opening = [item for _, item, _ in self.items[:HEAD_ROWS]]
        scored = sum(
            not self.knows(x.title) and x != with_bare_rating(x, self.knows) for x in opening
        )
        has_bare_ratings = scored > max(1, len(opening) / 3)
        for number, item, heading in self.items:
            item = with_bare_rating(item, self.knows) if has_bare_ratings else item
            # Beside `Seen`, a heading such as `Maybe` is a status too, and must be asked about.
            unknown = heading if self.has_statuses else ""
            yield number, list(item._replace(status=item.status or unknown))

    def _read(self, index: int) -> None:
        line = self._line(index)
        if not line.strip() or _RULE.fullmatch(line.strip()) or self._is_heading(index):
            return
        if bullet := _BULLET.match(line):
            self._add_bullet(index, bullet)
        elif (inline := _INLINE.fullmatch(plain(line))) and self._is_status(inline[1], line):
            self._enter(_LABEL_LEVEL, inline[1])
            for title in self._titles(inline[2]):
                self._add(index, read_item(title, self.knows))
        elif (item := read_item(line, self.knows)).year or not self._is_prose(item):
            self._add(index, item)
        else:
            self.report.remark("A line that names no film is left out", (self.file, index + 1))

    def _is_prose(self, item: Item) -> bool:
        return self.has_bullets and not self.knows(item.title)

    def _add_bullet(self, index: int, bullet: re.Match[str]) -> None:
        text, indent = bullet.string[bullet.end() :], len(bullet[1])
        item = read_item(text, self.knows)
        if indent > self.indent and self.items and not item.year and not self.knows(item.title):
            number, above, heading = self.items[-1]
            notes = f"{above.notes} {plain(text)}".strip()
            self.items[-1] = number, above._replace(notes=notes), heading
            return
        self.indent = indent
        if bullet[2] == " ":
            item = item._replace(status="watchlist")
        elif bullet[2] or text.startswith("~~"):
            under = self._status()
            item = item._replace(status="" if under and status(under) != "watchlist" else "seen")
        self._add(index, item)

    def _add(self, index: int, item: Item) -> None:
        under = self._status()
        if _is_stars(under):
            item, under = item._replace(my_rating=item.my_rating or under), "seen"
        heading = self.headings[max(self.headings)] if self.headings else ""
        self.items.append((index + 1, item._replace(status=item.status or under), heading))

    def _is_heading(self, index: int) -> bool:
        line = self._line(index).strip()
        text = plain(line[bullet.end() :] if (bullet := _BULLET.match(line)) else line)
        if found := _HEADING.fullmatch(text):
            is_film = cells.has_year(found[2]) and self.knows(read_item(found[2], self.knows).title)
            if is_film:
                self._add(index, read_item(found[2], self.knows))
                self.has_bullets = True  # so what follows is a review, and no list
            else:
                self._enter(len(found[1]), found[2])
        elif re.fullmatch(r"={3,}|-{3,}", self._line(index + 1)) and not self.knows(text):
            self._enter(1 if "=" in self._line(index + 1) else 2, text)
        elif text.endswith(":") or self._is_status(text, text) or self._is_period(text):
            self._enter(_LABEL_LEVEL, text)
        else:
            return not self.items and names_films(text)
        return True

    def _is_status(self, label: str, line: str) -> bool:
        """`Next` and `Love` are films too."""
        says = status(label) or _is_stars(label)
        return bool(says) and not cells.has_year(label) and not self.knows(line)

    def _is_period(self, text: str) -> bool:
        return bool(_PERIOD.fullmatch(text)) and not self.knows(text)

    def _enter(self, level: int, heading: str) -> None:
        heading = clean(heading).strip(":# ")
        if _PERIOD.fullmatch(heading):  # a diary's months and years say nothing new
            return
        self.headings = {k: text for k, text in self.headings.items() if k < level}
        self.headings[level], self.indent = heading, _LONGEST_LINE
        self.has_statuses |= bool(self._status())

    def _status(self) -> str:
        """The nearest heading that says what its films are."""
        inward = reversed(self.headings.values())
        return next((text for text in inward if _is_stars(text) or status(text)), "")

    def _titles(self, text: str) -> Iterator[str]:
        """Parted by commas, which a title may have too."""
        parts = text.rstrip(".").split(";" if ";" in text else ",")
        while parts:
            joined = (n for n in (4, 3, 2) if self.knows(",".join(parts[:n]).strip()))
            count = next(joined, 1)
            yield ",".join(parts[:count]).strip()
            parts = parts[count:]

    def _table(self, index: int) -> Sheet:
        lines = [self._line(index), *self._table_lines(index + 2)]
        header, *rows = [_table_cells(line) for line in lines]
        header = header if any(header) else find_header(rows)[0]
        heading = self._status() or (self.headings[max(self.headings)] if self.headings else "")
        return Sheet.of(self.file, header, enumerate(rows, index + 3), heading)

    def _table_lines(self, start: int) -> list[str]:
        end = start
        while "|" in self._line(end):
            end += 1
        return [self._line(index) for index in range(start, end)]

    def _after_front_matter(self) -> int:
        with suppress(ValueError):
            if self._line(0) == "---" and ": " in self._line(1):
                return self.lines.index("---", 1) + 1
        return 0

    def _line(self, index: int) -> str:
        return self.lines[index][:_LONGEST_LINE] if index < len(self.lines) else ""


def _is_stars(heading: str) -> bool:
    with suppress(ValueError):
        return bool((rating := cells.rating(heading)) and rating.scale and rating.value)
    return False


def _table_cells(line: str) -> list[str]:
    inside = line.strip().removeprefix("|").removesuffix("|")
    return [plain(cell.replace("\\|", "|")) for cell in re.split(r"(?<!\\)\|", inside)]
