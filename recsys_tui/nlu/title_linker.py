"""Entity linking: choose among the likely titles, and find the film that each one means."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.rivals import starts_rating
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.title_spotter import Span
from recsys_tui.nlu.tokens import STOPS
from recsys_tui.text import word_set

WORD_BONUS = 1.5
"""In log odds, for each word after the first, so that a title wins over the titles inside it."""
BEFORE, AFTER = 3, 6
"""How many tokens either side can say which film of a name is meant."""
MOST_PARTS = 10
_SINGLING_OUT = word_set("the by with remake from original old new 1")


class Link(NamedTuple):
    start: int
    end: int
    mention: Mention
    chance: float = 1


def linked_titles(chart: Chart, discourse: Discourse, chances: Mapping[Span, float]) -> list[Link]:
    best = _best_apart(chances, len(chart.words))
    edges = Counter(edge for span in best for edge in span)
    touching = {(start, end) for start, end in best if edges[start] > 1 or edges[end] > 1}
    # In "the 2010 True Grit" or "Total Recall 2012", the year is no film.
    spans = [span for span in best if not (span in touching and _is_year(chart, *span))]
    resolver, links = TitleResolver(discourse.catalog), list[Link]()
    mention = cache(lambda typed: discourse.preferred(resolver.mention(typed)))
    for (start, end), (high, _) in zip(spans, [*spans[1:], (len(chart.words), 0)], strict=False):
        link = _singled_out(chart, resolver, (start, end), links[-1].end if links else 0, high)
        stop = end + (end < high and any(numbers.year(chart, end)))  # of a remake that we lack
        typed = chart.typed(start, stop)
        links.append(link or Link(start, stop, mention(typed), chances[start, end]))
        links += _instalments(chart, resolver, links[-1], high)
    return links


def _instalments(chart: Chart, resolver: TitleResolver, first: Link, high: int) -> list[Link]:
    """The rising numbers after a numbered title: `Rocky 1, 2 and 4`."""
    name, last = chart.typed(first.start, first.end - 1), chart.word(first.end - 1)
    links, is_joined = [], False
    for at in range(first.end, high) if name and last.isdecimal() else ():
        word = chart.word(at)
        if (
            word.isdecimal()
            and int(last) < int(word) <= MOST_PARTS
            and not starts_rating(chart, at)
        ):
            links.append(Link(at, at + 1, resolver.mention(f"{name} {word}")))
            last, is_joined = word, is_joined or chart.word(at - 1) in ("and", "or")
        elif word not in (",", "and", "or") or (is_joined and word == ","):
            break
    return links if is_joined or links[1:] else []


def _best_apart(chances: Mapping[Span, float], size: int) -> tuple[Span, ...]:
    """The best set of spans that do not overlap, by weighted interval scheduling."""
    starts = defaultdict(list)
    for start, end in chances:
        starts[end].append(start)
    best: list[tuple[float, tuple[Span, ...]]] = [(0, ())]
    for end in range(1, size + 1):
        options = [best[-1]]
        for start in starts[end]:
            worth = math.log(chances[start, end]) + 1 + WORD_BONUS * (end - start - 1)
            options.append((best[start][0] + worth, (*best[start][1], (start, end))))
        best.append(max(options, key=lambda option: option[0]))
    return best[-1][1]


def _is_year(chart: Chart, start: int, end: int) -> bool:
    return chart.words[start : end - 1] in ([], ["the"]) and any(numbers.year(chart, end - 1))


def _singled_out(
    chart: Chart, resolver: TitleResolver, title: Span, low: int, high: int
) -> Link | None:
    """The widest span in bounds that tells a film apart: by a year, `the original`, a name."""
    start, end = title
    firsts = range(max(start - BEFORE, low), start + 1)
    lasts = range(min(end + AFTER, high), end - 1, -1)
    for first, last in sorted(product(firsts, lasts), key=lambda span: span[0] - span[1]):
        extra = chart.words[first:start] + chart.words[end:last]
        if not extra or chart.words[first] in STOPS or chart.words[last - 1] in STOPS:
            continue
        if last == end + 1 and chart.words[end] in ("1", "one") and not _is_first(chart, end):
            continue
        typed = chart.typed(first, last)
        is_telling = any(w in _SINGLING_OUT or w[-1] == "s" or len(w) == 4 for w in extra)
        if (is_telling or "(" in typed) and (found := resolver.singled_out(typed)):
            return Link(first, last, found)
    return None


def _is_first(chart: Chart, one: int) -> bool:
    """A "1" is the first of a series only where a number follows, or another is listed."""
    after = chart.word(one + 1)
    goes_on = after in ("and", "was", "is", "or") or after + chart.word(one + 2) == ",2"
    goes_on |= any(numbers.stars(chart, one + 1))
    return goes_on and not starts_rating(chart, one)
