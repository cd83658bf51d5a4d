"""A message whose titles, clauses and labels are known, and what each model learns from it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clauses import ASIDES, OPINIONS, REQUESTS
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.encoder_input import Window, as_typed, windows
from recsys_tui.nlu.intent import Link, Mention
from recsys_tui.nlu.tagging import Message, tagged
from recsys_tui.nlu.title_scorer import TitleScorer
from recsys_tui.nlu.title_spotter import Span
from recsys_tui.nlu.tokens import tokenise


class Clause(NamedTuple):
    start: int
    intent: str
    speaker: str
    stance: str | None
    subject: str | None = None
    """Of a message's first request: the "same" as before, or "new"."""

    @property
    def labels(self) -> dict[str, str]:
        """By task. Only an opinion has a speaker, and only a feeling has a stance."""
        labels = {"intent": self.intent}
        if self.intent in OPINIONS:
            labels["speaker"] = self.speaker
        if self.intent == "feel" and self.stance:
            labels["stance"] = self.stance
        if self.subject:
            labels["subject"] = self.subject
        return labels


class Example(NamedTuple):
    """Only the first piece of an item or a token is labelled."""

    window: Window
    cuts: Sequence[bool | None] = ()
    titles: Sequence[bool | None] = ()
    roles: Sequence[str | None] = ()
    clauses: Sequence[tuple[list[int], dict[str, str]]] = ()
    """The pieces of each, and its labels."""


class Sample(NamedTuple):
    """Its parts are given by their places in the text."""

    text: str
    titles: list[tuple[int, int]]
    clauses: list[Clause]
    roles: dict[int, str] | None = None
    """Of each character that is "wanted" or "unwanted". Templates do not say."""

    def message(self, discourse: Discourse) -> tuple[Message, list[int]]:
        """Tagged with its true titles, and the item at which each clause starts."""
        chart, spans = self._chart()
        links = [Link(start, end + _is_year(chart, end), Mention("")) for start, end in spans]
        message = tagged(chart, discourse, links)
        places = [chart.tokens[item.start].start for item in message.items]
        return message, [bisect_left(places, clause.start) for clause in self.clauses]

    def clause_examples(self, discourse: Discourse) -> Iterator[Example]:
        message, starts = self.message(discourse)
        for window in windows(message, range(len(message.items))):
            cuts = [place in starts if place else None for place in _firsts(window.places)]
            tokens = (
                at if at is None else message.chart.tokens[at] for at in _firsts(window.tokens)
            )
            roles = [token and self.role(token.start) for token in tokens]
            owners = [bisect_right(starts, place) - 1 for place in window.places]
            clauses = [
                (
                    [at for at, each in enumerate(owners) if each == owner],
                    self.clauses[owner].labels,
                )
                for owner in dict.fromkeys(owners)
            ]
            yield Example(window, cuts, roles=roles, clauses=clauses)

    def role(self, place: int) -> str | None:
        intent = next(each.intent for each in self.clauses[::-1] if each.start <= place)
        is_marked = self.roles is not None and intent in REQUESTS | OPINIONS | ASIDES
        return self.roles.get(place, "other") if is_marked else None

    def title_example(self, discourse: Discourse) -> Example:
        chart, spans = self._chart()
        window = as_typed(chart, TitleScorer(chart, discourse).by_features)
        inside = {at for span in spans for at in range(*span)}
        titles = [at if at is None else at in inside for at in _firsts(window.tokens)]
        return Example(window, titles=titles)

    def candidates(self, discourse: Discourse) -> Iterator[tuple[list[str], bool]]:
        """The features of each run of words that could be a title, and whether it is."""
        chart, spans = self._chart()
        scorer = TitleScorer(chart, discourse)
        for (start, end), match in scorer.candidates.items():
            # A title with or without its article is the same title.
            core = start + (chart.words[start] in ("the", "a") and (start, end) not in spans)
            is_title = (core, end) in spans
            if is_title or not any(first <= start and end <= last for first, last in spans):
                yield scorer.features(start, end, match), is_title

    def _chart(self) -> tuple[Chart, list[Span]]:
        chart = Chart(self.text, tokenise(self.text))
        starts, ends = [t.start for t in chart.tokens], [t.end for t in chart.tokens]
        spans = [(bisect_left(starts, a), bisect_right(ends, b)) for a, b in self.titles]
        return chart, [_bare(chart, *span) for span in spans if span[0] < span[1]]


def _firsts(owners: Sequence[int]) -> Iterator[int | None]:
    return (None if each == last else each for last, each in pairwise([-1, *owners]))


def _bare(chart: Chart, start: int, end: int) -> Span:
    while end > start + 1 and not chart.words[end - 1][0].isalnum():
        end -= 1
    return start, end


def _is_year(chart: Chart, position: int) -> bool:
    return chart.word(position).isdigit() and len(chart.word(position)) == len("2026")
