"""What a file can leave open, and how the person settles it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from recsys_tui.errors import UserError
from recsys_tui.exchange.meanings import stem
from recsys_tui.exchange.report import Place, at
from recsys_tui.exchange.sheet import Sheet
from recsys_tui.text import clean, listed

IGNORE = "ignore"
MEANINGS = {
    "seen": "Films I have seen",
    "watchlist": "Films I want to see",
    "liked": "Films I liked",
    "list": "Just a list",
}
STATUSES = {
    "seen": "I have seen it",
    "watchlist": "I want to see it",
    "liked": "I liked it",
    "declined": "It is not for me",
    IGNORE: "Leave these out",
}
FACTS = (
    *("title", "original", "year", "rating", "date", "watched", "status", "seen", "liked"),
    *("watchlist", "note", "lists", "kind", "imdb", "tmdb", IGNORE),
)
"""What a person can say that a column holds."""
SCALES = (5, 10, 20, 100)
MOST_OPTIONS = 8
_STATED_SCALE = re.compile(
    r"(?:/|out of|\b(?:sur|von|sobre|su|de|из)|\b[01](?:[.,]5)? ?(?:-|–|to)|rating_?|score_?) ?"
    r"([1-9]\d{0,2})\b",
    re.IGNORECASE,
)
_EITHER_ORDER = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d\d")


@dataclass(frozen=True)
class Answers:
    scale: float | None = None
    meaning: str | None = None
    day_first: bool | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """One of `FACTS`, by a column's heading or number."""
    statuses: Mapping[str, str] = field(default_factory=dict)
    """One of `STATUSES`, by the file's own word."""
    whose: str | None = None
    """Which of the profiles in a household's export."""
    list_name: str | None = None
    """Put the films on this list, and mark nothing else."""

    def __post_init__(self) -> None:
        if self.scale is not None and not 1 <= self.scale <= 100:
            raise UserError("The scale is what the ratings are out of, from 1 to 100.")
        if self.meaning is not None and self.meaning not in MEANINGS:
            raise UserError(f"A file's meaning is {listed(MEANINGS, 'or')}.")
        if not set(self.columns.values()) <= set(FACTS):
            raise UserError(f"A column holds {listed(FACTS, 'or')}.")
        if not set(self.statuses.values()) <= set(STATUSES):
            raise UserError(f"A status means {listed(STATUSES, 'or')}.")
        if self.list_name is not None and not clean(self.list_name):
            raise UserError("Give the list a name.")


class Ambiguous(UserError):  # noqa: N818
    """Nothing was imported. Each option holds the keyword arguments that settle the question."""

    def __init__(
        self,
        question: str,
        flags: str,
        options: dict[str, dict[str, Any]],
        sheet: Sheet | None = None,
    ) -> None:
        super().__init__(question)
        self.question, self.flags, self.options, self.sheet = question, flags, options, sheet
        self.previews: dict[str, str] = {}
        """The sheet's first rows as they would be stored, by option."""

    def __str__(self) -> str:
        previews = [f"  {label}: {rows}" for label, rows in self.previews.items()]
        return "\n".join([f"{self.question} Say with {self.flags}.", *previews])


def scale_of(sheet: Sheet, header: str, ratings: Sequence[float], scales: Sequence[int]) -> float:
    """What a file's ratings are out of: as its header says, or as they suggest."""
    if not ratings:
        return scales[0]
    if stated := _STATED_SCALE.search(header):
        return int(stated[1])
    top = max(ratings)
    scale = next(scale for scale in scales if top <= scale)
    # One slip of the finger, a 7 among stars, must not halve all the rest.
    below = max((smaller for smaller in SCALES if smaller < scale), default=0)
    if scale == scales[0] or 3 * sum(rating > below for rating in ratings) >= len(ratings):
        return scale
    raise Ambiguous(
        f"The ratings in {sheet.name} run from {min(ratings):g} to {top:g}. What are they out of?",
        "--scale, as in --scale 10",
        {f"Out of {scale}": {"scale": scale} for scale in SCALES},
        sheet,
    )


def ask_meaning(sheet: Sheet) -> Ambiguous:
    labels = MEANINGS | {"list": f"A list called “{stem(sheet.file)}”"}
    return Ambiguous(
        f"{sheet.name} lists films with no rating, and does not say why. Which are they?",
        "--meaning seen, --meaning watchlist, --meaning liked or --list NAME",
        {label: {"meaning": meaning} for meaning, label in labels.items()},
        sheet,
    )


def ask_column(sheet: Sheet, fact: str, labels: list[str], answers: Answers) -> Ambiguous:
    neither = {**answers.columns, **dict.fromkeys(labels, IGNORE)}
    options = {f"Column “{x}”": {"columns": neither | {x: fact}} for x in labels[:MOST_OPTIONS]}
    flags = f'--column "{labels[0]}={fact}"'
    if fact == "title":
        return Ambiguous(f"Which column of {sheet.name} holds the titles?", flags, options, sheet)
    return Ambiguous(
        f"Which column of {sheet.name} is your own rating, if any?",
        f'{flags}, or --column "{labels[0]}={IGNORE}"',
        options | {"None": {"columns": neither}},
        sheet,
    )


def ask_status(text: str, title: str, place: Place, answers: Answers) -> Ambiguous:
    said = f"the status “{text[:60]}”" if text else "no status"
    return Ambiguous(
        f"{title}, at {at(place)}, has {said}. What does that mean?",
        f'--status "{text[:60]}=MEANING", which is {listed(STATUSES, "or")}',
        {label: {"statuses": {**answers.statuses, text: s}} for s, label in STATUSES.items()},
    )


def whose(names: Sequence[str], answer: str | None) -> str | None:
    """Which of the people in a household's export to import."""
    if not names or (len(names) == 1 and answer is None):
        return None
    if found := [name for name in names if name.casefold() == (answer or "").casefold()]:
        return found[0]
    shown = [name[:40] for name in names[:MOST_OPTIONS]]
    raise Ambiguous(
        f"This export has the viewing of {listed(shown)}. Whose is yours?",
        f'--whose, as in --whose "{shown[0]}"',
        {label: {"whose": name} for label, name in zip(shown, names, strict=False)},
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
