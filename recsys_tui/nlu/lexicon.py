"""The word lists and exact patterns, compiled. They are the data in words.toml and filters.toml."""

import tomllib
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from recsys_tui.nlu import dates, numbers
from recsys_tui.nlu.chart_parser import NUMERIC, Chart, Notation, Slot
from recsys_tui.nlu.classifier import WEIGHTS
from recsys_tui.nlu.list_names import LONGEST_LIST_NAME, named_list
from recsys_tui.nlu.terms import Terms
from recsys_tui.recommender.filters import OnList

_numeric = partial(Slot, openings=[NUMERIC, *numbers.OPENINGS])


def _rest(chart: Chart, start: int) -> Iterator[tuple[int, str]]:
    if text := chart.typed(start, len(chart.words)):
        yield len(chart.words), text


def _name(chart: Chart, start: int) -> Iterator[tuple[int, str]]:
    for end in range(start + 1, min(start + LONGEST_LIST_NAME, len(chart.words)) + 1):
        if chart.words[end - 1] == "list":
            break
        yield end, chart.typed(start, end)


def _list(chart: Chart, start: int) -> Iterator[tuple[int, str]]:
    if (found := named_list(chart, start)) and isinstance(found.meaning, OnList):
        yield found.end, found.meaning.list_name


SLOTS = [
    Slot("name", _name),
    Slot("list", _list),
    Slot("text", _rest),
    Slot("ordinal", numbers.ordinal, [NUMERIC, *numbers.PLACES]),
    _numeric("digits", numbers.digits),
    _numeric("number", numbers.number),
    _numeric("count", numbers.count),
    _numeric("year", numbers.year),
    _numeric("year-range", numbers.year_range),
    _numeric("decade", numbers.decade),
    _numeric("minutes", numbers.minutes),
]


class Lexicon:
    def __init__(self) -> None:
        words = data("words")
        notation = Notation(words["patterns"], SLOTS)
        self.pick, self.picks = notation.compile("<pick>"), notation.compile("<picks>")
        self.yes, self.no = notation.compile("<yes>"), notation.compile("<no>")
        self.commands = {name: notation.compile(each) for name, each in words["commands"].items()}
        """Those that end in free text, which no model should have a say in."""
        self.ordinary = frozenset(words["words"]["ordinary"].split())
        """Words that say nothing of what a film is about."""
        self.subjects = frozenset(words["words"]["subjects"].split())
        self.narrower = frozenset(words["words"]["narrower"].split())
        self.transparent = frozenset(words["words"]["transparent"].split())
        """Words that a negation reaches across."""
        self.classes = {
            word: name for name, each in words["classes"].items() for word in each.split()
        }
        self.cues = {name: frozenset(each.split()) for name, each in words["cues"].items()}
        self.referring = {*dates.OPENINGS, *numbers.OPENINGS, *self.pick.openings, "no", "zero"}
        self.referring.update(self.picks.openings)
        """The words that a date, a rating or a pick can open with."""
        self.terms = Terms(data("filters"), notation)
        self.trained = frozenset((WEIGHTS / "vocabulary.txt").read_text(encoding="utf-8").split())
        self.everyday = self.ordinary | self.trained | self.classes.keys() | numbers.WORDS
        """Words that the models know. Any other is just "some word" to them."""
        self.spellings = dict.fromkeys(sorted(self.everyday | notation.words)).keys()


@cache
def lexicon() -> Lexicon:
    return Lexicon()


def data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
