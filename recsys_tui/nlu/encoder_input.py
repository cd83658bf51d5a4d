"""A tagged message as the encoder sees it: word pieces, with no film's or person's name."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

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
WINDOW, LONGEST_ITEM = 64, 16
"""In pieces."""
LIST_ENDS = 3
"""A list of films is cut down to this many at each end, so that its verb stays in view."""


class Window(NamedTuple):
    pieces: tuple[int, ...]
    tags: tuple[int, ...]
    places: tuple[int, ...]
    """Of the item that each piece comes from, but for the marks at the start and the end."""


def windows(message: Message, places: Sequence[int]) -> Iterator[Window]:
    """The items at these places, in whole sentences if they fit, or else up to a stop."""
    items, known = message.items, vocabulary()
    pieces = {place: _pieces(message, items[place]) for place in _without_middles(items, places)}
    left = [*pieces]
    while left:
        sizes = accumulate(len(pieces[place]) for place in left[:WINDOW])
        fitting = left[: sum(size <= WINDOW for size in sizes)]
        size = len(left) if fitting == left else _last_stop([items[at].tag for at in fitting])
        owners = [place for place in left[:size] for _ in pieces[place]]
        yield Window(
            (known[START], *(each for place in left[:size] for each in pieces[place]), known[END]),
            (0, *(TAGS.get(items[place].tag, 0) for place in owners), 0),
            (*owners,),
        )
        del left[:size]


def _pieces(message: Message, item: Item) -> list[int]:
    words = [STAND_INS[item.tag]] if item.tag in STAND_INS else message.words(item)
    return [*islice((piece for word in words for piece in word_pieces(word)), LONGEST_ITEM)]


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
