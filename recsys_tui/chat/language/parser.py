"""Find the likeliest readings of a message, as runs of clauses."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from recsys_tui.chat.intent import Intent, Mention
from recsys_tui.chat.language.clauses import ClauseReader, Context
from recsys_tui.chat.language.grammar import LONGEST_TITLE, Grammar, Span
from recsys_tui.chat.language.patterns import Chart
from recsys_tui.chat.language.spotting import Spotter
from recsys_tui.chat.language.tokens import STOPS, corrected, tokenise
from recsys_tui.errors import UserError

MOST_WORDS = 200
PLAUSIBLE = 1.5
"""A reading this close to the cheapest could be what was meant."""
ANOTHER_CLAUSE, RUN_ON, CHATTER, NONSENSE, NONSENSE_WORD = 2, 2, 1.6, 7, 3
KEPT = 4
SHORT_TITLE = 4
UNKNOWN = "unknown"
"""The command for words that fit no phrase."""


class Reading(NamedTuple):
    cost: float
    intents: tuple[Intent, ...]


def parse(
    text: str, grammar: Grammar, context: Context, commands: Collection[str], edits: Collection[str]
) -> list[Reading]:
    """The best reading, then any plausible rivals if something would be stored.

    Only `commands` are considered. `edits` are those that store something about a film.
    """
    library, tokens = context.library, tokenise(text)
    if len(tokens) > MOST_WORDS:
        raise UserError(f"That is over {MOST_WORDS} words. Send it in parts, or /import a file.")

    def is_word(word: str) -> bool:
        return word in grammar.ordinary or library.has_word(word)

    chart = Chart(text, [corrected(token, grammar.vocabulary, is_word) for token in tokens])
    for guessing in (False, True):  # most messages need no guess, and guessing takes time
        reader = ClauseReader(chart, grammar, context, guessing=guessing)
        readings = _Parser(chart, grammar, reader, commands, edits).readings()
        if not any(map(_has_gap, readings[0].intents)):
            break
    if tokens and not text.startswith("/") and any(map(_is_vague, readings[0].intents)):
        spotted = Spotter(chart, grammar, ClauseReader(chart, grammar, context)).intent()
        if spotted and spotted.command in commands:
            spotted = replace(spotted, doubtful=spotted.doubtful and spotted.command in edits)
            readings = _with_spotted(readings, spotted, edits)

    resolved: dict[object, Reading] = {}
    for reading in readings:
        if reading.cost < readings[0].cost + PLAUSIBLE:
            intents = tuple(_resolved(reading.intents, context, edits))
            resolved.setdefault(_gist(intents), Reading(reading.cost, intents))
    best, *others = resolved.values()
    # To look up a film that is not there is never the likelier wish.
    rivals = [
        best,
        *(r for r in others if r.intents[0].command in edits or not _has_gap(r.intents[0])),
    ]
    stores = any(intent.command in edits for rival in rivals for intent in rival.intents)
    return rivals if stores else rivals[:1]


def _with_spotted(
    readings: list[Reading], spotted: Intent, edits: Collection[str]
) -> list[Reading]:
    """Choose between phrases that fitted with gaps, and what was spotted."""
    best = readings[0].intents
    clear = [intent for intent in best if intent.command in edits and not _has_gap(intent)]
    if len(clear) > 1 or (clear and (len(spotted.mentions) != 1 or not spotted.stars)):
        return readings  # a list with a gap in it
    if clear and any(intent.command == "picks" and intent.wish.asks for intent in best):
        return readings
    lacking = [m for intent in best for m in intent.mentions if m.unlisted]
    if not (lacking and len(best) == 1 and best[0].command != "card"):
        return [Reading(0, (spotted,))]
    if best[0].command not in edits or best[0].command != spotted.command:
        terse = all(len(mention.text.split()) <= SHORT_TITLE for mention in lacking)
        return readings if terse and not spotted.mentions else [Reading(0, (spotted,))]
    if len(best[0].mentions) > 1 and len(spotted.mentions) < len(best[0].mentions):
        return readings
    if all(len(mention.text.split()) <= SHORT_TITLE for mention in lacking):
        spotted = replace(spotted, doubtful=True)
    # It may still be a film that the library lacks, so an unsure reading offers that too.
    return [Reading(0, (spotted,)), *[Reading(0, best)] * spotted.doubtful]


def chosen_number(text: str, grammar: Grammar, choices: int) -> int | None:
    """A message as the answer to a numbered question: a number or a year, or 0 for none of them."""
    chart = Chart(text, [token for token in tokenise(text) if token.word not in STOPS])
    for pattern, number in (grammar.pick, None), (grammar.no, 0), (grammar.yes, 1):
        for step in chart.match(pattern, 0):
            if step.end == len(chart.words):
                if number == 1 and choices > 1:
                    return choices + 1  # "yes" to which? It is asked again.
                number = int(step.slots[0][1]) if number is None else number
                return choices if number < 0 else number
    return None


class _Parser:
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
        self._from = cache(self._readings_from)
        self._after = cache(self._continuations)

    def readings(self) -> list[Reading]:
        if not self._size:
            return [Reading(0, (Intent(UNKNOWN, text=self._chart.text),))]
        readings = self._from(0)
        # A title on its own opens its card. It cannot be one clause of many, or the end of an
        # unlisted "Love, Death and Robots 5" would rate Robots.
        for end in {self._size, self._size - (self._chart.words[-1] in STOPS)} - {0}:
            if (
                "card" in self._patterns
                and end <= LONGEST_TITLE
                and (card := self._reader.read("card", [("film", Span(0, end))]))
            ):
                readings = [*readings, Reading(card.cost + 0.05, (card.intent,))]
        return sorted(readings, key=lambda reading: reading.cost)

    def _readings_from(self, start: int) -> list[Reading]:
        readings = [*self._understood(start), *self._misunderstood(start)]
        best: dict[object, Reading] = {}
        for reading in sorted(readings, key=lambda reading: reading.cost):
            best.setdefault(_gist(reading.intents), reading)
            if len(best) == KEPT:
                break
        return list(best.values())

    def _understood(self, start: int) -> Iterator[Reading]:
        chart = self._chart
        for opening in chart.match(self._grammar.opening, start):
            for command, pattern in self._patterns.items():
                for step in chart.match(pattern, opening.end):
                    onward = self._after(step.end, command in self._edits)
                    if (
                        onward
                        and step.end > start
                        and (clause := self._reader.read(command, step.slots))
                    ):
                        intent = clause.intent
                        if intent.stars and self._is_question(intent, step.end):
                            intent = replace(intent, doubtful=True)
                        cost = clause.cost + CHATTER * (opening.end > start)
                        for rest in onward:
                            yield Reading(cost + rest.cost, self._joined(intent, rest.intents))

    def _misunderstood(self, start: int) -> Iterator[Reading]:
        for end in range(start + 1, self._size + 1):
            intent = Intent(UNKNOWN, text=self._chart.typed(start, end))
            for rest in self._after(end, False):
                cost = NONSENSE + NONSENSE_WORD * (end - start) + rest.cost
                yield Reading(cost, self._joined(intent, rest.intents))

    def _continuations(self, end: int, may_run_on: bool) -> list[Reading]:
        """The readings of what follows a clause that ends here. None, if it cannot end here."""
        chart, onward = self._chart, []
        for closing in chart.match(self._grammar.closing, end):
            cost = CHATTER * (closing.end > end)
            if all(word in STOPS for word in chart.words[closing.end :]):
                onward.append(Reading(cost, ()))
                continue
            for joint in chart.match(self._grammar.joint, closing.end):
                onward += _dearer(self._from(joint.end), cost + ANOTHER_CLAUSE)
        # "alien 5 heat 4" and "loved alien hated heat" have no joint, so both sides must be clear.
        if may_run_on and end < self._size and self._is_seam(end):
            clear = [r for r in self._from(end) if self._is_clear_edit(r.intents[0])]
            onward += _dearer(clear, ANOTHER_CLAUSE + RUN_ON)
        return onward

    def _is_seam(self, position: int) -> bool:
        last = self._chart.word(position - 1)
        after_rating = not last.isalpha() or last in ("star", "stars")
        return after_rating or bool(self._chart.match(self._grammar.verb, position))

    def _is_clear_edit(self, intent: Intent) -> bool:
        return intent.command in self._edits and all(m.films for m in intent.mentions)

    def _is_question(self, intent: Intent, end: int) -> bool:
        titled = any(m.films and m.film.title.endswith("?") for m in intent.mentions)
        return "?" in (self._chart.word(end), self._chart.word(end - 1)) and not titled

    def _joined(self, first: Intent, rest: tuple[Intent, ...]) -> tuple[Intent, ...]:
        if first.command == UNKNOWN or first.wish.unknown:  # it may change what the rest means
            rest = tuple(replace(i, doubtful=i.command in self._edits) for i in rest)
        return (first, *rest)


def _dearer(readings: list[Reading], extra: float) -> list[Reading]:
    return [Reading(reading.cost + extra, reading.intents) for reading in readings]


def _has_gap(intent: Intent) -> bool:
    unlisted = any(
        not (m.sure or m.pronoun) and (m.unlisted or not m.films) for m in intent.mentions
    )
    return unlisted or intent.command == UNKNOWN or bool(intent.wish.unknown)


def _is_vague(intent: Intent) -> bool:
    return _has_gap(intent) or (
        intent.command == "picks" and not (intent.wish.filters or intent.mentions)
    )


def _gist(intents: tuple[Intent, ...]) -> object:
    """Equal for readings that would do the same thing."""
    return tuple(
        (intent.command, mention.films[:1] or mention.text, intent.stars and intent.stars.value)
        for intent in intents
        for mention in intent.mentions or [Mention(intent.text)]
    )


def _resolved(
    intents: tuple[Intent, ...], context: Context, edits: Collection[str]
) -> Iterator[Intent]:
    """Give each pronoun its film, and each stored opinion an intent of its own."""
    earlier: Mention | None = None
    for intent in intents:
        stores = intent.command in edits
        mentions = tuple(
            (earlier or _subject(mention, context, stores)) if mention.pronoun else mention
            for mention in intent.mentions
        )
        earlier = mentions[-1] if mentions else earlier
        for some in [(mention,) for mention in mentions] if stores else [mentions]:
            yield replace(intent, mentions=some)


def _subject(pronoun: Mention, context: Context, stores: bool) -> Mention:
    """What "it" means: the film last spoken of, or else the film called It."""
    films = (*filter(None, [context.subject]), *pronoun.films[:2])
    # Straight after one rating, another is more likely a new film's than a change of heart.
    again = stores and context.subject_rated and pronoun.text != "correction"
    if context.subject and not again:
        return Mention.of(context.subject)
    return Mention(pronoun.text, films, pronoun=True)
