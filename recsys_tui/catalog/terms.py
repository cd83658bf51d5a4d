"""Text as the terms that are searched for: Snowball stems, less the words that say nothing."""

import re
from functools import cache
from typing import NamedTuple

from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.vocabulary import SEED_DATA, read_table


class Token(NamedTuple):
    stem: str
    start: int
    stop: int
    """Where its word is in the text."""


_WRITTEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


def tokens(text: str) -> list[Token]:
    found = [
        (word, written.span())
        for written in _WRITTEN.finditer(text)
        for word in words(written[0])
        if word not in stop_words()
    ]
    stemmed = stems([word for word, _ in found])
    return [Token(stem, *span) for stem, (_, span) in zip(stemmed, found, strict=True)]


def stems(written: list[str]) -> list[str]:
    from Stemmer import Stemmer

    # A stemmer is not safe to share between threads, and costs nothing to make.
    stemmed: list[str] = Stemmer("english", 0).stemWords(written)
    return stemmed


@cache
def stop_words() -> frozenset[str]:
    rows = read_table(SEED_DATA / "stop-words.psv")
    return frozenset(word for row in rows for word in row["words"].split())
