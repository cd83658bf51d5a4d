"""Entity linking: choose among the likely titles, and find the film that each one means."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from recsys_tui.nlu import numbers
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.discourse import Discourse
from recsys_tui.nlu.intent import Link
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.rivals import starts_rating
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.title_scorer import TitleScorer
from recsys_tui.nlu.title_spotter import Span
from recsys_tui.nlu.tokens import STOPS
from recsys_tui.text import word_set

WORD_BONUS = 1.5
"""In log odds, for each word after the first, so that a title wins over the titles inside it."""
BEFORE, AFTER = 3, 6
"""How many tokens either side can say which film of a name is meant."""
MOST_PARTS = 10
UNMATCHED = 0.6
"""The chance of a title that only the encoder sees: one that is garbled, or not in the library."""
PLAINLY, PROBABLY = 2.5, 0.5
"""The log odds that its every word needs: if it matches no film, and if it is near a known one."""
_SMALL = word_set("a an and or i it of to one part")
_SINGLING_OUT = word_set("the by with remake from original old new 1")


def titles_in(chart: Chart, discourse: Discourse) -> list[Link]:
    scorer, resolver = TitleScorer(chart, discourse), TitleResolver(discourse.catalog)
    mention = cache(lambda typed: discourse.preferred(resolver.mention(typed)))
    chances, links = scorer.likely(), list[Link]()
    best = _best_apart(chances, len(chart.words))
    for run, odds in scorer.runs().items():
        inside = [span for span in best if span[0] < run[1] and run[0] < span[1]]
        is_possible = odds > PROBABLY and _is_another_title(chart, run, inside)
        if is_possible and (odds > PLAINLY or mention(chart.typed(*run)).is_well_known):
            best, chances[run] = (*sorted({*best, run} - {*inside}),), UNMATCHED
    edges = Counter(edge for span in best for edge in span)
    touching = {(start, end) for start, end in best if edges[start] > 1 or edges[end] > 1}
    # In "the 2010 True Grit" or "queue up Heat", only the last words are a film.
    spans = [span for span in best if not (span in touching and _leads_in(chart, *span))]
    for (start, end), (high, _) in zip(spans, [*spans[1:], (len(chart.words), 0)], strict=False):
        link = _singled_out(chart, resolver, (start, end), links[-1].end if links else 0, high)
        stop = end + (end < high and any(numbers.year(chart, end)))  # of a remake that we lack
        typed = chart.typed(start, stop)
        links.append(link or Link(start, stop, mention(typed), chances[start, end]))
        links += _instalments(chart, resolver, links[-1], high)
    return links


def _is_another_title(chart: Chart, run: Span, inside: Sequence[Span]) -> bool:
    """`The House of Dolls` is not The House. Two titles side by side make one run, too."""
    if chart.word(run[0]) in ("part", "chapter"):  # of the film just named
        return False
    if inside[1:] or any(start < run[0] or run[1] < end for start, end in inside):
        return False
    extra = [chart.words[at] for at in range(*run) if not any(a <= at < b for a, b in inside)]
    return any(word.isalpha() and word not in _SINGLING_OUT | _SMALL for word in extra)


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


def _leads_in(chart: Chart, start: int, end: int) -> bool:
    last, follows_verb = chart.word(end - 1), lexicon().classes.get(chart.word(start - 1)) == "DO"
    is_telling = last in ("old", "new") or any(numbers.year(chart, end - 1))
    return chart.words[start : end - 1] in ([], ["the"]) and (
        is_telling or (follows_verb and last == "up")
    )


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
