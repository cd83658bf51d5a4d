"""The notation of the phrase files, and a matcher that finds every way a pattern fits.

word   (this|or that)   [optional]   <named pattern>   {slot}   +2 (a cost: less likely)
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from recsys_tui.chat.language.tokens import Token


class Step(NamedTuple):
    """One way to match: where it ends, and the `(name, value)` of each slot on the way."""

    end: int
    slots: tuple[tuple[str, Any], ...] = ()


Slot = Callable[["Chart", int], Iterable[tuple[int, Any]]]
"""Reads from a position, and gives each end and value that it can find."""


@dataclass(frozen=True, eq=False)
class Pattern:
    """Alternatives, each a run of words, slots and inner patterns, filed by their first word."""

    by_word: dict[str, list[list["Element"]]]
    others: list[list["Element"]]


class _Slot(NamedTuple):
    name: str
    read: Slot


Element = str | _Slot | Pattern
_SYMBOL = re.compile(r"<[\w-]+>|\{[\w-]+\}|[()\[\]|]|[^\s()\[\]|]+")


class Notation:
    """Compiles patterns, and collects the words that they use."""

    def __init__(self, named: Mapping[str, str], slots: Mapping[str, Slot]) -> None:
        self.words: set[str] = set()
        self._sources, self._slots = named, slots
        self._named: dict[str, Element] = {}

    def compile(self, source: str) -> Pattern:
        return self._pattern(iter(_SYMBOL.findall(source)))

    def _pattern(self, symbols: Iterator[str]) -> Pattern:
        alternatives: list[list[Element]] = [[]]
        for symbol in symbols:
            if symbol in (")", "]"):
                alternatives += [[]] * (symbol == "]")
                break
            if symbol == "|":
                alternatives.append([])
            elif symbol in ("(", "["):
                alternatives[-1].append(self._pattern(symbols))
            else:
                alternatives[-1].append(self._element(symbol))
        pattern = Pattern({}, [])
        for run in alternatives:
            if run and isinstance(run[0], str):
                pattern.by_word.setdefault(run[0], []).append(run)
            else:
                pattern.others.append(run)
        return pattern

    def _element(self, symbol: str) -> Element:
        name = symbol[1:-1]
        if symbol[0] == "{":
            return _Slot(name, self._slots[name])
        if symbol[0] == "<" and name:
            if name not in self._named:
                self._named[name] = self.compile(self._sources[name])
            return self._named[name]
        if symbol[0] == "+":
            return _Slot("cost", lambda _, start: [(start, float(symbol))])
        self.words.add(symbol)
        return symbol


class Chart:
    """One message, and what has been matched in it so far."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.tokens = text, tokens
        self.words = [token.word for token in tokens]
        self._known: dict[tuple[Element, int], list[Step]] = {}

    def word(self, position: int) -> str:
        return self.words[position] if position < len(self.words) else ""

    def typed(self, start: int, end: int) -> str:
        """The text from one token to another, with any punctuation that hugs it."""
        first = self.tokens[start - 1].end if start else 0
        last = self.tokens[end].start if end < len(self.tokens) else len(self.text)
        return self.text[first:last].strip()

    def match(self, element: Element, start: int) -> list[Step]:
        if isinstance(element, str):
            return [Step(start + 1)] if self.word(start) == element else []
        if (steps := self._known.get((element, start))) is None:
            if isinstance(element, _Slot):
                steps = [Step(end, ((element.name, v),)) for end, v in element.read(self, start)]
            else:
                runs = element.by_word.get(self.word(start), []) + element.others
                steps = list(dict.fromkeys(s for run in runs for s in self._run(run, start)))
            self._known[element, start] = steps
        return steps

    def _run(self, run: list[Element], start: int) -> list[Step]:
        steps = [Step(start)]
        for element in run:
            steps = [
                Step(end, before + slots)
                for position, before in steps
                for end, slots in self.match(element, position)
            ]
            if not steps:
                break
        return steps
