"""Find films by what people call them. The chat and the importer share this matcher."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np

from recsys_tui.catalog.arrays import Array, Arrays, Strings
from recsys_tui.catalog.inverted_index import InvertedIndex
from recsys_tui.catalog.normalize import (
    ARTICLES,
    identifying,
    title_key,
    title_parts,
    title_words,
    words,
)

FAR_BETTER_KNOWN = 5
"""How many times a namesake's fame a film needs, to be chosen without asking."""
TYPO_NAMES = 40_000
"""Misspellings are sought among this many of the best-known names, to bound the time."""
MOST_MATCHES = 50


class Fit(IntEnum):
    """How a text fits a film, from surest to least sure."""

    TITLE = 0
    ALIAS = 1
    PART = 2
    """The title without its subtitle, or the subtitle alone."""
    WORDS = 3
    """Some of the title's words."""


class Match(NamedTuple):
    row: int
    fit: Fit
    year: int
    fame: float
    key: str
    """The name that matched, as `title_key` spells it."""


def wordings_of(title: str, *aliases: str) -> dict[str, tuple[Fit, list[str]]]:
    """Each key that a film goes by, with how it fits and the words to index it under."""
    found: dict[str, tuple[Fit, list[str]]] = {}
    for name, fit in _names(title, *aliases):
        essential = identifying(written := words(name))
        wording = [] if fit is Fit.PART else written + essential
        found.setdefault("".join(essential) or name.strip(), (fit, wording))
    return found


def index_titles(
    names: Sequence[Mapping[str, tuple[Fit, list[str]]]], fame: Array
) -> dict[str, Array]:
    """Index each film's names by key and by word, best-known film first."""
    rows, fits, keys, wordings = [], [], [], []
    for row in np.argsort(-fame, kind="stable").tolist():
        for key, (fit, wording) in names[row].items():
            rows.append(row)
            fits.append(fit)
            keys.append(key)
            wordings.append(wording)

    hashes = np.array([_hash(key) for key in keys], np.int64)
    by_hash = np.argsort(hashes, kind="stable")
    return {
        "names.rows": np.array(rows, np.int32),
        "names.fits": np.array(fits, np.uint8),
        "names.hashes": hashes[by_hash],
        "names.by_hash": by_hash.astype(np.int32),
        **Strings.pack("names.keys", keys),
        **InvertedIndex.pack("names.words", wordings),
    }


class TitleIndex:
    """Every list of matches has one for each film, best-known first."""

    def __init__(self, arrays: Arrays) -> None:
        # Memoryviews give plain numbers, several times faster than indexing an array.
        self._rows, self._fits = arrays["names.rows"].data, arrays["names.fits"].data
        self._hashes, self._by_hash = arrays["names.hashes"].data, arrays["names.by_hash"].data
        self._years, self._fame = arrays["years"].data, arrays["fame"].data
        self._keys = Strings(arrays, "names.keys")
        self.words = InvertedIndex(arrays, "names.words")

    def named(self, text: str) -> list[Match]:
        """Films that go by this name, however it is punctuated or numbered."""
        return self.with_key(title_key(text))

    def containing(self, text: str) -> list[Match]:
        """Films with all of these words in one of their names."""
        return self._matches(self._having(title_words(text)), Fit.WORDS)

    def rows_with(self, whole: list[str], prefix: str = "") -> Array:
        """Every film with these words, and one that starts with `prefix`, in one of its names."""
        rows: Array = np.asarray(self._rows)[self.words.having(whole, prefix)]
        return rows

    def resembling(self, text: str, *, same_initial: bool = False) -> list[Match]:
        """Films with the nearest other name, if it is a slip or two of the keyboard away."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        key = title_key(text)
        slips = min((len(key) + 1) // 6, 3)
        near = [
            (gap, name)
            for length in range(len(key) - slips, len(key) + slips + 1)
            for initial, keys in self._common_keys.get(length, {}).items()
            if not same_initial or initial == key[:1]
            for _, gap, name in extract(
                key, keys, scorer=OSA.distance, score_cutoff=slips, limit=None
            )
            if gap
        ]
        nearest = min(near, default=None)  # of two that are as near, the better known
        return self.with_key(self._keys[nearest[1]]) if nearest else []

    def complete(self, text: str) -> list[Match]:
        """Films for a half-typed title; those that start with it come first."""
        typed = words(text)
        if len(typed) > 1 and typed[0] in ARTICLES:
            del typed[0]
        if not typed:
            return []
        names = self._having(typed[:-1], prefix=typed[-1])[: 4 * MOST_MATCHES]
        start = title_key(text)
        names.sort(key=lambda name: not self._keys[name].startswith(start))
        matches = self._matches(names, Fit.WORDS)
        # A film comes before a sequel that extends its name, if it is nearly as well known.
        first = matches[0] if matches else None
        return sorted(
            matches,
            key=lambda m: (
                not (
                    first
                    and first.key.startswith(m.key)
                    and m.key != first.key
                    and 2 * m.fame > first.fame
                )
            ),
        )

    @cached_property
    def _common_keys(self) -> dict[int, dict[str, dict[int, str]]]:
        """The best-known keys by their length and initial, as few can be near any one text."""
        by_length: dict[int, dict[str, dict[int, str]]] = {}
        for name, key in enumerate(self._keys.first(TYPO_NAMES)):
            by_length.setdefault(len(key), {}).setdefault(key[:1], {})[name] = key
        return by_length

    def with_key(self, key: str) -> list[Match]:
        wanted = _hash(key)
        start = bisect_left(self._hashes, wanted)
        if start == len(self._hashes) or self._hashes[start] != wanted:
            return []
        names = self._by_hash[start : bisect_left(self._hashes, wanted + 1, start)]
        return self._matches(name for name in names if self._keys[name] == key)

    def _having(self, whole: list[str], prefix: str = "") -> list[int]:
        names: list[int] = self.words.having(whole, prefix)[: 20 * MOST_MATCHES].tolist()
        return names

    def _matches(self, names: Iterable[int], fit: Fit | None = None) -> list[Match]:
        found: dict[int, Match] = {}
        for name in names:
            if (row := self._rows[name]) not in found:
                how = fit or Fit(self._fits[name])
                found[row] = Match(row, how, self._years[row], self._fame[row], self._keys[name])
                if len(found) == MOST_MATCHES:
                    break
        return list(found.values())


def of_year(matches: list[Match], year: int) -> list[Match]:
    """Matches from that year or else one off, as services differ. A wider gap is a remake."""
    exact = [match for match in matches if match.year == year]
    return exact or [match for match in matches if abs(match.year - year) == 1]


def surest(matches: list[Match]) -> list[Match]:
    """Films that have the very name, if any do, rather than films that have it as a part."""
    return [match for match in matches if match.fit <= Fit.ALIAS] or matches


def clear_winner(matches: list[Match], lead: float = FAR_BETTER_KNOWN) -> Match | None:
    """The only match, or one that is far better known than every other."""
    if not matches:
        return None
    best, *others = sorted(matches, key=lambda match: -match.fame)
    return best if all(best.fame > lead * other.fame for other in others) else None


def _names(title: str, *aliases: str) -> Iterator[tuple[str, Fit]]:
    yield title, Fit.TITLE
    for alias in aliases:
        yield alias, Fit.ALIAS
    for name in (title, *aliases):
        for part in title_parts(name):
            if not title_key(part).isdigit() or name.startswith(part):  # not a bare "Part II"
                yield part, Fit.PART


def _hash(key: str) -> int:
    return crc32(key.encode(errors="replace"))
