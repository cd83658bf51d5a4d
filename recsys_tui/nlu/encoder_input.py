"""A message as the encoder sees it: as typed, to find titles, then with names left out."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.encoder import END, START, vocabulary, word_pieces
from recsys_tui.nlu.tagging import (
    DAY,
    FILM,
    KIND,
    NAME,
    NUMBER,
    PERSON,
    PROFILE,
    STARS,
    Item,
    Message,
)
from recsys_tui.nlu.tokens import LIST_JOINTS, SENTENCE_ENDS, STOPS

STAND_INS = {FILM: "film", PERSON: "actor", PROFILE: "sam", STARS: "stars", NUMBER: "3"}
STAND_INS |= {DAY: "yesterday"}
TAGS = {tag: row for row, tag in enumerate(["", KIND, NAME, *STAND_INS])}
"""Each has an embedding, which is added to that of its pieces."""
HINTS = (-99, -8, -4, -1, 2)
"""As typed, a token is tagged by its case, and by how many of these log odds its title passes."""
TAG_COUNT = len(TAGS) + 2 * (len(HINTS) + 1)
WINDOW, LONGEST_ITEM = 64, 16
"""In pieces."""
LIST_ENDS = 3
"""A list of films is cut down to this many at each end, so that its verb stays in view."""


class Window(NamedTuple):
    pieces: tuple[int, ...]
    tags: tuple[int, ...]
    places: tuple[int, ...]
    tokens: tuple[int, ...]
    """The item and the token of each piece, but for the marks at the start and the end."""


class Piece(NamedTuple):
    row: int
    tag: int
    place: int
    token: int


def as_typed(chart: Chart, odds: Mapping[tuple[int, int], float]) -> Window:
    """As much of its start as fits. `odds` are the regression's, for each possible title."""
    hints = [0] * len(chart.words)
    for span, each in odds.items():
        for at in range(*span):
            hints[at] = max(hints[at], bisect(HINTS, each))
    capitals = (chart.text[token.start].isupper() for token in chart.tokens)
    tags = [len(TAGS) + 2 * hint + capital for hint, capital in zip(hints, capitals, strict=True)]
    rows = ((at, row) for at, word in enumerate(chart.words) for row in word_pieces(word))
    return _window([Piece(row, tags[at], at, at) for at, row in islice(rows, WINDOW)])


def windows(message: Message, places: Sequence[int]) -> Iterator[Window]:
    """The items at these places, in whole sentences if they fit, or else up to a stop."""
    items = message.items
    pieces = {place: _pieces(message, place) for place in _without_middles(items, places)}
    left = [*pieces]
    while left:
        sizes = accumulate(len(pieces[place]) for place in left[:WINDOW])
        fitting = left[: sum(size <= WINDOW for size in sizes)]
        size = len(left) if fitting == left else _last_stop([items[at].tag for at in fitting])
        yield _window([each for place in left[:size] for each in pieces[place]])
        del left[:size]


def _window(pieces: Sequence[Piece]) -> Window:
    rows, tags, places, tokens = zip(*pieces, strict=True)
    return Window((vocabulary()[START], *rows, vocabulary()[END]), (0, *tags, 0), places, tokens)


def _pieces(message: Message, place: int) -> list[Piece]:
    item = message.items[place]
    words = [STAND_INS[item.tag]] if item.tag in STAND_INS else message.words(item)
    rows = ((at, row) for at, word in enumerate(words, item.start) for row in word_pieces(word))
    tag, last = TAGS.get(item.tag, 0), item.end - 1
    return [Piece(row, tag, place, min(at, last)) for at, row in islice(rows, LONGEST_ITEM)]


def _last_stop(tags: Sequence[str]) -> int:
    """How many items go up to the last sentence's end, or else to the last stop of any kind."""
    ranks = [(tag in SENTENCE_ENDS, tag in STOPS, size) for size, tag in enumerate(tags, 1)]
    return max(ranks)[-1]


def _without_middles(items: Sequence[Item], places: Sequence[int]) -> list[int]:
    breaks = [at for at, item in enumerate(items) if item.tag not in (FILM, *LIST_JOINTS)]
    middles: set[int] = set()
    for start, end in pairwise([-1, *breaks, len(items)]):
        films = [at for at in range(start + 1, end) if items[at].tag == FILM]
        if len(films) > 2 * LIST_ENDS:
            middles.update(range(films[LIST_ENDS], films[-LIST_ENDS]))
    return [place for place in places if place not in middles]
