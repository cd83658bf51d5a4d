"""A message whose titles, clauses and labels are known, and what each model learns from it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.clauses import OPINIONS
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.encoder_input import Window, windows
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.tagging import Message, tagged
from recsys_tui.nlu.title_linker import Link
from recsys_tui.nlu.title_scorer import TitleScorer
from recsys_tui.nlu.title_spotter import Span
from recsys_tui.nlu.tokens import tokenise


class Clause(NamedTuple):
    start: int
    intent: str
    speaker: str
    stance: str | None

    @property
    def labels(self) -> dict[str, str]:
        """By task. Only an opinion has a speaker, and only a feeling has a stance."""
        labels = {"intent": self.intent}
        if self.intent in OPINIONS:
            labels["speaker"] = self.speaker
        if self.intent == "feel" and self.stance:
            labels["stance"] = self.stance
        return labels


class Example(NamedTuple):
    window: Window
    cuts: list[bool | None]
    """Whether a clause starts at each piece. Only an item's first piece has a say."""
    clauses: list[tuple[list[int], dict[str, str]]]
    """The pieces of each, and its labels."""


class Sample(NamedTuple):
    text: str
    titles: list[tuple[int, int]]
    clauses: list[Clause]
    """Both by their places in the text."""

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
            steps = pairwise([-1, *window.places])
            cuts = [place in starts if place != last and place else None for last, place in steps]
            owners = [bisect_right(starts, place) - 1 for place in window.places]
            clauses = [
                (
                    [at for at, each in enumerate(owners) if each == owner],
                    self.clauses[owner].labels,
                )
                for owner in dict.fromkeys(owners)
            ]
            yield Example(window, cuts, clauses)

    def title_examples(self, discourse: Discourse) -> Iterator[tuple[list[str], bool]]:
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


def _bare(chart: Chart, start: int, end: int) -> Span:
    while end > start + 1 and not chart.words[end - 1][0].isalnum():
        end -= 1
    return start, end


def _is_year(chart: Chart, position: int) -> bool:
    return chart.word(position).isdigit() and len(chart.word(position)) == len("2026")
