"""Small helpers for text that people type and read."""

import re
from collections.abc import Iterable

_UNPRINTABLE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"  # a whole escape sequence, so that no "[31m" is left behind
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


LONGEST_TITLE = 300
"""In characters."""
_DATED = re.compile(r"(.+?) ?[(\[]((?:1[89]|2[01])\d\d)(?:[-–]\d{0,4})?[)\]]+")


def clean(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Join as in prose: `a, b and c`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def titled(title: str, year: int | None) -> str:
    return f"{title} ({year})" if year else title


def split_year(text: str) -> tuple[str, int | None]:
    """`Heat (1995)` is Heat, of 1995."""
    found = _DATED.fullmatch(text) if text.endswith((")", "]")) else None
    return (found[1], int(found[2])) if found else (text, None)
