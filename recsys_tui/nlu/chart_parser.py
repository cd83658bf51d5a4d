"""The notation of the word lists, and a matcher that finds every way a pattern fits.

word   (this|or that)   [optional]   <named pattern>   {slot}
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from recsys_tui.nlu.tokens import Token

Step = tuple[int, tuple[tuple[str, Any], ...]]
"""One way to match: where it ends, and the `(name, value)` of each slot on the way."""

ANY, NOTHING, NUMERIC = " any", " nothing", " numeric"
"""How a match can open, other than with a given word. No word has a space in it."""


@dataclass(eq=False)
class Slot:
    name: str
    read: Callable[["Chart", int], Iterable[tuple[int, Any]]]
    """From a position, each end and value that it can find."""
    openings: Iterable[str] = (ANY,)


class Pattern:
    """Alternatives, each a run of elements, filed by how they open so that few need be tried."""

    def __init__(self, runs: Iterable[list["Element"]] = ()) -> None:
        self.openings: dict[str, list[list[Element]]] = {}
        for run in runs:
            self.add(run)

    def add(self, run: list["Element"]) -> None:
        openings = {NOTHING}
        for element in run:
            openings.remove(NOTHING)
            openings.update([element] if isinstance(element, str) else element.openings)
            if NOTHING not in openings:
                break
        for opening in openings:
            self.openings.setdefault(opening, []).append(run)


Element = str | Slot | Pattern
SYMBOL = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")


def constant(name: str, value: object) -> Slot:
    """A slot that takes no words."""
    return Slot(name, lambda _, start: [(start, value)], [NOTHING])


class Notation:
    """Compiles patterns, and collects the words that they use."""

    def __init__(self, named: Mapping[str, str], slots: Iterable[Slot]) -> None:
        self.words: set[str] = set()
        self._sources = named
        self._elements: dict[str, Element] = {f"{{{slot.name}}}": slot for slot in slots}

    def compile(self, source: str) -> Pattern:
        return Pattern(self._runs(iter(SYMBOL.findall(source))))

    def choice(self, name: str, meanings: Iterable[tuple[str, object]]) -> Pattern:
        """Define `{name}`, a slot whose value is the meaning of whichever pattern fits."""
        self._elements[f"{{{name}}}"] = choice = Pattern()
        for source, meaning in meanings:
            for run in self._runs(iter(SYMBOL.findall(source))):
                choice.add([*run, constant(name, meaning)])
        return choice

    def _runs(self, symbols: Iterator[str]) -> list[list[Element]]:
        """The alternatives, as far as the bracket that closes them."""
        runs: list[list[Element]] = [[]]
        for symbol in symbols:
            if symbol in "|]":
                runs.append([])
            if symbol in ")]":
                break
            if symbol != "|":
                nested = symbol in "(["
                runs[-1].append(Pattern(self._runs(symbols)) if nested else self._element(symbol))
        return runs

    def _element(self, symbol: str) -> Element:
        if symbol[0] == "<" and symbol[1:] and symbol not in self._elements:
            self._elements[symbol] = self.compile(self._sources[symbol[1:-1]])
        if symbol[0] == "{" or symbol in self._elements:
            return self._elements[symbol]
        self.words.add(symbol)
        return symbol


class Chart:
    """One message, and what has been matched in it so far."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.tokens = text, tokens
        self.words = [token.word for token in tokens]
        self._openings = [(w, ANY, NOTHING, *[NUMERIC] * (not w.isalpha())) for w in self.words]
        self._openings.append((ANY, NOTHING))
        self._known: dict[tuple[Slot | Pattern, int], list[Step]] = {}

    def word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def typed(self, start: int, end: int) -> str:
        """The text from one token to another, with any punctuation that hugs it."""
        first = self.tokens[start - 1].end if start else 0
        last = self.tokens[end].start if end < len(self.tokens) else len(self.text)
        return self.text[first:last].strip()

    def match(self, element: Slot | Pattern, start: int) -> list[Step]:
        if (steps := self._known.get((element, start))) is not None:
            return steps
        if isinstance(element, Slot):
            steps = [(end, ((element.name, value),)) for end, value in element.read(self, start)]
        else:
            steps = []
            for opening in self._openings[start]:
                for run in element.openings.get(opening, ()):
                    steps += self._run(run, start)
            steps = list(dict.fromkeys(steps)) if len(steps) > 1 else steps
        self._known[element, start] = steps
        return steps

    def _run(self, run: list[Element], start: int) -> list[Step]:
        openings = self._openings
        steps: list[Step] = [(start, ())]
        for element in run:
            if isinstance(element, str):
                steps = [(at + 1, said) for at, said in steps if openings[at][0] == element]
            else:
                steps = [
                    (end, said + slots)
                    for at, said in steps
                    if isinstance(element, Slot) or element.openings.keys() & openings[at]
                    for end, slots in self.match(element, at)
                ]
            if not steps:
                break
        return steps
