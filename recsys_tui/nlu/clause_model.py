"""What the encoder makes of a message: its titles, its clauses, and the labels of each."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, pairwise

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.nlu import classifier
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.encoder import encoder, softmax
from recsys_tui.nlu.encoder_input import WINDOW, as_typed, windows
from recsys_tui.nlu.tagging import FILM, KIND, PERSON, Message
from recsys_tui.nlu.tokens import NEGATIONS, SENTENCE_ENDS

Labels = Mapping[str, Sequence[str]]
"""By task."""
TASKS = "intent", "speaker", "stance", "subject", "role"
CUT, POOLING, TITLE = 0, 1, 2
"""A piece's first scores: that a clause starts there, its say in it, and that it is in a title."""
OPENING, BRIEF = 40, 12
"""In items. Past a post's opening, a sentence is read only if it may judge or rule out films."""


class ClauseModel:
    def __init__(self, message: Message, only: range | None = None) -> None:
        worth_reading = {*(only or _worth_reading(message))}
        read = [*windows(message, sorted(worth_reading))]
        self._skipped = {*range(len(message.items))} - worth_reading
        self._size = len(message.items)
        self._places = np.array([place for window in read for place in window.places])
        self._tokens = [token for window in read for token in window.tokens]
        self._scores = np.vstack([_scores(window.pieces, window.tags) for window in read])

    def cut_chances(self) -> dict[int, float]:
        """That a clause starts at each item. What was skipped is a clause of its own."""
        places, firsts = np.unique(self._places, return_index=True)
        odds = zip(places.tolist(), self._scores[firsts, CUT].tolist(), strict=True)
        chances = {place: classifier.logistic(each) for place, each in odds}
        for place in range(self._size):
            if (place in self._skipped) != (place - 1 in self._skipped):
                chances[place] = 1
        return dict(sorted(chances.items()))

    def chances(self, task: str, clause: range) -> dict[str, float]:
        """Of each label, for the items at these places. None of them may have been read."""
        first, last = self._places.searchsorted([clause.start, clause.stop])
        rows = self._scores[first:last]
        say = softmax(rows[:, POOLING]) if len(rows) else np.zeros(0)
        pooled = say @ rows[:, columns(labels())[task]]
        return dict(zip(labels()[task], softmax(pooled).tolist(), strict=True))

    @cached_property
    def roles(self) -> dict[int, dict[str, float]]:
        """For each token that was read, the chance that it is wanted, unwanted, or other."""
        chances = softmax(self._scores[:, columns(labels())["role"]]).tolist()
        pieces = reversed([*zip(self._tokens, chances, strict=True)])  # a token's first counts
        return {token: dict(zip(labels()["role"], each, strict=True)) for token, each in pieces}


def title_odds(chart: Chart, hints: Mapping[tuple[int, int], float]) -> Array:
    """The log odds that each token is in a title, as far as one window reaches."""
    window = as_typed(chart, hints)
    firsts = np.unique(window.tokens, return_index=True)[1]
    odds: Array = _scores(window.pieces, window.tags)[firsts, TITLE]
    return odds


@cache
def labels() -> Labels:
    return {task: classifier.table("labels")[task].split() for task in TASKS}


def columns(names: Labels) -> dict[str, slice]:
    edges = accumulate(map(len, names.values()), initial=TITLE + 1)
    return {task: slice(*each) for task, each in zip(names, pairwise(edges), strict=True)}


@lru_cache(maxsize=8)
def _scores(pieces: tuple[int, ...], tags: tuple[int, ...]) -> Array:
    """A message is read again when a title is in doubt, and is often unchanged."""
    return encoder().scores(pieces, tags)[1:-1]


def _worth_reading(message: Message) -> Iterator[int]:
    tags = [item.tag for item in message.items]
    ends = [place for place, tag in enumerate(tags[:-1], 1) if tag in SENTENCE_ENDS]
    follows_film = False
    for start, end in pairwise([0, *ends, len(tags)]):
        sentence = {*tags[start:end]}
        may_rule_out = sentence & {KIND, PERSON} and sentence & NEGATIONS
        is_own = end - start <= BRIEF or "i" in sentence
        is_wanted = FILM in sentence or (is_own and (follows_film or may_rule_out))
        follows_film = FILM in sentence
        if start < OPENING or is_wanted or len(tags) <= WINDOW:
            yield from range(start, end)
