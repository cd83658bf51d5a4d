"""Turn a file's bytes into headings and rows of text, whether it is CSV or JSON."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from recsys_tui.errors import UserError
from recsys_tui.exchange.formats import heading, names_films
from recsys_tui.exchange.members import MOST_BYTES

MOST_ROWS = 250_000
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
"""Given a free choice, the detector misreads one short Windows-1252 file in six."""
_DELIMITERS = ",;\t|"
_TITLE_LINES = 30
_LONGEST_HEADER = 4000
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')

NumberedCells = tuple[int, list[str] | None]
"""A row's line, or its place in a JSON list, and its cells. A broken row has none."""


@dataclass
class Sheet:
    name: str
    header: list[str]
    rows: list[NumberedCells]


def parse(name: str, content: bytes) -> Any:
    """A JSON file's data, or any other file's `Sheet`."""
    import chardet

    found = chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)
    text = content.decode(found["encoding"] or "utf-8", "replace").lstrip("\ufeff")
    if not text.strip():
        raise UserError(f"{name} is empty.")
    if not (_JSON.match(text) or (name.lower().endswith(".json") and "{" in text)):
        return _csv_sheet(name, text)
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{name} is not valid JSON ({error}). Mend it there.") from error


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise UserError(
            f"That is over the limit of {MOST_ROWS:,} rows for one import. "
            "Split it into smaller files."
        )


def _csv_sheet(name: str, text: str) -> Sheet:
    check_rows(max(text.count("\n"), text.count("\r")) - 1)
    lines = io.StringIO(text, newline=None).readlines()
    start, width = _find_header(name, lines)
    # The header is the one line that titles, reviews and decimal commas cannot confuse.
    delimiter = csv.Sniffer().sniff(lines[start], _DELIMITERS).delimiter if width > 1 else "\x1f"
    header = _cells(lines[start], delimiter) or []
    rows = [
        (line, cells)
        for line, cells in _records(lines, start + 1, delimiter)
        if cells is None or "".join(cells).strip(" \t,;`")
    ]
    return Sheet(name, header, rows)


def _find_header(name: str, lines: list[str]) -> tuple[int, int]:
    """The index and width of the opening line that has the most headings that we know."""
    found = []
    for index, line in enumerate(lines[:_TITLE_LINES]):
        cells = re.split(f"[{_DELIMITERS}]", line) if len(line) < _LONGEST_HEADER else []
        known = set(filter(None, map(heading, cells)))
        if names_films(known):
            found.append((len(known), -index, len(cells)))
    if not found:
        raise UserError(
            f"{name} has no column of titles. Give it a first row such as: Title,Year,Rating"
        )
    _, index, width = max(found)
    return -index, width


def _records(lines: list[str], start: int, delimiter: str) -> Iterator[NumberedCells]:
    while start < len(lines):
        first = start
        rest = map(lines.__getitem__, range(first, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield start + 1, cells
                start = first + reader.line_num
        except csv.Error:
            # A quote that is never closed swallows the rows after it, so take them one by one.
            end = max(first + reader.line_num - 1, start + 1)
            for index in range(start, end):
                yield index + 1, _cells(lines[index], delimiter)
            start = end


def _cells(line: str, delimiter: str) -> list[str] | None:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return None
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def json_sheet(name: str, data: Any) -> Sheet:
    """From a list of records or of titles, alone or under a key, or from `{title: rating}`."""
    if isinstance(data, dict):
        lists = [value for value in data.values() if isinstance(value, list)]
        if len(lists) > 1:
            raise UserError(f"{name} holds several lists. Put each in a file of its own.")
        if len(data) == 1 and isinstance(inner := next(iter(data.values())), dict):
            data = data if any(map(heading, inner)) else inner
        data = lists[0] if lists else [_record(*pair) for pair in data.items()]
    check_rows(len(data))

    columns: dict[str, tuple[str, str]] = {}
    records = []
    for item in data:
        record = {}
        for key, value in _facts(item if isinstance(item, dict) else {"title": item}):
            if key not in columns:
                columns[key] = heading(key), key
            record[columns[key][0]] = value
        records.append(record)
    header = {known: key for known, key in columns.values() if known}
    if records and not names_films(header):
        raise UserError(f'{name} names no films. Give each record a "title".')
    rows: list[NumberedCells] = [
        (place, [record.get(known, "") for known in header])
        for place, record in enumerate(records, 1)
    ]
    return Sheet(name, list(header.values()), rows)


def _record(title: str, value: Any) -> dict[str, Any]:
    return {"title": title} | (value if isinstance(value, dict) else {"rating": value})


def _facts(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            if prefix.count(".") < 2:
                yield from _facts(value, f"{prefix}{key[:50]}.")
        elif not isinstance(value, list):
            yield prefix + key, "" if value is None else str(value)
