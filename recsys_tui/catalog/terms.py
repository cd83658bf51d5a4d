"""Text as the terms that are searched for: Snowball stems, less the words that say nothing."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.vocabulary import SEED_DATA, read_table

_WRITTEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


class Token(NamedTuple):
    word: str
    start: int
    stop: int
    """Where it is written in the text."""


def tokens(text: str) -> list[Token]:
    """The words that are worth searching for."""
    return [
        Token(word, *written.span())
        for written in _WRITTEN.finditer(text)
        for word in words(written[0])
        if word not in stop_words()
    ]


def stem_keys(written: Sequence[str]) -> Array:
    """A term is known by a hash of its stem, so that an index needs no vocabulary."""
    from Stemmer import Stemmer

    # A stemmer is not safe to share between threads, and costs nothing to make.
    stems = Stemmer("english", 0).stemWords(written)
    exceptions = _stem_exceptions()
    terms = (exceptions.get(word) or stem for word, stem in zip(written, stems, strict=True))
    return np.array([zlib.crc32(term.encode()) for term in terms], np.uint64)


def pair_keys(keys: Array) -> Array:
    """One for each stem and the next, so that New York is more than new and York."""
    pairs: Array = keys[:-1] << np.uint64(32) | keys[1:]
    return pairs


def places(sorted_keys: Array, keys: Array) -> Array:
    """Where each key is among the sorted ones, or -1."""
    found = sorted_keys.searchsorted(keys)
    return np.where(sorted_keys.searchsorted(keys, "right") > found, found, -1)


@cache
def stop_words() -> frozenset[str]:
    return common_words("grammar", "asking", "hedging", "memory", "character")


@cache
def common_words(*uses: str) -> frozenset[str]:
    rows = read_table(SEED_DATA / "common-words.psv")
    return frozenset(word for row in rows if row["use"] in uses for word in row["words"].split())


@cache
def _stem_exceptions() -> dict[str, str]:
    """Snowball takes an animal for animation, and training for a train. No stem is in capitals."""
    groups = (row["words"].split() for row in read_table(SEED_DATA / "stem-exceptions.psv"))
    return {word: forms[0].upper() for forms in groups for word in forms}
