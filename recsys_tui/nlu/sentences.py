"""Find the cheapest ways to cut a message into clauses that each fit a phrase."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache

from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clauses import ClauseReader
from recsys_tui.nlu.grammar import Grammar
from recsys_tui.nlu.intent import Intent
from recsys_tui.nlu.readings import UNKNOWN, Reading
from recsys_tui.nlu.slots import MOST_TITLE_TOKENS, TokenSpan
from recsys_tui.nlu.tokens import STOPS

# What each liberty adds to a reading's cost.
ANOTHER_CLAUSE, RUN_ON, CHATTER, NONSENSE, NONSENSE_WORD = 2, 2, 1.8, 7, 3
LOOK_UP = 1.2
"""Multiplies a bare title's cost, as any words at all could be some unlisted film."""
KEPT, LONGEST_NONSENSE = 4, 12


class SentenceReader:
    def __init__(
        self,
        chart: Chart,
        grammar: Grammar,
        reader: ClauseReader,
        commands: Collection[str],
        edits: Collection[str],
    ) -> None:
        self._chart, self._grammar, self._reader, self._edits = chart, grammar, reader, edits
        self._patterns = {name: each for name, each in grammar.commands.items() if name in commands}
        self._size = len(chart.words)
        self._from, self._after = cache(self._readings_from), cache(self._continuations)

    def readings(self) -> list[Reading]:
        for start in reversed(range(1, self._size)):  # or a long list would recurse too deep
            if self._chart.word(start - 1) in STOPS:
                self._from(start)
        readings = list(self._from(0))
        # A title on its own opens its card. It cannot be one clause of many, or the end of an
        # unlisted "Love, Death and Robots 5" would rate Robots.
        if "card" in self._patterns and self._size <= MOST_TITLE_TOKENS:
            for end in {self._size, self._size - (self._chart.words[-1] in STOPS)} - {0}:
                mention, cost = self._reader.film(TokenSpan(0, end))
                readings.append(Reading(cost * LOOK_UP + 0.05, (Intent("card", (mention,)),)))
        return sorted(readings, key=lambda reading: reading.cost)

    def _readings_from(self, start: int) -> list[Reading]:
        readings = [*self._understood(start), *self._misunderstood(start)]
        best: dict[object, Reading] = {}
        for reading in sorted(readings, key=lambda reading: reading.cost):
            best.setdefault(reading.gist, reading)
            if len(best) == KEPT:
                break
        return list(best.values())

    def _understood(self, start: int) -> Iterator[Reading]:
        for opened, _ in self._chart.match(self._grammar.opening, start):
            chatter = CHATTER * (opened > start)
            for command, pattern in self._patterns.items():
                for end, slots in self._chart.match(pattern, opened):
                    onward = end > start and self._after(end, command in self._edits)
                    if onward and (clause := self._reader.read(command, slots)):
                        intent, cost = clause
                        if intent.stars and self._is_question(intent, end):
                            intent = replace(intent, doubtful=True)
                        for rest in onward:
                            yield Reading(chatter + cost + rest.cost, (intent, *rest.intents))

    def _misunderstood(self, start: int) -> Iterator[Reading]:
        for end in {self._size, *range(start + 1, min(start + LONGEST_NONSENSE, self._size))}:
            for rest in self._after(end, False):
                intent = Intent(UNKNOWN, text=self._chart.typed(start, end))
                cost = NONSENSE + NONSENSE_WORD * (end - start) + rest.cost
                yield Reading(cost, (intent, *rest.intents))

    def _continuations(self, end: int, may_run_on: bool) -> list[Reading]:
        """The readings of what follows a clause that ends here. There are none if it cannot."""
        chart, onward = self._chart, []
        for closed, _ in chart.match(self._grammar.closing, end):
            cost = CHATTER * (closed > end)
            if STOPS.issuperset(chart.words[closed:]):
                onward.append(Reading(cost, ()))
                continue
            for joined, _ in chart.match(self._grammar.joint, closed):
                onward += _dearer(self._from(joined), cost + ANOTHER_CLAUSE)
        # "alien 5 heat 4" and "loved alien hated heat" have no joint, so both sides must be clear.
        if may_run_on and end < self._size and self._is_seam(end):
            clear = [each for each in self._from(end) if self._is_clear_edit(each.intents[0])]
            onward += _dearer(clear, ANOTHER_CLAUSE + RUN_ON)
        return sorted(onward, key=lambda reading: reading.cost)[:KEPT]

    def _is_seam(self, position: int) -> bool:
        last = self._chart.word(position - 1)
        after_rating = not last.isalpha() or last in ("star", "stars")
        return after_rating or bool(self._chart.match(self._grammar.verb, position))

    def _is_clear_edit(self, intent: Intent) -> bool:
        return intent.command in self._edits and all(m.films for m in intent.mentions)

    def _is_question(self, intent: Intent, end: int) -> bool:
        titled = any(m.films and m.film.title.endswith("?") for m in intent.mentions)
        return "?" in (self._chart.word(end), self._chart.word(end - 1)) and not titled


def _dearer(readings: list[Reading], extra: float) -> list[Reading]:
    return [Reading(reading.cost + extra, reading.intents) for reading in readings]
