"""The whole case for and against one film."""

from collections.abc import Iterator

import numpy as np

from recsys_tui.library import Film
from recsys_tui.library.algebra import best
from recsys_tui.library.arrays import Array
from recsys_tui.taste import lists
from recsys_tui.taste.history import History, Mark
from recsys_tui.taste.ranking import Breakdown, Ranking
from recsys_tui.taste.results import Explanation, Pick, Voice
from recsys_tui.taste.viewers import both_loved

MOST_FOR, MOST_AGAINST = 4, 2
NEGLIGIBLE = 0.005


def explain(ranking: Ranking, breakdown: Breakdown, pick: Pick) -> Explanation:
    history, library, row = ranking.person.history, ranking.person.library, pick.film.row
    allowed = library.pickable & ~history.everywhere(Mark.SEEN | Mark.DECLINED)
    ahead = np.flatnonzero(allowed & (ranking.keys > ranking.keys[row]))
    ids = library.community.viewer_ids
    sources = _sources(history, breakdown.drops)
    return Explanation(
        pick,
        ranking.person.star_model.forecast(row),
        rank=len(ahead) + 1,
        viewers=[
            Voice(ids.item(viewer), similarity, stars, value, both_loved(history, viewer))
            for viewer, similarity, stars, value in breakdown.votes
        ],
        features=[
            (library.feature(column), value)
            for column, value in breakdown.features
            if abs(value) >= NEGLIGIBLE
        ],
        sources=sources,
        held_back=[
            *_marks_against(history, row),
            *lists.rules_against(history, ranking.keys, allowed, row),
            *_shortfalls(ranking, row, ahead),
            *_dislikes(history, sources),
        ],
        table=ranking.signals[0].table(row),
    )


def _sources(history: History, drops: Array) -> list[tuple[Film, float]]:
    entries = {*best(drops, MOST_FOR).tolist(), *best(-drops, MOST_AGAINST).tolist()}
    found = [(history.film(entry), drops.item(entry)) for entry in sorted(entries)]
    return sorted((pair for pair in found if abs(pair[1]) > 1e-4), key=lambda pair: -pair[1])


def _marks_against(history: History, row: int) -> Iterator[str]:
    if history.everywhere(Mark.SEEN)[row]:
        yield "you have seen it"
    if history.everywhere(Mark.DECLINED)[row]:
        yield "you said that it is not for you"


def _shortfalls(ranking: Ranking, row: int, ahead: Array) -> Iterator[str]:
    """The signals on which a film falls furthest behind the top ten."""
    if len(ahead) < 10:
        return
    leaders = ahead[best(ranking.keys[ahead], 10)]
    gaps = np.array([s.values[leaders].mean() - s.values[row] for s in ranking.signals])
    for place in best(gaps, 2):
        if gaps[place] > gaps.max() / 2:
            yield ranking.signals[place].drawback


def _dislikes(history: History, sources: list[tuple[Film, float]]) -> Iterator[str]:
    for film, value in sources[:-2:-1]:
        stars = history.stars_of(np.array(film.row)).item()
        if value < -0.1 and 0 < stars < history.neutral:
            yield f"you gave {film} ★{stars:g}"
