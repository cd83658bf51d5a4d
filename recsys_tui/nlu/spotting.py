"""Read a message that no phrase fits, by spotting its titles and the signs of what it wants."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.title_index import FAR_BETTER_KNOWN
from recsys_tui.nlu.chart_parser import Chart, Pattern
from recsys_tui.nlu.clauses import ClauseReader
from recsys_tui.nlu.grammar import Grammar, Sign
from recsys_tui.nlu.intent import Intent, Mention, Stars
from recsys_tui.nlu.slots import TokenSpan
from recsys_tui.nlu.title_linker import GUESSED, INEXACT
from recsys_tui.nlu.tokens import STOPS
from recsys_tui.nlu.trust import FAMOUS, UNHEARD_OF

MOST_SPOTTED_TOKENS, LONGEST_GUESS = 12, 4
_ASKING = frozenset(
    {"is", "was", "are", "does", "how", "who", "which", "whats", "would", "should", "do", "am"}
)
_UNITS = frozenset({"hours", "minutes", "mins", "times", "year", "years", "days", "thumbs"})
_JOINTS = frozenset({",", "and", "or", "vs", "than", "plus", "both"})


class Hit(NamedTuple):
    start: int
    end: int
    slots: tuple[tuple[str, Any], ...]


class Spotter:
    def __init__(self, chart: Chart, grammar: Grammar, reader: ClauseReader) -> None:
        self._chart, self._grammar, self._reader = chart, grammar, reader
        self._titles = self._spot_titles()
        self._in_titles = {i for span in self._titles for i in range(*span)}

    def intent(self) -> Intent | None:
        films = tuple({mention.film: mention for mention in self._titles.values()}.values())
        for needed in range(min(len(films), 2), 0, -1) if films else [0]:
            for command, signs in self._grammar.cues[needed].items():
                for sign in signs:
                    if found := self._find(sign):
                        return self._filled(Intent(command, films), found)
        if len(films) == 1 and not (wish := self._reader.wish_without(self._in_titles)).asks:
            return Intent("howmany", films, wish=wish)
        return None

    def _filled(self, intent: Intent, found: list[Hit]) -> Intent | None:
        chart = self._chart
        used = self._in_titles | {i for each in found for i in range(each.start, each.end)}
        slots = [value for each in found for _, value in each.slots]
        rest = [i for i in range(len(chart.words)) if i not in used and chart.words[i] not in STOPS]
        strange = [
            i for i in rest if not self._grammar.ordinary.issuperset(words(chart.typed(i, i + 1)))
        ]
        if intent.command in ("rate", "seen") and (chart.words[0] in _ASKING or "?" in chart.words):
            return replace(intent, command="predict")
        if intent.command == "search":
            return replace(
                intent, text=" ".join(chart.typed(i, i + 1).strip("\"“”'") for i in strange)
            )
        wish = self._reader.wish_without(used)
        if intent.command in ("rate", "card") and wish.filters and wish.asks:
            return None  # "a good one for Halloween" is a request
        if intent.command == "rate":
            return self._rated(intent, found, rest, sure=not strange)
        if intent.command in ("more", "watchlist") and wish.filters:
            return None  # "more horror" is a request
        number = slots[0] if intent.command == "viewer" else None
        doubtful = bool(strange) or any(map(self._is_wordy, self._titles))
        return replace(intent, wish=wish, number=number, doubtful=doubtful)

    def _rated(
        self, intent: Intent, found: list[Hit], rest: list[int], *, sure: bool
    ) -> Intent | None:
        """A number outranks a feeling. Several that disagree are not worth a guess."""
        chart, numbers, feelings = self._chart, [], []
        for start, end, slots in found:
            name, stars = slots[0]
            bare = end == start + 1 and chart.word(start).isalnum()
            if name != "stars":
                feelings.append(stars)
            elif not stars.value:
                sure = False
            elif not (bare and (chart.word(start) == "one" or chart.word(end) in _UNITS)):
                numbers.append(stars)
                # "A 9" is a rating, but "at 9" may be the time.
                sure &= (
                    not bare or chart.word(start - 1) in ("a", "an") or start - 1 in self._in_titles
                )
        ratings: list[Stars] = numbers or feelings
        values = {stars.value for stars in ratings}
        if not ratings or (len(values) > 1 and (numbers or intent.mentions[1:])):
            return None
        grammar = self._grammar
        if any(chart.words[i] in grammar.hedges or chart.match(grammar.negation, i) for i in rest):
            if not numbers:  # "far from perfect" is no five, and to offer one would be absurd
                return Intent("howmany", intent.mentions[-1:])
            sure = False
        famous = all(m.film.fame >= FAMOUS for m in intent.mentions)
        sure = sure and famous and len(values) == 1 and not any(map(self._may_go_on, self._titles))
        return replace(intent, stars=ratings[-1], doubtful=not sure)

    def _is_wordy(self, title: TokenSpan) -> bool:
        return all(word in self._grammar.ordinary for word in self._chart.words[slice(*title)])

    def _may_go_on(self, title: TokenSpan) -> bool:
        """Whether a word beside it could make it a longer title, which the library lacks."""
        chart, grammar = self._chart, self._grammar
        leads = (s for i in range(title.start) for s in chart.match(grammar.before_title, i))
        opened = not title.start or title.start in dict(leads)
        return not (
            opened
            and (title.end == len(chart.words) or chart.match(grammar.after_title, title.end))
        )

    def _find(self, sign: Sign) -> list[Hit]:
        parts = [list(self._occurrences(pattern)) for pattern in sign]
        return [each for part in parts for each in part] if all(parts) else []

    def _occurrences(self, pattern: Pattern) -> Iterator[Hit]:
        position = 0
        while position < len(self._chart.words):
            steps = self._chart.match(pattern, position)
            found = (Hit(position, *step) for step in steps)
            clear = [
                each for each in found if self._in_titles.isdisjoint(range(position, each.end))
            ]
            if longest := max(clear, key=lambda each: each.end, default=None):
                yield longest
            position = longest.end if longest else position + 1

    def _spot_titles(self) -> dict[TokenSpan, Mention]:
        size = len(self._chart.words)
        spans = (
            TokenSpan(i, j)
            for i in range(size)
            for j in range(i + 1, min(i + MOST_SPOTTED_TOKENS, size) + 1)
        )
        spotted = [(span, mention) for span in spans if (mention := self._title(span))]
        spotted.sort(key=lambda each: (each[0].start - each[0].end, -_fame(each[1])))
        chosen: dict[TokenSpan, Mention] = {}
        for span, mention in spotted:
            if all(span.end <= other.start or other.end <= span.start for other in chosen):
                chosen[span] = mention
        # Many a word is some obscure film's title. One that stands in no list is taken as a word.
        least = max(map(_fame, chosen.values()), default=0) / FAR_BETTER_KNOWN
        return {
            span: chosen[span]
            for span in sorted(chosen)
            if _fame(chosen[span]) >= least
            or span.end - span.start > 1
            or self._is_listed(span, chosen)
        }

    def _is_listed(self, span: TokenSpan, titles: dict[TokenSpan, Mention]) -> bool:
        beside = [span.end for other in titles if other.start == span.end + 1]
        beside += [other.end for other in titles if other.end == span.start - 1]
        return any(self._chart.words[position] in _JOINTS for position in beside)

    def _title(self, span: TokenSpan) -> Mention | None:
        chart, grammar = self._chart, self._grammar
        typed = chart.words[span.start : span.end]
        if (
            typed[0] in STOPS
            or typed[-1] in STOPS
            or chart.words[span.start - 1 : span.start] == ["/"]
        ):
            return None
        if span.end in dict(chart.match(grammar.pick, span.start)):
            cued = len(typed) > 1 and (typed[0] != "the" or not typed[1].isdigit())
            if cued and (mention := self._reader.film(span).mention).films:
                return mention
        usual = [word in grammar.everyday or (word.isdigit() and len(word) < 3) for word in typed]
        guess = len(typed) <= LONGEST_GUESS and not usual[0] and not usual[-1]
        mention, cost = self._reader.film(span, guess=guess)
        if cost >= GUESSED or mention.pronoun or mention.numbered:
            return None
        if _fame(mention) < UNHEARD_OF and len(typed) < 4:
            return None
        capital = span.start > 0 and mention.text[0].isupper() and typed != ["i"]
        plain = all(word in grammar.ordinary or word.isdigit() or len(word) < 3 for word in typed)
        if all(usual) and not capital:
            wanted = len(typed) > 2 or (_fame(mention) >= 2 * FAMOUS and not plain)
            as_written = words(mention.film.title) == typed or len(typed) > 2
            return mention if wanted and as_written and cost < INEXACT else None
        return mention if len(typed) > 1 or _fame(mention) >= FAMOUS / 4 or capital else None


def _fame(mention: Mention) -> float:
    return mention.film.fame
