"""When a half-remembered film is said to date from: "early 90s, I think", "saw it around 2007"."""

import re
from collections.abc import Iterator

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.normalize import words
from recsys_tui.library import Library
from recsys_tui.recommender.signals.base import Attribution, RequestSignal, Weights

YEARS_LATER, YEARS_EARLIER = 4, 8
"""How fast the match decays. A film may be older than the day it was seen, but never newer."""
LEADING_WORDS = 4
_DATE = re.compile(
    r"(?:\b(?P<part>early|mid|late)[ -]*)?"
    r"(?:\b(?P<decade>19\d|20[0-2]|[014-9])0['’]?s|\b(?P<spelt>fif|six|seven|eigh|nine)ties)\b"
    r"|\b(?P<year>19\d\d|20[0-2]\d)\b"
    r"|\b(?P<ago>[1-5]?\d)\+? ?(?:years|yrs) ago\b",
    re.IGNORECASE | re.ASCII,
)
_SPELT = {"fif": 5, "six": 6, "seven": 7, "eigh": 8, "nine": 9}
_PARTS = {"early": (0, 4), "mid": (3, 7), "late": (5, 9), "": (0, 9)}
_OF_THE_STORY = frozenset({"set", "place", "during", "back", "his", "her", "their"})
"""After one of these, a date is when the story happens, or somebody's age."""


class StatedEra(RequestSignal):
    """No filter, since people often misremember it."""

    kind = "era"
    drawback = "it is not from the years that you gave"

    def __init__(self, library: Library, years: range, weights: Weights) -> None:
        first, last = years[0], years[-1]
        self._label = f"how near it is to {first}" + (f"–{last}" if last > first else "")
        every = np.arange(library.years.max() + 1, dtype=np.float32)
        distance = np.maximum((every - last) / YEARS_LATER, (first - every) / YEARS_EARLIER)
        super().__init__({"era": np.exp(-distance.clip(0)).take(library.years)}, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution(self._label)] * len(rows)


def stated_years(text: str, this_year: int) -> range:
    """From the earliest to the latest that a text gives for its film. Empty if it gives none."""
    years = list(_years(text, this_year))
    return range(min(years), max(years) + 1) if years else range(0)


def _years(text: str, this_year: int) -> Iterator[int]:
    for date in _DATE.finditer(text):
        if not _OF_THE_STORY.isdisjoint(words(text[: date.start()])[-LEADING_WORDS:]):
            continue
        if date["year"] or date["ago"]:
            yield int(date["year"] or this_year - int(date["ago"]))
        else:
            tens = int(date["decade"] or _SPELT[date["spelt"].lower()])
            decade = 10 * (tens if tens > 9 else tens + (200 if tens < 2 else 190))
            yield from (decade + year for year in _PARTS[(date["part"] or "").lower()])
