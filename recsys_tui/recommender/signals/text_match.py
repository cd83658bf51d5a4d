"""How well what each film is about matches the words of a request."""

from collections.abc import Sequence

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.text_query import TextQuery
from recsys_tui.library import Library
from recsys_tui.recommender.query import Described
from recsys_tui.recommender.signals.base import Attribution, RequestSignal, Weights

LENGTH_DISCOUNT = 0.3
"""Keyword scores are divided by this power of the number of terms: a long post rambles."""
WORTH_QUOTING = 1.0
"""The least BM25 score of the words that a film is said to match."""
CLOSE = 0.3
"""The cosine from which a film is said to be close to words that it does not have."""
QUOTED_WIDTH, MOST_BETWEEN = 24, 8
"""In characters: all that is quoted, and the small words that may join two that matched."""


class TextMatch(RequestSignal):
    kind = "text"
    drawback = "it is not much like what you described"

    def __init__(
        self, library: Library, described: Sequence[Described], settled: str, weights: Weights
    ) -> None:
        self._gist = described[-1].gist
        text = "\n".join(each.text for each in described)
        self._query = query = TextQuery(library.text_index(), text, settled)
        length = max(len(query), 1)
        terms = {
            "keywords": query.keywords / length**LENGTH_DISCOUNT,
            "phrases": query.phrases / length,
            "coverage": query.coverage**2,
            "meaning": query.meaning,
        }
        super().__init__(terms, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return list(map(self._attribution, rows.tolist(), self._query.shares(rows)))

    def _attribution(self, row: int, shares: Array) -> Attribution:
        """Only the person's own words are quoted, since a film's plot may spoil it."""
        if quoted := _quoted(self._query, shares):
            label = f"matches “{quoted}”"
        elif self._query.meaning[row] >= CLOSE:
            label = f"close to “{_shortened(self._gist)}”"
        else:
            return Attribution(f"little to do with “{_shortened(self._gist)}”")
        return Attribution(label, reason=label)


def _quoted(query: TextQuery, shares: Array) -> str:
    """The runs of words that matched best, as many as fit, in the order that they were typed."""
    runs = []
    for run in _runs(query, shares):
        written = query.text[query.tokens[run[0]].start : query.tokens[run[-1]].stop]
        if len(written) <= QUOTED_WIDTH:
            runs.append((shares[run].sum(), run[0], written))
        else:
            runs += [(shares[at], at, _shortened(query.written(at))) for at in run]
    chosen: dict[str, tuple[int, str]] = {}
    for share, place, written in sorted(runs, key=lambda run: -run[0]):
        if share < WORTH_QUOTING:
            break
        so_far = ", ".join([*chosen, ""])
        if written.casefold() not in so_far and len(so_far + written) <= QUOTED_WIDTH:
            chosen[written.casefold()] = place, written
    return ", ".join(written for _, written in sorted(chosen.values()))


def _runs(query: TextQuery, shares: Array) -> list[list[int]]:
    """The tokens that matched, with those that are next to each other in one list."""
    runs: list[list[int]] = []
    for place in np.flatnonzero(shares).tolist():
        between = query.text[query.tokens[place - 1].stop : query.tokens[place].start]
        joins = len(between) <= MOST_BETWEEN and not set(between) & set(".,;:!?()\n")
        if runs and runs[-1][-1] == place - 1 and joins:
            runs[-1].append(place)
        else:
            runs.append([place])
    return runs


def _shortened(text: str) -> str:
    return text if len(text) <= QUOTED_WIDTH else f"{text[: QUOTED_WIDTH - 1].rstrip()}…"
