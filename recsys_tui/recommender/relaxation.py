"""Query relaxation: when no film passes every filter, give up the least important."""

from collections.abc import Collection
from itertools import combinations

from recsys_tui.recommender.engine import Recommender
from recsys_tui.recommender.filters import (
    REWATCH,
    WATCHLIST,
    Filter,
    Flagged,
    Having,
    Listed,
    OnList,
    Within,
    is_for_a_child,
)
from recsys_tui.recommender.query import Query

MOST_DROPPED, MOST_TRIED, RANKS = 3, 8, 4


def relaxed(recommender: Recommender, query: Query, latest: Collection[Filter] = ()) -> Query:
    """What was ruled out stays out, and so does what does not suit the audience.

    The `latest` filters, which were only just asked for, go last.
    """

    def cost(each: Filter) -> int:
        return 1 << _importance(each) + RANKS * (each in latest)

    if recommender.picks(query):
        return query
    optional = sorted(filter(_may_go, query.filters), key=cost)[:MOST_TRIED]
    sizes = range(1, min(MOST_DROPPED, len(query.terms) - 1) + 1)
    ways = [dropped for size in sizes for dropped in combinations(optional, size)]
    for dropped in sorted(ways, key=lambda way: sum(map(cost, way))):
        loose = query.without(*dropped)
        if recommender.mask(loose).any() and recommender.picks(loose):
            return loose
    return query


def _may_go(each: Filter) -> bool:
    is_mild = isinstance(each, Having) and any(
        f.name in ("G", "PG", "PG-13") for f in each.features
    )
    protects = is_mild or is_for_a_child(each)
    return not (
        each.negated
        or protects
        or each in (WATCHLIST, REWATCH)
        or isinstance(each, Listed | OnList)
    )


def _importance(each: Filter) -> int:
    if isinstance(each, Having):
        return 3 if each.is_name else 1 if each.is_exclusive else 2
    return 0 if isinstance(each, Within | Flagged) else 3
