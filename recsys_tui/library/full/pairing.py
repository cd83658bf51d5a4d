"""Decide, without a shared id, which records from two sources are of one film."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from recsys_tui.library.arrays import Array
from recsys_tui.library.record import Record
from recsys_tui.library.spelling import title_key, words


def pair(
    newcomers: Sequence[Record], known: Iterable[Record], counts: Array
) -> dict[Record, Record]:
    """The known record for each newcomer that has one. No record is in two pairs.

    They must share a name and be at most a year apart. `counts` has ratings by MovieLens id.
    """
    by_key = defaultdict(list)
    for newcomer in newcomers:
        for key in _keys(newcomer):
            by_key[key].append(newcomer)
    offers = [
        (agreement + math.log10(1 + counts[record.movielens]) / 2, newcomer, record)
        for record in known
        for key in _keys(record)
        for newcomer in by_key.get(key, ())
        if (agreement := _agreement(newcomer, record)) > 0
    ]
    pairs, taken = {}, set()
    for _, newcomer, record in sorted(offers, key=lambda offer: -offer[0]):
        if newcomer not in pairs and record not in taken:
            pairs[newcomer] = record
            taken.add(record)
    return pairs


def person_key(name: str) -> str:
    """Equal for `Bong Joon-ho` and `Joon Ho Bong`."""
    return " ".join(sorted(words(name)))


def _keys(record: Record) -> list[str]:
    return [title_key(name) for name in {record.title, *record.aliases}]


def _agreement(one: Record, other: Record) -> float:
    """Points for each fact that two namesakes share, less points for each that they dispute."""
    gap = abs(one.year - other.year)
    if gap > 1 or not one.year or (one.imdb and other.imdb):
        return 0
    points = 0.0 if gap else 2.5
    points += 0.5 * (title_key(one.title) == title_key(other.title))
    if one.runtime and other.runtime:
        ratio = min(one.runtime, other.runtime) / max(one.runtime, other.runtime)
        points += 2 if ratio > 0.95 else 0 if ratio > 0.8 else -2 if ratio > 0.5 else -4
    points += _overlap(one.genres, other.genres, 1, -1)
    points += _overlap(_languages(one), _languages(other), 0.5, -2)
    return points + _overlap(
        map(person_key, one.directors), map(person_key, other.directors), 4, -3
    )


def _overlap(ours: Iterable[str], theirs: Iterable[str], shared: float, disputed: float) -> float:
    ours, theirs = set(ours), set(theirs)
    return (shared if ours & theirs else disputed) if ours and theirs else 0


def _languages(record: Record) -> list[str]:
    return [record.language] if record.language else record.spoken
