"""What a file can leave open: its scale, its meaning and the order of its dates."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from recsys_tui.errors import UserError
from recsys_tui.exchange.formats import FILE_NAMES
from recsys_tui.exchange.report import Place, at
from recsys_tui.text import listed

MEANINGS = {
    "seen": "Films I have seen",
    "watchlist": "Films I want to see",
    "liked": "Films I liked",
}
SCALES = (5, 10, 20, 100)
_STATED_SCALE = re.compile(r"(?:/|out of|\b[01] ?(?:-|to)) ?(\d{1,3})\b", re.IGNORECASE)
_EITHER_ORDER = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d\d")


@dataclass(frozen=True)
class Answers:
    scale: float | None = None
    meaning: str | None = None
    day_first: bool | None = None


class Ambiguous(UserError):  # noqa: N818
    """Nothing was imported. Each option holds the keyword arguments that settle the question."""

    def __init__(self, question: str, flags: str, options: dict[str, dict[str, Any]]) -> None:
        super().__init__(f"{question} Say with {flags}.")
        self.question = question
        self.options = options


def scale_of(name: str, header: str, ratings: Sequence[float], scales: Sequence[int]) -> float:
    """What a file's ratings are out of: as its header says, or as they suggest."""
    if not ratings:
        return scales[0]
    if (stated := _STATED_SCALE.search(header)) and int(stated[1]):
        return int(stated[1])
    top = max(ratings)
    scale = next(scale for scale in scales if top <= scale)
    # One slip of the finger, a 7 among stars, must not halve all the rest.
    below = max((smaller for smaller in SCALES if smaller < scale), default=0)
    if scale == scales[0] or 3 * sum(rating > below for rating in ratings) >= len(ratings):
        return scale
    raise Ambiguous(
        f"The ratings in {name} run from {min(ratings):g} to {top:g}. What are they out of?",
        "--scale, as in --scale 10",
        {f"Out of {scale}": {"scale": scale} for scale in SCALES},
    )


def meaning_in(name: str) -> str | None:
    spaced = name.lower().replace("_", " ")
    return next((meaning for meaning, sign in FILE_NAMES.items() if re.search(sign, spaced)), None)


def ask_meaning(name: str) -> Ambiguous:
    return Ambiguous(
        f"{name} lists films with no rating, and does not say why. Which are they?",
        listed((f"--meaning {meaning}" for meaning in MEANINGS), "or"),
        {label: {"meaning": meaning} for meaning, label in MEANINGS.items()},
    )


def is_day_first(dates: Mapping[str, Place]) -> bool:
    """One date like 25/12/2020 settles the order of them all."""
    matches = filter(None, map(_EITHER_ORDER.match, dates))
    pairs = {found.string: (int(found[1]), int(found[2])) for found in matches}
    orders = {first > 12 for first, second in pairs.values() if (first > 12) != (second > 12)}
    doubt = next((date for date, pair in pairs.items() if 0 < min(pair) < max(pair) <= 12), None)
    if len(orders) == 1 or not doubt:
        return True in orders
    raise Ambiguous(
        f"In {doubt[:20]}, at {at(dates[doubt])}, does the day or the month come first?",
        "--day-first or --month-first",
        {"The day": {"day_first": True}, "The month": {"day_first": False}},
    )
