"""The whole case for and against one film."""

from collections.abc import Iterator

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender import rerank
from recsys_tui.recommender.history import History, Mark
from recsys_tui.recommender.ranking import Breakdown, Ranking
from recsys_tui.recommender.results import Explanation, NeighbourRating, Pick
from recsys_tui.recommender.user_similarity import both_loved

MOST_FOR, MOST_AGAINST = 4, 2
NEGLIGIBLE = 0.005
LEAST_INFLUENCE, STRONG_INFLUENCE = 1e-4, 0.1


def explain(ranking: Ranking, breakdown: Breakdown, pick: Pick) -> Explanation:
    history, library, row = ranking.user.history, ranking.user.library, pick.film.row
    allowed = library.pickable & history.eligible
    ahead = np.flatnonzero(allowed & (ranking.keys > ranking.keys[row]))
    ids = library.model.user_ids
    sources = _sources(history, breakdown.leave_one_out)
    return Explanation(
        pick,
        ranking.user.rating_model.forecast(row),
        rank=len(ahead) + 1,
        viewers=[
            NeighbourRating(ids.item(viewer), similarity, stars, value, both_loved(history, viewer))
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
            *rerank.rules_against(history, ranking.keys, allowed, row),
            *_shortfalls(ranking, row, ahead),
            *_dislikes(history, sources),
        ],
        table=ranking.signals[0].table(row),
    )


def _sources(history: History, leave_one_out: Array) -> list[tuple[Film, float]]:
    entries = {
        *top_k(leave_one_out, MOST_FOR).tolist(),
        *top_k(-leave_one_out, MOST_AGAINST).tolist(),
    }
    found = [(history.film(entry), leave_one_out.item(entry)) for entry in sorted(entries)]
    return sorted(
        (pair for pair in found if abs(pair[1]) > LEAST_INFLUENCE), key=lambda pair: -pair[1]
    )


def _marks_against(history: History, row: int) -> Iterator[str]:
    if history.mask(Mark.SEEN)[row]:
        yield "you have seen it"
    if history.mask(Mark.DECLINED)[row]:
        yield "you said that it is not for you"
    if row in history.withheld:
        yield "it may be a film of yours that is waiting in /review"
    if not history.released[row]:
        yield "it is not out yet"


def _shortfalls(ranking: Ranking, row: int, ahead: Array) -> Iterator[str]:
    """The signals on which a film falls furthest behind the top ten."""
    if len(ahead) < rerank.PAGE:
        return
    leaders = ahead[top_k(ranking.keys[ahead], rerank.PAGE)]
    gaps = np.array([s.values[leaders].mean() - s.values[row] for s in ranking.signals])
    for place in top_k(gaps, MOST_AGAINST):
        if gaps[place] > gaps.max() / 2:
            yield ranking.signals[place].drawback


def _dislikes(history: History, sources: list[tuple[Film, float]]) -> Iterator[str]:
    for film, value in sources[:-2:-1]:
        stars = history.stars_of(np.array(film.row)).item()
        if value < -STRONG_INFLUENCE and 0 < stars < history.neutral:
            yield f"you gave {film} ★{stars:g}"
