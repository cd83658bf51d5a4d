"""Read JSON: lists of records or of titles, alone or under keys, or `{title: rating}`."""

import json
from collections.abc import Iterator
from typing import Any

from recsys_tui.errors import UserError
from recsys_tui.exchange.headings import is_known
from recsys_tui.exchange.limits import check_cells, check_rows
from recsys_tui.exchange.rows import drained
from recsys_tui.exchange.sheet import MOST_COLUMNS, Sheet
from recsys_tui.text import clean

_CONTAINER_CELLS = 2
"""A list or an object takes about this many cells' memory, besides what is in it."""


def parse_json(file: str, text: str) -> Any:
    check_cells(text.count(",") + _CONTAINER_CELLS * (text.count("{") + text.count("[")))
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file} is not valid JSON ({error}). Mend it there.") from error


def json_sheets(file: str, data: Any) -> list[Sheet]:
    if isinstance(data, list):
        return [_sheet(file, data)]
    if not isinstance(data, dict):
        raise UserError(f'{file} names no films. Give each record a "title".')
    if len(data) == 1 and isinstance(inner := next(iter(data.values())), dict):
        data = data if any(map(is_known, inner)) else inner
    lists = {key: value for key, value in data.items() if isinstance(value, list)}
    if not lists:
        return [_sheet(file, [_record(*pair) for pair in data.items()])]
    check_rows(len(lists) * MOST_COLUMNS)
    return [_sheet(file, items, clean(key)[:60]) for key, items in lists.items()]


def _sheet(file: str, items: list[Any], part: str = "") -> Sheet:
    check_rows(len(items))
    header = list(dict.fromkeys(key for item in items for key, _ in _facts(item)))
    header = sorted(header, key=lambda key: not is_known(key))[:MOST_COLUMNS]
    return Sheet.of(file, header, enumerate(_rows(items, header), 1), part)


def _rows(items: list[Any], header: list[str]) -> Iterator[list[str]]:
    for item in drained(items):
        facts = dict(_facts(item))
        yield [facts.get(key, "") for key in header]


def _record(title: str, value: Any) -> dict[str, Any]:
    return {"title": title} | (value if isinstance(value, dict) else {"rating": value})


def _facts(item: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in item.items() if isinstance(item, dict) else [("title", item)]:
        if isinstance(value, dict):
            if prefix.count(".") < 2:
                yield from _facts(value, f"{prefix}{key[:50]}.")
        elif isinstance(value, list):
            yield prefix + key, ", ".join(each for each in value if isinstance(each, str))
        else:
            yield prefix + key, "" if value is None else str(value)
