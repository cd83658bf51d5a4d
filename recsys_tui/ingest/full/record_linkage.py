"""Decide, without a shared id, which records from two sources are of one film."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.features import Kind
from recsys_tui.catalog.normalize import title_key, title_parts, words
from recsys_tui.ingest import notes
from recsys_tui.ingest.record import Record

YEAR_POINTS = (2.5, 0.0, -3.0)
"""By the gap in years. A festival comes a year before the release, and a delay may add another."""
PART_DOUBT = 5.0
"""A title without its subtitle needs the year, the runtime and more to agree."""
OTHER_ID_DOUBT = 4.25
"""IMDb merges duplicate entries, so two ids can be one film: a long title, year and genre alike."""


def pair(
    newcomers: Sequence[Record], known: Iterable[Record], counts: Array
) -> dict[Record, Record]:
    """The known record for each newcomer that has one. No record is in two pairs.

    They must share a name and be of about the same year. `counts` has ratings by MovieLens id.
    """
    by_key = defaultdict(list)
    for newcomer in newcomers:
        for key, doubt in _keys(newcomer):
            by_key[key].append((newcomer, doubt))
    offers = [
        (points + math.log10(1 + counts[record.movielens]) / 2, newcomer, record)
        for record in known
        for key, doubt in _keys(record)
        for newcomer, its_doubt in by_key.get(key, ())
        if not (doubt and its_doubt)  # two films of a series share a part of their titles
        and (points := _agreement(newcomer, record) - doubt - its_doubt) > 0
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


def _keys(record: Record) -> list[tuple[str, float]]:
    """Each name, with the points that a match on it has to make up."""
    whole = [(title_key(name), 0.0) for name in {record.title, *record.aliases}]
    return whole + [(title_key(part), PART_DOUBT) for part in title_parts(record.title)]


def _agreement(one: Record, other: Record) -> float:
    """Points for each fact that two namesakes share, less points for each that they dispute."""
    if (points := _year_points(one, other)) == -math.inf:
        return points
    if words(one.title) == words(other.title):
        points += 1 if len(words(one.title)) > 2 else 0.5
    if one.imdb and other.imdb:
        points -= OTHER_ID_DOUBT
    if one.runtime and other.runtime:
        ratio = min(one.runtime, other.runtime) / max(one.runtime, other.runtime)
        points += 2 if ratio > 0.93 else 0 if ratio > 0.8 else -2 if ratio > 0.5 else -4
    points += _overlap(one.genres, other.genres, 1, -1)
    points += _overlap(_languages(one), _languages(other), 0.5, -2)
    return points + _overlap(
        map(person_key, one.directors), map(person_key, other.directors), 4, -3
    )


def _year_points(one: Record, other: Record) -> float:
    if not (one.year and other.year):
        # MovieLens has well-known films with no year, such as Moonlight. So has many a namesake.
        return 0 if notes.CREDIT in one.credits else -1.5
    gap = abs(one.year - other.year)
    if gap >= len(YEAR_POINTS) or (gap and (one.kind is Kind.TV) != (other.kind is Kind.TV)):
        return -math.inf
    return YEAR_POINTS[gap]


def _overlap(ours: Iterable[str], theirs: Iterable[str], shared: float, disputed: float) -> float:
    ours, theirs = set(ours), set(theirs)
    return (shared if ours & theirs else disputed) if ours and theirs else 0


def _languages(record: Record) -> list[str]:
    return [record.language] if record.language else record.spoken
