"""Compile the phrase files, with the slots that they use."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from recsys_tui.chat.intent import Stars
from recsys_tui.chat.language import numbers
from recsys_tui.chat.language.patterns import Chart, Notation, Pattern, Slot
from recsys_tui.chat.language.tokens import STOPS
from recsys_tui.chat.language.wishes import Terms

LONGEST_TITLE = 40
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


Sign = list[Pattern]
"""Patterns that must all occur somewhere in a message."""


class Span(NamedTuple):
    """Tokens that an open slot took. They are only read once the rest of the phrase has fitted."""

    start: int
    end: int


class Grammar:
    def __init__(self, takes: Mapping[str, tuple[str, ...]]) -> None:
        """`takes` gives each command's slash phrases, such as `/rate {film} {stars}`."""
        data = _load("phrases.toml")
        slots = dict(_SLOTS)
        notation = Notation(data["named"], slots)
        for slot, table in data["feelings"].items():
            slots[slot] = _feeling(notation, table)

        self.commands = {
            command: notation.compile("|".join([*slashed, *data["phrases"].get(command, [])]))
            for command, slashed in takes.items()
            if slashed or command in data["phrases"]
        }
        self.opening = notation.compile("[<opening>]")
        self.closing = notation.compile("[<closing>]")
        self.joint = notation.compile("<joint>")
        self.verb = notation.compile("[<i>] {verb}")
        self.pick = notation.compile("<pick>")
        self.pronoun = notation.compile("<pronoun>")
        self.yes, self.no = notation.compile("<yes>"), notation.compile("<no>")
        self.before_title = notation.compile("<before-title>")
        self.after_title = notation.compile("<after-title>")

        cues = _load("cues.toml")
        self.cues = [
            {command: _signs(notation, source) for command, source in cues[table].items()}
            for table in ("alone", "with-a-film", "with-films")
        ]
        """Each command's signs, for a message with no film, with one, and with several."""
        self.ordinary = frozenset(cues["words"]["ordinary"].split())
        self.terms = Terms(_load("wishes.toml"), notation, self.ordinary)
        self.vocabulary = dict.fromkeys(sorted(notation.words | numbers.WORDS)).keys()


def _signs(notation: Notation, source: str) -> list[Sign]:
    return [[notation.compile(part) for part in sign.split("&")] for sign in source.split(";;")]


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _feeling(notation: Notation, table: Mapping[str, str]) -> Slot:
    levels = [(notation.compile(source), Stars(float(stars))) for stars, source in table.items()]

    def read(chart: Chart, start: int) -> Iterator[tuple[int, Stars]]:
        return (
            (step.end, stars) for pattern, stars in levels for step in chart.match(pattern, start)
        )

    return read


def _span(longest: int) -> Slot:
    def read(chart: Chart, start: int) -> Iterator[tuple[int, Span]]:
        if chart.word(start) not in STOPS or chart.word(start) == ".":  # ...And Justice for All
            for end in range(start + 1, min(start + longest, len(chart.words)) + 1):
                yield end, Span(start, end)

    return read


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


def _flag(_: Chart, start: int) -> list[tuple[int, bool]]:
    return [(start, True)]


_ANY = _span(1000)
_SLOTS: dict[str, Slot] = {
    "film": _span(LONGEST_TITLE),
    **dict.fromkeys(["films", "rivals", "picks", "wish", "names", "company"], _ANY),
    **dict.fromkeys(["that", "correction", "doubt"], _flag),
    "text": _rest,
    "digits": _digits,
    "ordinal": _ordinal,
    "number": numbers.number,
    "stars": numbers.stars,
    "marked-stars": numbers.marked_stars,
    "year": numbers.year,
    "year-range": numbers.year_range,
    "decade": numbers.decade,
    "minutes": numbers.minutes,
}
