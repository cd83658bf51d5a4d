"""The day that a film was seen: `yesterday`, `last Friday`, `3 March 2024`."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import Chart

# Not from `calendar`, whose names follow the locale.
_YEAR = "january february march april may june july august september october november december"
MONTHS = _YEAR.split()
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AGO = {
    **dict.fromkeys(["today", "tonight", "this morning", "this afternoon", "this evening"], 0),
    **dict.fromkeys(["yesterday", "last night"], 1),
    "the day before yesterday": 2,
    "a week ago": 7,
}
_MONTH_OF = {word: n for n, name in enumerate(MONTHS, 1) for word in (name, name[:3])} | {"sept": 9}
OPENINGS = {"on", *_MONTH_OF, *(phrase.split()[0] for phrase in _DAYS_AGO), *numbers.OPENINGS}
"""The words, as against figures, that a date can open with."""


def days(chart: Chart, start: int, today: date) -> Iterator[tuple[int, date]]:
    """Each end of a date that starts here. A date with no year is the latest that has passed."""
    words = chart.words[start : start + 4]
    if words[0].isalpha() and words[0] not in OPENINGS:
        return
    for size in range(1, len(words) + 1):
        if (ago := _DAYS_AGO.get(" ".join(words[:size]))) is not None:
            yield start + size, today - timedelta(ago)
    if words[0] in ("last", "on") and chart.word(start + 1) in WEEKDAYS:
        ago = (today.weekday() - WEEKDAYS.index(words[1])) % 7
        yield start + 2, today - timedelta(ago or 7 * (words[0] == "last"))
    if words[1:3] in (["days", "ago"], ["weeks", "ago"]):
        for _, count in numbers.number(chart, start):
            if 0 < count < 1000:
                yield start + 3, today - timedelta(count * (7 if words[1] == "weeks" else 1))
    if not "".join(chart.words[start : start + 5]).isalpha():
        with suppress(ValueError):  # 31 February
            yield from _on_the_calendar(chart, start + (words[0] == "on"), today)


def _on_the_calendar(chart: Chart, start: int, today: date) -> Iterator[tuple[int, date]]:
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", chart.word(start)):
        yield start + 1, date.fromisoformat(chart.word(start))
    start += chart.word(start) == "the"
    second = start + 1 + (chart.word(start + 1) in ("of", "the"))
    for day_at, month_at in (start, second), (second, start):
        found = re.fullmatch("([0-9]{1,2})(?:st|nd|rd|th)?", chart.word(day_at))
        if found and (number := _MONTH_OF.get(chart.word(month_at))):
            year_at, day = second + 1 + (chart.word(second + 1) == ","), int(found[1])
            if years := list(numbers.year(chart, year_at)):
                yield years[0][0], date(years[0][1], number, day)
            else:
                is_ahead = (number, day) > (today.month, today.day)
                yield second + 1, date(today.year - is_ahead, number, day)


def period(words: list[str], today: date) -> tuple[date, date] | None:
    """The first and last day of the span that some words name, such as `last month`."""
    text = " ".join(words)
    year = next((int(word) for word in words if re.fullmatch("(19|20)[0-9]{2}", word)), None)
    number = next(filter(None, map(_MONTH_OF.get, words)), None)
    back = "last" in words
    if "yesterday" in words or "last night" in text:
        return today - timedelta(1), today - timedelta(1)
    if "week" in words or "weekend" in words:
        monday = today - timedelta(today.weekday() + 7 * back)
        return monday, monday + timedelta(6)
    if number:
        year = year or today.year - (number > today.month)
    elif "month" in words:
        year, number = divmod(12 * today.year + today.month - 1 - back, 12)
        number += 1
    if year and number:
        return date(year, number, 1), date(year, number, calendar.monthrange(year, number)[1])
    year = year or (today.year - back if "year" in words else None)
    return (date(year, 1, 1), date(year, 12, 31)) if year else None
