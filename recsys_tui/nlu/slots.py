"""The slots that the phrase files can use."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import NUMERIC, Chart, Slot, constant
from recsys_tui.nlu.tokens import STOPS

MOST_TITLE_TOKENS, LONGEST_RUN = 40, 24
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


class TokenSpan(NamedTuple):
    """Tokens that an open slot took. They are only read once the rest of the phrase has fitted."""

    start: int
    end: int


def spans(chart: Chart, start: int, breaks: int = 6) -> Iterator[tuple[int, TokenSpan]]:
    """Runs with only so many joints and numbers, or a long list would take quadratic time."""
    if chart.word(start) in STOPS - {"."}:  # but ...And Justice for All
        return
    last_break = start
    for end, word in enumerate(chart.words[start:], start + 1):
        if word in (",", ";", "and") or word[0].isdigit():
            breaks, last_break = breaks - 1, end
        if breaks < 0 or end - last_break > LONGEST_RUN:
            return
        yield end, TokenSpan(start, end)


def _rest(chart: Chart, start: int) -> Iterator[tuple[int, str]]:
    if text := chart.typed(start, len(chart.words)):
        yield len(chart.words), text


def _digits(chart: Chart, start: int) -> Iterator[tuple[int, int]]:
    if (word := chart.word(start)).isascii() and word.isdigit() and len(word) < 8:
        yield start + 1, int(word)


def _ordinal(chart: Chart, start: int) -> Iterator[tuple[int, int]]:
    word = chart.word(start)
    if word in ORDINALS:
        yield start + 1, ORDINALS.index(word) + 1
    elif word in ("top", "last"):
        yield start + 1, 1 if word == "top" else -1
    elif word[-2:] in ("st", "nd", "rd", "th") and word[:-2].isdecimal() and len(word) < 5:
        yield start + 1, int(word[:-2])


def _list(chart: Chart, start: int) -> Iterator[tuple[int, TokenSpan]]:
    """A list may be long after a word such as "loved", but not where a clause opens with it."""
    led = chart.word(start - 1).isalpha() if start else False
    return spans(chart, start, len(chart.words) if led else 6)


_numeric = partial(Slot, openings=[NUMERIC, *numbers.OPENINGS])
SLOTS = [
    *(Slot(name, spans) for name in ("film", "names", "company", "profile")),
    *(Slot(name, _list) for name in ("films", "rivals", "picks")),
    *(constant(name, True) for name in ("that", "correction", "doubt")),
    Slot("wish", partial(spans, breaks=9)),
    Slot("text", _rest),
    Slot("ordinal", _ordinal, [NUMERIC, "top", "last", *ORDINALS]),
    _numeric("digits", _digits),
    _numeric("number", numbers.number),
    _numeric("stars", numbers.stars),
    _numeric("marked-stars", numbers.marked_stars),
    _numeric("year", numbers.year),
    _numeric("year-range", numbers.year_range),
    _numeric("decade", numbers.decade),
    _numeric("minutes", numbers.minutes),
]
